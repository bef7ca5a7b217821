"""Whatever is read and written as rows under named columns: records, and rejected records."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from typing import TYPE_CHECKING, Any

from ..extract.errors import import_extra
from ..output.files import Destination, replacing
from ..output.workbooks import SheetValue, write_workbook
from . import formats
from .field_spelling import FieldSpelling
from .html import records_html
from .model import Cell, Column
from .target import Target

if TYPE_CHECKING:
    import pandas

_MOST_HTML_ROWS = 20


class Tabular(ABC):
    """Rows of cells. A column that is a layout's field is spelt as the layout says."""

    def __init__(self, names: list[str], columns: Mapping[str, Column], target: Target) -> None:
        self.columns = names
        """The names of the columns, in order."""
        self._columns = columns
        self.target = target
        fields = {n: target.field(c.path[0]) for n, c in columns.items() if len(c.path) == 1}
        self._fields = {name: field for name, field in fields.items() if field}
        self._spellings = {name: FieldSpelling(field) for name, field in self._fields.items()}

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def _blocks(self, names: Sequence[str]) -> Iterator[list[Sequence[Cell]]]:
        """Some thousands of rows at a time, column by column."""

    @property
    def _shown(self) -> list[str]:
        """The columns for people."""
        return self.columns

    def __iter__(self) -> Iterator[dict[str, Any]]:
        names, fields = self.columns, self._fields
        values = [self._spellings[n].json if n in fields else _plain for n in names]
        kept = [name in fields and fields[name].is_null_if_empty for name in names]
        paths = {name: field.path for name, field in fields.items() if field.path}
        for block in self._blocks(names):
            for row in zip(*block, strict=True):
                cells = zip(names, row, values, kept, strict=True)
                record = {n: value(c) for n, c, value, is_kept in cells if is_kept or c != ""}
                yield _nested(record, paths) if paths else record

    def _spelt(self, names: Sequence[str]) -> Iterator[list[Sequence[Cell]]]:
        for block in self._blocks(names):
            pairs = zip(map(self._spellings.get, names), block, strict=True)
            yield [spelling.texts(cells) if spelling else cells for spelling, cells in pairs]

    def _shown_rows(self) -> Iterator[tuple[Cell, ...]]:
        return (row for block in self._spelt(self._shown) for row in zip(*block, strict=True))

    def _sheet_rows(self) -> Iterator[tuple[SheetValue, ...]]:
        values = [s.in_sheet if (s := self._spellings.get(n)) else _in_sheet for n in self.columns]
        for block in self._blocks(self.columns):
            yield from zip(*map(map, values, block), strict=True)

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each record. Several values are one text, parted by " | " as in CSV."""
        module = import_extra("pandas", "pandas")
        columns: dict[str, list[object]] = {name: [] for name in self.columns}
        for block in self._blocks(self.columns):
            for values, cells in zip(columns.values(), block, strict=True):
                values += (
                    None if c == "" else formats.text_of(c) if type(c) is tuple else _plain(c)
                    for c in cells
                )
        frame: pandas.DataFrame = module.DataFrame(columns)
        for name, values in columns.items():
            # With a gap in it, pandas would make a column of whole numbers 12.0 and NaN.
            if set(map(type, values)) == {int, type(None)} and frame[name].abs().max() < 2**53:
                frame[name] = frame[name].astype("Int64")
        return frame

    def _write_table(self, path: Destination, format: str) -> None:
        if format == "xlsx":
            write_workbook(path, self.columns, self._sheet_rows(), len(self))
        elif format == "csv":
            self._write_text(path, formats.as_csv(self.columns, self._spelt(self.columns)))
        elif format == "jsonl":
            self._write_text(path, formats.as_json_lines(self))
        else:
            self._write_text(path, formats.as_table(self._shown, self._shown_rows()))

    def _write_text(self, path: Destination, pieces: Iterator[str]) -> None:
        with replacing(path) as stream:
            stream.writelines(piece.encode(errors="replace") for piece in pieces)

    def _repr_html_(self) -> str:
        rows = islice(self._shown_rows(), _MOST_HTML_ROWS)
        texts = [list(map(formats.text_of, row)) for row in rows]
        return records_html(self._shown, texts, len(self))


def _plain(cell: Cell) -> Any:
    if isinstance(cell, tuple):
        return list(map(_plain, cell))
    if isinstance(cell, str):
        return str(cell)
    return float(cell) if isinstance(cell, Decimal) else cell


def _in_sheet(cell: Cell) -> SheetValue:
    return formats.text_of(cell) if isinstance(cell, tuple) else cell


def _nested(record: dict[str, Any], paths: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    whole: dict[str, Any] = {}
    for name, value in record.items():
        *outer, last = paths.get(name, [name])
        inner = whole
        for step in outer:
            inner = inner.setdefault(step, {})
        inner[last] = value
    return whole
