"""The details of an OpenDocument spreadsheet."""

import re
from typing import IO

from lxml import etree
from lxml.etree import _Element

from ..grid import Allowance
from .details import SheetDetails, area

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_LINK = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}a"
_TARGET = "{http://www.w3.org/1999/xlink}href"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_LINK_FORMULA = re.compile(r'\w*:?=HYPERLINK\("([^"]+)"[;)]')
_CODE = re.compile(r"0\d+|\d+(?:-\d+)+")


def ods_details(content: IO[bytes], allowance: Allowance) -> dict[str, SheetDetails]:
    """The details of each sheet, by its name. Refuses one that repeats its cells past the limit."""
    sheets: dict[str, SheetDetails] = {}
    details, row, column, width = SheetDetails(), 1, 1, 0
    struck: set[str] = set()
    tags = [f"{_TABLE}{name}" for name in ("table", "table-column", "table-row")]
    for _, element in etree.iterparse(
        content, tag=[*tags, f"{_STYLE}style"], resolve_entities=False
    ):
        is_hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
        if element.tag == tags[0]:
            sheets[element.get(f"{_TABLE}name", "")] = details
            details, row, column, width = SheetDetails(), 1, 1, 0
        elif element.tag == tags[1]:
            columns = range(column, column := column + _count(element, "columns-repeated"))
            details.hidden_columns += [columns] * is_hidden
        elif element.tag == tags[2]:
            rows = range(row, row := row + _count(element, "rows-repeated"))
            if cells := _written(element):
                width = max(width, cells[-1][0][-1])
                allowance.check(width * rows[-1])
                details.hidden_rows += rows if is_hidden else ()
                for columns, cell in cells:
                    _note(cell, rows, columns, details)
                    details.struck_rows += rows if cell.get(f"{_TABLE}style-name") in struck else ()
        elif any(
            each.get(f"{_STYLE}text-line-through-style", "none") != "none" for each in element
        ):
            struck.add(element.get(f"{_STYLE}name", ""))
        element.clear()
    return sheets


def _written(row: _Element) -> list[tuple[range, _Element]]:
    """A row's cells that have a value, each with the columns that it is repeated in."""
    cells, column = [], 1
    for cell in row.iterchildren("{*}table-cell", "{*}covered-table-cell"):
        columns = range(column, column := column + _count(cell, "columns-repeated"))
        if len(cell) or cell.get(_TYPE):
            cells.append((columns, cell))
    return cells


def _note(cell: _Element, rows: range, columns: range, details: SheetDetails) -> None:
    height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
    if height * width > 1:
        details.merged.append(area(rows[0], columns[0], height, width))
    kind, shown = cell.get(_TYPE), cell.findtext("{*}p") or ""
    if kind == "percentage" or (kind == "float" and _CODE.fullmatch(shown)):
        format = "0%" if kind == "percentage" else re.sub(r"\d", "0", shown)
        for row in rows:
            details.formats.setdefault(row, {}).update(dict.fromkeys(columns, format))
    details.errors += any(
        name.endswith("value-type") and kind == "error" for name, kind in cell.items()
    )
    link, formula = (
        next(cell.iter(_LINK), None),
        _LINK_FORMULA.match(cell.get(f"{_TABLE}formula", "")),
    )
    target = formula[1] if formula else "#" if link is None else link.get(_TARGET, "#")
    if not target.startswith("#"):
        details.links.append((area(rows[0], columns[0], len(rows), len(columns)), target))


def _count(element: _Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))
