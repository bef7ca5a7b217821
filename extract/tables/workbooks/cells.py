"""From a sheet's values and its details to a sheet of text."""

import datetime
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice, product
from typing import Any

from ...html.text import TextItem
from ...rdf.iris import resolve
from ...values.number_formats import read_number_format
from ..areas import Area
from ..grid import Allowance, Cell
from ..sheet import Sheet, SheetBuilder, tidy
from .concealed import drop_hidden, drop_struck, hidden_places
from .details import SheetDetails, date_unit, digit_pattern

_BATCH_ROWS = 4096
_EXACT = 2**53


@dataclass(slots=True)
class _ColumnsWith:
    """Which columns, counting from 0, have had each sort of value."""

    numbers: set[int] = field(default_factory=set)
    times: set[int] = field(default_factory=set)
    """Dates with a time of day."""
    typed_points: set[int] = field(default_factory=set)
    """Text such as 1.234, which may be a number of thousands."""


def make_sheet(
    name: str,
    rows: Iterable[Sequence[Any]],
    details: SheetDetails,
    allowance: Allowance,
    base: str,
    *,
    with_hidden: bool,
) -> Sheet:
    """A sheet of text, from the values of its rows, which begin at the cell A1."""
    builder = SheetBuilder(allowance)
    seen = _ColumnsWith()
    numbered = enumerate(rows, 1)
    while batch := list(islice(numbered, _BATCH_ROWS)):
        builder.add([_texts(row, details.formats.get(n), seen) for n, row in batch])
    for (row, column), text in details.texts.items():
        if row <= builder.height and column <= len(builder.columns):
            builder.columns[column - 1][row - 1] = tidy(text)
    hidden_rows, hidden_columns = (set(), set()) if with_hidden else hidden_places(builder, details)
    doubts = [] if with_hidden else list(drop_struck(builder, details, name))
    for column in seen.times:
        builder.columns[column] = _with_midnights(builder.columns[column])
    for column, texts in enumerate(builder.columns):
        if "1900-01-01" in texts or column in seen.times:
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
    doubts += drop_hidden(builder, hidden_rows, hidden_columns, name)
    sheet = builder.sheet()
    if not with_hidden:  # A row that was all struck out makes no gap either.
        struck = {row for row, _ in details.struck if row <= builder.height}
        hidden_rows |= {row for row in struck if not any(sheet.texts(row - 1))}
    sheet.hidden_rows, sheet.hidden_places = hidden_rows, hidden_columns
    sheet.bold_rows = {row for row, cells in details.bold.items() if cells > 1}
    sheet.name, sheet.cells, sheet.declared = name, cells, details.tables
    sheet.numeric = {column + 1 for column in seen.numbers - seen.typed_points}
    sheet.doubts = doubts + _doubts(name, details)
    return sheet.part()


def _slots(covered: Area, builder: SheetBuilder, allowance: Allowance) -> list[tuple[int, int]]:
    rows = range(covered.rows.start, min(covered.rows.stop, builder.height + 1))
    columns = range(covered.columns.start, min(covered.columns.stop, len(builder.columns) + 1))
    allowance.spend_on_spans(max(0, len(rows) * len(columns) - 1))
    return list(product(rows, columns))


def _doubts(name: str, details: SheetDetails) -> list[str]:
    doubts = []
    if details.errors:
        many = "an error" if details.errors == 1 else f"{details.errors:,} errors"
        doubts.append(f"sheet {name} has {many} such as #N/A or #DIV/0!, read as empty")
    if details.has_uncomputed:
        doubts.append(
            f"sheet {name} has formulas with no stored value, which read as empty: "
            "open and save it in a spreadsheet"
        )
    return doubts


def _texts(row: Sequence[Any], formats: dict[int, str] | None, seen: _ColumnsWith) -> list[str]:
    texts = list(row)
    for column, value in enumerate(row):
        if type(value) is str:
            if value[-4:-3] == "." and re.fullmatch(r"-?\d{1,3}\.\d{3}", value):
                seen.typed_points.add(column)
            elif "_x000D_" in value:
                texts[column] = value.replace("_x000D_", "")
        elif type(value) in (int, float):
            seen.numbers.add(column)
            texts[column] = _number(value, formats.get(column + 1, "") if formats else "")
        else:
            texts[column] = _shown(value)
            if formats and (unit := date_unit(formats.get(column + 1, ""))):
                # Whoever types "Apr 2024" gets the first of the month, which they never meant.
                texts[column] = re.sub("-01$" if unit == "month" else "-01-01$", "", texts[column])
            if isinstance(value, datetime.datetime) and "T" in texts[column]:
                seen.times.add(column)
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
    pattern = digit_pattern(format)
    if pattern == "%":
        return f"{(number * 100).normalize():f}%"
    text = f"{number:f}"
    if not pattern:
        return read_number_format(format).shown(number) if format else text
    if text.isdigit() and len(text) <= pattern.count("0"):
        digits = iter(text.zfill(pattern.count("0")))
        return "".join(next(digits) if each == "0" else each for each in pattern)
    return text
