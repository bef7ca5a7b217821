"""Checking records against their layout, and setting aside those that fail."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import compress, count
from operator import eq

import numpy as np

from ..layouts import Layout
from ..layouts.constraints import FieldRules, quoted
from .field_values import suspect_cells
from .model import Cell, Column, RecordBatch, atoms
from .origins import TracedBatch, some_of
from .spool import Spool

Reasons = dict[int, list[str]]
"""Why records fail, by their place in a batch."""


@dataclass(slots=True)
class RejectedBatch(TracedBatch):
    """Records that break the layout, or have values for which it has no room."""

    reasons: Sequence[str] = ()

    @classmethod
    def of(cls, batch: TracedBatch, reasons: Reasons) -> RejectedBatch:
        """Those of a batch's records that have reasons."""
        own = some_of(batch, [place in reasons for place in range(len(batch.ids))])
        why = ["; ".join(reasons[place]) for place in sorted(reasons)]
        return cls(**{each.name: getattr(own, each.name) for each in fields(own)}, reasons=why)


class Checker:
    """Of records with one key, the first stays, whichever sources they are from."""

    def __init__(
        self,
        layout: Layout,
        rules: Mapping[Column, FieldRules],
        unlisted: Mapping[Column, set[Cell]],
    ) -> None:
        """`unlisted` has the cells that are not in their field's code list."""
        self._rules = rules
        self._unlisted = unlisted
        columns = {each.field.name: column for column, each in rules.items()}
        keys = dict.fromkeys(map(tuple, filter(None, (layout.primary_key, *layout.unique_keys))))
        self._keys = [
            _Key(names, [columns[n] for n in names], names == tuple(layout.primary_key))
            for names in keys
        ]

    def set_aside(self, batches: Spool) -> Spool:
        """Take the records that break the layout out of a spool, and give them."""
        for batch in batches if self._keys else ():
            for key in self._keys:
                key.survey(batch)
        rejected = Spool()
        for number, batch in enumerate(batches):
            assert isinstance(batch, TracedBatch)
            if not (reasons := self._reasons(batch)):
                continue
            for place in reasons.keys() & batch.merged.keys():
                others = ", ".join(each.id for each in batch.merged[place])
                reasons[place].append(f"it was merged with {others}")
            passes = [place not in reasons for place in range(len(batch.ids))]
            batches.replace(number, some_of(batch, passes))
            rejected.append(RejectedBatch.of(batch, reasons))
        return rejected

    def _reasons(self, batch: TracedBatch) -> Reasons:
        reasons: Reasons = defaultdict(list)
        empty = [""] * len(batch.ids)
        for column, rules in self._rules.items():
            cells = batch.cells.get(column, empty)
            faults = _faults(cells, rules)
            for cell in (
                self._unlisted[column].intersection(cells) if column in self._unlisted else ()
            ):
                faults[cell] = f"{quoted_cell(cell)} is not in the list of --values"
            if faults:
                for place in compress(count(), map(faults.__contains__, cells)):
                    reasons[place].append(f"{rules.field.name}: {faults[cells[place]]}")
        for key in self._keys:
            for place, reason in key.faults(batch):
                reasons[place].append(reason)
        columns = [batch.cells[column] for column in self._rules if column in batch.cells]
        if all("" in each for each in columns):
            blank = ("",) * len(columns)
            rows = zip(*columns, strict=True) if columns else [()] * len(empty)
            for place in compress(count(), (eq(row, blank) for row in rows)):
                reasons[place] = ["no field has a value"]
        return reasons


def quoted_cell(cell: Cell) -> str:
    return ", ".join(map(quoted, atoms(cell)))


def _faults(cells: Sequence[Cell], rules: FieldRules) -> dict[Cell, str]:
    """Why each of the cells that fail does."""
    suspects = suspect_cells(cells, rules) | (
        {""} if rules.field.is_required and "" in cells else set()
    )
    return {cell: fault for cell in suspects if (fault := rules.fault(atoms(cell)))}


class _Key:
    """Fields whose values no two records may share.

    A first pass keeps only a hash for each record, so that only repeated keys are ever held.
    """

    def __init__(self, names: Sequence[str], columns: Sequence[Column], is_primary: bool) -> None:
        self._name = ", ".join(names)
        self._columns = columns
        self._is_primary = is_primary
        self._hashes: list[np.ndarray] = []
        self._repeated: set[int] = set()
        self._firsts: dict[Hashable, str] = {}

    def _values(self, batch: RecordBatch) -> list[tuple[Cell, ...]]:
        empty = [""] * len(batch.ids)
        return list(zip(*(batch.cells.get(each, empty) for each in self._columns), strict=True))

    def survey(self, batch: RecordBatch) -> None:
        self._hashes.append(np.fromiter(map(hash, self._values(batch)), np.int64))

    def faults(self, batch: TracedBatch) -> Iterator[tuple[int, str]]:
        if self._hashes:
            hashes, self._hashes = np.sort(np.concatenate(self._hashes)), []
            self._repeated = set(hashes[1:][hashes[1:] == hashes[:-1]].tolist())
            self._repeated.add(hash(("",) * len(self._columns)))
        values = self._values(batch)
        for place in compress(count(), map(self._repeated.__contains__, map(hash, values))):
            key = values[place]
            if key.count("") == len(key) and self._is_primary:
                yield place, f"{self._name}: is the primary key, and has no value"
            elif key in self._firsts:
                shown = ", ".join(quoted_cell(cell) for cell in key if cell != "")
                yield place, f"{self._name}: {shown} is not unique: {self._firsts[key]} has it"
            elif self._is_primary or "" not in key:
                self._firsts[key] = f"{batch.source}, row {batch.rows[place]}"
