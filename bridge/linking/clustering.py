"""From pairs to clusters. It is no transitive closure: two groups join if they agree as wholes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from .bags import Floats, Ints
from .facets import Facet

THRESHOLD = 0.5
_UNCOMPARED = 0.25
"""How much a pair that was no candidate counts against two groups, beside one that failed."""
_MOST_UNCOMPARED = 4
"""For each compared pair. A record has few candidates, however many duplicates it has."""


@dataclass(slots=True)
class _Group:
    """Some records that are one thing."""

    members: list[int]
    keys: list[set[str]]
    refused: set[int] = field(default_factory=set)
    between: dict[int, list[float]] = field(default_factory=dict)
    """For each other group, the sum of their pairs' chances and the number of those pairs."""


class Clustering:
    """Records that differ in a key, or that are `apart`, never meet, even by way of a third."""

    def __init__(self, size: int, keys: Sequence[Facet], apart: Iterable[tuple[int, int]]) -> None:
        self.homes = list(range(size))
        """For each record, one that stands for its cluster."""
        self._keys = keys
        self._groups: dict[int, _Group] = {}
        self._refused: dict[int, set[int]] = defaultdict(set)
        for one, other in apart:
            self._refused[one].add(other)
            self._refused[other].add(one)

    def join_all(
        self,
        left: Ints,
        right: Ints,
        chances: Floats,
        decided: Iterable[tuple[int, int]],
        *,
        within: bool,
    ) -> None:
        """Join the decided pairs, whatever they look like, and then the surest first."""
        decided = list(decided)
        order = np.argsort(-chances, kind="stable")[: np.count_nonzero(chances >= THRESHOLD)]
        is_linked = np.zeros(len(self.homes), bool)
        is_linked[[*left[order], *right[order], *(each for pair in decided for each in pair)]] = (
            True
        )
        for each in np.flatnonzero(is_linked).tolist():
            keys = [set(key.texts[key.values[each]].split()) for key in self._keys]
            self._groups[each] = _Group([each], keys, self._refused[each])
        among = is_linked[left] & is_linked[right] & (left != right)
        for a, b, chance in zip(
            *(each[among].tolist() for each in (left, right, chances)), strict=True
        ):
            self._groups[a].between[b] = self._groups[b].between[a] = [chance, 1]
        for a, b in decided:
            if self.homes[a] != self.homes[b] and not self._is_refused(
                self.homes[a], self.homes[b]
            ):
                self._join(self.homes[a], self.homes[b])
        for a, b in zip(left[order].tolist(), right[order].tolist(), strict=True):
            a, b = self.homes[a], self.homes[b]
            if a != b and self._agree(a, b, within) and not self._is_refused(a, b):
                self._join(a, b)

    def _is_refused(self, a: int, b: int) -> bool:
        return any(self.homes[each] == b for each in self._groups[a].refused)

    def _agree(self, a: int, b: int, within: bool) -> bool:
        one, other = self._groups[a], self._groups[b]
        if any(x and y and x.isdisjoint(y) for x, y in zip(one.keys, other.keys, strict=True)):
            return False
        total, count = one.between[b]
        uncompared = len(one.members) * len(other.members) - count if within else 0
        return total >= THRESHOLD * (
            count + _UNCOMPARED * min(uncompared, _MOST_UNCOMPARED * count)
        )

    def _join(self, *homes: int) -> None:
        a, b = sorted(homes, key=lambda home: -len(self._groups[home].members))
        kept, gone = self._groups[a], self._groups.pop(b)
        for home, (total, count) in gone.between.items():
            other = self._groups[home]
            del other.between[b]
            if home != a:
                link = kept.between[home] = other.between[a] = kept.between.get(home) or [0, 0]
                link[:] = link[0] + total, link[1] + count
        for each in gone.members:
            self.homes[each] = a
        kept.members += gone.members
        kept.refused |= gone.refused
        kept.keys = [x | y for x, y in zip(kept.keys, gone.keys, strict=True)]
