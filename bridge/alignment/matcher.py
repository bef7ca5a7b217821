"""The chance that each candidate pair is an equivalence.

A first round reads names and definitions. Each later round also reads the structure, and how much
the two vocabularies overlap, in the light of the round before.
"""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..data import knowledge
from ..extract.rdf.terms import XSD
from ..mapping.labels.analyser import Analyser
from ..names.matcher import NameMatcher
from . import structure
from .candidates import by_names, by_other_names, by_words
from .definitions import DefinitionFeatures, Definitions
from .joint import Floats, chances
from .model import Terminology, TermPair
from .names import NamePairFeatures, Names
from .near_words import NearWords
from .side import Side
from .structure import Structure
from .substitutions import substitutions
from .wordings import WordReader, other_languages

ROUNDS = 6
_DECIDED = 50.0


class TermPairFeatures(NamedTuple):
    """What two terms are, apart from their words."""

    constant: float
    are_properties: float
    stated_same: float
    """A vocabulary says that they are the same, or that both are the same as a third."""
    values_differ: float
    """One property takes literals, and the other things."""
    datatypes_differ: float


_ALONE = (*TermPairFeatures._fields, *NamePairFeatures._fields, *DefinitionFeatures._fields)
_OVERLAP = ("smaller_side_matched", "larger_side_matched", "size", "definitions_differ")


def _by_language(names: Sequence[str]) -> list[str]:
    """A pair of a Japanese name and an English one has weights of its own."""
    return [*names, *(f"translated_{name}" for name in names)]


FIRST_FEATURES = _by_language(_ALONE)
LATER_FEATURES = [*FIRST_FEATURES, *_by_language(_OVERLAP), *structure.FEATURES]


class Weights(NamedTuple):
    """What each feature adds to a pair's log odds, in the first round and in the later ones."""

    first: Floats
    later: Floats

    @staticmethod
    def fitted() -> "Weights":
        tables = knowledge("alignment-weights")
        return Weights(
            np.array([tables["first"][name] for name in FIRST_FEATURES]),
            np.array([tables["later"][name] for name in LATER_FEATURES]),
        )


class Round(NamedTuple):
    """The pairs of one round, with their features and chances."""

    pairs: list[TermPair]
    features: Floats
    log_odds: Floats
    chances: Floats

    def by_pair(self) -> dict[TermPair, float]:
        return dict(zip(self.pairs, self.chances.tolist(), strict=True))


class Matcher:
    """Scores the equivalences between two vocabularies."""

    def __init__(self, source: Terminology, target: Terminology, analyser: Analyser) -> None:
        matcher = NameMatcher(analyser=analyser)
        reader = WordReader(matcher.glossary, other_languages([*source.entities, *target.entities]))
        self.source, self.target = Side(source, reader), Side(target, reader)
        self.ties = NearWords(matcher, self.source.weights, self.target.weights)
        self.names = Names(self.source, self.target, self.ties, matcher)
        self.definitions = Definitions(self.source, self.target, matcher.glossary)
        self._alone: dict[TermPair, tuple[float, ...]] = {}
        found = [*by_names(self.source, self.target, self.ties), *self.definitions.candidates()]
        found += by_other_names(self.source, self.target, matcher)
        self.candidates = self._comparable(found)
        shared = self.source.weights.keys() & self.target.weights.keys()
        habits = list(substitutions(self.names, self.candidates, shared))
        for ours, theirs, affinity in habits:
            self.ties.add(ours, theirs, affinity)
        self.names.forget({ours for ours, _, _ in habits})
        found += by_words(self.source, self.target, [each[:2] for each in habits])
        self.candidates = self._comparable(found)

    def rounds(
        self, weights: Weights, decided: Mapping[TermPair, bool] = {}, alone: Container[int] = ()
    ) -> Iterator[Round]:
        """Each round in turn. Some pairs may be decided, and some source terms left `alone`."""

        def scored(pairs: list[TermPair], features: Floats, weighing: Floats) -> Round:
            log_odds = features @ weighing
            for row, pair in enumerate(pairs) if decided or alone else ():
                if pair in decided or pair[0] in alone:
                    log_odds[row] = _DECIDED if decided.get(pair) else -_DECIDED
            return Round(pairs, features, log_odds, chances(self.claims(pairs), log_odds))

        pairs = sorted({*self.candidates, *decided})
        if not pairs:
            return
        yield (last := scored(pairs, self._features(pairs), weights.first))
        for _ in range(ROUNDS - 1):
            around = Structure(self.source, self.target, last.by_pair())
            pairs = sorted({*self._open(last), *self._comparable(around.candidates()), *decided})
            if not pairs:
                return
            own = self._features(pairs)
            features = np.hstack([own, self._overlap(own, last), around.features(pairs)])
            yield (last := scored(pairs, features, weights.later))

    def claims(self, pairs: Sequence[TermPair]) -> NDArray[np.int64]:
        """What each pair takes up on either side. Twins do not compete for their one match."""
        ours, theirs = self.source.twins, self.target.twins
        return np.array(
            [
                (a + len(ours) * theirs[b].index(b), b + len(theirs) * ours[a].index(a))
                for a, b in pairs
            ]
        )

    def evidence(self, pair: TermPair, around: Structure) -> tuple[str, ...]:
        stated = ["the vocabularies themselves link them"] * self._are_stated_same(pair)
        parts = self.names.evidence(pair), self.definitions.evidence(pair), around.evidence(pair)
        return (*stated, *(line for part in parts for line in part))

    def _open(self, last: Round) -> list[TermPair]:
        """The first round's pairs, but for those that a far better pair has put out of the race."""
        sure = [pair for pair, chance in last.by_pair().items() if chance > 0.9]
        taken = {a for a, _ in sure}, {b for _, b in sure}
        hopeful = [pair for pair, chance in last.by_pair().items() if chance > 1e-3]
        return hopeful + [
            (a, b) for a, b in self.candidates if a not in taken[0] and b not in taken[1]
        ]

    def _comparable(self, pairs: Iterable[TermPair]) -> list[TermPair]:
        ours, theirs = self.source.entities, self.target.entities
        return [(a, b) for a, b in sorted({*pairs}) if ours[a].is_property == theirs[b].is_property]

    def _features(self, pairs: list[TermPair]) -> Floats:
        for pair in pairs:
            if pair not in self._alone:
                found = self.names.likeness(pair)
                self._alone[pair] = (
                    *self._term_features(pair),
                    *self.names.features(pair),
                    *self.definitions.features(pair),
                    bool(found and found.ours.is_japanese != found.theirs.is_japanese),
                )
        rows = np.array([self._alone[pair] for pair in pairs], np.float64)
        return _split(rows[:, :-1], rows[:, -1])

    def _term_features(self, pair: TermPair) -> TermPairFeatures:
        ours, theirs = self.source.entities[pair[0]], self.target.entities[pair[1]]
        datatypes = [{r for r in each.ranges if r.startswith(XSD)} for each in (ours, theirs)]
        return TermPairFeatures(
            constant=1,
            are_properties=ours.is_property,
            stated_same=self._are_stated_same(pair),
            values_differ={ours.literal, theirs.literal} == {True, False},
            datatypes_differ=all(datatypes) and datatypes[0].isdisjoint(datatypes[1]),
        )

    def _are_stated_same(self, pair: TermPair) -> bool:
        ours, theirs = self.source.entities[pair[0]], self.target.entities[pair[1]]
        return not {ours.iri, *ours.same_as}.isdisjoint([theirs.iri, *theirs.same_as])

    def _overlap(self, own: Floats, last: Round) -> Floats:
        """Weak evidence is enough where the vocabularies are small and most terms have a match.

        Unlike definitions count against a pair only as far as those of the matches are alike.
        """
        found = np.zeros((len(own), len(_OVERLAP)))
        for is_property in (False, True):
            sizes = sorted(
                sum(entity.is_property == is_property for entity in side.entities)
                for side in (self.source, self.target)
            )
            matched = last.chances @ (_column(last.features, "are_properties") == is_property)
            shares = [(matched + 2) / (size + 6) for size in sizes]
            rows = _column(own, "are_properties") == is_property
            found[rows, :2] = -np.log(1 - np.minimum(shares, 0.95))
            found[rows, 2] = (1 - _column(own[rows], "likeness")) * np.log(sizes[1] + 1)
        defined = last.chances @ _column(last.features, "both_defined")
        usual = last.chances @ _column(last.features, "definitions_alike") / (defined + 2)
        found[:, 3] = _column(own, "both_defined") * usual
        return _split(found, own[:, FIRST_FEATURES.index("translated_constant")])


def _split(features: Floats, translated: Floats) -> Floats:
    """The columns twice, in the order of `_by_language`, with each row in one of the halves."""
    return np.hstack([features * (1 - translated[:, None]), features * translated[:, None]])


def _column(features: Floats, name: str) -> Floats:
    place = _ALONE.index(name)
    return features[:, place] + features[:, place + len(_ALONE)]
