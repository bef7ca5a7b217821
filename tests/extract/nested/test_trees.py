"""JSON and XML of any shape."""

import json
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakehashi.extract import extract
from kakehashi.extract.errors import InputError, KakehashiError, LimitError, UsageError

BOOKS = [{"title": "Walden", "year": "1854"}, {"title": "Emma", "year": "1815"}]
XML = "".join(f"<book><title>{b['title']}</title><year>{b['year']}</year></book>" for b in BOOKS)


@pytest.mark.parametrize(
    "shaped",
    [
        BOOKS,
        [None, *BOOKS, {}],
        {"status": "ok", "result": {"page": 1, "items": BOOKS}},
        {"title": "My library", "owner": "Ann", "books": BOOKS},
        {"fields": [{"id": f"a{n}", "type": "text"} for n in range(12)], "records": BOOKS},
        {"hits": {"hits": [{"_source": each} for each in BOOKS]}},
        {"Items": [{"Item": each} for each in BOOKS]},
        [{"page": 1}, BOOKS],
        {"0": BOOKS[0], "1": BOOKS[1]},
        {"title": {"0": "Walden", "1": "Emma"}, "year": {"0": 1854, "1": 1815}},
        {"title": ["Walden", "Emma"], "year": [1854, 1815]},
        {"columns": ["title", "year"], "data": [["Walden", 1854], ["Emma", 1815]]},
        [["title", "year"], ["Walden", 1854], ["Emma", 1815]],
        "\n\n".join(map(json.dumps, BOOKS)),
        "\n".join(json.dumps(each, indent=2) for each in BOOKS),
        "\n".join(json.dumps({"next": 1, "items": [each]}) for each in BOOKS),
        f"<catalogue updated='2024'>{XML}</catalogue>",
        f"<answer><head><took>1</took></head><!-- x --><books>{XML}</books></answer>",
        f"<?xml version='1.0'?><table>{XML}</table>",
        "<books><book title='Walden' year='1854'/><book title='Emma' year='1815'/></books>",
        "<rows><row><field name='title'>Walden</field><field name='year'>1854</field></row>"
        "<row><field name='title'>Emma</field><year type='int'>1815</year></row></rows>",
    ],
)
def test_the_records_are_found_in_any_arrangement(rows, shaped):
    assert rows(shaped) == BOOKS


@pytest.mark.parametrize(
    "one",
    [
        {"title": "Emma", "authors": [{"name": "A", "born": 1}, {"name": "B", "born": 2}]},
        "<shelf><book><title>Emma</title><authors><author><name>A</name><born>1</born></author>"
        "<author><name>B</name><born>2</born></author></authors></book></shelf>",
    ],
)
def test_a_book_with_two_authors_is_one_record(rows, one):
    [book] = rows(one)
    assert list(book.values()) == ["Emma", ("A", "B"), ("1", "2")]


def test_records_in_groups_keep_what_is_said_of_their_group(rows):
    book = "<book><title>{}</title><year>1</year><size>2</size></book>".format
    shelves = (
        f"<x><shelf name='A'>{book('a')}{book('b')}</shelf><shelf name='B'>{book('c')}</shelf></x>"
    )
    assert [(each["title"], each["shelf"]) for each in rows(shelves)] == list(
        zip("abc", "AAB", strict=True)
    )


@pytest.mark.parametrize(
    ("value", "columns"),
    [
        (
            {"family": "Reed", "given": "Ann"},
            {"x": "Reed, Ann", "x / family": "Reed", "x / given": "Ann"},
        ),
        ({"date-parts": [[2019, 10, 3]]}, {"x": "2019-10-03"}),
        ({"Year": 1975, "Month": "Jun"}, {"x": "1975-06"}),
        ([{"name": "colour", "value": "red"}], {"x / colour": "red"}),
        ({"en": "Heart", "ja": "こころ"}, {"x": ("Heart", "こころ")}),
        ([[1, 2], [3]], {"x": ("1", "2", "3")}),
        (False, {"x": "false"}),
    ],
)
def test_a_structured_value_gives_plain_columns(rows, value, columns):
    assert rows([{"title": "t", "x": value}]) == [{"title": "t"} | columns]


def test_numbers_stay_as_typed_and_a_repeated_key_loses_nothing(rows):
    text = '[{"a": 1.10, "b": 12345678901234567890123, "c": "x", "c": "y", "d": "\\ud800"}]'
    assert rows(text) == [
        {"a": "1.10", "b": "12345678901234567890123", "c": ("x", "y"), "d": "\ufffd"}
    ]


def test_xml_keeps_languages_and_takes_known_names_at_their_word():
    found = extract(
        b"<r xmlns:d='http://purl.org/dc/elements/1.1/' xml:lang='en'>"
        b"<b><d:title>A <i>b</i> c</d:title></b><b><d:title xml:lang='ja'>Mon</d:title></b></r>"
    )
    title = "<http://purl.org/dc/elements/1.1/title>"
    assert [(str(p), str(o)) for _, p, o in found.triples] == [
        (title, '"A b c"@en'),
        (title, '"Mon"@ja'),
    ]


@pytest.mark.parametrize(
    ("text", "origin"),
    [
        (json.dumps({"items": BOOKS}, indent=1), "row 2, line 9, $.items[1].year"),
        ("\n\n".join(map(json.dumps, BOOKS)), "row 2, line 3, $[1].year"),
        (f"<c>{XML}</c>".replace("<year", "\n<year"), "row 2, line 3, /c/book[2]/year"),
    ],
)
def test_a_value_leads_back_to_its_path_and_line(text, origin):
    found = extract(text.encode())
    [triple] = [each for each in found.triples if each[2].value == "1815"]
    assert str(found.origin(triple)) == f"input, table 1, {origin}"


def test_the_list_that_was_taken_is_named_and_table_takes_another(rows):
    both = {"data": {"books": BOOKS, "staff": [{"name": "Ann"}, {"name": "Jim"}]}}
    [warning] = extract(json.dumps(both).encode()).warnings
    assert warning.index("$.data.books (2)") < warning.index("$.data.staff (2)")
    for path in ("staff", "data.staff", "$.data.staff[*]", "/data/staff", "2"):
        assert rows(both, tables=path) == both["data"]["staff"]
    with pytest.raises(UsageError, match=r"no list 'x': choose from \$.data.books"):
        rows(both, tables="x")


@pytest.mark.parametrize(
    ("paging", "warnings"),
    [
        ({"total": 90}, 1),
        ({"meta": {"next": "/2"}}, 1),
        ({"total": 2, "next": "/2"}, 0),
        ({"next": None}, 0),
    ],
)
def test_a_page_of_a_longer_list_says_so(paging, warnings):
    found = extract(json.dumps({"items": BOOKS} | paging).encode())
    assert sum("incomplete" in each for each in found.warnings) == warnings


def feature(*coordinates, shape="Point", **more):
    geometry = {"type": shape, "coordinates": coordinates}
    return {"type": "Feature", "properties": {"name": "a"}, "geometry": geometry} | more


def named(system):
    return {"type": "name", "properties": {"name": system}}


@pytest.mark.parametrize(
    ("document", "columns"),
    [
        (feature(134.05, 34.3), {"longitude": "134.05", "latitude": "34.3"}),
        (
            feature(1, 2, crs=named("urn:ogc:def:crs:OGC:1.3:CRS84")),
            {"longitude": "1", "latitude": "2"},
        ),
        (feature(1, 2, crs=named("EPSG:6677")), {"x": "1", "y": "2"}),
        ({"crs": named("EPSG:4301"), "features": [feature(1, 2)]}, {"x": "1", "y": "2"}),
        (feature(34.3, 134.05), {"x": "34.3", "y": "134.05"}),
        (feature([1, 2], [3, 4], shape="LineString"), {"geometry": "LineString"}),
    ],
)
def test_only_a_point_in_degrees_has_a_latitude(rows, document, columns):
    assert rows(document) == [{"name": "a"} | columns]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.json", "[]", "it has no records"),
        ("a.json", "[1, 2]", "it has no records"),
        ("a.json", '{"total": 0, "items": []}', "it has no records"),
        ("a.json", '{"error": {"code": 403, "message": "Limit"}}', "an error answer.*403 Limit"),
        ("a.json", '[{"a": 1},\n {"a": ', r"a\.json:2:\d+: not valid JSON: it ends too early"),
        ("a.jsonl", '{"a": 1}\n{"a"}\n', r"a\.jsonl:2:5: not valid JSON"),
        ("a.xml", "<a><b/></a>", "it has no records"),
        ("a.xml", "<a><b>x</a>", "not well-formed XML"),
        ("a.xml", "<error><message>Boom</message></error>", "an error answer.*Boom"),
        ("a.bib", "@book{a,\n title={Emma},\n year=1815}", "not understood"),
        ("a.yaml", "- title: Emma\n- title: Kim\n", "not understood"),
        ("a.mrc", "Emma", "not MARC 21"),
    ],
)
def test_what_is_not_understood_is_an_error(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        extract(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ('[{"a":' * 50_000, "nested deeper"),
        ('{"a":' * 200 + "1" + "}" * 200, "nested deeper"),
        ("<x>" * 200 + "1" + "</x>" * 200, "nested deeper"),
        (json.dumps([{f"k{n}x": 1 for n in range(2001)}]), "2,000 columns"),
        (json.dumps(BOOKS * 30), "100 cells"),
    ],
    ids=range(5),
)
def test_past_a_limit_comes_a_refusal(text, limit):
    with pytest.raises(LimitError, match=limit):
        extract(text.encode(), max_cells=100)


def test_an_external_entity_is_never_read(rows, tmp_path):
    (secret := tmp_path / "secret").write_text("secret")
    doctype = f"<!DOCTYPE c [<!ENTITY x SYSTEM '{secret.as_uri()}'>]>"
    assert rows(f"{doctype}<c>{XML.replace('Emma', 'Emma&x;')}</c>") == BOOKS


def test_json_ld_is_still_a_graph_and_our_own_json_lines_are_not(rows):
    graph = extract(b'{"@context": {"n": "https://schema.org/name"}, "n": "Emma"}')
    assert not graph.record_sets and graph.triples[0][1].value == "https://schema.org/name"
    assert rows('{"@id": "a", "name": "Emma"}\n{"@id": "b", "name": "Kim"}')[1]["name"] == "Kim"


KEYS = st.sampled_from(
    [
        "items",
        "name",
        "value",
        "type",
        "id",
        "data",
        "error",
        "lang",
        "year",
        "coordinates",
        "0",
        "en",
    ]
)
TREES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["Point", "Feature", "a", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(TREES)
def test_any_json_gives_records_or_a_clear_error_however_it_is_laid_out(tree):
    def outcome(indent):
        try:
            text = json.dumps(tree, indent=indent).encode()
            return extract(text, input_format="json", base="http://a/").triples
        except KakehashiError as error:
            return str(error)

    assert outcome(None) == outcome(1)


@given(st.lists(st.tuples(*[st.text('aあ&<"1', min_size=1)] * 2), min_size=2))
def test_a_table_gives_the_same_triples_as_json_and_as_xml(table):
    as_json = json.dumps([{"title": a, "note": b} for a, b in table])
    cells = (f"<row><title>{escape(a)}</title><note>{escape(b)}</note></row>" for a, b in table)
    first, second = (
        extract(t.encode(), base="http://a/") for t in (as_json, f"<rows>{''.join(cells)}</rows>")
    )
    assert first.triples == second.triples and len(first.fields[0].values) == len(table)
