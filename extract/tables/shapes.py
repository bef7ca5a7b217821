"""Telling what shape a table has, and reading it in that shape."""

from collections.abc import Sequence
from dataclasses import replace

from ..model import Aside, AsideRole
from ..rdf.names import local_name
from .grid import Grid, GridRow, Mark
from .marked_headers import count_header_rows, is_header_row, later_headers
from .pairs import pairs_in, read_columns, read_pairs
from .plain import plain_tables, read_glossary
from .records import read_records
from .roles import Region, keyed_region, tables_under
from .roles.headers import last_level
from .roles.signs import words
from .sheet import Sheet
from .structure import NoDataError, TableStructure, is_banner, is_heading

SHAPES = ("records", "columns", "pairs", "matrix")


def interpret_region(region: Region, shape: str | None = None) -> TableStructure:
    """Read a table whose rows have their roles. Raises `NoDataError`."""
    if shape in ("pairs", "columns") and not region.is_keyed:
        region = keyed_region(region.sheet)
    sheet = region.sheet
    is_generic = (
        shape is None
        and len(region.header) == 1
        and bool(region.records)
        and _is_generic(sheet.row(region.header.start), sheet.row(region.records[0]))
    )
    if not (is_generic or region.is_keyed):
        return read_records([region], region.title, shape)
    # Among keys, "Total" is one more.
    roles: dict[int, AsideRole] = {
        index: role for index, role in region.roles.items() if role != "total"
    }
    region = replace(region, roles=roles)
    rows = [sheet.row(index) for index in region.records]
    if shape == "columns":
        return read_columns(rows, region.title, region.asides())
    layout = read_pairs(rows, region.title, region.asides(), by_position=True)
    return replace(layout, doubts=region.doubts)


def interpret(
    grid: Grid, shape: str | None = None, headers: Sequence[range] = ()
) -> TableStructure:
    """Read a page's table in the given shape, or in the one that it shows. Raises `NoDataError`."""
    if not grid.rows:
        raise NoDataError("it is empty")
    if headers:
        regions = tables_under(Sheet.of(grid), headers, is_marked=True)
        return read_records(regions, grid.caption or regions[0].title, shape, grid.column_classes)
    start = _count_title_rows(grid.rows)
    banners = [row.filled[0] for row in grid.rows[:start]]
    titles = [cell.text.partition("\n")[0] for cell in banners if cell.mark or not cell.items]
    title = grid.caption or next(filter(None, titles), "")
    rows = grid.rows[start:]
    above = [Aside("title", cell.row, [cell.text]) for cell in banners if cell.text]
    if shape is None and len(rows) > 1 and _is_generic(*rows[:2]) and is_header_row(rows[0]):
        return read_pairs(rows[1:], title, above, by_position=True)
    chosen = shape or _guess(grid, rows)
    if chosen == "pairs":
        # Only the first banner is a title: the others open sections.
        skipped = 1 if start and not grid.caption else 0
        by_position = shape is not None and not any(map(pairs_in, rows))
        first = above[:skipped] if banners[:1] and banners[0].text else ()
        return read_pairs(grid.rows[skipped:], title, first, by_position=by_position)
    if chosen == "columns":
        return read_columns(rows, title, above)
    if chosen == "plain":
        return _read_plain(grid)
    sheet = Sheet.of(grid)
    last = start + max(1, count_header_rows(rows)) - 1
    if len(grid.rows[last].distinct) < grid.width:  # The level under a span may be in plain cells.
        last = last_level(sheet, last)
    header = range(start, last + 1)
    regions = tables_under(sheet, [header, *later_headers(grid.rows, header)], is_marked=True)
    return read_records(regions, title, shape, grid.column_classes)


def _read_plain(grid: Grid) -> TableStructure:
    try:
        regions = plain_tables(grid)
    except NoDataError:
        if not grid.is_nested and (glossary := read_glossary(grid)):
            return glossary
        raise
    title = grid.caption or regions[0].title
    if len(regions) > 1:
        return read_records(regions, title, None)
    return replace(interpret_region(regions[0]), title=title)


def _count_title_rows(rows: list[GridRow]) -> int:
    for index, row in enumerate(rows):
        # A short row has one cell, where a key with an empty value has two.
        is_short = len(row.cells) > 1 and [cell.row > 0 for cell in row.distinct] == [True, False]
        if not (is_banner(row) or is_short):
            return index
    return 0


def _is_generic(header: GridRow, first: GridRow) -> bool:
    """Whether a header such as 項目 and 内容 only says that keys and values follow."""
    if len(filled := header.filled) != 2:
        return False
    key, value = (local_name(cell.text) for cell in filled)
    is_list = key == "item" and value.startswith("value") and not is_heading(first.cells[0])
    return key in words("generic-keys") and value in words("generic-values") and not is_list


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
            return "plain"
        return "columns" if _has_record_columns(body) else "pairs"
    return "plain"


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
