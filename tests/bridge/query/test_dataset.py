"""Graphs that overlap answer as their merge would, also from a store that is not ours."""

from collections import Counter

import pytest
from pyoxigraph import NamedNode, Quad, QueryTriples, Store

from kakehashi.query import ask

PROLOGUE = "PREFIX : <http://example.org/> "
TURTLE = """
    :a :p :b, :c ; :q :b, "x" ; a :T ; :list (1 2) .
    :b :p :c ; :q "x", "y" .
    :c :p :a ; a :T .
    :d :q :d .
"""


def assert_answers_as_the_merge(text, graphs):
    overlapping, merged = Store(), Store()
    for name, triples in graphs:
        for store in (overlapping, merged):
            store.extend(Quad(*triple, name) for triple in triples)
        merged.extend(Quad(*triple) for triple in triples)
    found, expected = ask(PROLOGUE + text, overlapping), merged.query(PROLOGUE + text)
    if isinstance(expected, QueryTriples):
        rows = {tuple(triple) for triple in expected}
    else:
        assert sorted(found.variables) == sorted(each.value for each in expected.variables)
        rows = [tuple(solution[name] for name in found.variables) for solution in expected]
    assert Counter(found.terms) == Counter(rows) == Counter(ask(PROLOGUE + text, graphs).terms)
    return found


@pytest.mark.parametrize(
    "text",
    [
        "SELECT * { ?s ?p ?o }",
        "SELECT ?s { ?s :p ?o }",
        "SELECT (COUNT(*) AS ?n) { ?s :p [] }",
        "SELECT (COUNT(*) AS ?n) { [] :p [] }",
        "SELECT DISTINCT * { ?s :p _:x . _:x :q [] }",
        "SELECT * { [] :p [] }",
        "SELECT * { :a :p :b }",
        "SELECT * { $s :p [ :q ?v ; :p ?w ; ] ; a ?t. }",
        "SELECT * { [ :p ?o ] }",
        "SELECT * { ?s :list (?first 2) }",
        "SELECT * { ?s :p/:q ?o }",
        "SELECT * { [ :q ?v ] :p/:q ?o }",
        "SELECT * { ?s :p|:q ?o }",
        "SELECT * { ?s ^(:p/:p)|(a/^a) ?o }",
        "SELECT * { ?s :p+ ?o . ?o :q? ?v }",
        "SELECT * { ?s (:p|:q)* ?o }",
        "SELECT * { ?s !(:p|:q|^a) :T }",
        "SELECT * { ?s :p ?o OPTIONAL { ?o :q ?v FILTER(?s = :a) } }",
        "SELECT * { ?s :p ?o OPTIONAL { ?o :p ?v OPTIONAL { ?s :q ?w } } }",
        "SELECT * { ?s :p _:x FILTER(?s != :b) _:x :q ?v }",
        "SELECT * { ?s a :T { ?s :p ?o } UNION { ?o :q [] } }",
        "SELECT * { ?s :p ?o VALUES (?s ?o) { (:a UNDEF) (UNDEF :c) } ?o :p ?v }",
        "SELECT * { ?s :p ?o MINUS { ?o a :T } }",
        "SELECT * { ?s :p ?o FILTER NOT EXISTS { ?o :q ?v } }",
        "SELECT * { VALUES ?s { :a :a } ?s :p ?o BIND(STR(?o) AS ?_0) ?o :p [] }",
        "SELECT * { { SELECT ?s (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY ?s } ?s a :T }",
        "SELECT ?g (COUNT(*) AS ?n) { ?s a :T GRAPH ?g { ?s :p ?o } } GROUP BY ?g",
        "SELECT * { ?s :p ?o } ORDER BY DESC(?s) ?o LIMIT 2 OFFSET 1 VALUES ?s { :a :b }",
        "CONSTRUCT { ?o :r ?s } { ?s :p ?o } ORDER BY ?s ?o LIMIT 3",
        "CONSTRUCT WHERE { ?s :p ?o } ORDER BY ?s ?o LIMIT 3",
        "DESCRIBE ?s { ?s :q 'y' }",
    ],
)
def test_a_triple_in_several_graphs_counts_once(graph, text):
    _, triples = graph(TURTLE)
    graphs = [(NamedNode(f"http://example.org/g{n}"), triples[n * 3 :]) for n in range(3)]
    assert len(assert_answers_as_the_merge(text, graphs)) > 0
