"""The details of an xlsx workbook, Transitional or Strict, wherever its package keeps them."""

import html
import re
import zipfile
from collections.abc import Iterator

from lxml.etree import _Element

from ..areas import LAST_ROW, Area, area, column_number, read_area
from ..grid import Allowance
from ..sheet import DeclaredTable
from .details import BUILT_IN_FORMATS, RowFilter, SheetDetails, changes_digits
from .parts import Parts

_START = 4096
"""How far into a sheet its own properties stand."""
_BOLD_SEARCHED = 200_000
"""How far into a sheet bold rows, which may head tables, are looked for."""

# A sheet's XML can be far too big for a tree, and these few patterns read it at the speed of C.
_TAG = rb"<(?:\w+:)?"
_ATTRIBUTE = re.compile(rb"""([\w:]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_PLACE = rb"""(?=[^>]*?\br=["']([A-Z]+)(\d+))"""
_WRITTEN = re.compile(_TAG + rb"c\s" + _PLACE + rb"[^>]*+(?<!/)>(?!</)")
_HIDDEN_ROW = re.compile(
    _TAG + rb"""row\s(?=[^>]*?\b(?:hidden=["'][1t]|ht=["']0["']))[^>]*?\br=["'](\d+)"""
)
_FILTER = re.compile(
    rb"""autoFilter\s[^>]*?\bref=["']([^"']+)[^>]*+(?<!/)>(.*?)</(?:\w+:)?autoFilter>""", re.S
)
_FILTER_COLUMN = re.compile(rb"""\bcolId=["'](\d+)((?:(?!colId=).)*)""", re.S)
_CONDITION = re.compile(_TAG + rb"(?:filters|\w+Filters?|top10)\b")
_SHARED = re.compile(
    _TAG + rb"c\s" + _PLACE + rb"""[^>]*?\bt=["']s["'][^>]*>\s*""" + _TAG + rb"v>(\d+)"
)
_INLINE = re.compile(
    _TAG + rb"c\s" + _PLACE + rb"[^>]*>\s*" + _TAG + rb"is>(.*?)</(?:\w+:)?is>", re.S
)
_RUN = re.compile(_TAG + rb"r>(.*?)" + _TAG + rb"t\b[^>]*>([^<]*)", re.S)
_STRIKE = re.compile(_TAG + rb"""strike\b(?![^>]*val=["'][0f])""")
_LINK_FORMULA = re.compile(
    _TAG + rb"c\s" + _PLACE + rb"[^>]*>\s*" + _TAG + rb'f[^>]*>HYPERLINK\((?:"|&quot;)'
    rb'([^"<]+?)(?:"|&quot;)\s*[,)]'
)
_UNCOMPUTED = re.compile(rb"</(?:\w+:)?f>\s*(?:<(?:\w+:)?v\s*/>|<v></v>)?\s*</(?:\w+:)?c>")
_EMPTY_TEXT = re.compile(rb"""t=["']str["'][^>]*>\s*<f[^>]*>[^<]*</f>\s*(?:<v\s*/>|<v></v>)""")


class Package(Parts):
    """Reads the details of each sheet of one workbook."""

    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        super().__init__(archive, name)
        book = self._book
        self._sheets = {
            sheet.get("name"): self._parts_of_book.get(id, "")
            for sheet in self._elements(book, "sheet")
            for key, id in sheet.items()
            if key.endswith("}id")
        }
        self._formats: dict[bytes, str] = {}
        self._struck: list[bytes] = []
        self._bold: list[bytes] = []
        for styles in self._related(book, "styles"):
            self._read_styles(styles)
        self._strings = _rich_strings(self._read_related(book, "sharedStrings"), bool(self._struck))

    def details(self, sheet: str, allowance: Allowance) -> SheetDetails:
        """A sheet's details. Refuses one whose values lie too far apart to be laid out."""
        part = self._sheets.get(sheet, "")
        if not (xml := self._read(part)):
            raise ValueError(f"the part for sheet {sheet} is missing")
        allowance.check(_extent(xml))
        details = SheetDetails()
        details.merged = [read_area(each["ref"]) for each in _tags(xml, b"mergeCell")]
        details.hidden_columns = [
            range(int(each["min"]), int(each["max"]) + 1)
            for each in _tags(xml[: xml.find(b"sheetData")], b"col")
            if each.get("hidden") in ("1", "true") or float(each.get("width", 1)) == 0
        ]
        if b"hidden=" in xml or b' ht="0"' in xml:
            details.hidden_rows = list(map(int, _HIDDEN_ROW.findall(xml)))
            for each in (xml, *map(self._read, self._related(part, "table"))):
                details.filters += _filters(each)
        if b"f>" in xml:
            details.has_uncomputed = len(_UNCOMPUTED.findall(xml)) > len(_EMPTY_TEXT.findall(xml))
        details.errors = xml.count(b' t="e"')
        details.links = list(self._links(part, xml))
        details.tables = [
            _table(each)
            for t in self._related(part, "table")
            for each in self._elements(t, "table")[:1]  # Its alternative text has this tag too.
        ]
        for letters, row, style in _styled(xml, list(self._formats)):
            details.formats.setdefault(int(row), {})[column_number(letters.decode())] = (
                self._formats[style]
            )
        details.bold.update(int(row) for _, row, _ in _styled(xml[:_BOLD_SEARCHED], self._bold))
        details.struck = self._struck_cells(xml)
        return details

    def _struck_cells(self, xml: bytes) -> dict[tuple[int, int], str]:
        whole = {(row, letters) for letters, row, _ in _styled(xml, self._struck)}
        struck = dict.fromkeys(whole, "")
        rich = [
            (row, letters, self._strings[number])
            for letters, row, number in (_SHARED.findall(xml) if self._strings else ())
            if number in self._strings
        ]
        if b"rPr>" in xml and (whole or _STRIKE.search(xml)):
            rich += [(row, letters, string) for letters, row, string in _INLINE.findall(xml)]
        for row, letters, string in rich:
            if (rest := _unstruck(string, (row, letters) in whole)) is not None:
                struck[row, letters] = rest
            else:
                struck.pop((row, letters), None)
        return {(int(row), column_number(at.decode())): rest for (row, at), rest in struck.items()}

    def _links(self, part: str, xml: bytes) -> Iterator[tuple[Area, str]]:
        targets = self._link_targets(part)
        for link in _tags(xml, b"hyperlink"):
            if target := targets.get(link.get("id", "")):
                place = link.get("location")
                yield read_area(link["ref"]), f"{target}#{place}" if place else target
        for letters, row, written in _LINK_FORMULA.findall(xml) if b"HYPERLINK(" in xml else ():
            target = html.unescape(written.decode(errors="replace"))
            if '"' not in target and not target.startswith("#"):
                yield area(int(row), column_number(letters.decode())), target

    def _read_styles(self, part: str) -> None:
        formats = BUILT_IN_FORMATS | {
            each.get("numFmtId", ""): each.get("formatCode", "")
            for group in self._elements(part, "numFmts")
            for each in group
        }
        fonts = [
            each
            for group in self._elements(part, "fonts")
            for each in group.iterchildren("{*}font")
        ]
        struck, bold = _fonts_with(fonts, "strike"), _fonts_with(fonts, "b")
        for styles in self._elements(part, "cellXfs"):
            for number, style in enumerate(styles.iterchildren("{*}xf")):
                if changes_digits(format := formats.get(style.get("numFmtId", ""), "")):
                    self._formats[b"%d" % number] = format
                if style.get("fontId") in struck:
                    self._struck.append(b"%d" % number)
                if style.get("fontId") in bold:
                    self._bold.append(b"%d" % number)


def _fonts_with(fonts: list[_Element], tag: str) -> set[str]:
    return {
        str(number)
        for number, font in enumerate(fonts)
        if any(each.get("val") not in ("0", "false") for each in font.iterchildren(f"{{*}}{tag}"))
    }


def _tags(xml: bytes, name: bytes) -> Iterator[dict[str, str]]:
    """The attributes of each element with a name, without their prefixes."""
    for tag in re.findall(_TAG + name + rb"\s[^>]*", xml) if name + b" " in xml else ():
        yield {
            key.decode().rpartition(":")[2]: html.unescape((a or b).decode(errors="replace"))
            for key, a, b in _ATTRIBUTE.findall(tag)
        }


def _styled(xml: bytes, styles: list[bytes]) -> list[tuple[bytes, bytes, bytes]]:
    """The column, row and style of each cell that has a value and one of some styles."""
    style = rb"""[^>]*?\bs=["'](%s)["'][^>]*+(?<!/)>""" % b"|".join(styles)
    return re.findall(_TAG + rb"c\s" + _PLACE + style, xml) if styles else []


def _filters(xml: bytes) -> Iterator[RowFilter]:
    """Each filter that has a condition. Without one it has hidden nothing."""
    if b"autoFilter" not in xml and re.search(rb"""filterMode=["'][1t]""", xml[:_START]):
        yield RowFilter(range(LAST_ROW + 1), {})  # An advanced filter.
    own = re.sub(rb"(?s)customSheetViews>.*customSheetViews>", b"", xml)  # Saved, and not applied.
    for reference, inner in _FILTER.findall(own):
        rows, columns = read_area(reference.decode())
        shown = {
            columns.start + int(place): {each["val"] for each in _tags(condition, b"filter")}
            for place, condition in _FILTER_COLUMN.findall(inner)
            if _CONDITION.search(condition)
        }
        if shown:
            yield RowFilter(rows[1:] or range(rows.stop, LAST_ROW + 1), shown)


def _rich_strings(xml: bytes, has_struck_styles: bool) -> dict[bytes, bytes]:
    """By number, the shared strings whose runs have fonts of their own, if any text is struck."""
    if not (has_struck_styles or _STRIKE.search(xml)):
        return {}
    strings = enumerate(re.split(_TAG + rb"si[\s/>]", xml)[1:])
    return {b"%d" % number: string for number, string in strings if b"rPr" in string}


def _unstruck(string: bytes, is_cell_struck: bool) -> str | None:
    """What is left of a string, or None if it all is. A run without a font has the cell's."""
    runs = _RUN.findall(string)
    kept = [
        text
        for font, text in runs
        if not (_STRIKE.search(font) if b"rPr" in font else is_cell_struck)
    ]
    if len(kept) == len(runs) and (runs or not is_cell_struck):
        return None
    return html.unescape(b"".join(kept).decode(errors="replace")).replace("_x000D_", "")


def _extent(xml: bytes) -> int:
    """How many cells lie between A1 and the furthest row and column that have a value."""
    columns, last = set(), b"0"
    for cell in _WRITTEN.finditer(xml):
        columns.add(cell[1])
        last = cell[2]
    return int(last) * max((column_number(letters.decode()) for letters in columns), default=0)


def _table(table: _Element) -> DeclaredTable:
    has_header, has_total = (
        table.get("headerRowCount") != "0",
        table.get("totalsRowCount", "0") != "0",
    )
    return DeclaredTable(
        table.get("displayName", ""), *read_area(table.get("ref", "")), has_header, has_total
    )
