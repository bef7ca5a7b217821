"""Matching the words of a label to the words of a term's names."""

import math
from collections.abc import Iterable, Sequence
from operator import itemgetter, mul
from typing import NamedTuple

from ..labels.affinity import Affinity
from ..labels.phrases import DIRECTIONS, GENERIC, Phrase, Slot
from .targets import Name, TermIndex

_ABSORBED = 0.8
"""How well "date" or "name" is matched by a term that takes such values without saying so."""
_ODD_LABEL = 0.9
_HOPELESS = 0.22
"""The share of the best rough score below which a name is not looked at."""


class NameMatch(NamedTuple):
    """How the words of a label pair off with the words of a term's name."""

    phrase: Phrase
    name: Name
    slots: Sequence[float]
    """How well each word of the label is matched."""
    words: Sequence[float]
    """How well each word of the name is."""
    ties: Sequence[tuple[Slot, str, Affinity]]
    label_cover: float
    name_cover: float
    fit: float

    @property
    def unsaid(self) -> frozenset[str]:
        """The words of the name that the label lacks."""
        return frozenset(w for w, met in zip(self.name.words, self.words, strict=True) if not met)

    @property
    def head(self) -> float:
        """How well the label's head is matched."""
        return self.slots[self.phrase.slots.index(self.phrase.head)]


def align(phrases: Iterable[Phrase], target: TermIndex, most: int) -> dict[str, NameMatch]:
    """For each term that the label may mean, the best match of a phrase to one of its names."""
    rough = [each for phrase in phrases for each in _overlaps(phrase, target)]
    rough.sort(key=itemgetter(0), reverse=True)
    best: dict[str, NameMatch] = {}
    for score, phrase, name in rough[: 3 * most]:
        if score < _HOPELESS * rough[0][0]:
            break
        rival = best.get(name.term.iri)
        if rival or len(best) < most:
            match = match_name(phrase, name, target)
            if not rival or match.fit > rival.fit:
                best[name.term.iri] = match
    return best


def identical(phrase: Phrase, name: Name) -> NameMatch:
    """The match of a label that is spelt as the name is, however each was split into words."""
    slots, words = (1,) * len(phrase.slots), (1,) * len(name.words)
    return NameMatch(phrase, name, slots, words, (), 1, 1, _fit(phrase, name, 1))


def _fit(phrase: Phrase, name: Name, cover: float) -> float:
    return math.sqrt(cover) * phrase.weight * (_ODD_LABEL if name.is_odd else 1)


def _overlaps(phrase: Phrase, target: TermIndex) -> list[tuple[float, Phrase, Name]]:
    """A quick estimate of the fit of every name that shares a word with the phrase."""
    of_label: dict[Name, float] = {}
    of_name: dict[Name, float] = {}
    for slot in phrase.content:
        seen: dict[Name, float] = {}
        for word, (strength, _) in target.affinities(slot).items():
            share = strength * slot.weight
            for name, weight in target.postings[word]:
                of_name[name] = of_name.get(name, 0) + strength * weight
                if name not in seen or share > seen[name]:
                    seen[name] = share
        for name in seen.keys() & of_label.keys():
            seen[name] += of_label[name]
        of_label |= seen
    scale = phrase.weight**2 / sum(slot.weight for slot in phrase.content)
    return [
        (scale * share * (cover if (cover := of_name[name] / name.weight) < 1 else 1), phrase, name)
        for name, share in of_label.items()
    ]


def match_name(phrase: Phrase, name: Name, target: TermIndex) -> NameMatch:
    """Pair the words off, strongest ties first."""
    ties = []
    for at, affinities in enumerate(map(target.affinities, phrase.slots)):
        for place, word in enumerate(name.words):
            if word in affinities:
                ties.append((affinities[word], at, place))
    if len(ties) > 1:
        ties.sort(key=lambda row: -row[0].strength)
    slots, words = [0.0] * len(phrase.slots), [0.0] * len(name.words)
    made = []
    for tie, at, place in ties:
        if not slots[at] and not words[place]:
            slots[at] = words[place] = tie.strength
            made.append((phrase.slots[at], name.words[place], tie))
    # One Japanese word can cover two English ones, and two of the label's can say one thing.
    for tie, at, place in ties:
        if not words[place] and tie.how == "is":
            words[place] = 0.6 * tie.strength
        elif not slots[at]:
            slots[at] = 0.7 * tie.strength
    if len(phrase.content) > 1 and not slots[at := phrase.slots.index(phrase.head)]:
        slots[at] = _ABSORBED * _absorbs(name, phrase.head, target)
        # 寄与 and 者 together say all that "contributor" does.
        if GENERIC.get(phrase.head.word) == "agent" and _is_agent_noun(name, made):
            slots[at] = slots[at - 1] = words[-1] = min(0.92, 1.4 * words[-1])
    of_label = sum(map(mul, slots, phrase.weights)) / sum(phrase.weights)
    of_name = sum(map(mul, words, name.weights)) / name.weight
    fit = _fit(phrase, name, of_label * of_name)
    return NameMatch(phrase, name, slots, words, made, of_label, of_name, fit)


def _is_agent_noun(name: Name, ties: list[tuple[Slot, str, Affinity]]) -> bool:
    last = name.words[-1]
    derived = any(word == last and tie.how == "is derived like" for _, word, tie in ties)
    return derived and last.endswith(("er", "or", "ant", "ent", "ist"))


def _absorbs(name: Name, head: Slot, target: TermIndex) -> bool:
    """Whether the term implies a last word such as "date": 著者名 says no more than 著者."""
    kind = GENERIC.get(head.word)
    kinds = target.value_kinds(name.term.iri)
    if kind == "name":
        return not kinds & {"date", "number", "code", "text"} and name.words[-1] not in DIRECTIONS
    return kind in kinds
