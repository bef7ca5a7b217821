"""How alike two terms' definitions are, as vectors of English words."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..lexicon.vocabulary import STOP_WORDS
from ..names.glossary import Glossary
from ..names.index import Index
from ..names.spelling import american
from .model import TermPair
from .side import Side

Vector = dict[str, float]

_LONGEST = 400
_STEM = 6
_TRANSLATIONS = 5
_NEAREST = 3
_LEAST = 0.3


class DefinitionFeatures(NamedTuple):
    """What the definitions say of a pair."""

    both_defined: float = 0
    definitions_alike: float = 0
    descriptions_alike: float = 0
    """The likeness of all that is said of each, where at least one has a definition."""


class Definitions:
    """Compares what two vocabularies say of their terms."""

    def __init__(self, source: Side, target: Side, glossary: Glossary) -> None:
        sides = (source, target)
        defined = [_defining_words(side, glossary) for side in sides]
        self._definitions = _weighted(defined)
        self._descriptions = _weighted(
            [
                [defining | _naming_words(side, place) for place, defining in enumerate(each)]
                for side, each in zip(sides, defined, strict=True)
            ]
        )

    def candidates(self) -> Iterator[TermPair]:
        ours, theirs = self._descriptions
        if any(map(any, self._definitions)):
            index = Index(theirs)
            for a, vector in enumerate(ours):
                yield from ((a, b) for b in index.nearest(vector, _NEAREST, _LEAST))

    def features(self, pair: TermPair) -> DefinitionFeatures:
        a, b = pair
        ours, theirs = self._definitions[0][a], self._definitions[1][b]
        if not ours and not theirs:
            return DefinitionFeatures()
        whole = _cosine(self._descriptions[0][a], self._descriptions[1][b])
        return DefinitionFeatures(bool(ours and theirs), _cosine(ours, theirs) ** 0.5, whole)

    def evidence(self, pair: TermPair) -> Iterator[str]:
        alike = _cosine(self._definitions[0][pair[0]], self._definitions[1][pair[1]])
        if alike >= _LEAST:
            yield f"their definitions are {alike:.0%} alike"


def _defining_words(side: Side, glossary: Glossary) -> list[Vector]:
    found = []
    for entity in side.entities:
        vector: Vector = {}
        for word in (w for text in entity.definitions for w in glossary.prose(text[:_LONGEST])):
            _add(vector, list(word.words.items()) or [(word.text, 1)])
        found.append(vector)
    return found


def _naming_words(side: Side, place: int) -> Vector:
    vector: Vector = {}
    for word in side.words[place]:
        _add(vector, list(word.words.items()) or [(word.text, 1)])
    return vector


def _add(vector: Vector, meanings: list[tuple[str, float]]) -> None:
    for english, weight in meanings[:_TRANSLATIONS]:
        if english not in STOP_WORDS:
            stem = american(english)[:_STEM]
            vector[stem] = max(vector.get(stem, 0), weight**2)


def _weighted(sides: list[list[Vector]]) -> list[list[Vector]]:
    """Unit vectors in which a word counts for less the more of either side's terms have it."""
    counts = [Counter(word for vector in side for word in vector) for side in sides]
    sizes = [sum(map(bool, side)) + 5 for side in sides]
    rarity = {
        word: min(
            math.log(size / (1 + each[word])) for size, each in zip(sizes, counts, strict=True)
        )
        # Most of a Japanese word's translations are ones that the other side never uses.
        * (1 if all(word in each for each in counts) else 0.5)
        for word in counts[0].keys() | counts[1].keys()
    }

    def unit(vector: Vector) -> Vector:
        length = math.hypot(*(weight * rarity[word] for word, weight in vector.items()))
        return {word: weight * rarity[word] / length for word, weight in vector.items()}

    return [list(map(unit, side)) for side in sides]


def _cosine(one: Vector, other: Vector) -> float:
    return sum(weight * other[word] for word, weight in one.items() if word in other)
