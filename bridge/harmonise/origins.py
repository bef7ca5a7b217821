"""Where records stand in their source: their ids for people, and their rows."""

import posixpath
from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress, count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from ..extract.records import RecordSet
from ..mapping.documents import MappedDocument
from .model import Cell, RecordBatch


class MergedRecord(NamedTuple):
    """A record that went into another."""

    source: str
    id: str
    """As `@id`."""
    iri: str


@dataclass(slots=True)
class TracedBatch(RecordBatch):
    """Records that know their table, and their rows as a spreadsheet numbers them."""

    table: str = ""
    rows: Sequence[int] = ()
    """In step with the ids. 0 is for a record that stands in no row."""
    merged: dict[int, Sequence[MergedRecord]] = field(default_factory=dict)
    """For the place of each record that has taken in others, those others."""


def some_of(batch: TracedBatch, wanted: Sequence[bool]) -> TracedBatch:
    """A copy, with only some of the records."""
    places = enumerate(compress(count(), wanted)) if batch.merged else ()
    return TracedBatch(
        batch.source,
        batch.base,
        list(compress(batch.ids, wanted)),
        list(compress(batch.types, wanted)),
        {column: list(compress(cells, wanted)) for column, cells in batch.cells.items()},
        batch.table,
        list(compress(batch.rows, wanted)),
        {new: batch.merged[old] for new, old in places if old in batch.merged},
    )


def merged_of(batch: RecordBatch) -> Mapping[int, Sequence[MergedRecord]]:
    return batch.merged if isinstance(batch, TracedBatch) else {}


def trace(ids: Sequence[str], document: MappedDocument) -> tuple[str, Sequence[int]]:
    """The table and the rows of some records that follow one another."""
    for each in document.record_sets:
        records = each.records
        if (start := records.ids.place_of(ids[0])) is None:
            continue
        whole = (field.values for field in records.fields if field.values.places is None)
        rows = next((column.rows for column in whole if column.rows), ())
        if rows and records.ids.place_of(ids[-1]) == start + len(ids) - 1:
            return records.sheet or records.part, rows[start : start + len(ids)]
        return records.sheet or records.part, array("L", (_row(records, id) for id in ids))
    return "", [0] * len(ids)


def _row(records: RecordSet, id: str) -> int:
    place = records.ids.place_of(id)
    fields = () if place is None else records.fields
    values = (value for field in fields for value in field.values.of_record(place or 0))
    return next((value.row or value.line for value in values), 0)


def relative_ids(block: RecordBatch) -> list[str]:
    """Ids in local files begin as `@source` does, so that a published table names no folder."""
    if not block.base.startswith("file:"):
        return block.ids
    own, length = f"{block.base}#", len(block.base)
    return [
        block.source + id[length:] if id.startswith(own) else _beside(block, id) for id in block.ids
    ]


def relative_links(block: RecordBatch, cells: Sequence[Cell]) -> list[Cell]:
    """As `relative_ids`, for the IRIs of concepts, whose scheme may be a local file."""

    def relative(cell: Cell) -> Cell:
        if isinstance(cell, tuple):
            return tuple(_beside(block, str(each)) for each in cell)
        return _beside(block, str(cell))

    return list(map({cell: relative(cell) for cell in set(cells)}.__getitem__, cells))


def _beside(block: RecordBatch, iri: str) -> str:
    if not iri.startswith("file:"):
        return iri
    path, mark, fragment = iri.partition("#")
    folder, base = posixpath.dirname(block.source), posixpath.dirname(block.base)
    if not block.base.startswith("file:"):
        folder, base = "", Path.cwd().as_uri()
    relative = unquote(posixpath.relpath(path, base))
    return posixpath.normpath(posixpath.join(folder, relative)) + mark + fragment
