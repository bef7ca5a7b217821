"""Writing rows as an xlsx workbook, in which text is never a number, a link or a formula."""

import sys
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from shutil import copyfileobj
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, TypeAlias

from ..extract.errors import LimitError, UsageError
from .files import Destination, replacing

SheetValue: TypeAlias = str | int | Decimal | bool | date

_MOST_ROWS = 1_048_575
_MOST_COLUMNS = 16_384
_LONGEST_TEXT = 32_767
_MOST_DIGITS = 15
"""Excel rounds a number that has more."""
_FIRST_DATE = date(1900, 3, 1)
"""Excel has no earlier year, and miscounts the two months before."""
_WIDTHS = range(10, 41)
_ROWS_MEASURED = 100


def check_destination(path: Destination) -> None:
    """Raises `UsageError` if a workbook would go to a terminal."""
    if path in (None, "-") and sys.stdout.isatty():
        raise UsageError("a workbook is no text: name a file with -o")


def write_workbook(
    path: Destination, header: Sequence[str], rows: Iterable[Sequence[SheetValue]], count: int
) -> None:
    """One worksheet, written a row at a time. Raises `LimitError` for what Excel cannot hold."""
    import xlsxwriter

    if count > _MOST_ROWS or len(header) > _MOST_COLUMNS:
        limits = f"{_MOST_ROWS:,} records and {_MOST_COLUMNS:,} columns"
        raise LimitError(f"a worksheet holds {limits} at most: write CSV")
    with TemporaryDirectory() as folder, TemporaryFile() as packed:
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        with xlsxwriter.Workbook(packed, options) as book:
            _Worksheet(book, header).fill(rows)
        packed.seek(0)
        with replacing(path) as stream:
            copyfileobj(packed, stream)


class _Worksheet:
    def __init__(self, book: Any, header: Sequence[str]) -> None:
        self._sheet = book.add_worksheet()
        self._header = header
        self._text = book.add_format({"num_format": "@"})
        self._date = book.add_format({"num_format": "yyyy-mm-dd"})
        bold = book.add_format({"num_format": "@", "bold": True})
        for column, name in enumerate(header):
            self._write_text(0, column, name, bold)
        self._sheet.freeze_panes(1, 0)
        self._sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})

    def fill(self, rows: Iterable[Sequence[SheetValue]]) -> None:
        widths = list(map(_width, self._header))
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                if value != "":
                    self._write(number, column, value)
            if number <= _ROWS_MEASURED:
                widths = list(map(max, widths, map(_width, row)))
        for column, width in enumerate(widths):
            self._sheet.set_column(column, column, width)

    def _write(self, row: int, column: int, value: SheetValue) -> None:
        if isinstance(value, str):
            self._write_text(row, column, value, self._text)
        elif isinstance(value, bool):
            self._sheet.write_boolean(row, column, value)
        elif isinstance(value, date):
            if value >= _FIRST_DATE:
                self._sheet.write_datetime(row, column, value, self._date)
            else:
                self._write_text(row, column, value.isoformat(), self._text)
        elif len(Decimal(value).as_tuple().digits) > _MOST_DIGITS:
            self._write_text(row, column, f"{Decimal(value):f}", self._text)
        else:
            self._sheet.write_number(row, column, value)

    def _write_text(self, row: int, column: int, text: str, format: object) -> None:
        if len(text) > _LONGEST_TEXT:
            cause = f"a cell holds {_LONGEST_TEXT:,} characters at most: write CSV"
            raise LimitError(f"{self._header[column][:40]} of record {row:,} is too long; {cause}")
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for XML.
            self._sheet.write_rich_string(row, column, "<", "r", text[2:], format)
        else:
            self._sheet.write_string(row, column, text, format)


def _width(value: SheetValue) -> int:
    wide = sum(1 if each.isascii() else 2 for each in str(value)[: _WIDTHS[-1]])
    return min(max(wide + 2, _WIDTHS[0]), _WIDTHS[-1])
