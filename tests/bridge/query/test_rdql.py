import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Literal, NamedNode

from kakehashi.extract.errors import InputError
from kakehashi.extract.rdf.terms import WN
from kakehashi.query import ask, parse_query

BOOKS = """
    :a wn:title "Whisky (2nd ed.)" ; wn:date "2002" ; jp:著者 "土屋守"@ja ;
        foaf:mbox <mailto:a@b.jp> .
    :b wn:title "Scotch" ; wn:date "999" ; wn:issued "2001-11-16" ;
        wn:see <http://x.org/A_(b),c#d> .
    :c wn:title "Malt" ; wn:date 2000 ; wn:issued "1999-01-01" .
    :d wn:title "Gin"@en-GB ; wn:date "n.d." ; wn:see [] .
"""


@pytest.fixture(scope="module")
def subjects(graph):
    def find(text):
        return "".join(sorted(row[0][-1] for row in ask(text, [graph(BOOKS)])))

    return find


@pytest.mark.parametrize(
    ("constraint", "expected"),
    [
        ("?year >= 2000", "ac"),
        ("?year < 1000", "b"),
        ('?year >= "2000"', "ac"),
        ("?year == 2002.0", "a"),
        ("?year != 2002", "bc"),
        ('?year == "n.d."', "d"),
        ('?year eq "2000"', "c"),
        ('?year NE "2000"', "abd"),
        ("?year - 2 * 1 == 0x7D0", "a"),
        ("-?year > -1000", "b"),
        ("?year / 4 > 500", "a"),
        ("?year % 1000 == 2", "a"),
        ("?year > 1000, ?year < 2001", "c"),
        ("?year>1000&&?year<2001||?title eq 'Scotch'", "bc"),
        ("?year < 99999999999999999999999 and !(?year < 2001)", "a"),
        ("?title =~ /^s/i", "b"),
        (r"?title =~ m#\(2nd#", "a"),
        ('?title !~ "i"', "bc"),
        ('?title langeq "en"', "d"),
        ('?title eq "Gin"@en-gb', "d"),
        ('?title eq "Gin"@ja', ""),
    ],
)
def test_rdql_operators_choose_the_type_of_their_operands(subjects, constraint, expected):
    where = "(?x, <wn:date>, ?year), (?x, wn:title, ?title)"
    assert subjects(f"SELECT ?x WHERE {where} AND {constraint}") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("SELECT ?x WHERE (?x wn:date 2002)", "a"),
        ("SELECT ?x WHERE (?x wn:date 2000)", "c"),
        ('SELECT ?x WHERE (?x wn:issued ?d) AND ?d > "2000-01-01"', "b"),
        ("SELECT ?x WHERE (?x wn:see ?o) AND ?o ne <http://x.org/>", "bd"),
        ('SELECT\u3000?x, ?著者 WHERE (?x, <jp:著者>, ?著者) AND ?著者 eq "土屋守"', "a"),
        ("SELECT ?x WHERE (?x <dc:date> 999) USING dc FOR <http://xmlns.com/wordnet/1.6/>", "b"),
    ],
)
def test_rdql_patterns(subjects, text, expected):
    assert subjects(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("SELECT ?x, ?y, WHERE (wn::date ?x ?y), AND ?y >= 2000", "ac"),
        ("select ?x where (wn:date ?x ?y) and ?y>1000 and ?y<2001", "c"),
        ("SELECT ?x WHERE (http://xmlns.com/wordnet/1.6/date ?x 999)", "b"),
        ("SELECT ?x WHERE (foaf::mbox ?x mailto:a@b.jp)", "a"),
        ("SELECT ?x WHERE (wn::see ?x http://x.org/A_(b),c#d)", "b"),
        ("SELECT ?x WHERE (wn::title ?x Malt)", "c"),
        ("SELECT ?x WHERE (wn::issued ?x 1999-01-01)", "c"),
        ("SELECT ?x WHERE (wn::title ?x ?t) AND ?t = 'Malt'", "c"),
        ("SELECT ?x WHERE (wn::title ?x ?t) AND ?t <> Malt, ?t ne 'Gin'", "ab"),
        ("SELECT ?x WHERE (wn::title ?x ?t) AND ?t ~ 'y (2ND'", "a"),
        ("SELECT ?x WHERE (wn::title ?x ?t) AND ?t like '%s%ch%'", "b"),
        ("SELECT ?x WHERE (jp::著者 ?x ?who) AND ?who ~ 土屋 # a comment", "a"),
        (
            "SELECT ?x, WHERE (w::title ?x ?t) (f::mbox ?x ?m) "
            "using w for http://xmlns.com/wordnet/1.6/ f FOR http://xmlns.com/foaf/0.1/,",
            "a",
        ),
    ],
)
def test_squish_is_read_as_people_wrote_it(subjects, text, expected):
    assert parse_query(text).syntax == "squish"
    assert subjects(text) == expected


def test_select_star_has_only_the_users_variables(graph):
    results = ask("SELECT * WHERE (?x wn:date 2002) (?x wn:title ?value0)", [graph(BOOKS)])
    assert results.variables == ("x", "value0")
    assert len(results) == 1


def test_the_articles_two_queries_translate_to_the_same_sparql(example):
    rdql, squish = (
        parse_query(example.with_name(f"since-2000.{syntax}").read_text()).sparql
        for syntax in ("rdql", "squish")
    )
    assert rdql == squish
    assert "FILTER (xsd:double(STR(?year)) >= 2000)" in rdql


@given(st.text(st.sampled_from("\"'\\\n{}<>#?%.u02 ") | st.characters(codec="utf-8")))
def test_any_string_stays_a_string(text):
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"}
    quoted = '"' + "".join(escapes.get(character, character) for character in text) + '"'
    page = NamedNode("http://example.org/")
    data = [(page, [(page, WN("title"), Literal(each)) for each in (text, text + "!")])]
    for query in (
        f"SELECT ?t WHERE (?x, wn:title, ?t), (?x, wn:title, {quoted}) AND ?t eq {quoted}",
        f"SELECT ?t WHERE (wn::title ?x ?t) AND ?t eq {quoted} AND ?t ~ {quoted}",
    ):
        assert ask(parse_query(query), data).terms == [(Literal(text),)]


def test_an_escape_cannot_close_an_iri():
    query = parse_query(r"SELECT ?x WHERE (?x, <http://x.org/\u003E \u007D>, ?y)")
    assert "<http://x.org/%3E%20%7D>" in query.sparql


@given(st.data())
def test_a_damaged_query_is_parsed_or_refused_in_one_line(example, data):
    syntax = data.draw(st.sampled_from(["rdql", "squish"]))
    text = example.with_name(f"since-2000.{syntax}").read_text()
    start = data.draw(st.integers(0, len(text)))
    text = (
        text[:start] + data.draw(st.text("()<>?,\"'\\/:{}%^@ 1x", max_size=3)) + text[start + 1 :]
    )
    try:
        assert "SELECT" in parse_query(text, syntax=syntax).sparql
    except InputError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize(
    "text",
    [
        "SELECT ?d WHERE (?x, <dc:date>, ?d) AND kh:year(?d) >= 1868",
        'SELECT ?d WHERE (?x, <dc:date>, ?d) AND kh:date(?d) > "1868-10-23"',
        "SELECT ?d WHERE (dc::date ?x ?d) AND kh::year(?d) >= 1868",
    ],
)
def test_a_constraint_may_read_a_value_as_it_was_typed(graph, text):
    data = [graph(":a dc:date '明治6年', '1853年', '不明' .")]
    assert [str(row.d) for row in ask(text, data)] == ["明治6年"]
