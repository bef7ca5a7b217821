"""CSV and TSV, as spreadsheets save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ..errors import InputError
from ..model import Extraction
from .grid import Allowance, Grid, GridRow
from .sheets import find_table, sheet_cell

_DELIMITERS = "\t;,|"
_ANNOUNCED = re.compile(r'"?sep=(.)"?[\t;,]*(?=[\r\n])', re.IGNORECASE)

# The csv module has only a global limit on a cell, 128 KB, which the size of the input replaces.
csv.field_size_limit(max(csv.field_size_limit(), 2**31 - 1))


def delimited_grid(text: str, usual: str, allowance: Allowance, found: Extraction) -> Grid:
    """The table in a CSV or TSV file. `usual` is the delimiter that the file's name suggests."""
    announced = _ANNOUNCED.match(text)
    delimiter = announced[1] if announced else _delimiter(text, usual)
    rows = []
    records = _records(text[announced.end() if announced else 0 :], delimiter, found.name)
    for number, (line, texts) in enumerate(records, 1):
        allowance.spend(len(texts))
        rows.append(GridRow([sheet_cell(each, number, n, line) for n, each in enumerate(texts, 1)]))
    widths = [len(row.cells) for row in rows if row.cells]
    allowance.spend(max(widths, default=0) * len(widths) - sum(widths))
    written = {row: len(row.cells) for row in rows[:100]}
    grid = find_table(Grid(rows), found)
    if grid.rows and (width := written.get(grid.rows[0])):
        _warn_of_long_rows(grid, width, found)
    return grid


def _delimiter(text: str, usual: str) -> str:
    """The one that gives the most rows of equal width."""
    scores = {delimiter: _regularity(text, delimiter) for delimiter in _DELIMITERS}
    # Where two fit, a comma is more likely the one in the text: "60,00", "Brander, Michael".
    best = max(_DELIMITERS, key=lambda d: (scores[d][0], d == usual == "\t", scores[d][1]))
    if not scores[usual][0] and not _is_in_headings(text, best) and scores[best][0] < 0.5:
        return usual
    return best if scores[best][0] else usual


def _is_in_headings(text: str, delimiter: str) -> bool:
    return delimiter in text.lstrip().partition("\n")[0]


def _regularity(text: str, delimiter: str) -> tuple[float, int]:
    """The share of the first rows that have the commonest width above one, and that width."""
    reader = csv.reader(io.StringIO(text[:200_000], newline=""), delimiter=delimiter)
    widths = [len(row) for row in islice(filter(any, reader), 100)]
    counts = Counter(width for width in widths if width > 1)
    if not counts or len(widths) < 2:
        return (0.5, widths[0]) if counts else (0, 0)
    count, width = max((count, width) for width, count in counts.items())
    return count / len(widths), width


def _records(text: str, delimiter: str, name: str) -> Iterator[tuple[int, list[str]]]:
    """Each record with its first line."""
    # Without `strict`, padding after a quote is allowed, and a quote left open takes all the rest.
    end = "\ud800"
    stream = io.StringIO(f"{text}\n{end}", newline="")
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True)
    line = 1
    for texts in reader:
        if texts == [end]:
            return
        if texts and texts[-1].endswith(end):
            raise InputError(name, "a quoted cell is never closed", line)
        yield line, texts
        line = reader.line_num + 1


def _warn_of_long_rows(grid: Grid, width: int, found: Extraction) -> None:
    if grid.rows[0].group != "thead" or not grid.rows[0].cells[-1].is_empty:
        return
    lines = [row.cells[-1].line for row in grid.rows if row.cells[-1].column > width]
    if lines:
        found.warn(
            f"line {lines[0]} has more cells than the header ({len(lines):,} such in all): "
            "a cell with a delimiter in it needs quotes"
        )
