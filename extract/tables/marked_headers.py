"""Header rows that a page's markup shows."""

from itertools import pairwise

from .grid import EMPTY, GridRow, Mark
from .structure import is_banner, is_heading, is_number

_DEEPEST_HEADER = 8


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


def later_headers(rows: list[GridRow], first: range) -> list[range]:
    """The new headers further down a table. One that only repeats the first is not new."""
    known = [[cell.text for cell in rows[index].cells] for index in first]
    return [
        range(index, index + 1)
        for index in range(first.stop, len(rows) - 1)
        if rows[index].cells[-1].mark
        and _is_new_header(rows[index], rows[index + 1])
        and [cell.text for cell in rows[index].cells] not in known
    ]


def _is_new_header(row: GridRow, following: GridRow) -> bool:
    return (
        row.group != "tfoot"
        and following.cells[-1].mark is not Mark.HEADING
        and len(row.filled) > 1
        and all(cell.mark is Mark.HEADING and cell.traits.scope != "row" for cell in row.filled)
        and not _has_numbers(row)
    )


def _divides(above: GridRow, row: GridRow) -> bool:
    """Whether a row splits a heading that spans columns in the row above."""
    spans = zip(pairwise(above.cells), pairwise(row.cells), strict=True)
    return any(a is b and a is not EMPTY and c is not d for (a, b), (c, d) in spans)


def _has_numbers(row: GridRow) -> bool:
    return any(is_number(cell.text) for cell in row.cells)
