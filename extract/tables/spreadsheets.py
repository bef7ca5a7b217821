"""From the sheets of a CSV file or a workbook to its fields."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

from ..errors import InputError
from ..model import Extraction
from ..options import Options
from ..recording import Recorder
from .areas import Area
from .fields import SkippedTable, UnderstoodTable, record, record_skipped
from .roles import Region, UnclearLayout, find_tables, keyed_region, tables_under
from .selection import HIDDEN, TableSelection
from .shapes import interpret_region
from .sheet import Sheet
from .structure import NoDataError
from .subjects import RecordNamer

_UNNAMED = re.compile(r"(?:Sheet|シート) ?\d*|")


def record_sheets(
    sheets: Sequence[Sheet], options: Options, found: Extraction, *, is_exact: bool = False
) -> None:
    """Add the tables of each sheet. With `is_exact`, one has a header row and then only records."""
    if options.only and "tables" not in (*options.only, *options.also):
        return
    choice = TableSelection(options, found.name)
    namer = RecordNamer(options, found)
    # A sheet's first table has the sheet's number, whatever is found on the sheets before it.
    spare = count(len(sheets) + 1)
    first = next((sheet for sheet in sheets if not sheet.is_hidden), None)
    for number, sheet in enumerate(sheets, 1):
        sheet.is_hidden &= not options.hidden
        areas = choice.areas(
            sheet.name, sheet.numbers[-1] if sheet.height else 0, is_first=sheet is first
        )
        if areas:
            tables = _in_areas(sheet, areas, chain([number], spare), choice)
        else:
            tables = _numbered(sheet, number, spare, choice, is_exact)
        doubts = list(sheet.doubts)
        for own, region in tables:
            names, part = _names(own, region.sheet), f"table {own}"
            try:
                if reason := choice.objection(names, HIDDEN * sheet.is_hidden):
                    raise NoDataError(reason)
                while doubts:
                    found.warn(doubts.pop(0))
                if not sheet.height:
                    raise NoDataError("it is empty")
                for doubt in region.doubts:
                    if isinstance(doubt, UnclearLayout):
                        raise InputError(found.name, doubt)
                layout = interpret_region(region, choice.shape(names))
            except NoDataError as error:
                _skip(region, str(error), names, part, options, found)
                continue
            subjects = namer.on_sheet(layout, own)
            table = UnderstoodTable(layout, subjects, names, "", sheet.name, sheet.numeric)
            heading = "" if _UNNAMED.fullmatch(sheet.name) else sheet.name
            record(table, Recorder(found, options, part), heading)
    choice.check(next(spare) - 1)
    namer.check()


def _numbered(
    sheet: Sheet, number: int, spare: Iterator[int], choice: TableSelection, is_exact: bool
) -> Iterator[tuple[int, Region]]:
    """A sheet's tables with their numbers, found as the user says or else by guessing."""
    whole = [sheet.reference, sheet.name, "all"]
    regions = [Region(sheet, range(min(1, sheet.height)))]
    shape = choice.shape([str(number), sheet.reference, sheet.name])
    if not sheet.height:
        pass
    elif (stated := choice.header_rows(whole)) and not choice.header_rows([str(number)]):
        is_read = not choice.objection(_names(number, sheet), HIDDEN * sheet.is_hidden)
        regions = _stated(sheet, stated, f"table {number}", choice) if is_read else regions
    elif shape in ("pairs", "columns"):
        regions = [keyed_region(sheet)]
    elif not is_exact:
        regions = find_tables(sheet, may_be_keyed=shape is None)
    for region in regions:
        own = number if region is regions[0] else next(spare)
        names = [name for name in _names(own, region.sheet) if name not in whole]
        if sheet.height and (stated := choice.header_rows(names)):
            # A header that lies outside the guessed table shows that the whole guess was wrong.
            if own == number and stated[-1].stop > region.sheet.numbers[-1]:
                first, *others = _stated(sheet, stated, f"table {own}", choice)
                yield from [(own, first), *((next(spare), other) for other in others)]
                return
            first, *others = _stated(region.sheet, stated, f"table {own}", choice)
            yield from [(own, first), *((next(spare), other) for other in others)]
        else:
            yield own, region


def _in_areas(
    sheet: Sheet, areas: dict[str, Area], numbers: Iterator[int], choice: TableSelection
) -> Iterator[tuple[int, Region]]:
    """The tables in the ranges that the user gave. None of them has another beside it."""
    for name, (rows, columns) in areas.items():
        kept = [n for n, place in enumerate(sheet.places) if place in columns]
        part = sheet.part(range(sheet.index(rows.start), sheet.index(rows.stop)), kept)
        if part.width:
            part, number = replace(part, reference=name, declared=()), next(numbers)
            yield from _numbered(part, number, numbers, choice, is_exact=False)


def _stated(sheet: Sheet, stated: list[range], part: str, choice: TableSelection) -> list[Region]:
    return tables_under(sheet, choice.headers(stated, sheet.numbers, part))


def _names(number: int, sheet: Sheet) -> list[str]:
    declared = (table.name for table in sheet.declared_here())
    return list(dict.fromkeys(filter(None, (str(number), sheet.name, sheet.reference, *declared))))


def _skip(
    region: Region, reason: str, names: list[str], part: str, options: Options, found: Extraction
) -> None:
    sheet = region.sheet
    if len(region.roles) < sheet.height and not reason.startswith("--table"):
        advice = "; --table or --hidden reads it" if sheet.is_hidden else ""
        place = f"{part} (sheet {sheet.name})" if sheet.name else part
        found.warn(f"{place} gives nothing, because {reason}{advice}")
    table = SkippedTable(reason, names, sheet=sheet.name)
    if not sheet.is_hidden:  # A report shows what was skipped, and may be published.
        columns = sheet.column_cells(range(sheet.height))
        table = replace(table, columns=columns, caption=region.title, asides=region.asides())
    record_skipped(table, part, found)
