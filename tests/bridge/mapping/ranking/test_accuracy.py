"""The floors under the accuracy on outside labels. benchmarks/mapping.py has the figures."""

import json

import pytest

from kakehashi import Question, map_labels

FLOORS = {
    "ja-dc": 0.78,
    "ja-schema": 0.62,
    "ja-dbpedia": 0.45,
    "en-dc": 0.85,
    "en-schema": 0.68,
    "en-dbpedia": 0.63,
}


@pytest.mark.parametrize("name", FLOORS)
def test_the_first_term_is_usually_right_and_an_axiom_nearly_always(shared, name):
    lines = (shared / "gold" / f"{name}.jsonl").read_text("utf-8").splitlines()
    rows, target = [json.loads(line) for line in lines], name[3:]
    ontology = shared / "gold" / "dbpedia-ontology.ttl"
    settings = {"vocab": ontology} if target == "dbpedia" else {"to": target}
    mappings = map_labels(
        (Question(r["label"], r["context"], r["siblings"]) for r in rows), **settings
    )
    firsts = [(m.terms[0], r["gold"]) for m, r in zip(mappings, rows, strict=True) if m.terms]
    assert sum(term.iri in gold for term, gold in firsts) >= FLOORS[name] * len(rows)
    if target != "dbpedia":
        axioms = [term.iri in gold for term, gold in firsts if term.asserted]
        assert len(axioms) >= 0.4 * len(rows)
        assert sum(axioms) >= 0.85 * len(axioms)
