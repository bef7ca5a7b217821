"""The native engine against owlrl, against a naive evaluator, and on the public suites."""

import hashlib
import json
import re
from collections import Counter

import owlrl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import Literal, RdfFormat, parse

import kakehashi
from kakehashi.extract.rdf.rdflib_terms import from_rdflib, to_graph
from kakehashi.extract.rdf.terms import OWL
from kakehashi.extract.sources.rdf_files import stream_rdf
from kakehashi.reasoning import arrays, facts, materialise, transitivity
from kakehashi.reasoning.datatypes import value_of
from kakehashi.reasoning.rules import RULES

SEEDS = [*range(15), 35]
# Some rules fire rarely, and owlrl is too slow to try hundreds of seeds.
OWLRL_SEEDS = [*range(10), 16, 29, 35, 42, 46, 93, 110, 116]

# The cases of the public suites that fail. docs/reference/reason.md gives the reasons in full.
OUTSIDE_THE_RULES = {
    "DisjointClasses-001": "concludes a class expression that the premise lacks",
    "DisjointClasses-003": "concludes a class expression that the premise lacks",
    "New-Feature-ObjectQCR-002": "concludes a class expression that the premise lacks",
    "WebOnt-I5.26-010": "concludes a class expression that the premise lacks",
    "WebOnt-I5.5-005": "concludes a class expression that the premise lacks",
    "New-Feature-DisjointDataProperties-002": "concludes an owl:AllDifferent and its list",
    "New-Feature-DisjointObjectProperties-002": "concludes an owl:AllDifferent and its list",
    "New-Feature-ReflexiveProperty-001": "owl:ReflexiveProperty is not in OWL 2 RL",
    "WebOnt-I5.8-006": "no rule relates one datatype to another",
    "WebOnt-I5.8-008": "no rule relates one datatype to another",
    "WebOnt-I5.8-009": "no rule relates one datatype to another",
    "chain2trans1": "no rule concludes that a property is transitive",
    "rdfbased-dat-dtype-double-illtyped-hi": "XML Schema 1.1 rounds to infinity",
    "rdfbased-dat-dtype-float-illtyped-hi": "XML Schema 1.1 rounds to infinity",
    "rdfbased-dat-dtype-double-illtyped-lo": "XML Schema 1.1 rounds to zero",
    "rdfbased-dat-dtype-float-illtyped-lo": "XML Schema 1.1 rounds to zero",
    "rdfbased-dat-dtype-anyuri-illtyped": "XML Schema 1.1 allows any text as an xsd:anyURI",
    "rdfbased-dat-dtype-token-illtyped": "another case rightly calls the same literal valid",
}
# The digest of owlrl 7.6.2's inferences from Brick, less blank nodes' names. They take it a minute.
BRICK = "80eb98e30ffda43c09e9fd50dd2c7147c6d016b5dcec4618de2bdee7a0f44b42"


def by_owlrl(triples):
    graph = to_graph(triples)
    semantics = owlrl.OWLRL_Semantics(graph, False, False)
    semantics.add_error = lambda message: None
    semantics.closure()
    return {tuple(map(from_rdflib, triple)) for triple in graph}


def by_value(triples):
    """Literals as values, less the engine's one omission: `node owl:differentFrom literal`."""
    return {
        (s, p, value_of(o) if isinstance(o, Literal) else o)
        for s, p, o in triples
        if not (p == OWL("differentFrom") and isinstance(o, Literal))
    }


def test_the_closure_is_owlrls_on_random_ontologies_that_fire_every_rule(
    ontology, meaningful, naive
):
    fired = set()
    for seed in OWLRL_SEEDS:
        triples = ontology(seed)
        expected = meaningful(by_owlrl(triples)) - set(triples)
        assert set(materialise(triples).inferred()) == expected, seed
        judge = naive(triples)
        fired |= judge.fired | judge.clashes
    # owlrl is no judge of keys or of data values.
    assert fired >= {rule.name for rule in RULES if not rule.condition} - {"prp-key"}


def test_the_closure_is_owlrls_on_the_example_page(example, meaningful):
    result = kakehashi.enrich(example)
    stated = [*result.extraction.triples, *result.axioms]
    assert set(result.inferred) == meaningful(by_owlrl(stated)) - set(stated) != set()


def test_the_closure_is_owlrls_on_brick(shared):
    files = sorted((shared / "suites" / "brick").iterdir())
    closure = materialise(t for file in files for t in stream_rdf(file))
    lines = sorted(re.sub(r"_:\w+", "_:", f"{s} {p} {o} .\n") for s, p, o in closure.inferred())
    assert hashlib.sha256("".join(lines).encode()).hexdigest() == BRICK
    assert not closure.clashes


def test_the_naive_comparison_fires_the_rules_that_owlrl_cannot_judge(ontology, naive):
    judges = [naive(ontology(seed, data=True)) for seed in SEEDS]
    fired = {rule for j in judges if not j.confuses_values for rule in j.fired | j.clashes}
    assert fired >= {"prp-key", "dt-type1", "dt-type2", "dt-eq", "dt-diff", "dt-not-type"}


@pytest.mark.parametrize("meta", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_keys_datatypes_and_clashes_agree_with_the_naive_evaluator(
    seed, meta, ontology, naive, meaningful
):
    triples = ontology(seed, data=not meta, meta=meta)
    expected, closure = naive(triples), materialise(triples)
    found = {clash.rule for clash in closure.clashes}
    if expected.confuses_values:
        assert "eq-diff1" in found
        return
    assert found == expected.clashes
    whole = meaningful([*triples, *closure.inferred(full=True)])
    assert by_value(whole) == by_value(meaningful(expected.facts))


@pytest.mark.parametrize("options", [{}, {"data": True}, {"meta": True}], ids=str)
@pytest.mark.parametrize("seed", SEEDS[:10])
def test_every_inferred_triple_has_a_valid_proof(seed, options, ontology, check_proof):
    triples = ontology(seed, **options)
    closure = materialise(triples)
    clashing = [triple for clash in closure.clashes for triple in clash.triples]
    for triple in [*closure.inferred(full=True), *clashing]:
        check_proof(closure.prove(triple), triple, set(triples))


@settings(max_examples=12)
@given(st.integers(), st.randoms(use_true_random=False))
def test_the_result_depends_on_neither_order_nor_block_size(ontology, seed, rng):
    triples = ontology(seed)
    expected = list(materialise(triples).inferred(full=True))
    rng.shuffle(triples)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arrays, "BLOCK", 50)
        patch.setattr(transitivity, "BLOCK", 5)
        patch.setattr(facts, "_SHORT_RUN", 1)
        assert list(materialise(triples).inferred(full=True)) == expected


@settings(max_examples=12)
@given(st.integers())
def test_nothing_more_follows_from_a_closure(ontology, seed):
    triples = ontology(seed)
    triples += materialise(triples).inferred()
    assert not list(materialise(triples).inferred())


def test_the_public_suites_pass_but_for_the_listed_cases(shared):
    def read(text):
        return [tuple(quad.triple) for quad in parse(text, RdfFormat.N_TRIPLES)]

    passed, failed = Counter(), set()
    for line in (shared / "suites" / "owl2-rl.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        closure = materialise(read(case["premise"]))
        right = bool(closure.clashes) == (case["kind"] == "inconsistent")
        if "entail" in case["kind"]:
            right &= closure.entails(read(case["conclusion"])) == (case["kind"] == "entails")
        passed[case["suite"]] += right
        if not right:
            failed.add(case["id"])
    assert failed == OUTSIDE_THE_RULES.keys()
    assert passed == {"fzi-rules": 117, "fzi-datatypes": 150, "w3c": 83}
