"""Finding the table in a sheet, which marks no headings and may have a title and notes."""

import re
from collections import Counter
from itertools import pairwise

from ..html.text import collapse
from ..model import Extraction, RowSubjects, log
from ..options import Options
from ..rdf.iris import fragment
from ..recording import Recorder
from .fields import UnderstoodTable, record, record_skipped
from .grid import EMPTY, Cell, Grid, GridRow, Mark
from .layout import NoDataError, is_number
from .selection import TableSelection

_SAMPLE = 60
_NOTE = re.compile(r"[※*＊#]|```|[(（]?(?:注|備考|出典|資料|notes?\b|sources?\b)", re.IGNORECASE)
_UNNAMED = re.compile(r"(?:Sheet|シート) ?\d*")
_YEAR = re.compile(r"(?:1[89]|2[01])\d\d(?:[-/]\d\d?)?")


def sheet_cell(text: str, row: int, column: int, line: int = 0) -> Cell:
    """A cell of a sheet, with white space treated as in a page."""
    if "\n" in text or "\r" in text:
        text = "\n".join(filter(None, map(collapse, re.split("[\r\n]", text))))
    else:
        text = collapse(text)
    return Cell(text, row, column, line) if text else EMPTY


def find_table(grid: Grid, found: Extraction) -> Grid:
    """Take off the title and the notes, and mark the headings."""
    grid.trim()
    if not grid.rows:
        return grid
    start = _header_start(grid.rows[:_SAMPLE])
    end = _notes_start(grid, start)
    around = grid.rows[:start] + grid.rows[end:]
    for row in around:
        cell = row.filled[0]
        log.info("%s: skipped row %d, a title or a note: %s", found.name, cell.row, cell.text)
    grid.caption = grid.rows[0].filled[0].text.replace("\n", " ") if start else ""
    grid.rows = grid.rows[start:end]
    if around:
        grid.trim()
    _mark_headings(grid, found)
    return grid


def record_sheets(grids: list[Grid], options: Options, found: Extraction) -> None:
    """Add the table of each sheet."""
    if options.only and "tables" not in (*options.only, *options.also):
        return
    choice = TableSelection(options.tables)
    for number, grid in enumerate(grids, 1):
        try:
            if reason := choice.objection(number, grid.id, "it is hidden" * grid.is_hidden):
                raise NoDataError(reason)
            layout = choice.layout(grid, number)
        except NoDataError as error:
            record_skipped(grid, str(error), f"table {number}", found)
            continue
        reading = UnderstoodTable.named(
            grid, layout, f"table-{number}", lambda _, place: fragment(found.base, place)
        )
        subjects = [RowSubjects("", [s.value for s in each]) for each in reading.subjects]
        reading = UnderstoodTable(grid, layout, subjects)
        name = "" if _UNNAMED.fullmatch(grid.id or "Sheet") else grid.id
        record(
            reading, Recorder(found, options, f"table {number}"), name or "", sheet=grid.id or ""
        )
    choice.check(found.name, len(grids))


def _number(row: GridRow) -> int:
    return max(cell.row for cell in row.cells)


def _count(row: GridRow) -> int:
    return sum(not cell.is_empty for cell in row.cells) if len(row.filled) > 1 else 1


def _header_start(rows: list[GridRow]) -> int:
    """The first row that is about as full as the rows of the table."""
    counts = Counter(count for row in rows if (count := _count(row)) > 1)
    usual = max(counts, key=lambda count: (counts[count], count), default=1)
    for index, (row, below) in enumerate(pairwise(rows)):
        count = _count(row)
        has_corner = count == usual - 1 and row.cells[0].is_empty and not below.cells[0].is_empty
        if count >= usual or (has_corner and _number(below) == _number(row) + 1):
            return index
        is_set_apart = _number(below) > _number(row) + 1
        if count > 1 and not is_set_apart and (count * 2 > usual or _is_upper_level(row, below)):
            return index
    return len(rows) - 1 if len(rows) > 2 and usual > 2 else 0


def _notes_start(grid: Grid, start: int) -> int:
    """Where the lone cells after the table begin, if they are set apart or read as notes."""
    rows = grid.rows
    first = len(rows)
    while first > start + 2 and grid.width > 1 and len(rows[first - 1].filled) == 1:
        first -= 1
    for index in range(first, len(rows)):
        text = rows[index].filled[0].text
        is_set_apart = _number(rows[index]) > _number(rows[index - 1]) + 1
        if _NOTE.match(text) or (is_set_apart and _count(rows[first - 1]) > 2):
            return index
    return len(rows)


def _mark_headings(grid: Grid, found: Extraction) -> None:
    rows = grid.rows
    firsts = [row.cells[0] for row in rows[:_SAMPLE]]
    if grid.width > 1 and all(cell.text.endswith((":", "：")) for cell in firsts):
        for cell in (cell for row in rows for cell in row.cells[0::2]):
            if cell.text.endswith((":", "：")):
                cell.mark = Mark.COLON
        return
    if _is_data(rows[0], rows[1:_SAMPLE]):
        found.warn(f"row {_number(rows[0])} is data, not headings, so the columns are numbered")
        rows.insert(0, GridRow([Cell(f"column {n}") for n in range(1, grid.width + 1)]))
    depth = 1
    while depth < min(4, len(rows) - 1) and _is_upper_level(rows[depth - 1], rows[depth]):
        _spread(rows[depth - 1], rows[depth])
        depth += 1
    for row in rows[:depth]:
        row.group = "thead"


def _is_upper_level(row: GridRow, below: GridRow) -> bool:
    """Whether a row groups the headings below it. A CSV file has gaps where cells were merged."""
    columns = list(zip(row.cells, below.cells, strict=True))
    groups = any(
        (right is left or right.is_empty) and not left.is_empty and a.text and b.text and a is not b
        for (left, a), (right, b) in pairwise(columns)
    )
    is_merged = any(a is b and not a.is_empty for a, b in pairwise(row.cells))
    leaves_room = any(top.text and (under.is_empty or under is top) for top, under in columns)
    has_corner = row.cells[0].is_empty and len(row.filled) > 1
    are_words = not any(is_number(c.text) and not _YEAR.fullmatch(c.text) for c in below.cells)
    # With one gap only, a missing heading above a missing value would look the same.
    gaps = sum(cell.is_empty for cell in row.cells[1:])
    is_plain = is_merged or has_corner or gaps > len(row.filled) - 1 > 0
    return groups and are_words and (is_plain or (leaves_room and _opens_low(columns)))


def _opens_low(columns: list[tuple[Cell, Cell]]) -> bool:
    return columns[0][1].is_empty or columns[0][1] is columns[0][0]


def _spread(row: GridRow, below: GridRow) -> None:
    for column in range(1, len(row.cells)):
        if row.cells[column].is_empty and below.cells[column - 1].text:
            row.cells[column] = row.cells[column - 1]


def _is_data(row: GridRow, others: list[GridRow]) -> bool:
    """Whether a first row has numbers wherever the others do, and they are not a scale."""
    numeric = [
        cell.text
        for column, cell in enumerate(row.cells)
        if others and all(is_number(other.cells[column].text) for other in others)
    ]
    if not numeric or not all(map(is_number, numeric)):
        return False
    if all(map(_YEAR.fullmatch, numeric)):
        column = [cell.text for cell in row.cells].index(numeric[0])
        return all(_YEAR.fullmatch(other.cells[column].text) for other in others)
    is_scale = len(numeric) > 2 and numeric == sorted(set(numeric), key=lambda n: (len(n), n))
    return not is_scale
