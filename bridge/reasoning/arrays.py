"""Sets of integers, as sorted numpy arrays."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]

EMPTY: Ints = np.empty(0, np.int64)
# Rows worked on at a time. It bounds the memory that a join or a scan needs beside the closure.
BLOCK = 1 << 18


def ints(numbers: Sequence[int]) -> Ints:
    return np.array(numbers, np.int64)


def union(parts: Sequence[Ints]) -> Ints:
    """The numbers in any of the parts, sorted, once each."""
    numbers = np.concatenate(parts) if parts else EMPTY
    if len(numbers) < 2:
        return numbers
    numbers.sort()
    first = np.empty(len(numbers), np.bool_)
    first[0] = True
    np.not_equal(numbers[1:], numbers[:-1], out=first[1:])
    return numbers[first]


def among(numbers: Ints, ordered: Ints) -> Mask:
    """Which of the numbers are in the sorted array."""
    if not len(ordered):
        return np.zeros(len(numbers), np.bool_)
    found: Mask = ordered.take(ordered.searchsorted(numbers), mode="clip") == numbers
    return found


def marked(numbers: Ints | list[int], length: int) -> Mask:
    """A table that says of each number below `length` whether it is one of these."""
    marks = np.zeros(length, np.bool_)
    marks[numbers] = True
    return marks


def blocks(numbers: Ints, most: int = BLOCK) -> Iterator[Ints]:
    step = min(most, BLOCK)
    return (numbers[start : start + step] for start in range(0, len(numbers), step))


def spread(starts: Ints, counts: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Each `(i, starts[i] + k)` for `k < counts[i]`, as pairs of columns, a block at a time."""
    ends = counts.cumsum()
    total = int(ends[-1]) if len(ends) else 0
    shifts = starts + counts - ends
    for start in range(0, total, BLOCK):
        places = np.arange(start, min(start + BLOCK, total), dtype=np.int64)
        if total <= BLOCK:
            rows = np.arange(len(counts), dtype=np.int64).repeat(counts)
        else:
            rows = ends.searchsorted(places, "right")
        yield rows, places + shifts[rows]
