"""Triples as numbers, which is how the writers take them: a term is formatted once, not per use."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Generic, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray
from pyoxigraph import RdfFormat, parse

from ..extract.rdf.terms import LABEL, TYPE, Term, Triple
from .progress import progress

T = TypeVar("T")
Numbers: TypeAlias = NDArray[np.integer]

# Text takes far more room than numbers, and is made fastest while it fits the processor's cache.
_BLOCK = 4096


class Numbering(Generic[T]):
    """Gives things the numbers 0, 1, 2... in the order in which it first meets them."""

    def __init__(self, first: Iterable[T] = ()) -> None:
        self._numbers: defaultdict[T, int] = defaultdict(count().__next__)
        self.of = self._numbers.__getitem__
        self.of_all(first)

    def of_all(self, things: Iterable[T]) -> NDArray[np.int64]:
        return np.fromiter(map(self.of, things), np.int64)

    def __iter__(self) -> Iterator[T]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)


@dataclass(frozen=True, eq=False)
class NumberedTriples:
    """Distinct triples, with those of one subject together, and within them those of a predicate.

    The three arrays are in step, and hold places in `texts`.
    """

    texts: Sequence[str]
    """Each term as in N-Triples. Some may be unused, and some may come twice."""
    subjects: Numbers
    predicates: Numbers
    objects: Numbers
    watched: bool = False
    """Whether going through them shows progress."""

    @classmethod
    def of(cls, triples: Iterable[Triple]) -> NumberedTriples:
        """Any triples: each subject's types and labels first, and otherwise as they came."""
        terms: Numbering[Term] = Numbering([TYPE, LABEL])
        rows = terms.of_all(chain.from_iterable(triples)).reshape(-1, 3)
        s, p, o = rows.T
        pairs = s * len(terms) + p
        pair_first = _first_places(pairs)
        fresh = _first_places(pair_first * len(terms) + o) == np.arange(len(rows))
        order = np.lexsort((np.where(p < 2, p - 2, pair_first), _first_places(s)))
        return cls(list(map(str, terms)), *rows[order[fresh[order]]].T)

    def __len__(self) -> int:
        return len(self.subjects)

    def __iter__(self) -> Iterator[Triple]:
        terms = self.terms()
        for block in self.blocks():
            columns = (terms[column].tolist() for column in block)
            yield from cast("Iterator[Triple]", zip(*columns, strict=True))

    def where(self, wanted: NDArray[np.bool_]) -> NumberedTriples:
        s, p, o = self.subjects[wanted], self.predicates[wanted], self.objects[wanted]
        return NumberedTriples(self.texts, s, p, o)

    def picked(self, places: Numbers) -> NumberedTriples:
        """The triples at some rising places, with only the texts that they use."""
        rows = np.array([self.subjects[places], self.predicates[places], self.objects[places]])
        used, numbers = np.unique(rows, return_inverse=True)
        s, p, o = numbers.reshape(rows.shape)
        return NumberedTriples([self.texts[each] for each in used.tolist()], s, p, o)

    def blocks(self) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
        """The three arrays, a few thousand triples at a time."""
        starts = range(0, len(self), _BLOCK)
        for start in progress(starts, "blocks written") if self.watched else starts:
            part = slice(start, start + _BLOCK)
            yield self.subjects[part], self.predicates[part], self.objects[part]

    def used(self) -> NDArray[np.bool_]:
        """Which of the texts occur in a triple."""
        used = np.zeros(len(self.texts), np.bool_)
        used[self.subjects] = used[self.predicates] = used[self.objects] = True
        return used

    def terms(self) -> NDArray[np.object_]:
        """The term for each of the texts that are used."""
        places = np.flatnonzero(self.used())
        lines = "".join([f"<a:> <a:> {self.texts[place]} .\n" for place in places.tolist()])
        quads = parse(lines, RdfFormat.N_TRIPLES, lenient=True)
        terms = np.empty(len(self.texts), object)
        terms[places] = np.fromiter((quad.object for quad in quads), object)
        return terms


def _first_places(keys: Numbers) -> Numbers:
    """For each key, where it first occurs."""
    _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    return firsts[groups]
