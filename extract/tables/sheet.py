"""A table's text, column by column, so that a big one needs no object for each cell."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, compress, count, repeat, zip_longest
from operator import eq, itemgetter, not_, sub
from typing import NamedTuple, TypeVar, overload
from unicodedata import is_normalized, normalize

from ..html.text import collapse
from .grid import EMPTY, Allowance, Cell, Grid, GridRow

T = TypeVar("T")

WORDLESS = "\ufffc"
"""Stands in a page's columns for a cell that holds only a picture or another table."""

_REPEAT_SAMPLE = 200
_ACCENTED = re.compile("[^\uf900-\ufaff][\u0300-\u036f\u3099\u309a]+")


class DeclaredTable(NamedTuple):
    """A range that a workbook itself calls a table. Rows and columns count from 1."""

    name: str
    rows: range
    columns: range
    has_header: bool
    has_total: bool


@dataclass(slots=True)
class Sheet:
    """Rows and columns of text, from any source. A merged cell's text is in each of its slots."""

    columns: list[Sequence[str]]
    numbers: Sequence[int]
    """Each row's number as written. A jump shows where empty rows were."""
    places: Sequence[int]
    """Each column's number as written."""
    lines: Sequence[int] | None = None
    widths: Sequence[int] = ()
    """How many cells each row of a CSV file was written with, from row 1 on."""
    separator: str = field(default="", kw_only=True)
    """What parts them."""
    cells: dict[tuple[int, int], Cell] = field(default_factory=dict)
    """A workbook's merged and linked cells, by the number and the place of each slot."""
    markup: Sequence[GridRow] = ()
    """A page's rows, in step with the numbers."""
    name: str = ""
    reference: str = ""
    """The range of cells, such as A:C, that the user said it is."""
    is_hidden: bool = False
    declared: Sequence[DeclaredTable] = ()
    doubts: Sequence[str] = ()
    """Warnings for whoever reads it."""
    numeric: Container[int] = ()
    """The places of the columns whose numbers a workbook stores as numbers."""
    hidden_rows: Container[int] = ()
    """The numbers of the rows that were left out as hidden, and so make no gap."""
    hidden_places: Container[int] = ()
    bold_rows: Container[int] = ()
    """The numbers of a workbook's rows that have several cells in bold."""

    @classmethod
    def of(cls, grid: Grid) -> Sheet:
        """The text of a page's table."""
        columns: list[Sequence[str]] = [
            [cell.text or (WORDLESS if cell.items else "") for cell in column]
            for column in zip(*[row.cells for row in grid.rows], strict=True)
        ]
        return cls(columns, [row.number for row in grid.rows], grid.places, markup=grid.rows)

    @property
    def height(self) -> int:
        return len(self.numbers)

    @property
    def width(self) -> int:
        return len(self.columns)

    def texts(self, index: int) -> list[str]:
        return [column[index] for column in self.columns]

    def filled(self, index: int) -> list[str]:
        """The text of each of a row's cells that is not empty, once however far it spans."""
        if self.markup or self.cells:
            return [cell.text or WORDLESS for cell in self.row(index).filled]
        return list(filter(None, self.texts(index)))

    def row(self, index: int) -> GridRow:
        if self.markup:
            return self.markup[index]
        number, line = self.numbers[index], self.lines[index] if self.lines else 0
        cells = [
            self.cells.get((number, place)) or (Cell(text, number, place, line) if text else EMPTY)
            for place, text in zip(self.places, self.texts(index), strict=True)
        ]
        return GridRow(cells, number=number)

    def column_cells(self, rows: Sequence[int]) -> list[Sequence[Cell]]:
        """The cells of some rows, column by column."""
        if self.markup:
            return list(zip(*[row.cells for row in picked(self.markup, rows)], strict=True))
        numbers = picked(self.numbers, rows)
        lines = picked(self.lines, rows) if self.lines else None
        columns: list[Sequence[Cell]] = []
        unusual = {place for number, place in self.cells if has(numbers, number)}
        for place, texts in zip(self.places, self.columns, strict=True):
            column: Sequence[Cell] = PlainColumn(picked(texts, rows), numbers, place, lines)
            if place in unusual:
                slots = zip(numbers, column, strict=True)
                column = [self.cells.get((number, place), cell) for number, cell in slots]
            columns.append(column)
        return columns

    def index(self, number: int) -> int:
        """The index of the first row that has this number or a later one."""
        return bisect_left(self.numbers, number)

    def declared_here(self) -> list[DeclaredTable]:
        """The declared tables that have rows and columns in this part of their sheet."""
        return [
            table
            for table in self.declared
            if self.index(table.rows.start) < self.index(table.rows.stop)
            and any(place in table.columns for place in self.places)
        ]

    def is_apart(self, index: int) -> bool:
        """Whether there is an empty row right above a row."""
        above = self.numbers[index] - 1
        while above in self.hidden_rows:
            above -= 1
        if not index or self.numbers[index - 1] == above:
            return False
        return not (self.cells and any((above, place) in self.cells for place in self.places))

    def is_bold(self, index: int) -> bool:
        return index < self.height and self.numbers[index] in self.bold_rows

    def rows_apart(self) -> list[int]:
        """The rows that have an empty row right above them."""
        numbers = self.numbers
        if not numbers or numbers[-1] - numbers[0] < len(numbers):
            return []
        jumps = compress(count(1), map((1).__lt__, map(sub, numbers[1:], numbers)))
        return list(filter(self.is_apart, jumps))

    def lone_rows(self) -> list[int]:
        """The rows of a wider table that have one cell."""
        if self.width < 2:
            return []
        first, second = self.columns[:2]
        may_span = self.cells or self.markup
        suspects = set(compress(count(), map(eq, first, second)) if may_span else ())
        for column in (first, second):
            if not all(column):
                suspects.update(compress(count(), map(not_, column)))
        return [
            index
            for index in sorted(suspects)
            if len({"", *self.texts(index)}) == 2 and len(self.filled(index)) == 1
        ]

    def part(self, rows: range | None = None, columns: Sequence[int] | None = None) -> Sheet:
        """Some rows and columns, without those in which nothing is written."""
        sheet = self if columns is None else self._with_columns(columns)
        sheet = sheet if rows is None else sheet.rows(rows)
        sheet = sheet._with_columns([n for n in range(sheet.width) if sheet._is_used(n)])
        if not sheet.cells and any(map(all, sheet.columns)):
            return sheet
        written = compress(count(), map(any, zip(*sheet.columns, strict=True)))
        return sheet.rows(array("L", filter(sheet._has_own, written) if sheet.cells else written))

    def _is_used(self, column: int) -> bool:
        texts = self.columns[column]
        if not column or not (self.cells or self.markup):
            return any(texts)
        return any(
            texts[index] != self.columns[column - 1][index]
            or (cells := self.row(index).cells)[column] is not cells[column - 1]
            for index in compress(count(), texts)
        )

    def _has_own(self, index: int) -> bool:
        """Whether a row is more than the lower half of merged cells."""
        number = self.numbers[index]
        return any(
            column[index]
            and (
                (cell := self.cells.get((number, place))) is None
                or cell.row == number
                or cell.row in self.hidden_rows
            )
            for place, column in zip(self.places, self.columns, strict=True)
        )

    def rows(self, rows: Sequence[int]) -> Sheet:
        if len(rows) == self.height:
            return self
        return replace(
            self,
            columns=[picked(column, rows) for column in self.columns],
            numbers=picked(self.numbers, rows),
            lines=self.lines and picked(self.lines, rows),
            markup=self.markup and picked(self.markup, rows),
        )

    def _with_columns(self, kept: Sequence[int]) -> Sheet:
        if len(kept) == self.width:
            return self
        return replace(
            self,
            columns=[self.columns[n] for n in kept],
            places=[self.places[n] for n in kept],
            markup=[replace(row, cells=[row.cells[n] for n in kept]) for row in self.markup],
        )


@dataclass(frozen=True, slots=True)
class PlainColumn(Sequence[Cell]):
    """Cells that are text and no more. A `Cell` is made only when it is asked for."""

    texts: Sequence[str]
    numbers: Sequence[int]
    place: int
    lines: Sequence[int] | None

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[Cell]:
        return map(Cell, self.texts, self.numbers, repeat(self.place), self.lines or repeat(0))

    @overload
    def __getitem__(self, index: int) -> Cell: ...
    @overload
    def __getitem__(self, index: slice) -> list[Cell]: ...
    def __getitem__(self, index: int | slice) -> Cell | list[Cell]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        line = self.lines[index] if self.lines else 0
        return Cell(self.texts[index], self.numbers[index], self.place, line)


class SheetBuilder:
    """Gathers rows of text into columns, a batch at a time."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self.columns: list[list[str]] = []
        self.height = 0

    def add(self, rows: Sequence[Sequence[str]]) -> None:
        width = max(len(self.columns), max(map(len, rows), default=0))
        self._allowance.spend(max(width, 1) * len(rows) + (width - len(self.columns)) * self.height)
        self.columns += [[""] * self.height for _ in range(width - len(self.columns))]
        batches = chain(zip_longest(*rows, fillvalue=""), repeat(("",) * len(rows)))
        for column, texts in zip(self.columns, batches, strict=False):
            column += as_cells(texts)
        self.height += len(rows)

    def sheet(self) -> Sheet:
        places = range(1, len(self.columns) + 1)
        return Sheet(list(self.columns), range(1, self.height + 1), places)


def tidy(text: str) -> str:
    """A cell's text, with white space treated as in a page, and each accent on its letter."""
    if not text.isascii():
        # NFC on all of it would also replace the old forms of kanji that names keep.
        text = _ACCENTED.sub(lambda found: normalize("NFC", found[0]), text).replace("\xa0", " ")
    if "\n" in text or "\r" in text:
        return "\n".join(filter(None, map(collapse, re.split("[\r\n]", text))))
    return collapse(text)


def as_cells(texts: Sequence[str]) -> Sequence[str]:
    """A column's texts, each as `tidy` gives it, and held in little memory."""
    return _shared(_tidied(texts))


def texts_of(column: Sequence[Cell]) -> Sequence[str]:
    return column.texts if isinstance(column, PlainColumn) else [cell.text for cell in column]


def picked(items: Sequence[T], indices: Sequence[int]) -> Sequence[T]:
    """The items at some ascending indices."""
    if not indices:
        return items[:0]
    if indices[-1] - indices[0] == len(indices) - 1:
        return items[indices[0] : indices[-1] + 1]
    return list(itemgetter(*indices)(items))


def has(ascending: Sequence[int], number: int) -> bool:
    index = bisect_left(ascending, number)
    return index < len(ascending) and ascending[index] == number


def _tidied(texts: Sequence[str]) -> Sequence[str]:
    """One look at all the text shows that most columns need no work."""
    joined = f"|{'|'.join(texts)}|"
    is_spaced = "  " in joined or "| " in joined or " |" in joined
    if joined.isprintable() and not is_spaced and is_normalized("NFC", joined):
        return texts
    return list(map(tidy, texts))


def _shared(texts: Sequence[str]) -> Sequence[str]:
    """Where a column repeats itself, one string serves for all that are equal."""
    sample = texts[:_REPEAT_SAMPLE]
    if len(set(sample)) > 0.9 * len(sample):
        return texts
    seen: dict[str, str] = {}
    return list(map(seen.setdefault, texts, texts))
