import io

import pytest
from rdflib import DCTERMS, BNode, Graph, Literal, URIRef

import kakehashi

DECIMAL = "http://www.w3.org/2001/XMLSchema#decimal"
TABLE = "<meta charset=shift_jis><table><tr><th>書名<th>著者<tr><td>こころ<td>夏目漱石</table>"


def test_parsing_a_page_gives_what_enrich_gives(example):
    assert set(Graph().parse(example, format="kakehashi")) == set(kakehashi.enrich(example).graph)


def test_a_file_is_read_by_its_name_and_bytes(tmp_path):
    path = tmp_path / "本 1.csv"
    path.write_bytes("書名,著者\nこころ,夏目漱石\n".encode("cp932"))
    graph = Graph().parse(str(path), format="kakehashi")
    assert set(graph) == set(kakehashi.enrich(path).graph)
    assert (None, DCTERMS.creator, Literal("夏目漱石")) in graph


@pytest.mark.parametrize(
    "given",
    [
        lambda: {"data": TABLE},
        lambda: {"data": TABLE.encode("cp932")},
        lambda: {"source": io.StringIO(TABLE)},
        lambda: {"source": io.BytesIO(TABLE.encode("cp932"))},
    ],
)
def test_text_and_bytes_are_decoded_once_and_named_by_the_public_id(given):
    graph = Graph().parse(**given(), format="kakehashi", publicID="https://example.org/")
    book = URIRef("https://example.org/#table-1-row-1")
    assert graph.value(book, DCTERMS.creator) == Literal("夏目漱石")


def test_keyword_arguments_go_to_enrich():
    graph = Graph().parse(data=TABLE, format="kakehashi", lang="ja")
    assert (None, DCTERMS.creator, Literal("夏目漱石", lang="ja")) in graph


@pytest.mark.parametrize("syntax", ["rdql", "squish"])
def test_the_articles_queries_find_three_books_through_rdflib(example, syntax):
    graph = Graph().parse(example, format="kakehashi")
    rows = graph.query(example.with_name(f"since-2000.{syntax}").read_text(), processor=syntax)
    assert sorted(str(row.year) for row in rows) == ["2000", "2000", "2002"]


def test_a_processor_takes_prefixes_and_bindings_and_returns_the_graphs_own_terms():
    graph, book, price = Graph(), BNode(), Literal("1.50", datatype=DECIMAL, normalize=False)
    graph.add((book, URIRef("http://example.org/price"), price))
    graph.add((book, DCTERMS.title, Literal('"} A')))
    graph.add((BNode(), DCTERMS.title, Literal("B")))
    text = "SELECT ?x, ?p WHERE (?x, <dcterms:title>, ?t), (?x, <ex:price>, ?p)"

    def rows(title):
        given = {"initNs": {"ex": "http://example.org/"}, "initBindings": {"t": Literal(title)}}
        return [tuple(row) for row in graph.query(text, processor="rdql", **given)]

    assert (rows('"} A'), rows("B")) == ([(book, price)], [])
