"""Asking the judge about the values that the scores leave in doubt."""

from collections.abc import Iterable

from ..names.folding import fold
from ..review.judge import SURE, Judge
from ..review.questionnaire import Alternative, Doubt, Questionnaire
from .decisions import ValueDecision
from .model import Concept, Scheme
from .reconciler import Reconciler

_WHOLE_SCHEME = 300
"""A scheme with no more concepts is shown whole, since a shortlist may lack the right one."""
_SHORTLIST = 10
_TASK = (
    "Each item is a value from a column of data. The options are the concepts of a controlled "
    "vocabulary. Choose the concept that the value names, or under which a cataloguer would file "
    "it. A concept that is only related, or is a different thing with a like name, is not right."
)


def judge_values(reconciler: Reconciler, values: Iterable[str], judge: Judge) -> None:
    """Add the judge's choices to the reconciler's decisions."""
    scheme = reconciler.scheme
    is_whole = len(scheme.concepts) <= _WHOLE_SCHEME
    distinct = list({fold(value): value for value in values if value.strip()}.values())
    doubtful = [
        each
        for each in reconciler.reconcile_all(distinct, limit=_SHORTLIST)
        if not each.decided_by and not (each.match and each.match.score >= SURE)
        # The judge sees no record, so it cannot tell namesakes apart either.
        if not reconciler.knows(each.value) and (each.concepts or is_whole)
    ]
    doubts = [
        Doubt(
            {"value": each.value},
            [] if is_whole else [_option(scheme, c.concept) for c in each.concepts],
        )
        for each in doubtful
    ]
    shared = [_option(scheme, each) for each in scheme.concepts] if is_whole else []
    choices = judge.ask(
        Questionnaire(_TASK, doubts, shared),
        sends="the doubtful values, and the labels and definitions of concepts",
        about=scheme.name,
    )
    for place, iri in choices.items():
        value = doubtful[place].value
        if iri not in reconciler.decisions.refused(value):
            decision = ValueDecision(iri, "model", f"chosen by {judge.model}", judge.model)
            reconciler.decisions.chosen[fold(value)] = decision


def _option(scheme: Scheme, concept: Concept) -> Alternative:
    also = [*concept.labels[1:], *concept.synonyms][:3]
    details = {"also": also, "about": scheme.description(concept)}
    return Alternative(concept.iri, concept.label, details)
