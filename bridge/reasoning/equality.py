"""Groups of terms that owl:sameAs makes equal.

Facts are kept for one representative of each group, and copied to the other members only when
they are written. Run as rules, the eq- table would take cubic time in the size of a group.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from .arrays import Ints, Mask, spread
from .dictionary import Dictionary, Kind


class Groups:
    """The sets of equal terms, each with one member that stands for it."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._everyone = np.arange(len(dictionary), dtype=np.int64)
        self._variant = dictionary.kinds == Kind.VARIANT
        self.representative: Ints = self._everyone.copy()
        """For each term, the lowest number in its group."""
        self.value: Ints = np.where(dictionary.valued, self._everyone, -1)
        """For each representative, the data value in its group, or -1."""
        self.merged = False

    def merge(self, pairs: Iterable[tuple[Ints, Ints]]) -> tuple[Mask, set[tuple[int, int]]]:
        """Join the groups of each pair. Return who lost their place, and the values in conflict.

        Two different values are never merged. That is a clash, and merging them would copy every
        use of one to the other throughout the graph.
        """
        before = self.representative == self._everyone
        with_values = []
        for a, b in pairs:
            # A spelling is equal to things through its value, whose facts say the same.
            wanted = ~(self._variant[a] | self._variant[b])
            valued = (self.value[a] >= 0) | (self.value[b] >= 0)
            self._merge_nodes(a[wanted & ~valued], b[wanted & ~valued])
            with_values.append((a[wanted & valued], b[wanted & valued]))
        conflicts = {conflict for a, b in with_values for conflict in self._merge_values(a, b)}
        displaced: Mask = before & (self.representative != self._everyone)
        self.merged |= bool(displaced.any())
        return displaced, conflicts

    def sizes(self) -> Ints:
        """For each representative, the size of its group."""
        return np.bincount(self.representative, minlength=len(self.representative))

    def expanded(self, parts: Iterator[tuple[Ints, ...]]) -> Iterator[tuple[Ints, ...]]:
        """Columns of representatives, with a row for each choice of their groups' members."""
        if not self.merged:
            return parts
        members, sizes = self.representative.argsort(kind="stable"), self.sizes()
        starts = sizes.cumsum() - sizes

        def widen(parts: Iterator[tuple[Ints, ...]], place: int) -> Iterator[tuple[Ints, ...]]:
            for part in parts:
                counts = sizes[part[place]]
                if counts.sum() == len(counts):
                    yield part
                    continue
                for rows, places in spread(starts[part[place]], counts):
                    yield tuple(members[places] if i == place else part[i][rows] for i in range(3))

        return widen(widen(widen(parts, 0), 1), 2)

    def _merge_nodes(self, a: Ints, b: Ints) -> None:
        while (apart := self.representative[a] != self.representative[b]).any():
            a, b = self.representative[a[apart]], self.representative[b[apart]]
            np.minimum.at(self.representative, np.maximum(a, b), np.minimum(a, b))
            self._flatten()

    def _merge_values(self, a: Ints, b: Ints) -> Iterator[tuple[int, int]]:
        for x, y in zip(a.tolist(), b.tolist(), strict=True):
            low, high = sorted((self._find(x), self._find(y)))
            if min(self.value[low], self.value[high]) < 0:
                self.representative[high] = low
                self.value[low] = max(self.value[low], self.value[high])
            elif low != high:
                yield int(self.value[low]), int(self.value[high])
        self._flatten()

    def _flatten(self) -> None:
        while ((above := self.representative[self.representative]) != self.representative).any():
            self.representative = above

    def _find(self, term: int) -> int:
        while (above := int(self.representative[term])) != term:
            self.representative[term] = self.representative[above]
            term = above
        return term
