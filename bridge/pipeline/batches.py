"""The triples of a few thousand subjects, closed under a taxonomy as arrays of numbers."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import TypeAlias

import numpy as np

from ..extract.rdf.terms import LABEL
from ..output.numbered import NumberedTriples, Numbering, Numbers
from ..reasoning.taxonomy import TYPE_TEXT, Taxonomy

STATED, MAPPING, INFERRED = range(3)
"""A document's graphs, in the order of `GraphNames`. A triple belongs to the first that has it."""

Placed: TypeAlias = tuple[str, str, str, int]
"""A triple as in N-Triples, and its graph."""


class TripleBatch:
    """Collects all the triples of some subjects. They will be listed in the order they came in."""

    def __init__(self, predicates: Iterable[str]) -> None:
        self.subjects: Numbering[str] = Numbering()
        self.predicates = Numbering([TYPE_TEXT, str(LABEL), *predicates])
        self.objects: Numbering[str] = Numbering()
        self._pieces: list[tuple[Numbers, Numbers, Numbers, Numbers]] = []

    def add_column(self, subjects: Numbers, predicate: str, objects: Numbers, graph: int) -> None:
        predicates = np.full(len(subjects), self.predicates.of(predicate))
        self._pieces.append((subjects, predicates, objects, np.full(len(subjects), graph)))

    def add_triples(self, triples: Sequence[Placed]) -> None:
        if triples:
            s, p, o, graphs = zip(*triples, strict=True)
            numbers = self.subjects.of_all(s), self.predicates.of_all(p), self.objects.of_all(o)
            self._pieces.append((*numbers, np.array(graphs)))

    def closed(self, taxonomy: Taxonomy) -> tuple[NumberedTriples, Numbers]:
        """The triples with their consequences, each once, and the graph of each."""
        s, p, o, graphs = map(np.concatenate, zip(*self._pieces, strict=True))
        by_property, properties = _above(p, self.predicates, taxonomy.superproperties)
        typings = np.flatnonzero(p == self.predicates.of(TYPE_TEXT))
        by_class, classes = _above(o[typings], self.objects, taxonomy.superclasses)
        by_class = typings[by_class]

        # With a triple and its graph packed in one number, one sort both groups and finds repeats.
        o_bits, p_bits = len(self.objects).bit_length(), len(self.predicates).bit_length()

        def packed(s: Numbers, p: Numbers, o: Numbers, graph: Numbers | int) -> Numbers:
            return ((s << p_bits | p) << o_bits | o) << 2 | graph

        keys = np.concatenate(
            [
                packed(s, p, o, graphs),
                packed(s[by_property], properties, o[by_property], INFERRED),
                packed(s[by_class], p[by_class], classes, INFERRED),
            ]
        )
        keys.sort()
        keys = keys[np.diff(keys >> 2, prepend=-1) != 0]
        triples = NumberedTriples(
            [*self.subjects, *self.predicates, *self.objects],
            keys >> 2 + o_bits + p_bits,
            (keys >> 2 + o_bits) % (1 << p_bits) + len(self.subjects),
            (keys >> 2) % (1 << o_bits) + len(self.subjects) + len(self.predicates),
        )
        return triples, keys & 3


def _above(
    numbers: Numbers, numbering: Numbering[str], above: Callable[[str], Sequence[str]]
) -> tuple[Numbers, Numbers]:
    """Each place among the numbers, once for each term that is above the one there, and those."""
    texts = list(numbering)
    present = np.flatnonzero(np.bincount(numbers))
    ancestors = [above(texts[number]) for number in present.tolist()]
    numbering.of_all(sorted(set(chain(*ancestors))))
    flat = numbering.of_all(chain(*ancestors))
    sizes = np.zeros(len(texts), np.int64)
    sizes[present] = list(map(len, ancestors))
    counts = sizes[numbers]
    places = np.repeat(np.arange(len(numbers)), counts)
    # The copies of a place take its term's stretch of `flat`, one item each.
    shifts = sizes.cumsum()[numbers] - counts.cumsum()
    return places, flat[np.arange(len(places)) + shifts[places]]
