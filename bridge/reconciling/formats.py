"""Reconciled values as a table, as JSON Lines and as SSSOM."""

import json
from collections.abc import Iterable, Iterator

from ..extract.rdf.terms import SKOS
from ..names.folding import fold
from ..output.columns import aligned
from ..review.sssom import (
    GUESSED,
    NO_TERM,
    Prefixes,
    RowCells,
    guarded,
    judged_cells,
    seal,
    unguarded,
)
from ..review.writer import SssomWriter
from .decisions import LITERAL
from .model import ReconciledValue
from .reconciler import Reconciler

SSSOM_COLUMNS = (
    *("subject_label", "subject_type", "predicate_id", "predicate_modifier"),
    *("object_id", "object_label", "object_source"),
    *("mapping_justification", "confidence", "comment", "other"),
)
_EXACT = SKOS + "exactMatch"
_RUNNER_UP = 0.1


def as_table(values: Iterable[ReconciledValue], reconciler: Reconciler) -> str:
    rows = []
    for each in values:
        if best := each.match:
            evidence = "; ".join(best.evidence)
            rows.append((each.value, best.label, f"{best.score:.2f}", best.iri, evidence))
        else:
            rows.append((each.value, "(none)", "", "", _doubt(each, reconciler)))
    return aligned(("value", "concept", "score", "iri", "evidence"), rows) + "\n"


def as_json_lines(values: Iterable[ReconciledValue], _: Reconciler) -> str:
    return "".join(json.dumps(each.as_json(), ensure_ascii=False) + "\n" for each in values)


def as_sssom(values: Iterable[ReconciledValue], reconciler: Reconciler) -> str:
    """A row for each value, after all that the mapping files say, so that it can replace them."""
    decisions = reconciler.decisions
    writer = SssomWriter(SSSOM_COLUMNS, decisions.files)
    kept = [
        writer.carried(file, row)
        for file in decisions.files
        for row in file.rows
        if (file.name, row.line) not in decisions.guesses
    ]
    return writer.text([*kept, *value_rows(values, reconciler, writer.prefixes)])


def value_rows(
    values: Iterable[ReconciledValue], reconciler: Reconciler, prefixes: Prefixes
) -> Iterator[RowCells]:
    """The rows of the values that no mapping file has decided."""
    for key, each in {fold(each.value): each for each in values if each.value.strip()}.items():
        decision, best = reconciler.decisions.chosen.get(key), each.match
        if decision and not decision.model:
            continue
        iri, label = best.iri if best else NO_TERM, guarded(each.value)
        yield {
            "subject_label": label,
            "subject_type": LITERAL,
            "predicate_id": prefixes.curie(_EXACT),
            "object_id": prefixes.curie(iri),
            "object_label": guarded(best.label) if best else "",
            "object_source": prefixes.curie(reconciler.scheme.namespace),
            "mapping_justification": GUESSED,
            "confidence": f"{best.score:g}" if best else "",
            "comment": guarded("; ".join(best.evidence) if best else _doubt(each, reconciler)),
            "other": seal(unguarded(label), _EXACT, iri, ""),
            **(judged_cells(decision.model) if decision else {}),
        }


def _doubt(value: ReconciledValue, reconciler: Reconciler) -> str:
    """Why a value has no concept."""
    if value.decided_by:
        return f"a {value.decided_by} said so"
    near = [each for each in value.concepts if each.score >= _RUNNER_UP]
    is_ambiguous = len({each.label for each in near}) < len(near)
    named = []
    for each in near:
        parents = reconciler.scheme.parents(each.concept) if is_ambiguous else []
        where = f" under {parents[0].label}" if parents else f" <{each.iri}>" * is_ambiguous
        named.append(f"{each.label}{where} ({each.score:.2f})")
    return f"perhaps {' or '.join(named)}" if named else ""
