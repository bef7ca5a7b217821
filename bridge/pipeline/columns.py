"""A table's triples, described once for each column and not once for each cell."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from pyoxigraph import Literal

from ..extract.rdf.terms import Term
from ..extract.records import Cells, RecordIds
from ..reasoning.taxonomy import Statement
from .batches import MAPPING, STATED, TripleBatch

if TYPE_CHECKING:
    from ..mapping.axioms.restatements import Restatement

_NEEDS_ESCAPE = re.compile('["\\\\\x00-\x1f\x7f\ufffe\uffff]')
_CELLS_A_BATCH = 10_000


class _Pattern(NamedTuple):
    """The triple that each filled cell of a column gives.

    A node is a place among the row's nodes: 0 for the row itself, and then its related things.
    """

    node: int
    predicate: str
    object: str | int | None
    """A constant, a node, or None for the cell's value."""
    graph: int


@dataclass(eq=False)
class _Column:
    """A column's cells, and what is said with them."""

    texts: Sequence[str]
    literal: Callable[[str], Term] | None
    patterns: list[_Pattern] = field(default_factory=list)

    def terms(self, texts: Sequence[str]) -> list[str]:
        """The values of some filled cells, as in N-Triples."""
        if self.literal is None and not _NEEDS_ESCAPE.search("".join(texts)):
            return [f'"{text}"' for text in texts]
        literal = self.literal or Literal
        terms = {text: str(literal(text)) for text in set(texts)}
        return list(map(terms.__getitem__, texts))


class ColumnTriples:
    """What is said of a table's rows by those of its columns that have one text in each cell."""

    def __init__(self, subjects: RecordIds) -> None:
        self.subjects = subjects
        self._columns: dict[int, _Column] = {}
        self._endings = [""]
        """What is added to a row's IRI to name each of its nodes."""

    def add_stated(self, values: Cells, predicate: str) -> None:
        self._patterns(values).append(_Pattern(0, predicate, None, STATED))

    def add_restated(self, values: Cells, said: Restatement) -> None:
        value = values[0]
        triple = said.of(value)
        assert triple, "only a link without text gives none"
        subject, predicate, term = triple
        target: str | int | None = None
        if said.constant is not None:
            target = str(term)
        elif said.leads_to:
            target = self._node(term, value.subject)
        node = self._node(subject, value.subject)
        self._patterns(values).append(_Pattern(node, str(predicate), target, MAPPING))

    def samples(self) -> Iterator[Statement]:
        """A triple like those of each pattern, to show which rules they could fire."""
        row = str(self.subjects[0])
        for column in self._columns.values():
            for _, predicate, target, _ in column.patterns:
                yield row, predicate, target if isinstance(target, str) else '""'

    def slices(self) -> list[slice]:
        """The rows of each batch."""
        step = max(1, _CELLS_A_BATCH // len(self._columns))
        return [slice(start, start + step) for start in range(0, len(self.subjects), step)]

    def fill(self, batch: TripleBatch, rows: slice) -> list[str]:
        """Put the triples of some rows in a batch. Returns the rows' terms."""
        iris = self.subjects[rows].texts()
        nodes = [f"<{iri}{ending}>" for iri in iris for ending in self._endings]
        width = len(self._endings)
        subjects = batch.subjects.of_all(nodes).reshape(-1, width)
        for column in self._columns.values():
            texts = column.texts[rows]
            filled: slice | list[int] = slice(None)
            if not all(texts):
                filled, texts = list(compress(range(len(texts)), texts)), list(filter(None, texts))
            present, values = subjects[filled], None
            for node, predicate, target, graph in column.patterns:
                if isinstance(target, str):
                    objects = np.full(len(texts), batch.objects.of(target))
                elif target is not None:
                    objects = batch.objects.of_all(nodes[target::width])[filled]
                else:
                    if values is None:
                        values = batch.objects.of_all(column.terms(texts))
                    objects = values
                batch.add_column(present[:, node], predicate, objects, graph)
        return nodes[::width]

    def _patterns(self, values: Cells) -> list[_Pattern]:
        literal = None if values.term is Literal else values.term
        return self._columns.setdefault(id(values), _Column(values.texts, literal)).patterns

    def _node(self, node: Term, row: Term) -> int:
        ending = node.value.removeprefix(row.value)
        if ending not in self._endings:
            self._endings.append(ending)
        return self._endings.index(ending)
