"""Tables whose headings stand above their values."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ..rdf.terms import LABEL, RDFS
from .grid import EMPTY, Cell, GridRow, Mark
from .layout import (
    SECTION,
    Block,
    Heading,
    Layout,
    NoDataError,
    is_banner,
    is_heading,
    is_number,
    path,
)

_DEEPEST_HEADER = 8
_NAME = Heading("", predicate=LABEL)
_NOTE = Heading("", predicate=RDFS("comment"))
_TWO_AXES = re.compile(r"\S\s*[\\＼]\s*\S")


def is_header_row(row: GridRow) -> bool:
    """Whether a row has nothing but column headings."""
    filled = row.filled
    if any(cell.traits.scope == "row" for cell in filled[1:]) or not filled:
        return False
    if row.group == "thead" or any(cell.traits.scope == "col" for cell in filled):
        return True
    if not all(map(is_heading, filled)) or filled[0].traits.scope == "row":
        # The corner above the row headings is often a plain cell.
        return len(filled) > 2 and all(cell.mark is Mark.HEADING for cell in filled[1:])
    # Headings that each have an empty cell beside them are keys, of a form not filled in.
    return len(row.cells) == 1 or not all(
        after.is_empty and after.mark is Mark.NONE
        for cell, after in pairwise([*row.distinct, row.cells[-1]])
        if not cell.is_empty
    )


def count_header_rows(rows: list[GridRow]) -> int:
    """How many rows at the top make the header."""
    depth = 1
    for above, row in pairwise(rows[: _DEEPEST_HEADER + 1]):
        if is_banner(row) or not is_header_row(row):
            break
        is_plain = all(cell.mark is Mark.HEADING for cell in row.filled) and not _has_numbers(row)
        if not (row.group == "thead" or _divides(above, row) or is_plain):
            break
        depth += 1
    # In a table that is all `th`, only a span shows a second level.
    if depth == min(len(rows), _DEEPEST_HEADER + 1) > 1 and rows[-1].group != "thead":
        return 1 + _divides(rows[0], rows[1])
    return depth


def read_records(
    header: list[GridRow],
    body: list[GridRow],
    column_classes: list[str],
    title: str,
    shape: str | None,
) -> Layout:
    """A record for each row. In a matrix, the row's heading is the record's name."""
    is_matrix = shape == "matrix" or (shape is None and _is_matrix(header, body))
    blocks = []
    for head, rows in _under_each_header(header, body):
        headings = _headings(head, column_classes if head is header else [])
        block = _with_named_headers(Block(headings, rows), head)
        if is_matrix:
            block = _with_row_names(block, head)
        block = _side_by_side(_with_banners(_with_stubs(block, head)))
        if block.records:
            blocks.append(block)
    if not blocks:
        raise NoDataError("it has headings and no values")
    return Layout("matrix" if is_matrix else "records", title, blocks)


def _divides(above: GridRow, row: GridRow) -> bool:
    """Whether a row splits a heading that spans columns in the row above."""
    spans = zip(pairwise(above.cells), pairwise(row.cells), strict=True)
    return any(a is b and a is not EMPTY and c is not d for (a, b), (c, d) in spans)


def _has_numbers(row: GridRow) -> bool:
    return any(is_number(cell.text) for cell in row.cells)


def _is_matrix(header: list[GridRow], body: list[GridRow]) -> bool:
    corner = path(row.cells[0] for row in header)
    if len(header[0].cells) < 2 or (corner and not _TWO_AXES.search(corner)):
        return False
    names = [row.cells[0] for row in body[:50]]
    return sum(bool(cell.text) for cell in names) * 2 > len(names)


def _under_each_header(
    header: list[GridRow], body: list[GridRow]
) -> Iterator[tuple[list[GridRow], list[GridRow]]]:
    """The rows under the header, and under each new one that follows. A repeated one is dropped."""
    repeats = {tuple(cell.text for cell in row.cells) for row in header}
    starts = {texts[0] for texts in repeats}
    rows: list[GridRow] = []
    for index, row in enumerate(body):
        cells = row.cells
        if cells[0].text in starts and tuple(cell.text for cell in cells) in repeats:
            continue
        if cells[-1].mark and _is_new_header(row, body[index + 1 : index + 2]):
            yield header, rows
            header, rows = [row], []
        else:
            rows.append(row)
    yield header, rows


def _is_new_header(row: GridRow, following: list[GridRow]) -> bool:
    return (
        row.group != "tfoot"
        and len(row.filled) > 1
        and all(cell.mark is Mark.HEADING and cell.traits.scope != "row" for cell in row.filled)
        and not _has_numbers(row)
        and any(after.cells[-1].mark is not Mark.HEADING for after in following)
    )


def _headings(header: list[GridRow], column_classes: list[str]) -> list[Heading]:
    headings = []
    for column, cells in enumerate(zip(*(row.cells for row in header), strict=True)):
        classes = (column_classes[column] if column_classes else "") or cells[-1].traits.classes
        headings.append(Heading(path(cells) or f"column {column + 1}", classes))
    return headings


def _with_named_headers(block: Block, header: list[GridRow]) -> Block:
    """Move each cell whose `headers` attribute names other column headings to those."""
    if not any(cell.headers for row in block.records[:20] for cell in row.cells):
        return block
    width = len(block.headings)
    tops = {cell for row in header for cell in row.cells}
    added: dict[str, int] = {}
    for row in block.records:
        moved: dict[int, Cell] = {}
        for column, cell in enumerate(row.cells):
            named = sorted((top for top in cell.headers if top in tops), key=lambda top: top.row)
            if path(named) and not {each.cells[column] for each in header}.issuperset(named):
                place = added.setdefault(path(named), width + len(added))
                if moved.setdefault(place, cell) is cell:
                    row.cells[column] = EMPTY
        row.cells += [moved.get(column, EMPTY) for column in range(width, width + len(added))]
    for row in block.records:
        row.cells += [EMPTY] * (width + len(added) - len(row.cells))
    return Block([*block.headings, *map(Heading, added)], block.records)


def _with_row_names(block: Block, header: list[GridRow]) -> Block:
    """Make the cells under the empty corner one name for each record."""
    named = (n for n in range(1, len(header[0].cells)) if path(row.cells[n] for row in header))
    depth = next(named, 1)
    for row in block.records:
        if depth > 1 and not is_banner(row):
            name = replace(row.cells[depth - 1], text=path(row.cells[:depth]), items=())
            row.cells[:depth] = [name] + [EMPTY] * (depth - 1)
    return Block([_NAME] * depth + block.headings[depth:], block.records)


def _with_stubs(block: Block, header: list[GridRow]) -> Block:
    """A heading that spans down beside the records names their section, not a column."""
    firsts = block.records[0].cells if block.records else []
    for column, (top, cell) in enumerate(zip(header[-1].cells, firsts, strict=False)):
        if top is cell and cell.text:
            block.headings[column] = SECTION
    return block


def _with_banners(block: Block) -> Block:
    """Give a section's name to the records under it, and a note to the record above it."""
    banners = {
        row
        for row in block.records
        if len(row.cells) > 1 and row.cells[0] is row.cells[1] and is_banner(row)
    }
    if not banners or (len(banners) == len(block.records) and not block.records[0].cells[0].mark):
        return block
    opens_with_one = block.records[0] in banners
    records: list[GridRow] = []
    section = EMPTY
    for row in block.records:
        if row not in banners:
            records.append(replace(row, cells=[*row.cells, section, EMPTY]))
        elif opens_with_one or is_heading(row.filled[0]):
            section = row.filled[0]
        elif row is not block.records[-1] and row.group != "tfoot":
            records[-1].cells[-1] = row.filled[0]
    return _without_unused(Block([*block.headings, SECTION, _NOTE], records))


def _without_unused(block: Block) -> Block:
    """Drop the column of sections or of notes, if nothing went into it."""
    for column in (len(block.headings) - 1, len(block.headings) - 2):
        if all(row.cells[column] is EMPTY for row in block.records):
            del block.headings[column]
            for row in block.records:
                del row.cells[column]
    return block


def _side_by_side(block: Block) -> Block:
    """Unfold a list that is set in several columns to save room: Name, Code, Name, Code."""
    texts = [heading.text for heading in block.headings]
    period = texts.index(texts[0], 1) if texts[0] in texts[1:] else 0
    if (
        period < 2
        or len(set(texts[:period])) < 2
        or texts != texts[:period] * (len(texts) // period)
    ):
        return block
    records = (
        GridRow(row.cells[start : start + period], row.group, classes=row.classes)
        for start in range(0, len(texts), period)
        for row in block.records
    )
    return Block(block.headings[:period], [record for record in records if record.filled])
