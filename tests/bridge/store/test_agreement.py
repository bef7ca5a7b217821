"""Inputs, a store, and bare Oxigraph on their merge answer any query alike."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import Quad, RdfFormat
from pyoxigraph import Store as Oxigraph

from kakehashi.extract import extract
from kakehashi.extract.rdf.terms import PREFIXES
from kakehashi.pipeline.enricher import Enricher
from kakehashi.pipeline.querying import dataset_of
from kakehashi.query import ask
from kakehashi.store import Store

HEAD = f"PREFIX : <http://example.org/> PREFIX rdfs: <{PREFIXES['rdfs']}> "
PAGES = {
    "a.ttl": ":a :p :b, :c, 1.50 ; :q :b, 'x' . :b :p :c ; :r :a . :r rdfs:subPropertyOf :q .",
    "b.ttl": ":a :p :b ; :q :c, 1.5 . :c :p :a ; :q 'x', 02 . :r rdfs:subPropertyOf :q .",
    "c.trig": ":c :q :c . :g { :a :p :b . :b :q 'y' } :h { :a :p :b . :c :p 2 }",
    "d.trig": ":g { :b :q 'y', :b }",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    for name, text in PAGES.items():
        (folder / name).write_text(HEAD + text)
    return folder


@pytest.fixture(scope="module")
def answers(folder, tmp_path_factory):
    documents = [extract(file) for file in sorted(folder.iterdir())]
    enricher = Enricher()
    graphs = [graph for each in documents for graph in enricher.enrich(each).graphs()]
    inputs, bare = dataset_of(graphs, documents), Oxigraph()
    with Store(tmp_path_factory.mktemp("store")) as store:
        # A page that has come and gone must leave nothing behind, and take nothing with it.
        (folder / "e.trig").write_text(f"{HEAD} :a :p :b, :e . :g {{ :b :q 'y', 'z' }}")
        store.index(folder)
        (folder / "e.trig").unlink()
        store.index(folder, prune=True)
        store.export(export := store.path.with_name("export.nq"))
        bare.load(path=export, format=RdfFormat.N_QUADS)
        bare.extend([Quad(*quad.triple) for quad in bare])

        def answers(text):
            found = [ask(HEAD + text, inputs), store.query(HEAD + text)]
            solutions = bare.query(HEAD + text)
            rows = [tuple(each[name] for name in found[0].variables) for each in solutions]
            return *(Counter(each.terms) for each in found), Counter(rows)

        yield answers


nodes = st.sampled_from(["?x", "?y", "?z", "?x", "?y", ":a", "[]", "[ :q ?z ]"])
links = st.sampled_from([":p", ":q", "!:p", "!(:q|^:p)", "^:p"])
paths = st.recursive(
    links,
    lambda inner: (
        st.builds("({}{}{})".format, inner, st.sampled_from("/|"), inner)
        | st.builds("({}){}".format, inner, st.sampled_from("+*?"))
    ),
    max_leaves=2,
)
values = nodes | st.sampled_from(["1.5", "2", "'x'"])
patterns = st.builds("{} {} {} .".format, nodes, links | paths | st.just("?v"), values)
CLAUSES = [
    "{} {}",
    "{} OPTIONAL {{ {} }}",
    "{} OPTIONAL {{ {} FILTER(?x != ?z) }}",
    "{} MINUS {{ {} }}",
    "{} FILTER NOT EXISTS {{ {} }}",
    "{{ {} }} UNION {{ {} }}",
    "{} VALUES ?y {{ :b 1.5 UNDEF }} {}",
    "{} GRAPH ?g {{ {} }}",
    "{} GRAPH :g {{ {} }}",
    "{} {{ SELECT ?x (COUNT(*) AS ?n) {{ {} }} GROUP BY ?x }}",
]
groups = st.recursive(
    patterns,
    lambda inner: st.builds(str.format, st.sampled_from(CLAUSES), inner, inner),
    max_leaves=3,
)


@settings(max_examples=250)
@given(groups)
def test_any_query_has_one_answer(answers, group):
    inputs, store, bare = answers(f"SELECT * {{ {group} }}")
    assert inputs == store == bare


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("SELECT ?o { :a !:r ?o FILTER(?o = :b) }", 2),
        ("SELECT ?g { GRAPH ?g { :a :p :b } }", 4),
        ("SELECT ?o { GRAPH :g { :b :q ?o } }", 2),
        ("SELECT ?x { VALUES ?x { 1.5 } :a :p ?x }", 1),
    ],
)
def test_each_triple_of_the_merge_counts_once(answers, text, rows):
    inputs, store, bare = answers(text)
    assert inputs == store == bare
    assert store.total() == rows


@pytest.mark.parametrize(
    ("sources", "rows"),
    [("FROM :g", 1), ("FROM :g FROM :h", 2), ("FROM <c.trig>", 2), ("FROM NAMED :h", 0)],
)
def test_from_picks_a_named_graph_or_a_page_with_all_that_it_names(
    cli, folder, tmp_path, monkeypatch, sources, rows
):
    monkeypatch.chdir(folder)
    cli("index", "c.trig", "--store", tmp_path)
    text = f"{HEAD} SELECT * {sources} {{ ?s :p ?o }}"
    for data in (["c.trig"], ["--store", tmp_path]):
        assert len(cli("query", text, *data, "-f", "csv").stdout.split()) == 1 + rows
