"""Excel's XML Spreadsheet 2003, which many web sites still serve as "export.xls"."""

import datetime
import re
from collections.abc import Iterator
from typing import Any

from lxml.etree import _Element

from ...errors import InputError
from ...sources.xml import parse_xml, standalone
from ..grid import Allowance
from ..sheet import Sheet
from .cells import make_sheet
from .details import SheetDetails, area, changes_digits

_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
_EXCEL = "{urn:schemas-microsoft-com:office:excel}"


def xml_sheets(
    text: str, name: str, base: str, allowance: Allowance, *, with_hidden: bool
) -> list[Sheet]:
    root = parse_xml(standalone(text), name)
    formats = {
        style.get(f"{_SS}ID", ""): each.get(f"{_SS}Format", "").replace("Percent", "0%")
        for style in root.iter(f"{_SS}Style")
        for each in style.iter(f"{_SS}NumberFormat")
    }
    struck = {
        style.get(f"{_SS}ID", "")
        for style in root.iter(f"{_SS}Style")
        if any(font.get(f"{_SS}StrikeThrough") == "1" for font in style.iter(f"{_SS}Font"))
    }
    sheets = []
    for worksheet in root.iter(f"{_SS}Worksheet"):
        details = SheetDetails()
        try:
            rows = list(_rows(worksheet, formats, struck, details, allowance))
            details.hidden_columns = list(_hidden_columns(worksheet))
            details.filtered = list(_filtered(worksheet))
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


def _hidden_columns(worksheet: _Element) -> Iterator[range]:
    columns = range(1)
    for column in worksheet.iter(f"{_SS}Column"):
        first = int(column.get(f"{_SS}Index", columns.stop))
        columns = range(first, first + 1 + int(column.get(f"{_SS}Span", 0)))
        if column.get(f"{_SS}Hidden") == "1":
            yield columns


def _filtered(worksheet: _Element) -> Iterator[range]:
    for each in worksheet.iterchildren("{*}AutoFilter"):
        bounds = re.fullmatch(r"R(\d+)C\d+:R(\d+)C\d+", each.get(f"{_EXCEL}Range", ""))
        if bounds and len(each):
            yield range(int(bounds[1]) + 1, int(bounds[2]) + 1)


def _rows(
    worksheet: _Element,
    formats: dict[str, str],
    struck: set[str],
    details: SheetDetails,
    allowance: Allowance,
) -> Iterator[list[Any]]:
    number = 0
    for row in worksheet.iter(f"{_SS}Row"):
        skipped = max(0, int(row.get(f"{_SS}Index", 0)) - number - 1)
        allowance.check(number := number + skipped + 1)
        yield from [[]] * skipped
        details.hidden_rows += [number] * (row.get(f"{_SS}Hidden") == "1")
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
            if changes_digits(format := formats.get(cell.get(f"{_SS}StyleID", ""), "")):
                details.formats.setdefault(number, {})[column] = format
            if cell.get(f"{_SS}StyleID", row.get(f"{_SS}StyleID")) in struck:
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
        case "Boolean":
            return text == "1"
        case "DateTime":
            moment = datetime.datetime.fromisoformat(text)
            return moment.time() if moment.year < 1900 else moment
    return text
