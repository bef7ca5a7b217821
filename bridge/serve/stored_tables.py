"""A document's record sets as the site addresses them: a table, a row and a cell."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..drawing.wording import linked
from ..extract.records import Field, RecordSet, Value
from ..mapping.documents import MappedDocument, MappedRecordSet
from ..mapping.model import Mapping, Reading


class StoredColumn(NamedTuple):
    """One heading of a table."""

    number: int
    field: Field
    terms: list[Reading]
    """What it is read as."""

    @property
    def heading(self) -> str:
        return self.field.label.text


@dataclass(frozen=True, eq=False)
class StoredTable:
    """One record set of a document. Tables and columns are numbered from 1."""

    base: str
    number: int
    mapped: MappedRecordSet

    @property
    def records(self) -> RecordSet:
        return self.mapped.records

    @property
    def caption(self) -> str:
        """Its caption, or else the name of its sheet or its file."""
        return self.mapped.row_type.field.label.text if self.mapped.row_type else ""

    @property
    def classes(self) -> list[str]:
        rows = self.mapped.row_type
        return [each.iri for each in _asserted(rows.mapping if rows else None)]

    @cached_property
    def columns(self) -> list[StoredColumn]:
        pairs = enumerate(zip(self.records.fields, self.mapped.mappings, strict=True), 1)
        return [
            StoredColumn(number, field, _asserted(mapping))
            for number, (field, mapping) in pairs
            if field.label.role == "property"
        ]


class StoredRow(NamedTuple):
    """One record of a table."""

    table: StoredTable
    place: int

    def cells(self) -> Iterator[tuple[StoredColumn, Value]]:
        for column in self.table.columns:
            yield from ((column, each) for each in column.field.values.of_record(self.place))

    @property
    def number(self) -> int:
        """As a spreadsheet numbers it, or 0 if it is no one row."""
        rows = {value.row for _, value in self.cells()}
        return rows.pop() if len(rows) == 1 else 0


def _asserted(mapping: Mapping | None) -> list[Reading]:
    return [each for each in linked(mapping.terms) if each.asserted] if mapping else []


def tables_in(document: MappedDocument) -> list[StoredTable]:
    return [StoredTable(document.base, *each) for each in enumerate(document.record_sets, 1)]
