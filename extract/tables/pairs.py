"""Tables whose headings stand to the left of their values."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ..model import Aside
from ..rdf.names import local_name
from ..rdf.terms import LABEL
from .grid import Cell, GridRow, Mark
from .structure import Block, Heading, NoDataError, TableStructure, is_banner, is_heading, path

Pair = tuple[list[Cell], list[Cell]]
"""The levels of a key, and its values."""

_BULLET = re.compile(r"[•·・└├]\s*|[-–—]\s+")
_INLINE_PAIR = re.compile(r"([^\W\d][\w ]{0,19}?) ?(?:: |：) ?(\S.{0,59})")
_BETWEEN_PAIRS = re.compile(r"\s[-–|/・]\s|\n")


def pairs_in(row: GridRow) -> list[Pair]:
    """The row's keys with their values, if it begins with a key."""
    cells = row.distinct
    while cells and cells[0].is_empty:
        del cells[0]
    if len(cells) < 2 or not is_heading(cells[0]):
        return []
    # Beside a `th`, bold type only stresses a value.
    weakest = cells[0].mark
    pairs: list[Pair] = []
    for cell in cells:
        is_key = is_heading(cell) and cell.mark >= weakest and cell is not cells[-1]
        if is_key and pairs and not pairs[-1][1] and cell.mark is not Mark.HEADING:
            # After a bold key, bold type is a value, unless that key spans down from above.
            is_key = pairs[-1][0][-1].row != cell.row
        if not is_key:
            pairs[-1][1].append(cell)
        elif pairs and not pairs[-1][1]:
            pairs[-1][0].append(cell)
        else:
            pairs.append(([cell], []))
    return pairs


def read_pairs(
    rows: list[GridRow], title: str, asides: Sequence[Aside] = (), *, by_position: bool = False
) -> TableStructure:
    """One record, from a key-value table. With `by_position`, every other cell is a key."""
    found: list[tuple[Heading, Cell]] = []
    asides = list(asides)
    section = parent = ""
    opening: Cell | None = None
    for row in rows:
        if is_banner(row) or len(row.cells) == 1:
            if "noprint" in row.classes:  # A link to the infobox's template.
                continue
            cell = row.filled[0]
            if not opening and (inline := _inline_pairs(cell)):
                found += [(Heading(key, section=section), value) for key, value in inline]
                continue
            if is_heading(cell):
                opening, section = cell, path([cell])
                parent = section
                asides.append(Aside("section", row.number, [cell.text]))
                continue
            if opening and section:  # A heading across the table, with its value under it.
                found.append((Heading(section), cell))
                asides.pop()
                opening, section = None, ""
                continue
        opening = None
        pairs = _alternating(row) if by_position else pairs_in(row)
        is_read = pairs and (not by_position or len(row.filled) > 1)
        if not is_read and (texts := [cell.text for cell in row.filled if cell.text]):
            asides.append(Aside("note", row.number, texts))
        for keys, values in pairs:
            text = path(keys)
            if bullet := _BULLET.match(text):
                text = " / ".join(filter(None, (parent, text[bullet.end() :])))
            elif text:
                parent = text
            elif found:  # An empty key continues the one above.
                text = found[-1][0].text
            heading = Heading(text, keys[-1].traits.classes, section)
            found += [(heading, cell) for cell in values if text and not cell.is_empty]
    if not found:
        raise NoDataError("it has headings and no values")
    headings = _told_apart([heading for heading, _ in found])
    asides.sort(key=lambda aside: aside.row)
    return TableStructure(
        "pairs", title, [Block(headings, [[cell] for _, cell in found], (), asides)]
    )


def read_columns(rows: list[GridRow], title: str, asides: Sequence[Aside] = ()) -> TableStructure:
    """A record for each column, from a table with a header column."""
    banners = filter(is_banner, rows)
    asides = [*asides, *(Aside("section", row.number, [row.filled[0].text]) for row in banners)]
    rows = [row for row in rows if not is_banner(row)]
    depth = max((len(pairs[0][0]) for row in rows if (pairs := pairs_in(row))), default=1)
    if not rows or len(rows[0].cells) <= depth:
        raise NoDataError("it has headings and no values")
    headings = []
    for number, row in enumerate(rows):
        text = path(row.cells[:depth])
        if text or number:
            headings.append(
                Heading(text or f"row {number + 1}", row.cells[depth - 1].traits.classes)
            )
        else:
            headings.append(Heading("", predicate=LABEL))
    columns: list[Sequence[Cell]] = [row.cells[depth:] for row in rows]
    return TableStructure("columns", title, [Block(headings, columns, (), asides)])


def _inline_pairs(cell: Cell) -> list[tuple[str, Cell]]:
    """The keys and values of a line across the table, such as "IATA: YHM - ICAO: CYHM"."""
    matches = [_INLINE_PAIR.fullmatch(piece) for piece in _BETWEEN_PAIRS.split(cell.text)]
    if len(matches) < 2 or not all(matches):
        return []
    return [(match[1], replace(cell, text=match[2], items=())) for match in matches if match]


def _alternating(row: GridRow) -> list[Pair]:
    cells = row.distinct
    if len(cells) % 2:
        return [(cells[:1], cells[1:])]
    return [([key], [value]) for key, value in zip(cells[0::2], cells[1::2], strict=True)]


def _told_apart(headings: list[Heading]) -> list[Heading]:
    """Put its section's name before a key that several sections use."""
    sections = defaultdict(set)
    for heading in headings:
        sections[local_name(heading.text)].add(heading.section)
    return [
        replace(heading, text=f"{heading.section} / {heading.text}")
        if heading.section and len(sections[local_name(heading.text)]) > 1
        else heading
        for heading in headings
    ]
