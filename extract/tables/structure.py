"""A table once it is understood: records, and the heading of each of their cells."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from pyoxigraph import NamedNode

from ..model import Aside
from ..rdf.names import local_name
from ..rdf.terms import RDFS
from ..records import FixedMeaning
from .grid import Cell, GridRow, Mark

COMMENT = RDFS("comment")

_LONGEST_HEADING = 80
_NUMBER = re.compile(r"[-+−±▲△(]?[$€£¥￥]?\s*\d[\d\s,.:/-]*[%％円)]?")


@dataclass(frozen=True, slots=True)
class Heading:
    """What stands over, or beside, a value."""

    text: str
    classes: str = ""
    section: str = ""
    predicate: NamedNode | None = None
    """For cells that no label names, such as a matrix's row headings."""
    unit: str = ""
    meaning: FixedMeaning | None = None


SECTION = Heading("section")
"""For the name of the part of a table that a record is in."""


@dataclass(frozen=True, slots=True)
class Block:
    """Records under one set of headings, as a column of cells for each heading."""

    headings: list[Heading]
    columns: list[Sequence[Cell]]
    rows: Sequence[GridRow] = ()
    """A page's own row for each record, whose id and classes say more of it."""
    asides: Sequence[Aside] = ()

    @property
    def size(self) -> int:
        return len(self.columns[0]) if self.columns else 0


@dataclass(frozen=True, slots=True)
class TableStructure:
    """A table as records under headings."""

    kind: Literal["records", "columns", "pairs", "matrix"]
    title: str
    blocks: list[Block]
    doubts: Sequence[str] = ()
    """Warnings about the guesses that it rests on."""


class NoDataError(Exception):
    """The grid is not a table of data. The message says why."""


def path(cells: Iterable[Cell]) -> str:
    """The label that several levels of headings make."""
    levels = dict.fromkeys(cell.text.replace("\n", " ") for cell in cells)
    return " / ".join(level for level in levels if local_name(level))


def is_heading(cell: Cell) -> bool:
    """Whether a cell is a `th`, or is short and made to look like one."""
    return cell.mark is Mark.HEADING or (
        cell.mark is not Mark.NONE and 0 < len(cell.text) <= _LONGEST_HEADING
    )


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def is_banner(row: GridRow) -> bool:
    """Whether a row is one cell across the table: a title, a section's name or a note."""
    if len(row.cells) < 2:
        return False
    filled = row.filled
    # A heading beside a value that is left empty is no banner.
    return len(filled) == 1 and (
        row.cells[0] is row.cells[-1] is filled[0]
        or (len(row.cells) > 2 and row.cells.count(filled[0]) > 2)
    )
