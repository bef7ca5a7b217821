"""These labels are precedents, so they must be read as people mapped them.

That is no measure of accuracy on new labels, which benchmarks/mapping.py has.
"""

import runpy

import pytest

from fitting import gold
from kakehashi import map_labels

FLOORS = {
    "ja-dc": 0.85,
    "ja-schema": 0.85,
    "ja-dbpedia": 0.85,
    "en-dc": 0.85,
    "en-schema": 0.85,
    "en-dbpedia": 0.85,
}


@pytest.mark.parametrize("name", FLOORS)
def test_the_first_term_is_usually_right_and_an_axiom_nearly_always(name):
    rows, target = [case for case in gold.public_cases() if case.set == name], name[3:]
    rows = rows[:: 1 + len(rows) // 250]
    settings = {"vocab": gold.ONTOLOGY} if target == "dbpedia" else {"to": target}
    mappings = map_labels((case.question for case in rows), **settings)
    firsts = [(m.terms[0], r.right) for m, r in zip(mappings, rows, strict=True) if m.terms]
    assert sum(term.iri in right for term, right in firsts) >= FLOORS[name] * len(rows)
    if target != "dbpedia":
        axioms = [term.iri in right for term, right in firsts if term.asserted]
        assert len(axioms) >= 0.4 * len(rows)
        assert sum(axioms) >= 0.85 * len(axioms)


@pytest.mark.parametrize("target", ["dc", "schema"])
def test_everyday_columns_get_their_terms_and_those_with_none_get_none(target):
    cases = [case for case in gold.everyday_cases() if case.target == target]
    mappings = map_labels((case.question for case in cases), to=target)
    asserted = [
        each.iri in case.right
        for mapping, case in zip(mappings, cases, strict=True)
        for each in mapping.terms
        if each.asserted
    ]
    assert sum(asserted) >= 0.85 * len(asserted)
    assert sum(asserted) >= 0.7 * sum(bool(case.right) for case in cases)


def test_real_tables_get_their_terms_and_types(shared):
    tool = runpy.run_path(str(shared / "tools" / "score_tables.py"))
    figures = tool["score"](shared / "tables" / "ja-schema.jsonl")
    assert min(figures["precision"], figures["type precision"]) >= 0.9
    assert min(figures["recall"], figures["type recall"]) >= 0.75
