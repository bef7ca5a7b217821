import json

import pytest

from kakehashi.extract.rdf.terms import OWL, RDFS, TYPE, WN
from kakehashi.reasoning import ENGINES, materialise

CONCERT = (
    "wn:Concert rdfs:subClassOf wn:Show . wn:Show rdfs:subClassOf wn:Event . wn:x a wn:Concert ."
)
IS_EVENT = WN("x"), TYPE, WN("Event")


@pytest.mark.parametrize("engine", ENGINES)
def test_a_proof_reads_as_a_tree_with_notes_on_what_was_stated(graph, engine):
    proof = materialise(graph(CONCERT), engine=engine).prove(IS_EVENT)
    noted = proof.annotated(lambda triple: ["row 3"] if triple[1] == TYPE else [])
    assert str(noted).splitlines() == [
        "wn:x rdf:type wn:Event  [cax-sco]",
        "  wn:Concert rdfs:subClassOf wn:Event  [scm-sco]",
        "    wn:Concert rdfs:subClassOf wn:Show  [stated]",
        "    wn:Show rdfs:subClassOf wn:Event  [stated]",
        "  wn:x rdf:type wn:Concert  [stated]",
        "    # row 3",
    ]
    assert noted != proof


def test_a_proof_is_plain_data_as_json(graph):
    tree = json.loads(json.dumps(materialise(graph(CONCERT)).prove(IS_EVENT).as_json()))
    assert (tree["triple"], tree["rule"]) == (list(map(str, IS_EVENT)), "cax-sco")
    assert [premise["rule"] for premise in tree["premises"]] == ["scm-sco", None]


def test_what_does_not_follow_has_no_proof(graph):
    closure = materialise(graph(CONCERT))
    assert closure.prove((WN("Event"), RDFS("subClassOf"), WN("Show"))) is None
    assert closure.prove((WN("unheard-of"), TYPE, WN("Show"))) is None


def test_an_equivalence_takes_one_step(graph):
    closure = materialise(graph("wn:Event owl:equivalentClass wn:Show . wn:x a wn:Show ."))
    assert closure.prove(IS_EVENT).rule == "cax-eqc2"


def test_a_proof_takes_no_detour_through_an_equal_term(graph):
    closure = materialise(graph(f"wn:first owl:sameAs wn:x . {CONCERT}"))
    assert "wn:first" not in str(closure.prove(IS_EVENT))


def test_a_value_can_be_asked_for_in_another_spelling(graph, check_proof):
    stated = graph(":p rdfs:subPropertyOf :q . :x :p 7 .")
    [question] = graph(":x :q 7.0 .")
    check_proof(materialise(stated).prove(question), question, stated)


def test_a_difference_is_proved_by_contradiction(graph):
    closure = materialise(graph("wn:a owl:differentFrom wn:b ."))
    proof = closure.prove((WN("b"), OWL("differentFrom"), WN("a")))
    assert proof.rule == "contradiction"
    assert "wn:b owl:sameAs wn:a  [assumed]" in str(proof)


def test_a_long_chain_of_classes_has_a_shallow_proof():
    stated = [(WN(f"C{i}"), RDFS("subClassOf"), WN(f"C{i + 1}")) for i in range(1200)]
    proof = materialise(stated).prove((WN("C0"), RDFS("subClassOf"), WN("C1200")))
    assert json.dumps(proof.as_json()).count('"rule": null') == 1200


def test_a_proof_deeper_than_the_recursion_limit_can_be_used(graph):
    stated = graph("wn:C owl:onProperty wn:next; owl:allValuesFrom wn:C . wn:n0 a wn:C .")
    stated += [(WN(f"n{i}"), WN("next"), WN(f"n{i + 1}")) for i in range(1100)]
    proof = materialise(stated).prove((WN("n1100"), TYPE, WN("C")))
    assert str(proof).count("[cls-avf]") == 1100
    assert proof.annotated(lambda triple: []) == proof
    tree = json.loads(json.dumps(proof.as_json()))
    assert len(tree["continuations"]) == 10
    assert json.dumps(tree).count(f'["{WN("n0")}", ') == 2
