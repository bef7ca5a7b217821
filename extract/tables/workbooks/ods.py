"""The details of an OpenDocument spreadsheet."""

import re
import zipfile
from collections.abc import Iterator, Mapping
from itertools import chain, product

from lxml import etree
from lxml.etree import _Element

from ..areas import area
from ..grid import Allowance
from .details import INVISIBLE, SheetDetails

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TYPE = f"{_OFFICE}value-type"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_LINK = f"{_TEXT}a"
_TARGET = "{http://www.w3.org/1999/xlink}href"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_RUBY = f"{_TEXT}ruby"
_DEFAULT_STYLE = f"{_TABLE}default-cell-style-name"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}
_LINK_FORMULA = re.compile(r'\w*:?=HYPERLINK\("([^"]+)"[;)]')
_CODE = re.compile(r"0\d+|\d+(?:-\d+)+")


def ods_details(archive: zipfile.ZipFile, allowance: Allowance) -> dict[str, SheetDetails]:
    """The details of each sheet, by its name. Refuses one that repeats its cells past the limit."""
    sheets: dict[str, SheetDetails] = {}
    details, row, column, width = SheetDetails(), 1, 1, 0
    struck: dict[str | None, bool] = {}  # The styles that say whether text is struck out.
    column_styles: list[tuple[range, str | None]] = []
    tags = [f"{_TABLE}{name}" for name in ("table", "table-column", "table-row")]
    parts = ["styles.xml"] * ("styles.xml" in archive.namelist()) + ["content.xml"]
    for _, element in chain.from_iterable(
        etree.iterparse(archive.open(part), tag=[*tags, f"{_STYLE}style"], resolve_entities=False)
        for part in parts
    ):
        is_hidden = element.get(f"{_TABLE}visibility") == "collapse"  # And not "filter".
        if element.tag == tags[0]:
            sheets[element.get(f"{_TABLE}name", "")] = details
            details, row, column, width = SheetDetails(), 1, 1, 0
            column_styles = []
        elif element.tag == tags[1]:
            columns = range(column, column := column + _count(element, "columns-repeated"))
            details.hidden_columns += [columns] * is_hidden
            if struck.get(style := element.get(_DEFAULT_STYLE)):
                column_styles.append((columns, style))
        elif element.tag == tags[2]:
            rows = range(row, row := row + _count(element, "rows-repeated"))
            if cells := _written(element):
                width = max(width, cells[-1][0][-1])
                allowance.check(width * rows[-1])
                details.hidden_rows += rows if is_hidden else ()
                for columns, cell in cells:
                    _note(cell, rows, columns, details)
                    if next(cell.iter(_RUBY), None) is not None:
                        details.texts |= dict.fromkeys(
                            product(rows, columns), _text(cell, {}, False)
                        )
                    if any(struck.values()):
                        inherited = (each for span, each in column_styles if columns[0] in span)
                        style = cell.get(f"{_TABLE}style-name") or element.get(_DEFAULT_STYLE)
                        is_struck = struck.get(style or next(inherited, None), False)
                        rest = _text(cell, struck, is_struck)
                        if is_struck or rest != _text(cell, {}, False):
                            details.struck |= dict.fromkeys(product(rows, columns), rest)
        else:
            _note_style(element, struck)
        element.clear()
    return sheets


def _note_style(style: _Element, struck: dict[str | None, bool]) -> None:
    name, parent = style.get(f"{_STYLE}name", ""), style.get(f"{_STYLE}parent-style-name")
    lines = {p.get(f"{_STYLE}text-line-through-{way}") for p in style for way in ("style", "type")}
    if lines - {None}:
        struck[name] = "none" not in lines
    elif parent in struck:
        struck[name] = struck[parent]
    else:
        struck.pop(name, None)  # Each part has automatic styles of its own, under the same names.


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
    if format := _format(cell):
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


def _format(cell: _Element) -> str:
    """The number format that would show a cell as it is shown."""
    kind, shown = cell.get(_TYPE), cell.find("{*}p")
    if shown is None or len(shown):
        return "0%" * (kind == "percentage")
    if not shown.text:
        return INVISIBLE * (cell.get(f"{_OFFICE}value") != "0")
    if kind == "float" and _CODE.fullmatch(shown.text):
        return re.sub(r"\d", "0", shown.text)
    return "0%" * (kind == "percentage")


def _text(cell: _Element, struck: Mapping[str | None, bool], is_struck: bool) -> str:
    """A cell's text without its ruby, and without what its styles strike out."""
    return "\n".join("".join(_pieces(p, struck, is_struck)) for p in cell.iterchildren("{*}p"))


def _pieces(element: _Element, struck: Mapping[str | None, bool], is_struck: bool) -> Iterator[str]:
    is_struck = struck.get(element.get(f"{_TEXT}style-name"), is_struck)
    yield "" if is_struck else _SPACES.get(str(element.tag), element.text or "")
    for child in element:
        if child.tag != f"{_TEXT}ruby-text":
            yield from _pieces(child, struck, is_struck)
        yield "" if is_struck else child.tail or ""


def _count(element: _Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))
