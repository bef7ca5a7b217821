"""Texts as weighted sets of their words or runs of letters, held in arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, pairwise
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]

_AT_ONCE = 1_000_000
"""How many items are handled in one step, which bounds the memory."""
_FIRST_WIDE = 0x3000


@dataclass(frozen=True)
class Bags:
    """Some bags of items, in which an item that few bags have weighs more."""

    size: int
    owners: Ints
    """In ascending order."""
    items: Ints
    """Numbered from 0, and ascending within each bag."""

    @classmethod
    def of(cls, size: int, owners: Ints, items: Ints) -> Self:
        """From any numbers for the items, in any order and with repeats."""
        distinct, numbered = np.unique(items, return_inverse=True)
        width = max(len(distinct), 1)
        keys = sorted_set(owners * width + numbered)
        return cls(size, keys // width, keys % width)

    @classmethod
    def of_words(cls, texts: Sequence[str]) -> Self:
        split = [text.split() for text in texts]
        items, _ = numbered(list(chain.from_iterable(split)))
        return cls.of(len(texts), np.repeat(np.arange(len(texts)), list(map(len, split))), items)

    @classmethod
    def of_runs(cls, texts: Sequence[str]) -> Self:
        """Three letters at a time, or two characters of Japanese."""
        joined = "".join(f" {text} \0" if text else "\0" for text in texts) + "\0\0"
        codes = np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32).astype(np.int64)
        first, second, third = codes[:-2], codes[1:-1], codes[2:]
        is_short = (first >= _FIRST_WIDE) | (second >= _FIRST_WIDE)
        kept = (first > 0) & (second > 0) & (is_short | (third > 0))
        runs = first << 42 | second << 21 | np.where(is_short, 0, third)
        return cls.of(len(texts), np.cumsum(first == 0)[kept], runs[kept])

    @cached_property
    def counts(self) -> Ints:
        """How many bags have each item."""
        return np.bincount(self.items)

    @cached_property
    def weights(self) -> Floats:
        """In step with the items. A bag's add up to 1."""
        weights = np.log1p(self.size / self.counts)[self.items] ** 2
        shares: Floats = weights / np.bincount(self.owners, weights)[self.owners]
        return shares

    @cached_property
    def starts(self) -> Ints:
        return np.searchsorted(self.owners, np.arange(self.size + 1))

    @cached_property
    def _keys(self) -> Ints:
        return self.owners * len(self.counts) + self.items

    def shares(self, ours: Ints, theirs: Ints) -> tuple[Floats, Floats]:
        """For pairs of bags, how much of the weight of each is in the other."""
        found = np.zeros((2, len(ours)))
        for part in steps(np.diff(self.starts)[ours]):
            pairs, entries = spread(self.starts[ours[part]], self.starts[ours[part] + 1])
            wanted = theirs[part][pairs] * len(self.counts) + self.items[entries]
            places = np.searchsorted(self._keys, wanted).clip(max=len(self._keys) - 1)
            hit = self._keys[places] == wanted
            for side, each in enumerate((entries, places)):
                size = part.stop - part.start
                found[side, part] = np.bincount(pairs[hit], self.weights[each[hit]], size)
        return found[0], found[1]


def numbered(texts: Sequence[str]) -> tuple[Ints, list[str]]:
    """A number for each text, and the distinct texts. The empty one is 0."""
    numbers = dict(zip(dict.fromkeys(chain([""], texts)), count()))
    return np.fromiter(map(numbers.__getitem__, texts), np.int64, len(texts)), list(numbers)


def sorted_set(numbers: Ints) -> Ints:
    """As `np.unique`, which hashes and is many times slower."""
    ordered = np.sort(numbers)
    return np.compress(np.diff(ordered, prepend=-1) != 0, ordered)


def spread(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every number of some ranges, after the place of its range."""
    sizes = stops - starts
    places = np.repeat(np.arange(len(sizes)), sizes)
    return places, np.arange(len(places)) + (stops - np.cumsum(sizes))[places]


def steps(costs: Ints) -> Iterator[slice]:
    """Runs of some jobs, each small enough to do at once."""
    ends = np.flatnonzero(np.diff(np.cumsum(costs) // _AT_ONCE)) + 1
    bounds = [0, *ends.tolist(), len(costs)]
    return (slice(*each) for each in pairwise(bounds) if each[0] < each[1])
