"""Tables whose headings stand above their values."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, compress

from ..rdf.terms import DCTERMS, LABEL, SCHEMA
from ..records import FixedMeaning
from .dittos import without_dittos
from .grid import EMPTY, Cell, GridRow
from .roles import Region
from .roles.linkdata import LINKDATA_HEADER
from .roles.signs import unit_in
from .sheet import picked, texts_of
from .structure import (
    COMMENT,
    SECTION,
    Block,
    Heading,
    NoDataError,
    TableStructure,
    is_banner,
    path,
)

NAME = Heading("", predicate=LABEL)
NOTE = Heading("", predicate=COMMENT)

_ROW_ID = FixedMeaning(
    (SCHEMA + "identifier", DCTERMS + "identifier"),
    reason="in LinkData.org's format, the first column has each row's id",
)
_TWO_AXES = re.compile(r"\S\s*[\\＼]\s*\S")
_DATE_HEADING = re.compile(
    r"(?i)(?:date|born|due|deadline|published|issued|opened|founded|joined|started|created|updated"
    r"|[^\d数]日|日付|締切|期限)$"
)
_SERIAL = re.compile(r"[1-5][0-9]{4}")
_SAMPLE = 50


def read_records(
    regions: Sequence[Region], title: str, shape: str | None, column_classes: Sequence[str] = ()
) -> TableStructure:
    """A record for each row. In a matrix, the row's heading is the record's name."""
    is_matrix = shape == "matrix" or (shape is None and _is_matrix(regions[0]))
    blocks = []
    for region in regions:
        if not (records := region.records):
            continue
        sheet, header = region.sheet, _header(region)
        headings = _headings(region, header, column_classes if region is regions[0] else ())
        columns = [
            without_dittos(column, headings[place].text, is_first=not place)
            for place, column in enumerate(sheet.column_cells(records))
        ]
        rows = picked(sheet.markup, records) if sheet.markup else ()
        block = Block(headings, columns, rows, region.asides())
        if header and rows:
            _move_to_named_headers(block, header)
        if is_matrix:
            _name_rows(block, header)
        if header:
            _name_stubs(block, header)
        while block.headings[-1].text == f"column {len(block.headings)}":
            if any(not cell.is_empty for cell in block.columns[-1]) or len(block.columns) == 1:
                break
            del block.headings[-1], block.columns[-1]  # Only a title or a note reached so far.
        block = _unfolded(block)
        if block.size == len(records):
            _add_sections_and_notes(block, region, records)
        blocks.append(block)
    if not blocks:
        raise NoDataError(
            "it has headings and no values" if regions[0].header else "it has only notes"
        )
    doubts = [doubt for region in regions for doubt in region.doubts]
    doubts += [doubt for block in blocks if not block.rows for doubt in _serial_dates(block)]
    return TableStructure("matrix" if is_matrix else "records", title, blocks, doubts)


def _header(region: Region) -> list[GridRow]:
    """The header's rows. Where cells were merged, a CSV file has gaps, which this fills again."""
    rows = [region.sheet.row(index) for index in region.header]
    if len(rows) < 2 or any(cell.mark for cell in rows[0].cells):
        return rows
    rows = [GridRow(list(row.cells)) for row in rows]
    for level, row in enumerate(rows[:-1]):
        if len(row.filled) < len(row.cells) - row.cells.count(EMPTY) and not region.sheet.markup:
            continue  # Its merged cells show their own reach.
        for n in range(1, len(row.cells)):
            is_divided = all(
                any(below.cells[m].text for below in rows[level + 1 :]) for m in (n - 1, n)
            )
            is_in_group = all(up.cells[n].text == up.cells[n - 1].text for up in rows[:level])
            if row.cells[n].is_empty and is_divided and is_in_group:
                row.cells[n] = row.cells[n - 1]
    return rows


def _headings(region: Region, header: list[GridRow], classes: Sequence[str]) -> list[Heading]:
    sheet = region.sheet
    has_units = region.roles.get(region.header.stop) == "unit"
    units = sheet.texts(region.header.stop) if has_units else ()
    headings = []
    for column in range(sheet.width):
        cells = [row.cells[column] for row in header]
        text = path(cells) or f"column {column + 1}"
        unit = unit_in(units[column]) if units and units[column] != cells[-1].text else ""
        own = (classes[column] if classes else "") or (cells[-1].traits.classes if cells else "")
        meaning = _ROW_ID if text == LINKDATA_HEADER and not column else None
        headings.append(Heading(text, own, unit=unit, meaning=meaning))
    return headings


def _is_matrix(region: Region) -> bool:
    firsts = region.sheet.columns[0]
    corner = path(Cell(firsts[index]) for index in region.header)
    if region.sheet.width < 2 or not region.header or (corner and not _TWO_AXES.search(corner)):
        return False
    names = firsts[region.header.stop : region.header.stop + _SAMPLE]
    return sum(map(bool, names)) * 2 > len(names)


def are_counts_of_days(heading: str, texts: Sequence[str]) -> bool:
    """Whether some cells are dates that lost their format before the file was saved."""
    return bool(texts and _DATE_HEADING.search(heading)) and all(map(_SERIAL.fullmatch, texts))


def _serial_dates(block: Block) -> Iterator[str]:
    for heading, column in zip(block.headings, block.columns, strict=True):
        texts = [*filter(None, texts_of(column)[:_SAMPLE])]
        if are_counts_of_days(heading.text, texts):
            yield (
                f"{heading.text} has numbers such as {texts[0]}, which may be a spreadsheet's "
                "count of days: give the column a date format and save it again"
            )


def _move_to_named_headers(block: Block, header: list[GridRow]) -> None:
    """Move each cell whose `headers` attribute names other column headings to those."""
    tops = {cell for row in header for cell in row.cells if cell.traits.id}
    if not tops or not any(cell.headers for column in block.columns for cell in column[:20]):
        return
    added: dict[str, list[Cell]] = {}
    for place, column in enumerate(map(list, block.columns)):
        for index, cell in enumerate(column):
            named = sorted((top for top in cell.headers if top in tops), key=lambda top: top.row)
            if path(named) and not {row.cells[place] for row in header}.issuperset(named):
                target = added.setdefault(path(named), [EMPTY] * len(column))
                if target[index] in (EMPTY, cell):
                    target[index], column[index] = cell, EMPTY
        block.columns[place] = column
    block.headings.extend(map(Heading, added))
    block.columns.extend(added.values())


def _name_rows(block: Block, header: list[GridRow]) -> None:
    """Make the cells under the empty corner one name for each record."""
    width = len(header[0].cells) if header else 0
    depth = next((n for n in range(1, width) if path(row.cells[n] for row in header)), 1)
    block.headings[:depth] = [NAME] * depth
    if depth > 1:
        stubs = zip(*block.columns[:depth], strict=True)
        names = [replace(cells[-1], text=path(cells), items=()) for cells in stubs]
        block.columns[:depth] = [names, *([EMPTY] * len(names) for _ in range(depth - 1))]


def _name_stubs(block: Block, header: list[GridRow]) -> None:
    """A heading that spans down beside the records names their section, not a column."""
    for place, (top, column) in enumerate(zip(header[-1].cells, block.columns, strict=False)):
        if top.text and top is column[0]:
            block.headings[place] = SECTION


def _add_sections_and_notes(block: Block, region: Region, records: Sequence[int]) -> None:
    """Give a section's name to the records under it, and a note to the record above it."""
    sheet = region.sheet
    inside = {
        index: role
        for index, role in sorted(region.roles.items())
        if index >= region.header.stop and role in ("section", "note")
    }
    if not inside:
        return
    place = {index: n for n, index in enumerate(records)}
    sections, notes = [EMPTY] * len(records), [EMPTY] * len(records)
    section, is_noted = EMPTY, False
    for index in range(min(inside), sheet.height):
        if index in place:
            sections[place[index]] = section
        elif inside.get(index) == "section":
            section = sheet.row(index).filled[0]
        elif index in inside and index - 1 in place:
            row = sheet.row(index)
            # Under the last record a note is on the whole table, unless other records have theirs.
            is_own = index < records[-1] or (is_noted and is_banner(row))
            if is_own and row.group != "tfoot":
                notes[place[index - 1]], is_noted = row.filled[0], True
    for heading, column in ((SECTION, sections), (NOTE, notes)):
        if column.count(EMPTY) < len(column):
            block.headings.append(heading)
            block.columns.append(column)


def _unfolded(block: Block) -> Block:
    """Unfold a list that is set in several columns to save room: Name, Code, Name, Code."""
    texts = [heading.text for heading in block.headings]
    period = texts.index(texts[0], 1) if texts[0] in texts[1:] else 0
    if (
        period < 2
        or len(set(texts[:period])) < 2
        or texts != texts[:period] * (len(texts) // period)
    ):
        return block
    columns = [list(chain(*block.columns[n::period])) for n in range(period)]
    kept = [not all(cell.is_empty for cell in cells) for cells in zip(*columns, strict=True)]
    rows = [replace(row, id=None) for row in block.rows] * (len(texts) // period)
    return Block(
        block.headings[:period],
        [list(compress(column, kept)) for column in columns],
        list(compress(rows, kept)),
        block.asides,
    )
