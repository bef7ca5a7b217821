"""Hewlett-Packard's RDQL suite, run from its manifest."""

import re
from pathlib import Path

import pytest
import rdflib
from pyoxigraph import NamedNode, RdfFormat, parse
from rdflib.compare import isomorphic

from kakehashi.extract.rdf.rdflib_terms import to_graph
from kakehashi.query import ask, read_query

RS = rdflib.Namespace("http://jena.hpl.hp.com/2003/03/result-set#")
FORMATS = {".nt": RdfFormat.TURTLE, ".n3": RdfFormat.TURTLE, ".rdf": RdfFormat.RDF_XML}


def triples_in(path):
    # RDF has since forbidden a language on a typed literal; the suite says it has no effect.
    content = re.sub(rb'"@\w+\^\^', b'"^^', path.read_bytes())
    quads = parse(content, FORMATS[path.suffix], base_iri=path.as_uri())
    return [(quad.subject, quad.predicate, quad.object) for quad in quads]


def as_graph(solutions):
    """Solutions in a form that compares them as a bag, up to the names of blank nodes."""
    graph = rdflib.Graph()
    for solution in solutions:
        node = rdflib.BNode()
        graph.add((node, rdflib.RDF.type, RS.Solution))
        for name, term in solution.items():
            if term not in (None, RS.undefined):
                graph.add((node, RS[name], term))
    return graph


def expected_in(path):
    graph = to_graph(triples_in(path))
    return as_graph(
        {
            str(graph.value(binding, RS.variable)): graph.value(binding, RS.value)
            for binding in graph.objects(solution, RS.binding)
        }
        for solution in graph.objects(None, RS.solution)
    )


def through_rdflib(path, data):
    graph = to_graph(triple for _, triples in data for triple in triples)
    results = graph.query(path.read_text(encoding="utf-8"), processor="rdql")
    return [{str(name): term for name, term in each.items()} for each in results.bindings]


def directly(path, data):
    return [row.asdict() for row in ask(path, data)]


@pytest.mark.parametrize("solve", [directly, through_rdflib])
def test_every_query_of_the_suite_gives_its_expected_results(shared, solve):
    folder = shared / "suites" / "rdql"
    manifest = (folder / "rdql-tests.n3").read_text()
    entries = re.findall(r"mf:action <file:(\S+)> ; mf:result <file:(\S+)>", manifest)
    assert len(entries) == 94
    missed = set()
    for name, result in entries:
        query = read_query(folder / name)
        assert query.syntax == "rdql", name
        data = [(NamedNode(iri), triples_in(folder / Path(iri).name)) for iri in query.sources]
        found = as_graph(solve(folder / name, data))
        if not isomorphic(found, expected_in(folder / result)):
            missed.add(name)
    assert missed == set()
