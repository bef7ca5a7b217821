"""Laying out a `table` element as the HTML standard does."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from lxml import etree
from lxml.etree import _Element

from ..html.outline import LAST_LINE, Outline, is_navigation
from ..html.text import TextItem, collapse
from .grid import EMPTY, Allowance, Cell, Grid, GridRow, Mark
from .selection import HIDDEN
from .traits import (
    MAX_COLSPAN,
    MAX_ROWSPAN,
    KnownTraits,
    inherit,
    is_all_bold,
    link_headers,
    mark_shaded,
    read_span,
)

_GROUPS = ("thead", "tbody", "tfoot")
_PARTS = ("table", "caption", "colgroup", "col", "tr", "td", "th", *_GROUPS)

_CONTROLS = ("input", "select", "textarea")

_WrittenRow = tuple[_Element | None, _Element | None, list[_Element]]
"""A row's group, its `tr` unless that is implied, and its cells."""


_Spans = dict[int, tuple[Cell, int]]
"""By column: a cell that spans down, and how many of its group's rows are left at its last."""


class GridBuilder:
    """Builds the grids of one page."""

    def __init__(
        self, outline: Outline, nested: Mapping[_Element, Sequence[TextItem]], allowance: Allowance
    ) -> None:
        self._outline = outline
        self._nested = nested
        self._allowance = allowance
        self._traits = KnownTraits(outline.visibility)
        self._holders = {
            table
            for inner in (*outline.elements, *outline.templates)
            for table in inner.iterancestors("table")
        }
        self._linked: list[Cell] = []
        self._hidden_places: list[int] = []
        self.hidden_rows = self.hidden_columns = 0
        """How many the last table had."""
        self._has_spans = False

    def build(self, table: _Element) -> Grid:
        self._linked, self._hidden_places = [], []
        self.hidden_rows = self.hidden_columns = 0
        grid = Grid([], id=table.get("id"), classes=table.get("class", ""))
        grid.is_nested = next(table.iterancestors("table"), None) is not None
        written = self._written_rows(table, grid)
        for group, rows in self._shown_groups(written):
            self._lay_out(rows, group, grid.rows)
        link_headers(self._linked)
        widths = [len(row.cells) for row in grid.rows]
        self._allowance.spend_on_spans(max(widths, default=0) * len(widths) - sum(widths))
        for place in reversed(self._hidden_places):
            del grid.column_classes[place]
            for row in grid.rows:
                del row.cells[place : place + 1]
        self.hidden_columns += len(self._hidden_places)
        grid.trim()
        mark_shaded(grid)
        return grid

    def hidden_warning(self) -> str:
        """What to tell the user of the last table's hidden rows and columns, if it had any."""
        counts = {"row": self.hidden_rows, "column": self.hidden_columns}
        said = " and ".join(
            f"{n:,} hidden {what}{'s' * (n > 1)}" for what, n in counts.items() if n
        )
        return said and f"left out {said}; --hidden reads what is hidden"

    def _written_rows(self, table: _Element, grid: Grid) -> list[_WrittenRow]:
        """The rows in source order. Only the order of the tags is trusted, not their nesting."""
        rows: list[_WrittenRow] = []
        group = row = None
        size = 0
        cells: list[_Element] | None = None
        parts = _outer_parts(table) if table in self._holders else table.iterdescendants(*_PARTS)
        for part in parts:
            tag = part.tag
            if tag == "td" or tag == "th":
                if cells is None or (len(cells) >= size and _is_loose(part, row)):
                    row, cells = None, []
                    rows.append((group, None, cells))
                cells.append(part)
            elif tag == "tr":
                group = None if part.getparent() is table else group
                row, cells, size = part, [], len(part)
                rows.append((group, row, cells))
            elif tag in _GROUPS:
                group, cells = part, None
            elif tag == "caption":
                grid.caption = self._outline.reader.text(part).replace("\n", " ")
            elif (tag == "col" or part.find("col") is None) and len(grid.column_classes) < 10_000:
                span = read_span(part.get("span"), MAX_COLSPAN) or 1
                if self._outline.visibility.hides(part):  # As Excel saves a hidden column.
                    self._hidden_places += range(
                        len(grid.column_classes), len(grid.column_classes) + span
                    )
                grid.column_classes += [part.get("class", "")] * span
        return rows

    def _shown_groups(self, written: list[_WrittenRow]) -> list[tuple[Any, list[_WrittenRow]]]:
        """The row groups as a browser orders them: the first `thead` on top, any `tfoot` last."""
        groups = [
            ("tbody" if group is None else group.tag, list(rows))
            for group, rows in groupby(written, key=lambda row: row[0])
            if group is None or not self._outline.visibility.is_put_away(group)
        ]
        if len(groups) > 1:
            head = next((rows for tag, rows in groups if tag == "thead"), None)
            groups.sort(key=lambda each: (each[1] is not head) + (each[0] == "tfoot"))
        return groups

    def _lay_out(self, written: list[_WrittenRow], group: Any, rows: list[GridRow]) -> None:
        """Add one row group. A span never leaves its group."""
        shown = [
            (tr, traits, elements)
            for _, tr, elements in written
            if not (traits := self._traits[() if tr is None else (*tr.items(),)]).is_hidden
        ]
        self.hidden_rows += len(written) - len(shown)
        self._allowance.spend(sum([len(elements) for _, _, elements in shown]))
        above: _Spans = {}
        is_far = False  # Past the last line that libxml2 counts.
        for index, (tr, traits, elements) in enumerate(shown):
            line = self._outline.line_of_row(tr) if is_far and tr is not None else 0
            cells = self._cells(elements, len(rows) + 1, line)
            elements.clear()  # lxml's objects for them take as much memory as the cells do.
            if above or self._has_spans:
                cells = self._spread(cells, above, len(shown) - index)
            if tr is not None and cells and cells[-1].line == LAST_LINE:
                self._mend_lines(cells, tr)
                is_far = True
            if traits.is_struck and tr is not None:
                self._outline.reader.struck.append(tr)
                cells = [cell if cell.row <= len(rows) else EMPTY for cell in cells]
            if traits.mark or traits.shade:
                inherit(cells, traits)
            rows.append(GridRow(cells, group, traits.id, traits.classes, len(rows) + 1))

    def _cells(self, elements: list[_Element], row: int, line: int) -> list[Cell]:
        """A row's cells, numbered as if none spanned. Most of the time goes here."""
        cells: list[Cell] = []
        known, plain, read = self._traits, self._traits[()], self._outline.reader.items
        self._has_spans = False
        for element in elements:
            traits = known[tuple(attributes)] if (attributes := element.items()) else plain
            mark = Mark.HEADING if element.tag == "th" else traits.mark
            items: Sequence[TextItem] = ()
            if not len(element):
                text = (element.text or "").strip()
                if not text.isprintable() or "  " in text:
                    text = collapse(text)
            elif len(items := read(element, self._nested)) == 1:
                text, resource = items[0]
                items = items if resource else ()
                if not mark and text and is_all_bold(element):
                    mark = Mark.STYLED
            else:
                text = "\n".join([item.text for item in items if item.text]) if items else ""
            if text and text[-1] in ":：":
                mark = max(mark, Mark.COLON)
            where = line or element.sourceline or 0
            cell = Cell(text, row, len(cells) + 1, where, mark, items, traits)
            if traits.is_unusual:
                self.hidden_columns += traits.is_hidden and row == 1 and bool(text)
                if traits.is_hidden and not traits.is_invisible:
                    continue
                if traits.is_struck:
                    self._outline.reader.struck.append(element)
                if traits.is_struck or traits.is_invisible:
                    cell.text, cell.items = "", ()
                self._has_spans |= traits.across != 1 or traits.down != 1
                self._linked.append(cell)
            cells.append(cell)
        return cells

    def _spread(self, cells: list[Cell], above: _Spans, rows_left: int) -> list[Cell]:
        """Put a row's cells in their slots, around those that reach down from above."""
        slots: list[Cell] = []
        for cell in cells:
            while len(slots) in above:
                slots.append(above[len(slots)][0])
            cell.column = len(slots) + 1
            across, down = cell.traits.across, min(cell.traits.down or MAX_ROWSPAN, rows_left)
            if across * down > 1:
                self._allowance.spend_on_spans(across * down - 1)
            if down > 1:
                columns = range(len(slots), len(slots) + across)
                above |= dict.fromkeys(columns, (cell, rows_left - down + 1))
            slots += [cell] * across
        rest = range(len(slots), max(above, default=-1) + 1)
        self._allowance.spend_on_spans(sum(column not in above for column in rest))
        slots += [above[column][0] if column in above else EMPTY for column in rest]
        for column in [column for column, (_, last) in above.items() if last >= rows_left]:
            del above[column]
        return slots

    def _mend_lines(self, cells: list[Cell], tr: _Element) -> None:
        line = self._outline.line_of_row(tr)
        for cell in cells:
            if cell.line == LAST_LINE:
                cell.line = line


def doubt_about(table: _Element, outline: Outline) -> str:
    """Why a table's markup shows that it holds no data, if it does."""
    if outline.visibility.is_out_of_sight(table):
        return HIDDEN
    if is_navigation(table):
        return "it is for navigation"
    if table.get("role") in ("presentation", "none"):
        return "it is marked as layout"
    telling = list(table.iter(*_CONTROLS, "h1", "h2", "main"))
    controls = [each for each in telling if each.tag in _CONTROLS]
    if controls and _is_form(table, controls):
        return "it is a form"
    if len(telling) > len(controls) and all(
        part.tag not in ("th", "thead") for part in _outer_parts(table)
    ):
        return "it lays out the page"
    return ""


def _outer_parts(table: _Element) -> Iterator[_Element]:
    """The table's own groups, rows and cells, without those of tables and templates inside it."""
    walk = etree.iterwalk(table, events=("start",), tag=(*_PARTS, "template"))
    for _, part in walk:
        if part.tag not in ("table", "template"):
            yield part
        elif part is not table:
            walk.skip_subtree()


def _is_form(table: _Element, controls: list[_Element]) -> bool:
    """Whether most of the cells that would be values are controls."""
    most = 0.6 * float(table.xpath("count(descendant::td)"))
    if len(controls) <= most:
        return False
    cells = {next(c.iterancestors("td"), None) for c in controls if c.get("type") != "hidden"}
    return len(cells - {None}) > most


def _is_loose(cell: _Element, row: _Element | None) -> bool:
    """Whether a cell stands after its row's end, where a browser implies a new row."""
    parent = cell.getparent()
    return row is not None and parent is not None and parent.tag in ("table", *_GROUPS)
