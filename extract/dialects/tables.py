"""Tables: each heading is a property, and each row (or column, or key-value table) a subject."""

from lxml.etree import _Element

from ..html.outline import Outline, language_of
from ..html.text import TextItem
from ..model import Document, Extraction
from ..options import Options
from ..recording import Recorder
from ..tables.fields import UnderstoodTable, record, record_skipped
from ..tables.grid import Allowance, Grid
from ..tables.html import GridBuilder, doubt_about
from ..tables.layout import NoDataError
from ..tables.selection import TableSelection


def read(document: Document, options: Options, found: Extraction) -> None:
    outline = Outline(document, "table")
    tables = list(enumerate(outline.elements, 1))
    choice = TableSelection(options.tables)
    nested: dict[_Element, list[TextItem]] = {}
    builder = GridBuilder(outline, nested, Allowance(document.name, options.max_cells))
    outcomes: dict[int, UnderstoodTable | tuple[Grid, str]] = {}
    # Backwards, because a cell's values depend on what the tables inside it turn out to be.
    for number, table in reversed(tables):
        if reason := choice.objection(number, table.get("id"), doubt_about(table, outline)):
            outcomes[number] = Grid([]), reason
            continue
        grid = builder.build(table)
        try:
            layout = choice.layout(grid, number)
        except NoDataError as error:
            outcomes[number] = grid, str(error)
        else:
            outcomes[number] = UnderstoodTable.named(
                grid, layout, f"table-{number}", outline.subject
            )
        if next(table.iterancestors("table"), None) is not None:
            nested[table] = _as_values(outcomes[number])
    choice.check(document.name, len(tables))
    for number, table in tables:
        outcome = outcomes[number]
        if isinstance(outcome, UnderstoodTable):
            recorder = Recorder(found, options, f"table {number}", language_of(table))
            record(outcome, recorder, outline.heading(table), outline.term)
        else:
            record_skipped(*outcome, f"table {number}", found)


def _as_values(outcome: UnderstoodTable | tuple[Grid, str]) -> list[TextItem]:
    """What a table gives the cell around it: its records, or if it has none its lines of text."""
    if isinstance(outcome, UnderstoodTable):
        return [TextItem("", subject) for subjects in outcome.subjects for subject in subjects]
    items: list[TextItem] = []
    for row in outcome[0].rows:
        cells = row.filled
        if len(cells) == 1 and cells[0].items:
            items += cells[0].items
        else:
            items.append(TextItem(" ".join(cell.text for cell in cells if cell.text)))
            items += [item for cell in cells for item in cell.items if not item.text]
    return items
