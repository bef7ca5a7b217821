"""Matching the words of a label to the words of a term's names."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from operator import itemgetter, mul

from ..labels.affinity import Affinity
from ..labels.phrases import DIRECTIONS, GENERIC, Phrase, Slot
from .targets import Name, TermIndex

_ABSORBED = 0.8
"""How well "date" or "name" is matched by a term that takes such values without saying so."""
_ODD_LABEL = 0.9
_HOPELESS = 0.22
"""The share of the best rough score below which a name is not looked at."""
_NO_TIE = Affinity(0, "")


@dataclass(frozen=True)
class NameMatch:
    """How the words of a label pair off with the words of a term's name."""

    phrase: Phrase
    name: Name
    slots: tuple[float, ...]
    """How well each word of the label is matched."""
    words: tuple[float, ...]
    """How well each word of the name is."""
    ties: tuple[tuple[Slot, str, Affinity], ...]
    label_cover: float
    name_cover: float

    @cached_property
    def fit(self) -> float:
        both = math.sqrt(self.label_cover * self.name_cover)
        return both * self.phrase.weight * (_ODD_LABEL if self.name.is_odd else 1)

    @cached_property
    def unsaid(self) -> frozenset[str]:
        """The words of the name that the label lacks."""
        return frozenset(w for w, met in zip(self.name.words, self.words, strict=True) if not met)

    @property
    def head(self) -> float:
        """How well the label's head is matched."""
        return self.slots[self.phrase.slots.index(self.phrase.head)]


def align(phrases: Iterable[Phrase], target: TermIndex, most: int) -> dict[str, NameMatch]:
    """For each term that the label may mean, the best match of a phrase to one of its names."""
    rough: list[tuple[float, Phrase, Name]] = []
    for phrase in phrases:
        rough += ((score, phrase, name) for name, score in _overlaps(phrase, target).items())
    rough = nlargest(3 * most, rough, key=itemgetter(0))
    best: dict[str, NameMatch] = {}
    for score, phrase, name in rough:
        if score < _HOPELESS * rough[0][0]:
            break
        iri = name.term.iri
        if iri in best or len(best) < most:
            match = match_name(phrase, name, target)
            if iri not in best or match.fit > best[iri].fit:
                best[iri] = match
    return best


def identical(phrase: Phrase, name: Name) -> NameMatch:
    """The match of a label that is spelt as the name is, however each was split into words."""
    return NameMatch(phrase, name, (1,) * len(phrase.slots), (1,) * len(name.words), (), 1, 1)


def _overlaps(phrase: Phrase, target: TermIndex) -> Mapping[Name, float]:
    """A quick estimate of the fit of every name that shares a word with the phrase."""
    of_label: dict[Name, float] = defaultdict(float)
    of_name: dict[Name, float] = defaultdict(float)
    for slot in phrase.content:
        seen: dict[Name, float] = {}
        for word, (strength, _) in target.affinities(slot).items():
            for name, place in target.postings[word]:
                of_name[name] += strength * name.weights[place]
                if strength > seen.get(name, 0):
                    seen[name] = strength
        for name, strength in seen.items():
            of_label[name] += strength * slot.weight
    scale = phrase.weight**2 / sum(slot.weight for slot in phrase.content)
    return {
        name: scale * share * min(1, of_name[name] / name.weight)
        for name, share in of_label.items()
    }


def match_name(phrase: Phrase, name: Name, target: TermIndex) -> NameMatch:
    """Pair the words off, strongest ties first."""
    ties = [
        (tie, at, place)
        for at, affinities in enumerate(map(target.affinities, phrase.slots))
        for place, word in enumerate(name.words)
        if (tie := affinities.get(word, _NO_TIE)).strength
    ]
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
    weights = [slot.weight for slot in phrase.slots]
    return NameMatch(
        phrase,
        name,
        tuple(slots),
        tuple(words),
        tuple(made),
        sum(map(mul, slots, weights)) / sum(weights),
        sum(map(mul, words, name.weights)) / name.weight,
    )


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
