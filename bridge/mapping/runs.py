"""Many short lists held as one flat array, so that one call of numpy serves them all.

A heading has some dozens of precedents and about ten candidates. On so few numbers, calling numpy
costs far more than the arithmetic, so each step of the ranking takes many headings at once.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Asked = TypeVar("Asked", bound=Hashable)
Found = TypeVar("Found")

BATCH = 128
"""Larger batches are no quicker, since their arrays outgrow the processor's cache."""
_PLACE_BITS = 26
_SCORE_BITS = 20


class Runs:
    """Where each of some consecutive runs lies in a flat array.

    >>> runs = Runs([2, 0, 1])
    >>> runs.sums(np.array([1, 2, 4])).tolist(), runs.owners.tolist()
    ([3.0, 0.0, 4.0], [0, 0, 2])
    """

    def __init__(self, lengths: Sequence[int] | Array) -> None:
        self.lengths = np.asarray(lengths, np.intp)
        self.starts = self.lengths.cumsum() - self.lengths
        self.owners = np.arange(len(self.lengths)).repeat(self.lengths)
        """The run that each item is in."""

    def __len__(self) -> int:
        return len(self.lengths)

    @property
    def places(self) -> Array:
        """Each item's place in its own run."""
        found: Array = np.arange(len(self.owners)) - self.spread(self.starts)
        return found

    def spread(self, values: Array) -> Array:
        """Each run's value, once for each of its items."""
        return values.repeat(self.lengths, axis=-1)

    def sums(self, values: Array) -> Array:
        return sums(self.owners, values, len(self))

    def maxima(self, values: Array) -> Array:
        return maxima(self.owners, values, len(self))

    def taken(self, chosen: Array) -> tuple[Runs, Array]:
        """Some of the runs laid end to end, and where their items come from."""
        runs = Runs(self.lengths[chosen])
        return runs, np.arange(len(runs.owners)) + runs.spread(self.starts[chosen] - runs.starts)

    def slices(self) -> Iterator[slice]:
        return (slice(*each) for each in pairwise([*self.starts.tolist(), len(self.owners)]))


def sums(owners: Array, values: Array, size: int) -> Array:
    """The total of the values of each of `size` owners."""
    return np.bincount(owners, values, size).astype(float, copy=False)


def maxima(owners: Array, values: Array, size: int) -> Array:
    """The largest value of each of `size` owners, and at least 0."""
    found = np.zeros(size)
    np.maximum.at(found, owners, values.astype(float, copy=False))
    return found


def in_order(keys: Array) -> Array:
    """`argsort(kind="stable")` for whole numbers under 2³⁷, in a tenth of its time."""
    packed = np.sort(keys.astype(np.int64, copy=False) << _PLACE_BITS | np.arange(len(keys)))
    return packed & (1 << _PLACE_BITS) - 1


def grouped(*keys: Array) -> tuple[Array, Array]:
    """The first place of each stretch in which no key changes, and each item's stretch."""
    is_first = np.zeros(len(keys[0]), bool)
    is_first[:1] = True
    for each in keys:
        is_first[1:] |= each[1:] != each[:-1]
    return is_first.nonzero()[0], is_first.cumsum() - 1


def best_first(owners: Array, scores: Array) -> Array:
    """The places of some scores from 0 to 1, by owner and then from the best. Ties keep order."""
    steps = ((1 - scores).clip(0, 1) * ((1 << _SCORE_BITS) - 1)).round().astype(np.int64)
    order = in_order(steps)
    return order[in_order(owners[order])]


def best_of_each(owners: Array, scores: Array, most: int) -> Array:
    """As `best_first`, but no more than `most` for each owner."""
    order = best_first(owners, scores)
    firsts, stretches = grouped(owners[order])
    found: Array = order[np.arange(len(order)) - firsts[stretches] < most]
    return found


class Batched(Generic[Asked, Found]):
    """A function of many things at once, which remembers its latest answers."""

    def __init__(self, answer: Callable[[list[Asked]], Sequence[Found]], kept: int) -> None:
        self._answer = answer
        self._kept = kept
        self._known: dict[Asked, Found] = {}

    def __call__(self, asked: Sequence[Asked]) -> list[Found]:
        found = {each: self._known.pop(each, None) for each in dict.fromkeys(asked)}
        answers = {each: answer for each, answer in found.items() if answer is not None}
        missing = [each for each, answer in found.items() if answer is None]
        for start in range(0, len(missing), BATCH):
            batch = missing[start : start + BATCH]
            answers.update(zip(batch, self._answer(batch), strict=True))
        self._known |= answers
        if (surplus := len(self._known) - self._kept) > 0:
            for each in list(self._known)[:surplus]:
                self._known.pop(each, None)
        return [answers[each] for each in asked]
