"""What each agreement is worth, learnt from the candidate pairs with no labels.

It is Fellegi and Sunter's model, fitted by expectation and maximisation, with three changes. A true
pair is weighed against the other candidates and not against random pairs, since those are what it
must be told from. Of the facets that tell a place, only the best agreement counts. And between
two sources, a record's candidates compete.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..data import knowledge
from .bags import Floats, Ints, sorted_set
from .comparing import COMMONNESS, LEVELS, MISSING, NEAREST, level_of_same
from .facets import Facet

_ROUNDS = 12
_BELIEF = 30
"""How many pairs the beliefs are worth, so that they decide where the records are few."""
_LASTING_BELIEF = 0.1
"""The share of the links that they are worth besides, so that learning cannot drift far."""
_TRUE_CANDIDATES = 0.12
"""The share of the candidates that is believed to be true."""
_SECOND_LINK = 0.01
"""The odds of a record's second link to one source, beside those of its first."""
_FIRST_BOOST = 4.0
"""As if half of each source were in the other."""
_CEILINGS = {"name": ((3, -4), (7, 0), (NEAREST, 8)), "numerals": ((4, -2), (NEAREST, 8))}
"""The most that some levels may be worth, in log odds."""
_MOST_BY_KIND = 1.9
"""Too little to make a link by itself, unless two records are the same in this many facets:"""
_WHOLE_ROW = 4
_NEXT_GAIN = 0.25
"""What each further likeness in kind is worth, beside the one before."""
_MOST_TAKEN = 0.9
_MESSAGES = 6
_BY_CHANCE = np.array([0.6, 0.2, 0.05, 0.012])
"""How often a candidate that is another thing has a record's value, by how common that is."""


@dataclass(frozen=True)
class Rivalry:
    """Which pairs compete: those with the same number on either side."""

    left: Ints
    right: Ints

    def boost(self, links: float) -> float:
        """What the odds of two free records gain, as the links leave fewer records free."""
        rooms = (len(sorted_set(side)) + _BELIEF for side in (self.left, self.right))
        return float(1 / np.prod([1 - min(links / room, _MOST_TAKEN) for room in rooms]))


class _Evidence:
    """One facet's levels, and what each is worth."""

    def __init__(self, facet: Facet, levels: NDArray[np.float32]) -> None:
        self.places = np.flatnonzero(levels != MISSING)
        own = levels[self.places]
        self._below = own.astype(np.int8).clip(max=LEVELS - 2)
        self._above = (own - self._below).astype(np.float32)
        self._all = self._counts(np.ones(len(own)))
        believed = knowledge("linking")["beliefs"][facet.comparison]
        values = facet.values[facet.values > 0]
        common = np.bincount(level_of_same(facet)[values].round().astype(int), minlength=LEVELS)
        common = (common[NEAREST + 1 :] + 0.01) / (len(values) + 0.01 * len(COMMONNESS))
        rising = np.linspace(0, 1, NEAREST + 1) ** 3
        falling = np.linspace(1, 0.3, NEAREST + 1) ** 4
        near = 1 - believed["same"] - believed["different"]
        misses = near * rising / rising.sum() + believed["different"] * falling / falling.sum()
        self._true = np.concatenate([misses, believed["same"] * common])
        same = common * _BY_CHANCE
        self._false = np.concatenate([(1 - same.sum()) * falling / falling.sum(), same])
        self.worth = np.log(self._true / self._false)

    def _counts(self, weights: Floats) -> Floats:
        below = np.bincount(self._below, weights * (1 - self._above), LEVELS)
        return np.add(
            below, np.bincount(self._below + 1, weights * self._above, LEVELS), dtype=float
        )

    def learn(self, chances: Floats) -> None:
        true = self._counts(chances[self.places])
        # One pair is taken from each level, so that a lone pair is no evidence about itself.
        others = 1 - 1 / self._all.clip(1)
        true, false = true * others, (self._all - true).clip(0) * others + _BELIEF * self._false
        true = true + (_BELIEF + _LASTING_BELIEF * true.sum()) * self._true
        true, false = true / true.sum(), false / false.sum()
        near, same = (
            _rising(true[s], false[s]) for s in (slice(NEAREST + 1), slice(NEAREST + 1, None))
        )
        # Most candidates may have a value in common, but that is never a reason against a pair.
        ceiling = np.inf if same.max() > 0 else 0
        self.worth = np.concatenate([[min(near[0], 0)], near[1:].clip(max=ceiling), same.clip(0)])

    def weights(self, size: int) -> Floats:
        found = np.zeros(size)
        found[self.places] = (
            self.worth[self._below] + np.diff(self.worth)[self._below] * self._above
        )
        return found


def _rising(true: Floats, false: Floats) -> Floats:
    """The log ratios, with neighbours pooled until a closer agreement is never worth less."""
    pools: list[Floats] = []
    for each in np.column_stack([true, false, np.ones(len(true))]):
        while pools and pools[-1][0] * each[1] > each[0] * pools[-1][1]:
            each = each + pools.pop()
        pools.append(each)
    return np.repeat([np.log(t / f) for t, f, _ in pools], [int(n) for *_, n in pools])


def weighed(
    facets: Sequence[Facet],
    levels: NDArray[np.float32],
    barred: NDArray[np.bool_],
    rivalry: Rivalry | None,
) -> Floats:
    """Each pair's chance, from its level in each facet. A `barred` pair has none."""
    size = len(levels[0])
    evidence = [_Evidence(facet, each) for facet, each in zip(facets, levels, strict=True)]
    place = [n for n, facet in enumerate(facets) if facet.is_place]
    links, boost = _TRUE_CANDIDATES * size, _FIRST_BOOST
    for round in range(_ROUNDS):
        weights = np.array([each.weights(size) for each in evidence], np.float32)
        if place:
            weights[place] = _best_gain_only(weights[place])
        total = (weights if rivalry else _restrained(weights, facets, levels)).sum(
            axis=0, dtype=float
        )
        share = (links + _TRUE_CANDIDATES * _BELIEF) / (size + _BELIEF)
        share = share if rivalry else min(share, _TRUE_CANDIDATES)
        odds = share / (1 - share) * np.exp(total.clip(-40, 40))
        odds[barred | (weights <= 0).all(axis=0)] = 0
        if rivalry:
            odds = _contested(odds, boost, rivalry)
        chances = odds / (1 + odds)
        links = float(chances.sum())
        boost = rivalry.boost(links) if rivalry else 1
        for each in evidence if round < _ROUNDS - 1 else ():
            each.learn(chances)
    return np.asarray(chances, float)


def _restrained(
    weights: NDArray[np.float32], facets: Sequence[Facet], levels: NDArray[np.float32]
) -> NDArray[np.float32]:
    """The weights within one source, where no rivalry keeps learning honest.

    A table with no duplicates still has groups of like things, which would pass for them. So
    different names count against a pair whatever was learnt, and likeness in kind counts little.
    """
    for own, facet, level in zip(weights, facets, levels, strict=True):
        if facet.comparison in _CEILINGS:
            at, most = np.array(_CEILINGS[facet.comparison]).T
            ceiling = np.interp(level, at, most)
            np.minimum(own, ceiling, out=own, where=level != MISSING)
    of_kind = [n for n, facet in enumerate(facets) if facet.tells_kind]
    if of_kind:
        gains = np.sort(weights[of_kind].clip(0), axis=0)[::-1]
        weights[of_kind] = weights[of_kind].clip(max=0)
        same, known = (levels > NEAREST).sum(axis=0), (levels != MISSING).sum(axis=0)
        bound = np.where((same == known) & (same >= _WHOLE_ROW), np.inf, _MOST_BY_KIND)
        weights[of_kind[0]] += np.minimum(_NEXT_GAIN ** np.arange(len(gains)) @ gains, bound)
    return weights


def _best_gain_only(weights: NDArray[np.float32]) -> NDArray[np.float32]:
    """An address, a town and a postal code all say one thing, which a family shares too."""
    is_best = np.arange(len(weights))[:, None] == weights.argmax(axis=0)
    return np.where(is_best, weights, weights.clip(max=0))


def _contested(odds: Floats, boost: float, rivalry: Rivalry) -> Floats:
    """The odds once each pair's rivals have had their say, by belief propagation."""
    odds, second = odds * boost, _SECOND_LINK / boost**0.5

    def left_over(groups: Ints, claims: Floats) -> Floats:
        others = (np.bincount(groups, claims)[groups] - claims).clip(0)
        return np.asarray((1 + second * others) / (1 + others), float)

    by_right = np.ones(len(odds))
    for _ in range(_MESSAGES):
        by_left = left_over(rivalry.left, odds * by_right)
        by_right = left_over(rivalry.right, odds * by_left)
    return odds * by_left * by_right
