"""What a workbook says of a sheet besides its values, and the sheet that the two make."""

import datetime
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from itertools import islice, product
from typing import Any, NamedTuple

from ...html.text import TextItem
from ...rdf.iris import resolve
from ...values.number_formats import NumberFormat, read_number_format
from ..grid import Allowance, Cell
from ..sheet import DeclaredTable, Sheet, SheetBuilder, has

_BATCH_ROWS = 4096
_EXACT = 2**53
_DECORATION = re.compile(r'\[[^\]]*\]|"[^"-]*"|[_*].|[\\"〒\s]')


class Area(NamedTuple):
    """A rectangle of cells. Rows and columns count from 1."""

    rows: range
    columns: range


@dataclass(slots=True)
class SheetDetails:
    """Cells are named by their row and column, counting from 1."""

    merged: list[Area] = field(default_factory=list)
    links: list[tuple[Area, str]] = field(default_factory=list)
    formats: dict[int, dict[int, str]] = field(default_factory=dict)
    """By row and column, the number formats that `changes_digits`."""
    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    struck_rows: list[int] = field(default_factory=list)
    """The rows that have text with a line through it."""
    tables: list[DeclaredTable] = field(default_factory=list)
    has_uncomputed: bool = False
    errors: int = 0
    """How many cells show an error such as #DIV/0!."""


def area(top: int, left: int, height: int = 1, width: int = 1) -> Area:
    return Area(range(top, top + height), range(left, left + width))


def changes_digits(format: str) -> bool:
    """Whether a number format shows a percentage, a unit, or zeros that the number lacks."""
    return bool(_pattern(format)) or read_number_format(format) != NumberFormat()


def make_sheet(
    name: str, rows: Iterable[Sequence[Any]], details: SheetDetails, allowance: Allowance, base: str
) -> Sheet:
    """A sheet of text, from the values of its rows, which begin at the cell A1."""
    builder = SheetBuilder(allowance)
    timed: set[int] = set()
    typed_in: set[int] = set()
    numbered = enumerate(rows, 1)
    while batch := list(islice(numbered, _BATCH_ROWS)):
        builder.add([_texts(row, details.formats.get(n), timed, typed_in) for n, row in batch])
    for column in timed:
        builder.columns[column] = _with_midnights(builder.columns[column])
    for column, texts in enumerate(builder.columns):
        if "1900-01-01" in texts or column in timed:
            builder.columns[column] = _with_late_hours(texts)
    cells: dict[tuple[int, int], Cell] = {}
    for linked, target in details.links:
        resource = resolve(target, base)
        for row, column in _slots(linked, builder, allowance) if resource else ():
            if text := builder.columns[column - 1][row - 1]:
                cells[row, column] = Cell(text, row, column, items=[TextItem(text, resource)])
    for merged in details.merged:
        slots = _slots(merged, builder, allowance)
        if slots and (text := builder.columns[slots[0][1] - 1][slots[0][0] - 1]):
            cell = cells.get(slots[0]) or Cell(text, *slots[0])
            for row, column in slots:
                cells[row, column], builder.columns[column - 1][row - 1] = cell, text
    sheet = builder.sheet()
    sheet.name, sheet.cells, sheet.declared = name, cells, details.tables
    sheet.numeric = {place for place in sheet.places if place - 1 not in typed_in}
    sheet = sheet.part()
    sheet.doubts = _doubts(sheet, details)
    return sheet


def _slots(covered: Area, builder: SheetBuilder, allowance: Allowance) -> list[tuple[int, int]]:
    rows = range(covered.rows.start, min(covered.rows.stop, builder.height + 1))
    columns = range(covered.columns.start, min(covered.columns.stop, len(builder.columns) + 1))
    allowance.spend_on_spans(max(0, len(rows) * len(columns) - 1))
    return list(product(rows, columns))


def _doubts(sheet: Sheet, details: SheetDetails) -> list[str]:
    doubts = []
    hidden = [n for n in sheet.places if any(n in each for each in details.hidden_columns)]
    for what, numbers in (
        ("hidden row", [n for n in details.hidden_rows if has(sheet.numbers, n)]),
        ("hidden column", hidden),
        ("struck-out row", [n for n in sorted(set(details.struck_rows)) if has(sheet.numbers, n)]),
    ):
        if numbers:
            many = f"{len(numbers):,} {what}s, which are" if numbers[1:] else f"a {what}, which is"
            first = f"{'from ' * (len(numbers) > 1)}{what.split()[-1]} {numbers[0]}"
            doubts.append(f"sheet {sheet.name} has {many} read like the others ({first})")
    if details.errors:
        many = "an error" if details.errors == 1 else f"{details.errors:,} errors"
        doubts.append(f"sheet {sheet.name} has {many} such as #N/A or #DIV/0!, read as empty")
    if details.has_uncomputed:
        doubts.append(
            f"sheet {sheet.name} has formulas with no stored value, which read as empty: "
            "open and save it in a spreadsheet"
        )
    return doubts


def _texts(
    row: Sequence[Any], formats: dict[int, str] | None, timed: set[int], typed_in: set[int]
) -> list[str]:
    """A row as text.

    Adds to `timed` each column in which a date has a time of day, and to `typed_in` each in which
    text such as 1.234 may be a number of thousands.
    """
    texts = list(row)
    for column, value in enumerate(row):
        if type(value) is str:
            if value[-4:-3] == "." and re.fullmatch(r"-?\d{1,3}\.\d{3}", value):
                typed_in.add(column)
            elif "_x000D_" in value:
                texts[column] = value.replace("_x000D_", "")
        elif type(value) in (int, float):
            texts[column] = _number(value, formats.get(column + 1, "") if formats else "")
        else:
            texts[column] = _shown(value)
            if isinstance(value, datetime.datetime) and "T" in texts[column]:
                timed.add(column)
    return texts


def _with_midnights(texts: list[str]) -> list[str]:
    """Among moments, a bare date is one at midnight, so that they all compare."""
    return [
        f"{each}T00:00:00" if re.fullmatch(r"\d{4}-\d\d-\d\d", each) else each for each in texts
    ]


def _with_late_hours(texts: list[str]) -> list[str]:
    """A workbook holds 25:00 as one o'clock on its first day. Among other dates that is a date."""
    moments = [each for each in texts if re.match(r"\d{4}-\d\d-\d\d|\d\d:\d\d", each)]
    if set(moments) == {"1900-01-01"} or any(
        m[4] == "-" and m[:10] != "1900-01-01" for m in moments
    ):
        return texts
    late = re.compile(r"^1900-01-01(?:T(\d\d)(.*))?$")
    return [late.sub(lambda t: f"{24 + int(t[1] or 0)}{t[2] or ':00:00'}", each) for each in texts]


def _shown(value: object) -> str:
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value).upper()


def _number(value: float, format: str) -> str:
    """A number in full, without separators."""
    is_whole = abs(value) < _EXACT and value == int(value)
    if is_whole and not format:
        return str(int(value))
    number = Decimal(int(value) if is_whole else f"{value:.15g}")  # Excel's precision.
    pattern = _pattern(format)
    if pattern == "%":
        return f"{(number * 100).normalize():f}%"
    text = f"{number:f}"
    if not pattern:
        return read_number_format(format).shown(number) if format else text
    if text.isdigit() and len(text) <= pattern.count("0"):
        digits = iter(text.zfill(pattern.count("0")))
        return "".join(next(digits) if each == "0" else each for each in pattern)
    return text


@lru_cache(maxsize=256)
def _pattern(format: str) -> str:
    """ "%" for a percentage, the zeros and dashes of a code such as 000-0000, or else nothing."""
    # Excel's format for Japanese postcodes has conditions, and the full form last.
    section = format.rpartition(";")[2] if format.startswith("[<") else format.partition(";")[0]
    if re.search(r"[0#?]\s*%", section):
        return "%"
    bare = _DECORATION.sub("", section)
    return bare if re.fullmatch(r"0[-0]*0", bare) else ""
