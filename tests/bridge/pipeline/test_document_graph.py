import pickle
from functools import partial
from unittest.mock import patch

import pytest
from hypothesis import event, given, settings
from hypothesis import strategies as st
from pyoxigraph import BlankNode, Literal, NamedNode

from kakehashi import enrich
from kakehashi.extract.model import Extraction
from kakehashi.extract.rdf.terms import LABEL, OWL, RDF, RDFS, TYPE, XSD, Namespace
from kakehashi.extract.records import Cells, Field, Label, RecordIds, RecordSet, Value
from kakehashi.mapping.axioms.restatements import Restatement
from kakehashi.pipeline import columns, document_graph
from kakehashi.pipeline.document_graph import DocumentGraph
from kakehashi.reasoning import materialise

EX = Namespace("http://e.org/")
BASE = "http://e.org/page"
SUBCLASS, SUBPROPERTY = RDFS("subClassOf"), RDFS("subPropertyOf")

properties = st.sampled_from([EX(name) for name in "pqrs"])
classes = st.sampled_from([EX(name) for name in "ABCD"])
texts = st.sampled_from(["", "", "a", "b", 'a "b"\\\n', "本\u3000", "\x01\x7f\ufffe"])
things = st.sampled_from(
    [*(NamedNode(f"{BASE}#t1-{n}") for n in (1, 2)), EX("x"), EX("A"), BlankNode("b")]
)
literals = st.sampled_from(
    [Literal("a"), Literal("a", language="en"), Literal(1), Literal("01", datatype=XSD("integer"))]
)
axioms = st.one_of(
    st.tuples(properties, st.just(SUBPROPERTY), properties | st.just(LABEL)),
    st.tuples(classes, st.just(SUBCLASS), classes | st.just(OWL("Thing"))),
)
facts = st.one_of(
    st.tuples(things, properties | st.just(LABEL), things | literals),
    st.tuples(things, st.just(TYPE), classes | st.just(OWL("Thing"))),
)


@st.composite
def fields(draw):
    """The columns of up to two tables, some by columns and some as lists of values."""
    found = []
    for table in range(draw(st.integers(0, 2))):
        count = draw(st.integers(1, 5))
        names = draw(st.sampled_from([range(1, count + 1), list("21xyz"[:count])]))
        rows = RecordIds(f"{BASE}#t{draw(st.sampled_from([1, table + 1]))}-", names)
        for place in range(draw(st.integers(1, 3))):
            cells = draw(st.lists(texts, min_size=count, max_size=count))
            literal = draw(st.sampled_from([Literal, partial(Literal, language="en")]))
            values = Cells(rows, cells, range(count), place, term=literal)
            if draw(st.booleans()):
                links = draw(st.lists(st.tuples(st.sampled_from(rows), things), max_size=2))
                values = Cells.of([*values, *(Value(row, link, "a") for row, link in links)], rows)
            found.append(Field(Label("label", draw(properties)), values))
    return found


def restatements(field):
    related = st.sampled_from(["", "author", "place"])
    of_field = partial(st.builds, Restatement, st.just(field), about=related)
    return st.lists(
        of_field(properties, literal=st.booleans())
        | of_field(properties, leads_to=related)
        | of_field(st.just(TYPE), classes),
        max_size=3,
    )


@settings(max_examples=150)
@given(fields(), st.lists(facts | axioms, max_size=6), st.lists(axioms, max_size=8), st.data())
def test_the_path_by_columns_gives_the_general_reasoners_graphs(fields, said, mapped, data):
    restated = [each for field in fields for each in data.draw(restatements(field))]
    extraction = Extraction(
        "page", BASE, [RecordSet("", "records", f.values.ids, [f]) for f in fields], said
    )
    stated = set(extraction.triples)
    mapping = {*mapped, *(triple for each in restated for triple, _ in each)} - stated
    inferred = set(materialise(stated | mapping).inferred())
    event(f"something follows: {bool(inferred)}")

    graph = DocumentGraph(extraction, mapped, restated)
    assert graph.close_by_columns()
    graph = pickle.loads(pickle.dumps(graph))
    size = data.draw(st.sampled_from([1, 4, 1000]))
    with (
        patch.object(columns, "_CELLS_A_BATCH", size),
        patch.object(document_graph, "_TRIPLES_A_BATCH", size),
    ):
        for number, expected in enumerate([stated, mapping, inferred]):
            assert sorted(graph.triples(number), key=str) == sorted(expected, key=str)
    assert graph.counts == (len(stated), len(mapping), len(inferred))


@pytest.mark.parametrize(
    "triple",
    [
        (EX("x"), OWL("sameAs"), EX("y")),
        (EX("p"), RDFS("domain"), EX("A")),
        (EX("p"), OWL("inverseOf"), EX("q")),
        (EX("A"), OWL("hasKey"), RDF("nil")),
        (EX("p"), TYPE, OWL("FunctionalProperty")),
        (EX("A"), TYPE, OWL("Class")),
        (EX("A"), SUBCLASS, OWL("Nothing")),
        (EX("p"), SUBPROPERTY, TYPE),
        (EX("p"), SUBPROPERTY, OWL("sameAs")),
        (EX("p"), SUBPROPERTY, BlankNode()),
        (TYPE, SUBPROPERTY, EX("p")),
        (OWL("Thing"), SUBCLASS, EX("A")),
        (EX("x"), EX("p"), Literal("one", datatype=XSD("integer"))),
    ],
    ids=lambda triple: triple[1].value.rpartition("#")[2],
)
def test_whatever_could_fire_another_rule_goes_to_the_general_reasoner(triple):
    assert not DocumentGraph(Extraction("page", BASE, [], [triple])).close_by_columns()


def test_real_pages_get_the_general_reasoners_graph(shared):
    results = [enrich(page) for page in sorted(shared.glob("pages/*/*.html"))[::4]]
    assert sum(result.is_by_columns for result in results) > len(results) / 2
    for result in results:
        assert sorted(result.inferred, key=str) == sorted(result.closure.inferred(), key=str)
        assert result.counts == tuple(len(triples) for _, triples in result.graphs())
