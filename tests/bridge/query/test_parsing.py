import pytest

from kakehashi.extract.errors import InputError
from kakehashi.query import parse_query, read_query


@pytest.mark.parametrize(
    ("text", "syntax"),
    [
        ("SELECT * { ?s ?p ?o }", "sparql"),
        ("# WHERE (\nSELECT (1 AS ?where) WHERE { }", "sparql"),
        ("DESCRIBE <http://example.org/>", "sparql"),
        ("SELECT * WHERE (?s ?p ?o)", "rdql"),
        ("// {\nSELECT * WHERE (?s dc:title '{ :: }') AND ?s =~ /a{2}/", "rdql"),
        ("SELECT * WHERE (<http://example.org/> ?p ?o)", "rdql"),
        ("SELECT * WHERE (dc::title ?s ?o)", "squish"),
        ("SELECT * WHERE (dc:title ?s ?o)", "squish"),
        ("SELECT * FROM page.html WHERE (?p ?s ?o)", "squish"),
    ],
)
def test_the_syntax_is_detected(text, syntax):
    assert parse_query(text).syntax == syntax


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("SELECT *\nWHERE { ?著者 ?p }", "2:16: not SPARQL: unexpected '}'"),
        ("SELECT * {\r\n ?s ?p ?o", "2:10: not SPARQL: the query ends too soon"),
        ("SELECT * { ?s ?p 'a }", "1:18: not SPARQL: this string is not closed"),
        ("SELECT * { ?s ex:p ?o }", "1:15: unknown prefix ex"),
        ("SELECT * {\u200b?s ?p ?o }", "1:11: not SPARQL: unexpected U+200B zero width space"),
        ("SELECT * ｛ ?s ?p ?o }", "(U+FF5B fullwidth left curly bracket): type '{'"),
        ("ASK { ?s ?p “a” }", "unexpected '“' (U+201C left double quotation mark)"),
        ("SELECT * { ?s ?p ?o FILTER(LENGTH(?o) > 1) }", "1:28: there is no function LENGTH"),
        ("SELECT * { ?s ?p ?o FILTER(dc:f(?o)) }", "elements/1.1/f> is not supported"),
        ("SELECT ?o { ?s ?p ?o } GROUP BY ?s", "SELECT contains a variable that is unbound"),
        ("ASK FROM <a> {\n ?service ?p <a:%zz> }", "query:2:"),
        ("ASK FROM <a:%zz> {}", "1:10: <a:%zz> is not a valid IRI"),
        ("SELECT ?x\nWHERE (?x, ?y)", "2:14: not RDQL: unexpected ')'"),
        ("SELECT ?x WHERE (?x, <ex:p>, ?y)", "1:22: unknown prefix ex"),
        ("SELECT ?x WHERE (?x ?p ?y) AND ?z > 1", "1:32: ?z is in no pattern"),
        ("SELECT ?x WHERE (?x ?p ?y) AND ?y =~ /(?=a)/", "1:38: this pattern is invalid"),
        ("SELECT ?x\nWHERE (dc::title ?x ?t)\nUSING dc", "3:9: not SquishQL: the query ends"),
        ("PREFIX a: <a:> load <http://example.org/>", "LOAD is an update"),
        (" # nothing", "the query is empty"),
        pytest.param("ASK " + "{" * 5000 + "}" * 5000, "nested too deeply", id="deep"),
    ],
)
def test_a_mistake_is_reported_with_its_place(text, message):
    with pytest.raises(InputError) as caught:
        parse_query(text)
    assert message in str(caught.value)


def test_from_is_relative_to_the_querys_file(tmp_path):
    path = tmp_path / "q.rq"
    path.write_text("PREFIX p: <sub/> ASK FROM <a.html> FROM NAMED p:b FROM <../c> {} # FROM <d>")
    query = read_query(str(path))
    assert query.sources == ((tmp_path / "a.html").as_uri(), (tmp_path.parent / "c").as_uri())
    assert query.named_sources == ((tmp_path / "sub" / "b").as_uri(),)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_be_saved_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "q.txt"
    path.write_bytes("SELECT ?著者\r\nWHERE (?x jp:著者 ?著者)\r\n".encode(encoding))
    assert "?x jp:著者 ?著者" in read_query(path).sparql


def test_a_file_in_another_encoding_is_refused_rather_than_misread(tmp_path):
    path = tmp_path / "q.rq"
    path.write_bytes("ASK\n{ ?s ?p '山崎' }".encode("cp932"))
    with pytest.raises(InputError, match=r"q\.rq:2: this is not UTF-8"):
        read_query(path)


def test_a_missing_file_is_not_taken_for_a_query():
    with pytest.raises(InputError, match=r"my books\.rq: cannot read the query"):
        read_query("my books.rq")


def test_a_long_query_is_not_taken_for_a_file():
    assert read_query("ASK {" + " " * 5000 + "}").syntax == "sparql"
