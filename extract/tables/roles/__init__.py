"""The one step that finds the tables on a sheet and gives each row a role.

    stacks, sides ─► a part of the sheet for each table ─ headers, bodies, totals ─► Region

In doubt a row is a record, and a guess that could have cost one is among the region's doubts.
"""

from collections.abc import Sequence

from ..sheet import Sheet
from .bodies import Region, read_region
from .headers import Header, UnclearLayout, find_header, without_margin
from .keys import find_keyed_region, keyed_region
from .linkdata import linkdata_region
from .sides import side_by_side
from .signs import is_note
from .stacks import stacked

__all__ = ["Region", "UnclearLayout", "find_tables", "keyed_region", "tables_under"]

_DEEPEST_CUT = 3


def find_tables(sheet: Sheet, depth: int = 0, *, may_be_keyed: bool = True) -> list[Region]:
    """The tables of a sheet that has no empty rows or columns, from the top and from the left."""
    if sheet.width == 1 and all(map(is_note, sheet.columns[0])):  # A workbook's cover, say.
        return [Region(sheet, range(0), dict.fromkeys(range(sheet.height), "note"))]
    if region := linkdata_region(sheet):
        return [region]
    if may_be_keyed and not sheet.declared and (keyed := find_keyed_region(sheet)):
        return [keyed]
    regions, may_part = [], depth < _DEEPEST_CUT and not sheet.reference
    for rows, doubts in stacked(sheet):
        part = sheet if len(rows) == sheet.height else sheet.part(rows)
        sides, more = side_by_side(part) if may_part else ([], [])
        if len(sides) > 1:
            parts = (part.part(columns=columns) for columns in sides)
            found = [
                region
                for each in parts
                for region in find_tables(each, depth + 1, may_be_keyed=may_be_keyed)
            ]
        else:
            part = without_margin(part)
            found = [read_region(part, _declared_header(part) or find_header(part))]
        found[0].doubts[:0] = doubts + more
        regions += found
    return regions


def tables_under(
    sheet: Sheet, headers: Sequence[range], *, is_marked: bool = False
) -> list[Region]:
    """The tables whose headers are known, from markup or from the user."""
    starts = [0, *(header.start for header in headers[1:]), sheet.height]
    regions = []
    for header, start, stop in zip(headers, starts, starts[1:], strict=False):
        rows = range(header.start - start, header.stop - start)
        regions.append(
            read_region(sheet.rows(range(start, stop)), Header(rows), is_marked=is_marked)
        )
    return regions


def _declared_header(sheet: Sheet) -> Header | None:
    for table in sheet.declared_here():
        index = sheet.index(table.rows.start)
        if sheet.numbers[index] == table.rows.start:
            return Header(range(index, index + table.has_header))
    return None
