"""These labels are precedents, so they must be read as people mapped them.

That is no measure of accuracy on new labels, which benchmarks/mapping.py has.
"""

import json
import runpy

import pytest

from kakehashi import Question, map_labels

FLOORS = {
    "ja-dc": 0.85,
    "ja-schema": 0.85,
    "ja-dbpedia": 0.85,
    "en-dc": 0.85,
    "en-schema": 0.85,
    "en-dbpedia": 0.85,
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


def test_real_tables_get_their_terms_and_types(shared):
    tool = runpy.run_path(str(shared / "tools" / "score_tables.py"))
    figures = tool["score"](shared / "tables" / "ja-schema.jsonl")
    assert min(figures["precision"], figures["type precision"]) >= 0.9
    assert min(figures["recall"], figures["type recall"]) >= 0.75
