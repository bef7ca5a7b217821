"""A table as rows of slots, whatever file it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import accumulate
from typing import Literal

from ..errors import LimitError
from ..html.text import TextItem


class Mark(IntEnum):
    """How plainly a cell is marked as a heading."""

    NONE = 0
    STYLED = 1
    """Bold, shaded, or with a class such as "label"."""
    COLON = 2
    HEADING = 3
    """A `th`, or a cell that `scope` or `headers` makes one."""


@dataclass(slots=True, eq=False)
class Traits:
    """What the attributes of a cell or a row say. Cells with equal attributes share one."""

    scope: str = ""
    classes: str = ""
    shade: str = ""
    mark: Mark = Mark.NONE
    across: int = 1
    down: int = 1
    id: str | None = None
    headers: str = ""
    is_hidden: bool = False
    is_struck: bool = False
    is_invisible: bool = False
    """Whether it keeps its slot and shows nothing."""
    is_unusual: bool = False
    """Whether it is hidden or struck out, spans, or names or is named by others."""


_PLAIN = Traits()


@dataclass(slots=True, eq=False)
class Cell:
    """A cell fills each slot that it spans, so spans show as the same object twice."""

    text: str
    row: int = 0
    column: int = 0
    line: int = 0
    mark: Mark = Mark.NONE
    items: Sequence[TextItem] = ()
    """Its values, unless the text is the only one."""
    traits: Traits = _PLAIN
    headers: Sequence["Cell"] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.text or self.items)

    @property
    def has_table(self) -> bool:
        """Whether it holds the records of another table."""
        return any(not text and "#table-" in str(resource) for text, resource in self.items)


EMPTY = Cell("")


@dataclass(slots=True, eq=False)
class GridRow:
    """One row of a grid, with a cell in every slot."""

    cells: list[Cell]
    group: Literal["thead", "tbody", "tfoot"] = "tbody"
    id: str | None = None
    classes: str = ""
    number: int = 0

    @property
    def distinct(self) -> list[Cell]:
        """Each cell once."""
        return list(dict.fromkeys(self.cells))

    @property
    def filled(self) -> list[Cell]:
        """Each cell that is not empty, once."""
        return [cell for cell in dict.fromkeys(self.cells) if cell.text or cell.items]


@dataclass(slots=True)
class Grid:
    """A table's cells where a browser would draw them, before anything is understood."""

    rows: list[GridRow]
    caption: str = ""
    id: str | None = None
    classes: str = ""
    column_classes: list[str] = field(default_factory=list)
    is_nested: bool = False
    places: Sequence[int] = ()
    """A number for each column, which jumps where an empty one was."""

    @property
    def width(self) -> int:
        return len(self.rows[0].cells) if self.rows else 0

    def trim(self) -> None:
        """Make it a rectangle, without the rows and columns in which nothing is written."""
        self.rows = [row for row in self.rows if _has_content(row.cells)]
        width = max((len(row.cells) for row in self.rows), default=0)
        for row in self.rows:
            if len(row.cells) < width:
                row.cells += [EMPTY] * (width - len(row.cells))
        kept = [column for column in range(width) if self._is_used(column)]
        self.places = range(1, width + 1)
        if len(kept) < width:
            gaps = [all(row.cells[n].is_empty for row in self.rows) for n in range(width)]
            before = list(accumulate(gaps))
            self.places = [place + before[column] for place, column in enumerate(kept, 1)]
            for row in self.rows:
                row.cells = [row.cells[column] for column in kept]
        classes = self.column_classes + [""] * width
        self.column_classes = [classes[column] for column in kept]

    def _is_used(self, column: int) -> bool:
        for row in self.rows:
            cell = row.cells[column]
            if (cell.text or cell.items) and (column == 0 or cell is not row.cells[column - 1]):
                return True
        return False


def _has_content(cells: list[Cell]) -> bool:
    for cell in cells:  # noqa: SIM110 - any() with a generator takes thrice as long.
        if cell.text or cell.items:
            return True
    return False


class Allowance:
    """Counts a document's cells against the limit, before the memory for them is taken."""

    def __init__(self, name: str, limit: int, option: int | None = None) -> None:
        """`option` is the user's limit, where this one is only a share of it."""
        self._span_limit = (option or limit) // 10
        self._name = name
        self._limit = limit
        self._cells = 0
        self._spanned = 0

    def spend(self, cells: int) -> None:
        self.check(cells)
        self._cells += cells

    def check(self, cells: int) -> None:
        """Refuse now what would pass the limit later."""
        if self._cells + cells > self._limit:
            self._refuse(f"its tables have more than the limit of {self._limit:,} cells")

    def spend_on_spans(self, slots: int) -> None:
        """A few bytes can span millions of slots, so spans get a tenth of the limit."""
        self._spanned += slots
        if self._spanned > self._span_limit:
            self._refuse(
                f"spans and short rows cover more than the limit of {self._span_limit:,} cells"
            )

    def _refuse(self, cause: str) -> None:
        raise LimitError(f"{self._name}: {cause}; --max-cells raises it")
