"""Telling what kind of table a grid is."""

from ..rdf.names import local_name
from .grid import Grid, GridRow, Mark
from .layout import Layout, NoDataError, is_banner, is_heading
from .pairs import pairs_in, read_columns, read_pairs
from .records import count_header_rows, is_header_row, read_records

SHAPES = ("records", "columns", "pairs", "matrix")

# Over two columns, these headings only say that the table is one of keys and values.
_KEYS = {"項目", "項目名", "属性", "item", "key", "field", "property", "attribute", "specification"}
_VALUES = {"内容", "値", "詳細", "仕様", "value", "values", "detail", "details"}


def interpret(grid: Grid, shape: str | None = None) -> Layout:
    """Read a grid in the given shape, or in the one that it shows. Raises `NoDataError`."""
    if not grid.rows:
        raise NoDataError("it is empty")
    start = _count_title_rows(grid.rows)
    banners = [row.filled[0] for row in grid.rows[:start]]
    titles = [cell.text.partition("\n")[0] for cell in banners if cell.mark or not cell.items]
    title = grid.caption or next(filter(None, titles), "")
    rows = grid.rows[start:]
    if shape is None and _has_generic_header(rows):
        return read_pairs(rows[1:], title, by_position=True)
    chosen = shape or _guess(grid, rows)
    if chosen == "pairs":
        # Only the first banner is a title: the others open sections.
        body = grid.rows[1:] if start and not grid.caption else grid.rows
        marked = any(map(pairs_in, rows))
        return read_pairs(body, title, by_position=shape is not None and not marked)
    if chosen == "columns":
        return read_columns(rows, title)
    depth = max(1, count_header_rows(rows))
    if len(rows) <= depth:
        raise NoDataError("it has headings and no values")
    return read_records(rows[:depth], rows[depth:], grid.column_classes, title, shape)


def _count_title_rows(rows: list[GridRow]) -> int:
    for index, row in enumerate(rows):
        # A short row has one cell, where a key with an empty value has two.
        is_short = len(row.cells) > 1 and [cell.row > 0 for cell in row.distinct] == [True, False]
        if not (is_banner(row) or is_short):
            return index
    return 0


def _has_generic_header(rows: list[GridRow]) -> bool:
    if len(rows) < 2 or len(rows[0].filled) != 2 or not is_header_row(rows[0]):
        return False
    key, value = (local_name(cell.text) for cell in rows[0].filled)
    is_list = key == "item" and value.startswith("value") and not is_heading(rows[1].cells[0])
    return key in _KEYS and value in _VALUES and not is_list


def _guess(grid: Grid, rows: list[GridRow]) -> str:
    if "infobox" in grid.classes and any(map(pairs_in, rows)):
        return "pairs"
    if grid.width == 1:
        marks = [is_heading(row.cells[0]) for row in rows]
        if len(rows) > 3 and marks == [True, False] * (len(rows) // 2):
            return "pairs"
        if rows[0].cells[0].mark is Mark.HEADING or rows[0].group == "thead":
            return "records"
        raise NoDataError("it has one column and no heading")
    if is_header_row(rows[0]) and not _is_bold_value(rows):
        return "records"
    body = [row for row in rows[:200] if not is_banner(row)]
    paired = [pairs for row in body if (pairs := pairs_in(row))]
    if paired and len(paired) * 2 >= len(body):
        if len(paired) == 1 and paired[0][0][0][0].mark is Mark.STYLED:
            raise NoDataError("it has no headings")
        return "columns" if _has_record_columns(body) else "pairs"
    if all(cell.items for row in rows for cell in row.filled):
        raise NoDataError("it holds only links or other tables")
    raise NoDataError("it has no headings")


def _is_bold_value(rows: list[GridRow]) -> bool:
    """Whether what looks like a header row is a first pair whose value is in bold."""
    first = rows[0].filled
    is_stressed = rows[0].group != "thead" and first[0].mark > first[-1].mark
    return is_stressed and all(pairs_in(row) or is_banner(row) for row in rows[:50])


def _has_record_columns(rows: list[GridRow]) -> bool:
    """Whether each row is one heading and several values, nearly all of them filled."""
    pairs = [pairs_in(row) for row in rows]
    if len(rows) < 2 or any(len(each) != 1 for each in pairs):
        return False
    values = [each[0][1] for each in pairs]
    count = len(values[0])
    filled = sum(not cell.is_empty for cells in values for cell in cells)
    return (
        count > 1 and all(not c.is_empty for c in values[0]) and filled >= 0.75 * count * len(rows)
    )
