"""A store whose graphs overlap answers as their merge would."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Literal, NamedNode, Quad, QueryTriples, Store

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
    assert Counter(found.terms) == Counter(rows)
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


def names(letters):
    return st.sampled_from([NamedNode(f"http://example.org/{letter}") for letter in letters])


triples = st.tuples(names("abc"), names("pq"), names("abc") | st.just(Literal("x")))
nodes = st.sampled_from(["?x", "?y", "?z", "?x", "?y", ":a", "[]", "[ :q ?z ]"])
verbs = st.sampled_from([":p", ":q", ":p", "?v", ":p/:q", ":p|:q", "^:p", ":p+"])
patterns = st.builds("{} {} {} .".format, nodes, verbs, nodes)
groups = st.recursive(
    patterns,
    lambda inner: (
        st.builds("{} {}".format, inner, inner)
        | st.builds("{} OPTIONAL {{ {} }}".format, inner, inner)
        | st.builds("{} OPTIONAL {{ {} FILTER(?x != ?z) }}".format, inner, inner)
        | st.builds("{} VALUES ?x {{ :a UNDEF }}".format, inner)
        | st.builds("{} MINUS {{ {} }}".format, inner, inner)
        | st.builds("{{ {} }} UNION {{ {} }}".format, inner, inner)
        | st.builds("{} {{ {} FILTER(!BOUND(?y)) }}".format, inner, inner)
    ),
    max_leaves=4,
)


@given(groups, st.lists(st.lists(triples, min_size=4, max_size=8), min_size=2, max_size=3))
def test_any_pattern_answers_as_on_the_merge(group, contents):
    graphs = [(NamedNode(f"http://example.org/g{n}"), each) for n, each in enumerate(contents)]
    assert_answers_as_the_merge(f"SELECT * {{ {group} }}", graphs)
