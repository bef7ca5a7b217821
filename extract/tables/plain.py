"""A page's table in which nothing is marked as a heading: data, or only layout?"""

from dataclasses import replace

from .grid import Cell, Grid
from .records import NAME, NOTE
from .roles import Region, find_tables
from .roles.signs import HeaderSigns, has_digit, is_heading_word, is_sentence, kind
from .sheet import Sheet
from .structure import Block, NoDataError, TableStructure

_SAMPLE = 50
_TOP = 8
_LONGEST_HEADING = 40
_LONGEST_VALUE = 600
_FEWEST_ROWS = 3
"""With no usual heading to go by, it takes this many rows to show a pattern."""


def plain_tables(grid: Grid) -> list[Region]:
    """The tables of data in a grid, read as a sheet would be. Raises `NoDataError`."""
    cells = [cell for row in grid.rows[:_SAMPLE] for cell in row.filled]
    if all(cell.items for cell in cells):
        raise NoDataError("it holds only links or other tables")
    is_page = any(len(cell.text) > _LONGEST_VALUE or cell.has_table for cell in cells)
    if len(grid.rows) > 1 and not is_page and _has_signs(grid):
        regions = find_tables(Sheet.of(grid))
        if _is_data(regions[0]):
            return regions
    raise NoDataError("it has no headings")


def read_glossary(grid: Grid) -> TableStructure | None:
    """Short keys beside what they mean, such as a program's commands, as names with comments."""
    if grid.width != 2 or len(grid.rows) < _FEWEST_ROWS:
        return None
    keys, meanings = ([row.cells[n] for row in grid.rows] for n in range(2))
    is_glossary = (
        all(_is_label(key) and key.text for key in keys)
        and kind(keys[0].text) != "date"
        and len({*keys, *meanings}) == 2 * len(keys)
        and all(
            each.text and not each.items and len(each.text) <= _LONGEST_VALUE for each in meanings
        )
        and sum(len(each.text.encode()) for each in meanings)
        > 2 * sum(len(k.text.encode()) for k in keys)
        and len({key.text for key in keys}) * 2 > len(keys)
    )
    rows = [replace(row, classes="") for row in grid.rows]
    block = Block([NAME, NOTE], [keys, meanings], rows)
    return TableStructure("matrix", grid.caption, [block]) if is_glossary else None


def _has_signs(grid: Grid) -> bool:
    """A quick look for a usual heading or a figure, without which nothing shows a table of data."""
    top = [cell.text for row in grid.rows[:_TOP] for cell in row.cells if cell.text]
    short = [text for text in top if len(text) <= _LONGEST_HEADING and not is_sentence(text)]
    return any(
        has_digit(text) or "@" in text or "://" in text or is_heading_word(text) for text in short
    )


def _is_data(region: Region) -> bool:
    sheet, records = region.sheet, region.records
    rows = [sheet.row(index) for index in records[:_SAMPLE]]
    if region.is_keyed:
        return all(_is_label(row.cells[0]) for row in rows if len(row.filled) > 1)
    if not rows or all(cell.items for row in rows for cell in row.filled):
        return False
    is_regular = sum(len(row.filled) * 2 > sheet.width for row in rows) * 2 > len(rows)
    if not region.header:
        is_full = all(len(row.filled) == sheet.width for row in rows)
        return is_full and len(rows) >= _FEWEST_ROWS and sheet.width > 2
    signs = HeaderSigns.of(sheet, region.header[-1])
    header = sheet.row(region.header[-1]).filled
    if signs.alike or not is_regular or any(len(cell.text) > _LONGEST_HEADING for cell in header):
        return False
    if signs.word_share > 0.5:
        return len(rows) > 1 or not any(cell.items for cell in header)
    is_long = len(rows) + 1 >= _FEWEST_ROWS
    is_likely = signs.unlike or (signs.word_share == 0.5 and sheet.width > 2)
    return bool(is_likely) and is_long and not any(cell.items for cell in header)


def _is_label(cell: Cell) -> bool:
    return len(cell.text) <= _LONGEST_HEADING and not cell.items
