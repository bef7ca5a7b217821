"""What reads one column's texts.

A value is rewritten only if all of it is accounted for and one reading is left. So a reader turns
a text into values, each with the column that it belongs in, or else gives `None` or raises
`AmbiguousError`, and then the text stays as typed.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from ..extract.values.conventions import Conventions
from ..extract.values.spelling import narrowed
from .measures import Measure
from .model import Atom, Column, SourceColumn
from .target import Target

Placed: TypeAlias = list[tuple[Column, Atom | Measure]]


@dataclass(frozen=True, slots=True)
class ColumnToRead:
    """What a reader is made from."""

    source: SourceColumn
    texts: Collection[str]
    """The column's distinct texts."""
    target: Target
    conventions: Conventions
    has_lists: bool = False
    """Whether the source itself parts some cell into several values."""
    remarks: dict[str, str] = field(default_factory=dict)
    """Warnings about values that were read, each with the first text for its {}."""

    @property
    def column(self) -> Column:
        return self.source.column

    def one_value(self, read: Callable[[str], Atom | None]) -> Callable[[str], Placed | None]:
        """A reader's function, from one that gives a narrowed text's only value."""

        def place(text: str) -> Placed | None:
            value = read(narrowed(text))
            return None if value is None else [(self.column, value)]

        return place


class Reader(NamedTuple):
    """How to read the texts of one column."""

    read: Callable[[str], Placed | None]
    clean: str = "(?!)"
    """A pattern for the texts that need no reading, which spares most of a large file the work.
    With none, no text does."""
    doubt: str = ""
    """Why a text stays as typed, with {} for the text."""
    clean_type: Callable[[str], Atom] = str
    """What the texts that need no reading are."""
