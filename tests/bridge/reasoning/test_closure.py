import logging
import subprocess
import sys

import pytest
import rdflib
from pyoxigraph import Literal, NamedNode

from kakehashi.extract.errors import InputError, LimitError, UsageError
from kakehashi.extract.rdf.rdflib_terms import from_graph, to_graph
from kakehashi.extract.rdf.terms import OWL, RDFS, TYPE
from kakehashi.reasoning import ENGINES, InconsistencyError, materialise, reason
from kakehashi.reasoning.rules import RULES

BOOKS = """
    :Book owl:hasKey (:title :author) .
    :a a :Book; :title "Poems"; :author :keats .
    :b a :Book; :title "Poems"; :author :yeats .
    :c a :Book; :title "Poems"; :author :keats .
"""


def node(name):
    return NamedNode(f"http://example.org/{name}")


def test_the_table_has_the_78_rules_of_the_standard():
    assert len({rule.name for rule in RULES}) == 78


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, kakehashi.reasoning; print({'numpy', 'rdflib', 'owlrl'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("engine", ENGINES)
def test_only_new_and_meaningful_triples_are_inferred(graph, engine):
    stated = graph("""
        :A a owl:Class; rdfs:subClassOf :B . :p a owl:DatatypeProperty; rdfs:range xsd:integer .
        :x a :A; :p 1; rdfs:label "x" .
    """)
    closure = materialise(stated, engine=engine)
    assert list(closure.inferred()) == graph(":x a :B .")
    full = set(closure.inferred(full=True))
    assert full > set(graph(":x a :B, owl:Thing; owl:sameAs :x . xsd:int a rdfs:Datatype ."))
    assert not any(isinstance(s, Literal) for s, _, _ in full)
    assert not closure.clashes


def test_an_empty_graph_has_no_consequences_worth_writing():
    assert list(materialise([]).inferred()) == []


def test_a_key_needs_all_its_properties(graph):
    assert list(materialise(graph(BOOKS)).inferred()) == graph(
        ":a owl:sameAs :c . :c owl:sameAs :a ."
    )


def test_owlrl_warns_of_keys(graph, caplog):
    with caplog.at_level(logging.WARNING, "kakehashi"):
        materialise(graph(BOOKS), engine="owlrl")
    assert "owl:hasKey" in caplog.text


def test_literals_are_compared_by_value_and_written_as_they_came(graph):
    stated = graph("""
        :id a owl:InverseFunctionalProperty . :size rdfs:subPropertyOf :extent .
        :a :id "042"^^xsd:byte . :b :id 42.0 . :c :size 42 . :d :size "+42"^^xsd:int .
    """)
    assert set(materialise(stated).inferred()) == set(
        graph("""
            :a owl:sameAs :b; :id 42.0 . :b owl:sameAs :a; :id "042"^^xsd:byte .
            :c :extent 42 . :d :extent "+42"^^xsd:int .
        """)
    )


def test_two_values_of_a_functional_property_clash_and_do_not_spread(graph):
    closure = materialise(
        graph("""
            :born a owl:FunctionalProperty .
            :a :born "1950-01-01"^^xsd:date, "1951-01-01"^^xsd:date .
            :b :born "1950-01-01"^^xsd:date .
        """)
    )
    assert [clash.rule for clash in closure.clashes] == ["eq-diff1"]
    assert list(closure.inferred()) == []


@pytest.mark.parametrize("engine", ENGINES)
def test_a_clash_names_its_rule_and_triples(graph, engine):
    stated = graph("wn:Cat owl:disjointWith wn:Dog . wn:tom a wn:Cat, wn:Dog .")
    [clash] = materialise(stated, engine=engine).clashes
    assert clash.triples == tuple(stated)
    assert str(clash).startswith("cax-dw: wn:Cat owl:disjointWith wn:Dog; wn:tom rdf:type wn:Cat")


def test_a_clash_among_equal_terms_names_the_stated_ones(graph):
    stated = graph(":a owl:sameAs :b . :b owl:sameAs :c . :c owl:differentFrom :b .")
    [clash] = materialise(stated).clashes
    assert list(clash.triples) == graph(":c owl:sameAs :b; owl:differentFrom :b .")


def test_an_ill_typed_literal_is_shown_where_it_stands(graph):
    [clash] = materialise(graph('wn:a wn:age "ten"^^xsd:int .')).clashes
    assert str(clash) == 'dt-not-type: wn:a wn:age "ten"^^xsd:int: not a valid xsd:int'


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("", True),
        (":x a :B .", True),
        (":x a :C .", False),
        (":x owl:sameAs :x .", True),
        ("[] a :B; :size 7.0 .", True),
        ("[] a :B; :size 8 .", False),
        ("[] :size [a xsd:byte] .", True),
        ("[] :size [a xsd:negativeInteger] .", False),
        ("_:self :knows _:self .", False),
        ("_:a :knows _:b . _:c :knows _:d . _:a :size 7 . _:d :size 8 .", True),
        (":x owl:differentFrom :y .", True),
        (":x owl:differentFrom :z .", False),
    ],
)
def test_entailment_is_by_value_and_blank_nodes_stand_for_anything(graph, question, answer):
    stated = graph("""
        :A rdfs:subClassOf :B . :size a owl:FunctionalProperty .
        :x a :A; :size 7; :knows :y, :z . :y :size 8 .
    """)
    assert materialise(stated).entails(graph(question)) is answer


@pytest.mark.parametrize(
    "cells",
    [
        "_:l rdf:first :A; rdf:rest _:l .",
        "_:l rdf:first :A .",
        "_:l rdf:rest (:A) .",
        "_:l owl:sameAs rdf:nil .",
    ],
)
def test_a_broken_list_gives_nothing(graph, cells):
    stated = graph(f":C owl:intersectionOf _:l; owl:unionOf _:l . :x a :A . {cells}")
    assert not materialise(stated).entails(graph(":x a :C ."))


def test_a_list_that_rules_complete_is_used(graph):
    stated = graph("""
        :then rdfs:subPropertyOf rdf:rest . :x a :A, :B .
        :C owl:intersectionOf [rdf:first :A; :then (:B)] .
    """)
    assert materialise(stated).entails(graph(":x a :C ."))


def test_a_large_group_of_equal_terms_shares_every_fact():
    stated = [(node(i), OWL("sameAs"), node(i + 1)) for i in range(299)]
    stated += [(node(i), node("name"), Literal(str(i))) for i in range(300)]
    assert sum(1 for _ in materialise(stated).inferred()) == 300 * 299 + 300 * 300 - len(stated)


def test_a_long_cycle_of_classes_makes_them_all_equivalent():
    stated = [(node(i), RDFS("subClassOf"), node((i + 1) % 200)) for i in range(200)]
    stated.append((node("x"), TYPE, node(0)))
    assert sum(1 for _ in materialise(stated).inferred()) == 2 * 200 * 199 + 200 - len(stated)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("link", [OWL("sameAs"), RDFS("subClassOf")])
def test_a_closure_past_the_limit_is_refused(engine, link):
    stated = [(node(i), link, node(i + 1)) for i in range(60)]
    with pytest.raises(LimitError, match="limit of 1,000 triples; --limit"):
        materialise(stated, engine=engine, limit=1000)


def test_a_closure_that_just_fits_is_whole_however_often_its_triples_are_found():
    stated = [(node(f"p{i}"), RDFS("domain"), node("C")) for i in range(10)]
    stated += [(node(j), node(f"p{i}"), node(j)) for i in range(10) for j in range(100)]
    stated += [(node(f"p{i}"), RDFS("range"), node("C")) for i in range(10)]
    assert sum(1 for _ in materialise(stated, limit=1130).inferred()) == 100


def test_an_unknown_engine_is_refused():
    with pytest.raises(UsageError, match="native, owlrl"):
        materialise([], engine="pellet")


def test_reason_returns_a_new_graph(graph):
    given = to_graph(graph(":A rdfs:subClassOf :B . :x a :A ."))
    given.bind("ex", "http://example.org/")
    result = reason(given)
    assert (len(given), len(result)) == (2, 3)
    assert ("ex", rdflib.URIRef("http://example.org/")) in set(result.namespaces())
    assert list(from_graph(reason(given, inferred_only=True))) == graph(":x a :B .")


def test_reason_reads_a_path_and_names_a_bad_line(tmp_path):
    file = tmp_path / "graph.nt"
    file.write_text(f"<a:x> {TYPE} <a:A> .\n<a:A> {RDFS('subClassOf')} <a:B> .\n")
    assert len(reason(file)) == 3
    file.write_text(f"<a:x> {TYPE} <a:A> .\n<a:A> oops\n")
    with pytest.raises(InputError, match=r"graph\.nt:2"):
        reason(file)


def test_reason_raises_an_inconsistency_with_the_result_attached(graph):
    with pytest.raises(InconsistencyError, match="cls-nothing2") as raised:
        reason(to_graph(graph(":A rdfs:subClassOf owl:Nothing . :x a :A .")))
    assert len(raised.value.graph) == 3
