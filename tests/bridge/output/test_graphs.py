import io

import pytest
from pyoxigraph import BlankNode, Literal, NamedNode
from rdflib.compare import isomorphic

from kakehashi.extract.errors import UsageError
from kakehashi.extract.rdf.rdflib_terms import to_graph
from kakehashi.extract.rdf.terms import JP, TYPE, WN
from kakehashi.extract.sources.formats import RDF_FORMATS
from kakehashi.output.graphs import dump, write

A = NamedNode("http://e.org/a")
TEXTS = ["", " ", " a\r\n\tb ", '"<&]]>\\', "a .\n\tb", "\x85\u2028", "😀"]
NAMES = ["a.", "1", "a/b", "-a", "a%20b", "a(b)", "〆切", "品名・型番", "a~b", ""]


def written(triples, format):
    dump([(None, triples)], stream := io.BytesIO(), format)
    return stream.getvalue()


@pytest.mark.parametrize("format", RDF_FORMATS)
@pytest.mark.parametrize(
    "triple",
    [(A, WN("b"), Literal(text)) for text in TEXTS]
    + [(A, TYPE, JP(name)) for name in NAMES]
    + [(BlankNode("1a"), JP("_2024"), BlankNode("2"))],
    ids=lambda triple: ascii(triple[2].value),
)
def test_awkward_terms_parse_back_in_rdflib(triple, format, reread):
    assert isomorphic(reread([triple], format), to_graph([triple]))


@pytest.mark.parametrize(
    "triple", [(A, WN("b"), Literal("\x01")), (A, JP("1"), A), (A, JP("山﨑"), A)]
)
def test_what_rdf_xml_cannot_hold_is_refused_and_the_old_file_kept(triple, tmp_path):
    (path := tmp_path / "out.rdf").write_text("old")
    with pytest.raises(UsageError, match="another format"):
        write([(None, [triple])], path)
    assert path.read_text() == "old"


def test_only_quads_keep_a_triple_once_for_each_graph(tmp_path):
    graphs = [(A, [(A, A, A)]), (WN("g"), [(A, A, A)])]
    for name, lines in (("out.nt", 1), ("out.nq", 2)):
        write(graphs, tmp_path / name)
        assert len((tmp_path / name).read_text().splitlines()) == lines


def test_turtle_declares_only_the_prefixes_that_it_uses():
    assert written([(A, WN("b"), Literal("c"))], "ttl").count(b"@prefix") == 1
