"""Laying out a `table` element as the HTML standard does."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from lxml import etree
from lxml.etree import _Element

from ..outline import HEADINGS, LAST_LINE, Outline, is_navigation
from ..text import Item, collapse
from .grid import EMPTY, Allowance, Cell, Grid, Mark, Row

_MAX_COLSPAN = 1000
_MAX_ROWSPAN = 65534
_GROUPS = ("thead", "tbody", "tfoot")
_PARTS = ("table", "caption", "colgroup", "col", "tr", "td", "th", *_GROUPS)

_SPAN = re.compile(r"\s*\+?0*([0-9]{1,9})")
_BOLD = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)", re.IGNORECASE)
_BACKGROUND = re.compile(r"background(?:-color)?\s*:([^;]*)", re.IGNORECASE)
_HEADING_CLASS = re.compile(
    r"(?:^|[\s_-]|table|tbl|col|row)(?:head|header|heading|hdr|th|label|key|midashi)\d*(?:$|[\s_-])",
    re.IGNORECASE,
)

_WrittenRow = tuple[_Element | None, _Element | None, list[_Element]]
"""A row's group, its `tr` unless that is implied, and its cells."""


class GridBuilder:
    """Builds the grid of one table."""

    def __init__(
        self, outline: Outline, nested: Mapping[_Element, Sequence[Item]], allowance: Allowance
    ) -> None:
        self._outline = outline
        self._nested = nested
        self._allowance = allowance
        self._by_id: dict[str, Cell] = {}
        self._headers: list[tuple[Cell, str]] = []

    def build(self, table: _Element) -> Grid:
        grid = Grid([], id=table.get("id"), classes=table.get("class", ""))
        written = self._written_rows(table, grid)
        for group, rows in groupby(written, key=lambda row: row[0]):
            self._lay_out(list(rows), "tbody" if group is None else group.tag, grid.rows)
        grid.rows.sort(key=lambda row: row.group == "tfoot")
        for cell, ids in self._headers:
            cell.headers = [self._by_id[id] for id in ids.split() if id in self._by_id]
            for heading in cell.headers:
                heading.mark = Mark.HEADING
        widths = [len(row.cells) for row in grid.rows]
        self._allowance.spend_on_spans(max(widths, default=0) * len(widths) - sum(widths))
        grid.doubt = self._doubt(table, grid)
        grid.trim()
        _mark_shaded(grid)
        return grid

    def _written_rows(self, table: _Element, grid: Grid) -> list[_WrittenRow]:
        """The rows in source order. Only the order of the tags is trusted, not their nesting."""
        rows: list[_WrittenRow] = []
        group = row = None
        cells: list[_Element] | None = None
        for part in _parts(table):
            tag = part.tag
            if tag == "td" or tag == "th":
                if cells is None or (row is not None and _is_loose(part, row)):
                    row, cells = None, []
                    rows.append((group, None, cells))
                cells.append(part)
            elif tag == "tr":
                group = None if part.getparent() is table else group
                row, cells = part, []
                rows.append((group, row, cells))
            elif tag in _GROUPS:
                group, cells = part, None
            elif tag == "caption":
                grid.caption = self._outline.reader.text(part).replace("\n", " ")
            elif (tag == "col" or part.find("col") is None) and len(grid.column_classes) < 10_000:
                span = _span(part.get("span"), _MAX_COLSPAN) or 1
                grid.column_classes += [part.get("class", "")] * span
        return rows

    def _lay_out(self, written: list[_WrittenRow], group: Any, rows: list[Row]) -> None:
        """Add one row group. A span never leaves its group."""
        hides = self._outline.visibility.hides
        written = [each for each in written if each[1] is None or not hides(each[1])]
        above: dict[
            int, tuple[Cell, int]
        ] = {}  # By column: a cell, and the last row that it spans.
        for index, (_, tr, elements) in enumerate(written):
            self._allowance.spend(len(elements))
            row = Row([], group)
            rows.append(row)
            slots, number = row.cells, len(rows)
            for element in elements:
                has_attributes = bool(element.keys())
                if has_attributes and hides(element):
                    continue
                while above and len(slots) in above:
                    slots.append(above[len(slots)][0])
                cell = self._cell(element, number, len(slots) + 1)
                if not has_attributes:
                    slots.append(cell)
                    continue
                across, down = self._read_attributes(element, cell)
                down = min(down or _MAX_ROWSPAN, len(written) - index)
                if across * down > 1:
                    self._allowance.spend_on_spans(across * down - 1)
                if down > 1:
                    columns = range(len(slots), len(slots) + across)
                    above |= dict.fromkeys(columns, (cell, index + down - 1))
                slots += [cell] * across
            if tr is not None:
                self._inherit(tr, row)
            if above:
                rest = range(len(slots), max(above) + 1)
                self._allowance.spend_on_spans(sum(column not in above for column in rest))
                slots += [above[column][0] if column in above else EMPTY for column in rest]
                above = {column: span for column, span in above.items() if span[1] > index}

    def _cell(self, element: _Element, row: int, column: int) -> Cell:
        if len(element):
            items = self._outline.reader.items(element, self._nested)
            cell = Cell("\n".join([item.text for item in items if item.text]), row, column)
            if len(items) > 1 or (items and items[0].resource):
                cell.items = items
        else:
            cell = Cell(collapse(element.text or ""), row, column)
        cell.line = element.sourceline or 0
        if element.tag == "th":
            cell.mark = Mark.HEADING
        elif cell.text.endswith((":", "：")):
            cell.mark = Mark.COLON
        elif len(element) and _is_all_bold(element):
            cell.mark = Mark.STYLED
        return cell

    def _inherit(self, tr: _Element, row: Row) -> None:
        """Give a row and its cells what the `tr` says of them."""
        if row.cells and row.cells[-1].line == LAST_LINE:
            line = self._outline.line_of_row(tr)
            for cell in row.cells:
                if cell.line == LAST_LINE:
                    cell.line = line
        if not tr.keys():
            return
        row.id, row.classes = tr.get("id"), tr.get("class", "")
        shade = _shade(tr)
        styled = _HEADING_CLASS.search(row.classes) or _BOLD.search(tr.get("style", ""))
        for cell in row.cells if shade or styled else ():
            cell.shade = cell.shade or shade
            cell.mark = cell.mark or (Mark.STYLED if styled else Mark.NONE)

    def _read_attributes(self, element: _Element, cell: Cell) -> tuple[int, int]:
        """Fill the cell in, and give how far it spans across and down."""
        across = down = 1
        for name, value in element.items():
            if name == "colspan":
                across = _span(value, _MAX_COLSPAN) or 1
            elif name == "rowspan":
                down = _span(value, _MAX_ROWSPAN)
            elif name == "class":
                cell.classes = value
                if _HEADING_CLASS.search(value):
                    cell.mark = cell.mark or Mark.STYLED
            elif name == "style" or name == "bgcolor":
                cell.shade = _shade(element)
                if _BOLD.search(value):
                    cell.mark = cell.mark or Mark.STYLED
            elif name == "scope" or (name == "role" and value.endswith("header")):
                cell.scope, cell.mark = value.strip().lower()[:3], Mark.HEADING
            elif name == "id":
                self._by_id.setdefault(value, cell)
            elif name == "headers":
                self._headers.append((cell, value))
        return across, down

    def _doubt(self, table: _Element, grid: Grid) -> str:
        if self._outline.visibility.is_out_of_sight(table):
            return "it is hidden"
        if is_navigation(table):
            return "it is for navigation"
        if table.get("role") in ("presentation", "none"):
            return "it is marked as layout"
        if _is_form(table):
            return "it is a form"
        if next(table.iter(*HEADINGS[:2], "main"), None) is not None and not any(
            cell.mark is Mark.HEADING for row in grid.rows for cell in row.cells
        ):
            return "it lays out the page"
        return ""


def _parts(table: _Element) -> Iterator[_Element]:
    """The table's own groups, rows and cells, without those of the tables inside it."""
    if next(table.iterdescendants("table"), None) is None:
        return table.iterdescendants(*_PARTS)
    return _outer_parts(table)


def _outer_parts(table: _Element) -> Iterator[_Element]:
    walk = etree.iterwalk(table, events=("start",), tag=_PARTS)
    for _, part in walk:
        if part.tag != "table":
            yield part
        elif part is not table:
            walk.skip_subtree()


def _is_form(table: _Element) -> bool:
    """Whether most of the cells that would be values are controls."""
    controls = table.iter("input", "select", "textarea")
    cells = {next(c.iterancestors("td"), None) for c in controls if c.get("type") != "hidden"}
    return bool(cells) and len(cells - {None}) > 0.6 * sum(1 for _ in table.iter("td"))


def _mark_shaded(grid: Grid) -> None:
    """Where nothing else marks headings, a colour that only the first row or column has does."""
    rows = [row for row in grid.rows[:50] if len(row.filled) > 1]
    if len(rows) < 2 or not rows[0].cells[0].shade or rows[0].cells[0].mark:
        return
    shade = rows[0].cells[0].shade
    shaded = [[cell.shade == shade for cell in row.distinct] for row in rows]
    is_top = all(shaded[0]) and not any(map(all, shaded[1:]))
    is_left = all(each == [n % 2 == 0 for n in range(len(each))] for each in shaded)
    for row in rows[:1] if is_top else grid.rows if is_left else ():
        for cell in row.cells:
            if cell.shade == shade:
                cell.mark = cell.mark or Mark.STYLED


def _shade(element: _Element) -> str:
    background = _BACKGROUND.search(element.get("style", ""))
    return (background[1] if background else element.get("bgcolor", "")).strip().lower()


def _is_loose(cell: _Element, row: _Element) -> bool:
    """Whether a cell stands after its row's end, where a browser implies a new row."""
    parent = cell.getparent()
    return parent is not row and parent is not None and parent.tag in ("table", *_GROUPS)


def _span(value: str | None, most: int) -> int:
    match = _SPAN.match(value or "")
    return min(int(match[1]), most) if match else 1


def _is_all_bold(element: _Element) -> bool:
    """Whether all of a cell's words are inside one bold element, however it is wrapped."""
    while not (element.text or "").strip():
        children = [child for child in element if child.tag not in ("br", "img", "sup")]
        if len(children) != 1 or any((child.tail or "").strip(" \n\t:：") for child in element):
            return False
        element = children[0]
        if element.tag in ("b", "strong", *HEADINGS[2:]) or _BOLD.search(element.get("style", "")):
            return True
    return False
