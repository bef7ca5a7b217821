"""Putting the doubtful source terms to the judge, which names an equivalent for each, or none."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..review.judge import SURE, TRUST, Judge
from ..review.questionnaire import Alternative, Details, Doubt, Questionnaire
from .model import Correspondence, Entity, Terminology, TermPair
from .review import LinkDecisions

_SHORTLIST = 10
_SENDS = "the names, definitions and parents of the doubtful terms, and of the target's terms"
_TASK = (
    "Each item is a term of one vocabulary, and the options are terms of another. For each item, "
    "choose the option that means the same, though it may be worded differently or be in another "
    "language. Answer null if every option is broader, narrower or only related. If an item lists "
    "options, choose among those. No two items have the same option."
)


def judged(
    judge: Judge,
    source: Terminology,
    target: Terminology,
    decisions: LinkDecisions,
    equivalences: Mapping[TermPair, Correspondence],
    candidates: Iterable[TermPair],
) -> dict[TermPair, Correspondence]:
    """The equivalences once the judge has spoken. Its answers are added to the decisions.

    The `candidates` are the other possible pairs, likeliest first.
    """
    firm = [
        pair
        for pair, link in equivalences.items()
        if link.score >= SURE or link.source.iri == link.target.iri
    ]
    by_people = (a for (a, _), link in decisions.standing.items() if link.reviewed)
    closed = {*decisions.alone, *decisions.judged, *by_people, *(a for a, _ in firm)}
    taken = {b for _, b in firm}
    shortlists: dict[int, list[int]] = defaultdict(list)
    for pair in dict.fromkeys([*equivalences, *candidates]):
        shortlists[pair[0]].append(pair[1])
    found = dict(equivalences)
    for is_property in (False, True):
        ours, theirs = (
            [
                n
                for n, e in enumerate(side.entities)
                if e.is_property == is_property and n not in out
            ]
            for side, out in ((source, closed), (target, taken))
        )
        for a, b in _choices(judge, source, target, ours, theirs, shortlists):
            decisions.judged[a] = judge.model
            if b in taken or (b is not None and not decisions.equivalences.get((a, b), True)):
                b = None
            for pair in [pair for pair in found if pair[0] == a or pair[1] == b]:
                del found[pair]
                decisions.accepted.pop(pair, None)
            if b is not None:
                taken.add(b)
                why = (f"chosen by the language model {judge.model}",)
                terms = source.entities[a], target.entities[b]
                link = Correspondence(terms[0], "=", terms[1], TRUST, why, judge=judge.model)
                found[a, b] = decisions.accepted[a, b] = link
    return found


def _choices(
    judge: Judge,
    source: Terminology,
    target: Terminology,
    ours: Sequence[int],
    theirs: Sequence[int],
    shortlists: Mapping[int, Sequence[int]],
) -> Iterator[tuple[int, int | None]]:
    """Every term is offered if they all fit, and else only those near each doubtful one."""
    options = {
        b: Alternative(str(b), target.entities[b].label, _details(target.entities[b], target))
        for b in theirs
    }
    shared = [*options.values()] if sum(o.size for o in options.values()) <= judge.room else []
    doubts = {}
    for a in ours:
        near = [options[b] for b in shortlists.get(a, ()) if b in options][:_SHORTLIST]
        if shared or near:
            entity = source.entities[a]
            details = {"term": entity.label, **_details(entity, source)}
            doubts[a] = Doubt(details, () if shared else near)
    questionnaire = Questionnaire(_TASK, [*doubts.values()], shared)
    asked = list(doubts)
    for place, key in judge.ask(questionnaire, sends=_SENDS, about=source.short_name).items():
        yield asked[place], None if key is None else int(key)


def _details(entity: Entity, side: Terminology) -> Details:
    def labels(iris: Sequence[str]) -> list[str]:
        return [side.entities[side.places[iri]].label for iri in iris if iri in side.places][:3]

    return {
        "also called": [name.text for name in entity.names[1:4]],
        "definition": next(iter(entity.definitions), ""),
        "below": labels(entity.parents),
        "of": labels(entity.domains),
        "takes": labels(entity.ranges),
    }
