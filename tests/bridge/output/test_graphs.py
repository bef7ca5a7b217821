import io
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import BlankNode, Literal, NamedNode, parse
from rdflib.compare import isomorphic

from kakehashi.extract.errors import UsageError
from kakehashi.extract.rdf.parsing import SYNTAXES
from kakehashi.extract.rdf.rdflib_terms import to_graph
from kakehashi.extract.rdf.terms import JP, RDF, TYPE, WN, XSD
from kakehashi.extract.sources.formats import RDF_FORMATS
from kakehashi.output import numbered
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


iris = st.builds(
    lambda namespace, name: NamedNode(namespace + name),
    st.sampled_from([WN, JP, RDF, "http://e.org/"]),
    st.text("aZ9_-.·×é名・〆/~😀", max_size=3) | st.just("type"),
)
nodes = iris | st.sampled_from([BlankNode("a"), BlankNode("1")])
datatypes = st.sampled_from([XSD(name) for name in ("integer", "decimal", "boolean", "string")])
literals = st.builds(
    Literal,
    st.sampled_from([*TEXTS, "1", "-0", "01", "1.50", "1.", "true", "<a>", f"<{WN}a>"]),
    datatype=datatypes | iris.filter(lambda iri: not iri.value.startswith(RDF)),
)


@pytest.mark.parametrize("format", ["ttl", "trig", "nq", "jsonld"])
@given(st.lists(st.tuples(nodes, iris, nodes | literals), max_size=8), st.integers(1, 4))
def test_any_graph_reads_back_the_same_with_each_triple_once(format, triples, block):
    with patch.object(numbered, "_BLOCK", block):
        dump([(A, triples), (A, triples[:2])], stream := io.BytesIO(), format)
    read = [tuple(quad.triple) for quad in parse(stream.getvalue(), SYNTAXES[format])]
    assert sorted(read, key=str) == sorted(set(triples), key=str)
