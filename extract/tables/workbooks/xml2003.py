"""Excel's XML Spreadsheet 2003, which many web sites still serve as "export.xls"."""

import datetime
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from lxml.etree import _Element

from ...errors import InputError
from ...sources.xml import parse_xml, standalone
from ..areas import area
from ..grid import Allowance
from ..sheet import Sheet
from .cells import make_sheet
from .details import RowFilter, SheetDetails, changes_digits

_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
_EXCEL = "{urn:schemas-microsoft-com:office:excel}"


class _Style(NamedTuple):
    format: str = ""
    is_struck: bool = False


def xml_sheets(
    text: str, name: str, base: str, allowance: Allowance, *, with_hidden: bool
) -> list[Sheet]:
    root = parse_xml(standalone(text), name)
    styles = _styles(root)
    sheets = []
    for worksheet in root.iter(f"{_SS}Worksheet"):
        details = SheetDetails()
        try:
            rows = list(_rows(worksheet, styles, details, allowance))
            details.filters = list(_filters(worksheet))
        except ValueError as error:
            raise InputError(name, f"not a readable workbook: {error}") from None
        sheets.append(
            make_sheet(
                worksheet.get(f"{_SS}Name", ""),
                rows,
                details,
                allowance,
                base,
                with_hidden=with_hidden,
            )
        )
        sheets[-1].is_hidden = worksheet.findtext("{*}WorksheetOptions/{*}Visible", "").endswith(
            "Hidden"
        )
    return sheets


def _styles(root: _Element) -> dict[str | None, _Style]:
    """Each style by its id, with what it has from its parent."""
    styles: dict[str | None, _Style] = {}
    for element in root.iter(f"{_SS}Style"):
        style = styles.get(element.get(f"{_SS}Parent"), _Style())
        for each in element.iter(f"{_SS}NumberFormat"):
            style = style._replace(format=each.get(f"{_SS}Format", "").replace("Percent", "0%"))
        for font in element.iter(f"{_SS}Font"):
            style = style._replace(is_struck=font.get(f"{_SS}StrikeThrough") == "1")
        styles[element.get(f"{_SS}ID", "")] = style
    return styles


def _placed(worksheet: _Element, tag: str) -> Iterator[tuple[range, _Element]]:
    """Each `Row` or `Column`, with the numbers of those that it stands for."""
    places = range(1)
    for element in worksheet.iter(f"{_SS}{tag}"):
        first = max(places.stop, int(element.get(f"{_SS}Index", 0)))
        places = range(first, first + 1 + abs(int(element.get(f"{_SS}Span", 0))))
        yield places, element


def _is_hidden(element: _Element, size: str) -> bool:
    return element.get(f"{_SS}Hidden") in ("1", "true") or element.get(f"{_SS}{size}") == "0"


def _filters(worksheet: _Element) -> Iterator[RowFilter]:
    for each in worksheet.iterchildren("{*}AutoFilter"):
        bounds = re.fullmatch(r"R(\d+)C(\d+):R(\d+)C\d+", each.get(f"{_EXCEL}Range", ""))
        place, shown = 0, {}
        for column in each.iterchildren("{*}AutoFilterColumn") if bounds else ():
            place = int(column.get(f"{_EXCEL}Index", place + 1))
            if column.get(f"{_EXCEL}Type", "All") != "All":
                tests = list(column.iter("{*}AutoFilterCondition"))
                is_list = all(test.get(f"{_EXCEL}Operator") == "Equals" for test in tests)
                shown[place] = {test.get(f"{_EXCEL}Value", "") for test in tests if is_list}
        if bounds and shown:
            top, left, bottom = map(int, bounds.groups())
            yield RowFilter(range(top + 1, bottom + 1), {left + n - 1: shown[n] for n in shown})


def _rows(
    worksheet: _Element,
    styles: dict[str | None, _Style],
    details: SheetDetails,
    allowance: Allowance,
) -> Iterator[list[Any]]:
    columns = list(_placed(worksheet, "Column"))
    details.hidden_columns = [places for places, each in columns if _is_hidden(each, "Width")]
    number = 0
    for numbers, row in _placed(worksheet, "Row"):
        allowance.check(numbers.start)
        yield from [[]] * (numbers.start - number - 1)
        number = numbers.start
        details.hidden_rows += [number] * _is_hidden(row, "Height")
        values: list[Any] = []
        for cell in row.iterchildren(f"{_SS}Cell"):
            column = max(len(values) + 1, int(cell.get(f"{_SS}Index", 0)))
            down, across = (abs(int(cell.get(f"{_SS}Merge{way}", 0))) for way in ("Down", "Across"))
            allowance.check(number * (column + across))
            values += [*[""] * (column - len(values) - 1), _value(cell), *[""] * across]
            if down or across:
                details.merged.append(area(number, column, down + 1, across + 1))
            if not (target := cell.get(f"{_SS}HRef", "#")).startswith("#"):
                details.links.append((area(number, column), target))
            details.errors += cell.find(f"{_SS}Data[@{_SS}Type='Error']") is not None
            holders = chain((cell, row), (each for places, each in columns if column in places))
            ids = filter(None, (each.get(f"{_SS}StyleID") for each in holders))
            style = styles.get(next(ids, None), _Style())
            if changes_digits(style.format):
                details.formats.setdefault(number, {})[column] = style.format
            if style.is_struck and cell.find(f"{_SS}Data//{{*}}S") is None:
                details.struck[number, column] = ""
            elif cell.find(f"{_SS}Data//{{*}}S") is not None:
                rest = cell.xpath(
                    "*[local-name()='Data']//text()[not(ancestor::*[local-name()='S'])]"
                )
                details.struck[number, column] = "".join(rest)
        yield values


def _value(cell: _Element) -> object:
    data = cell.find(f"{_SS}Data")
    text = "" if data is None else "".join(data.itertext())
    match data.get(f"{_SS}Type") if data is not None and text.strip() else None:
        case "Number":
            return float(text)
        case "Error":
            return ""
        case "Boolean":
            return text == "1"
        case "DateTime":
            moment = datetime.datetime.fromisoformat(text)
            return moment.time() if moment.year < 1900 else moment
    return text
