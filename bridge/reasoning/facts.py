"""Sets of triples, each triple one integer, kept sorted so that a pattern is a range."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TypeAlias

import numpy as np

from ..extract.errors import LimitError
from .arrays import EMPTY, Ints, Mask, among, blocks, ints, spread, union

Column: TypeAlias = Ints | int
Numbered: TypeAlias = tuple[int, int, int]

# Below this size it is cheaper to merge two runs than to search both.
_SHORT_RUN = 8192


class Packing:
    """How a triple becomes a key: the bits of its predicate's slot, its subject, its object."""

    def __init__(self, terms: int) -> None:
        self.bits = terms.bit_length()
        self._mask = (1 << self.bits) - 1
        self._room = (1 << max(0, 63 - 2 * self.bits)) - 1
        # Slot 0 is empty, and stands for every term that has not been a predicate.
        self._prefixes = np.zeros(terms, np.int64)
        self._predicates = ints([0])

    @property
    def predicates(self) -> Ints:
        return self._predicates[1:]

    def key(self, s: Column, p: Column, o: Column) -> Ints:
        """Keys to look for."""
        keys: Ints = self._prefixes[p] | (s << self.bits | o)
        return keys

    def pack(self, s: Column, p: Column, o: Column) -> Ints:
        """Keys to keep: a new predicate gets a slot."""
        if not self._prefixes[p].all():
            predicates = np.atleast_1d(p)
            new = union([predicates[self._prefixes[predicates] == 0]])
            slots = len(self._predicates) + np.arange(len(new))
            if slots[-1] >= self._room:
                raise LimitError(f"a graph this large can have only {self._room:,} properties")
            self._prefixes[new] = slots << 2 * self.bits
            self._predicates = np.concatenate([self._predicates, new])
        return np.atleast_1d(self.key(s, p, o))

    def ends(self, keys: Ints) -> tuple[Ints, Ints]:
        return keys >> self.bits & self._mask, keys & self._mask

    def unpack(self, keys: Ints) -> tuple[Ints, Ints, Ints]:
        s, o = self.ends(keys)
        return s, self._predicates[keys >> 2 * self.bits], o

    def triple(self, key: int) -> Numbered:
        predicate = int(self._predicates[key >> 2 * self.bits])
        return key >> self.bits & self._mask, predicate, key & self._mask

    def flipped(self, keys: Ints) -> Ints:
        """The keys with subject and object exchanged."""
        difference = (keys ^ keys >> self.bits) & self._mask
        return keys ^ (difference << self.bits | difference)


class _Run:
    """A sorted array of packed triples, with its order by object made on demand."""

    def __init__(self, keys: Ints, packing: Packing) -> None:
        self.by_subject = keys
        self._packing = packing

    def __len__(self) -> int:
        return len(self.by_subject)

    @cached_property
    def by_object(self) -> Ints:
        keys = np.concatenate([self._packing.flipped(part) for part in blocks(self.by_subject)])
        keys.sort()
        return keys


class Facts:
    """A set of keys, in sorted runs that halve in length, so that adding a few is cheap.

    In a pattern, `None` matches anything, and columns stand for one pattern a row.
    """

    def __init__(self, packing: Packing, keys: Ints = EMPTY) -> None:
        self.packing = packing
        self._runs = [_Run(keys, packing)] if len(keys) else []
        self._sizes: dict[tuple[int | None, int, int | None], int] = {}

    def __len__(self) -> int:
        return sum(map(len, self._runs))

    def blocks(self) -> Iterator[Ints]:
        for run in self._runs:
            yield from blocks(run.by_subject)

    def holds(self, keys: Ints) -> Mask:
        found = np.zeros(len(keys), np.bool_)
        for run in self._runs:
            found |= among(keys, run.by_subject)
        return found

    def lacking(self, keys: Ints) -> Ints:
        """Those of the keys that are not here."""
        for run in self._runs:
            keys = keys[~among(keys, run.by_subject)]
        return keys

    def size(self, s: int | None, p: int, o: int | None) -> int:
        """How many facts match one pattern."""
        if (s, p, o) not in self._sizes:
            self._sizes[s, p, o] = self.count(s, p, o)
        return self._sizes[s, p, o]

    def count(self, s: Column | None, p: Column, o: Column | None) -> int:
        """How many facts match, over all the rows."""
        return sum(int((stops - starts).sum()) for _, starts, stops in self._ranges(s, p, o))

    def matches(
        self, s: Column | None, p: Column, o: Column | None
    ) -> Iterator[tuple[Ints, Ints, Ints]]:
        """For each match the pattern's row, the subject and the object, in blocks."""
        for keys, starts, stops in self._ranges(s, p, o):
            for rows, places in spread(starts, stops - starts):
                first, second = self.packing.ends(keys[places])
                yield (
                    (rows, second, first) if s is None and o is not None else (rows, first, second)
                )

    def pairs(self, s: Column | None, p: Column, o: Column | None) -> tuple[Ints, Ints]:
        """The subjects and objects of all the matches."""
        found = list(self.matches(s, p, o))
        if len(found) == 1:
            return found[0][1:]
        subjects = np.concatenate([EMPTY, *(part[1] for part in found)])
        return subjects, np.concatenate([EMPTY, *(part[2] for part in found)])

    def absorb(self, other: "Facts") -> None:
        """Add facts that are not here yet."""
        runs = self._runs
        runs += other._runs
        while len(runs) > 1 and len(runs[-2]) < max(_SHORT_RUN, 2 * len(runs[-1])):
            keys = np.concatenate([runs.pop().by_subject, runs.pop().by_subject])
            keys.sort(kind="stable")  # It notices the two sorted halves.
            runs.append(_Run(keys, self.packing))
        self._sizes.clear()

    def remove(self, unwanted: Callable[[Ints], Mask]) -> Ints:
        """Take out the keys that the function marks, and return them."""
        removed = [EMPTY]
        for place, run in enumerate(self._runs):
            marks = np.concatenate([unwanted(part) for part in blocks(run.by_subject)])
            if marks.any():
                removed.append(run.by_subject[marks])
                self._runs[place] = _Run(run.by_subject[~marks], self.packing)
        self._runs = [run for run in self._runs if len(run)]
        self._sizes.clear()
        return np.concatenate(removed)

    def without(self, parts: Sequence[Ints]) -> "Facts":
        """A copy that lacks the keys in these sorted arrays."""
        copy = Facts(self.packing)
        copy._runs = self._runs.copy()
        for part in parts:
            copy.remove(lambda keys, part=part: among(keys, part))  # type: ignore[misc]
        return copy

    def _ranges(
        self, s: Column | None, p: Column, o: Column | None
    ) -> Iterator[tuple[Ints, Ints, Ints]]:
        by_object = s is None and o is not None
        first, second = (o, s) if by_object else (s, o)
        lowest = self.packing.key(0 if first is None else first, p, 0 if second is None else second)
        lowest = lowest.reshape(-1)
        beyond = lowest + (1 << self.packing.bits * ((s is None) + (o is None)))
        for run in self._runs:
            keys = run.by_object if by_object else run.by_subject
            yield keys, keys.searchsorted(lowest), keys.searchsorted(beyond)
