import io

import pytest
import rdflib

from kakehashi.extract import extract
from kakehashi.extract.errors import InputError, LimitError
from kakehashi.extract.sources.rdf_files import stream_rdf
from kakehashi.output.graphs import write

TURTLE = '@prefix e: <http://e.org/> . e:a e:b [ e:c "門" ] .'
XHTML = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title>{}</title></head></html>'
RDF_XML = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description rdf:about="urn:a"><rdf:value>{}</rdf:value></rdf:Description></rdf:RDF>"""


def texts(source):
    return [term.value for _, _, term in extract(source).triples]


@pytest.mark.parametrize("format", ["ttl", "nt", "nq", "trig", "xml", "jsonld"])
def test_rdf_is_known_by_its_content_and_streams_alike(format, tmp_path):
    found = extract(TURTLE.encode())
    path = tmp_path / "graph"
    write([(found.triples[0][1], found.triples)], path, format)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes())
    assert "門" in texts(path)
    assert list(stream_rdf(path)) == extract(path).triples


def test_blank_nodes_are_stable_and_differ_between_documents():
    assert texts(TURTLE.encode()) == texts(io.StringIO(TURTLE))
    assert texts(TURTLE.encode()) != texts(TURTLE.encode() + b" ")


def test_an_rdflib_graph_is_an_input():
    assert "門" in texts(rdflib.Graph().parse(data=TURTLE))


@pytest.mark.parametrize("text", [TURTLE + "\ne:a e:b .", RDF_XML[:-10]])
def test_bad_rdf_is_refused_with_its_line(text):
    with pytest.raises(InputError, match=r"^input:2"):
        extract(text.encode())


def test_named_entities_need_no_dtd():
    assert texts(XHTML.format("caf&eacute;").encode()) == ["café"]


@pytest.mark.parametrize("body", [XHTML, RDF_XML])
def test_an_external_entity_is_never_read(body, tmp_path):
    (other := tmp_path / "other.txt").write_text("other")
    page = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{other.as_uri()}">]>{body.format("a&e;")}'
    assert texts(page.encode()) == ["a"]


@pytest.mark.parametrize("body", [XHTML, RDF_XML])
def test_entity_expansion_is_bounded(body):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(8))
    with pytest.raises(LimitError, match="entities"):
        extract(f'<!DOCTYPE x [<!ENTITY e0 "ha">{entities}]>{body.format("&e8;")}'.encode())


def test_size_and_nesting_have_limits():
    with pytest.raises(LimitError, match="--max-bytes"):
        extract(b"<p>text", max_bytes=5)
    with pytest.raises(LimitError, match="for a page"):
        extract(b"<p>" + b"x" * 1_100_000, max_bytes=4_000_000)
    with pytest.raises(LimitError, match="nested"):
        extract(b"<div>" * 3000)
    assert "x" in texts(b"<table><tr><th>A<td>" + b"<font>" * 1500 + b"x")


def test_what_follows_the_end_of_the_page_is_read():
    assert "x" in texts(b"<html><body></body></html><table><tr><th>A<td>x</table>")


def test_a_json_ld_file_has_schema_orgs_context_offline(tmp_path):
    path = tmp_path / "book.jsonld"
    path.write_text('{"@context": "https://schema.org", "@id": "urn:b", "name": "Mon"}')
    assert [p.value for _, p, _ in extract(path).triples] == ["https://schema.org/name"]
    path.write_text('{"@context": "https://example.org/context", "name": "Mon"}')
    with pytest.raises(InputError, match=r"book\.jsonld: its context .*--fetch"):
        extract(path)


def test_an_ill_typed_literal_reaches_rdflib_without_a_traceback(caplog):
    graph = extract(b'<urn:a> <urn:p> "zz"^^<http://www.w3.org/2001/XMLSchema#int> .').graph
    assert ([str(value) for value in graph.objects()], caplog.text) == (["zz"], "")
