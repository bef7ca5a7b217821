"""Tables: each heading is a property, and each row (or column, or key-value table) a subject."""

from dataclasses import replace

from lxml.etree import _Element
from pyoxigraph import NamedNode

from ..html.outline import Outline, language_of
from ..html.text import TextItem
from ..model import Document, Extraction
from ..options import SMALL_LIMIT, Options
from ..recording import Recorder
from ..tables.fields import SkippedTable, UnderstoodTable, record, record_skipped
from ..tables.grid import Allowance, Grid
from ..tables.html import GridBuilder, doubt_about
from ..tables.selection import TableSelection
from ..tables.shapes import interpret
from ..tables.structure import NoDataError, TableStructure
from ..tables.subjects import RecordNamer

_PAGE_SHARE = 8
"""A cell of a page, with its link, takes many times the memory of a cell of a sheet."""


def read(document: Document, options: Options, found: Extraction) -> None:
    outline = Outline(document, "table", with_hidden=options.hidden)
    tables = list(enumerate(outline.elements, 1))
    choice = TableSelection(options, document.name)
    namer = RecordNamer(options, found)
    nested: dict[_Element, list[TextItem]] = {}
    limit = min(options.max_cells, max(options.max_cells // _PAGE_SHARE, SMALL_LIMIT))
    builder = GridBuilder(outline, nested, Allowance(document.name, limit, options.max_cells))
    outcomes: dict[int, UnderstoodTable | SkippedTable] = {}
    # Backwards, because a cell's values depend on what the tables inside it turn out to be.
    for number, table in reversed(tables):
        names = list(filter(None, (str(number), table.get("id"))))
        if reason := choice.objection(names, doubt_about(table, outline)):
            outcomes[number] = SkippedTable(reason, names)
            continue
        struck = len(outline.reader.struck)
        grid = builder.build(table)
        try:
            layout = _layout(grid, names, choice)
        except NoDataError as error:
            columns = list(zip(*(row.cells for row in grid.rows), strict=True))
            outcomes[number] = SkippedTable(str(error), names, columns, grid.caption)
            if grid.is_nested:
                nested[table] = _lines(grid)
            continue
        for warning in filter(
            None, (outline.reader.struck_warning(struck), builder.hidden_warning())
        ):
            layout = replace(layout, doubts=[*layout.doubts, warning])
        subjects = namer.on_page(layout, number, grid.id, outline)
        outcomes[number] = UnderstoodTable(layout, subjects, names, grid.classes)
        if grid.is_nested:
            nested[table] = [
                TextItem("", NamedNode(id)) for each in subjects for id in each.texts()
            ]
    choice.check(len(tables))
    namer.check()
    for number, table in tables:
        outcome = outcomes[number]
        if isinstance(outcome, UnderstoodTable):
            recorder = Recorder(found, options, f"table {number}", language_of(table))
            record(outcome, recorder, outline.heading(table), outline.term)
        else:
            record_skipped(outcome, f"table {number}", found)


def _layout(grid: Grid, names: list[str], choice: TableSelection) -> TableStructure:
    """Read a grid as the user asked, or as it shows itself. Raises `NoDataError`."""
    shape = choice.shape(names)
    stated = choice.header_rows(names)
    general = choice.header_rows(["all"])
    # Rows that are stated for all of a page's tables pass over those that are too short.
    if not stated and general and grid.rows and grid.rows[-1].number >= general[-1].stop:
        stated = general
    headers = choice.headers(
        stated, [row.number for row in grid.rows] if stated else (), f"table {names[0]}"
    )
    try:
        return interpret(grid, shape, headers)
    except NoDataError:
        if shape or not choice.is_named(names):
            raise
        return interpret(grid, "records")


def _lines(grid: Grid) -> list[TextItem]:
    """What a table with no records gives the cell around it."""
    items: list[TextItem] = []
    for row in grid.rows:
        cells = row.filled
        if len(cells) == 1 and cells[0].items:
            items += cells[0].items
        else:
            items.append(TextItem(" ".join(cell.text for cell in cells if cell.text)))
            items += [item for cell in cells for item in cell.items if not item.text]
    return items
