"""What passes between the steps of harmonising: tables as they were typed, and clean blocks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from ..lexicon.vocabulary import split_iri

Atom: TypeAlias = str | int | Decimal | bool
"""A clean date, time or duration is a `Temporal`, which is a `str` that knows its datatype."""
Cell: TypeAlias = Atom | tuple[Atom, ...]
"""Several values are a tuple, and none is "". A cell of units or currencies has one for all the
numbers beside it, or else one for each, with "" for a number that has none."""

OWN_COLUMNS = ("@id", "@type", "@source")
MERGED = "@merged"
"""The column of the ids of the records that went into each."""

Typed: TypeAlias = str | tuple[str, ...]
"""A cell as it was typed, in the same way."""


class Unread(str):
    """A text that stays as typed. No writer may take it for a number, even if it is digits."""

    __slots__ = ()


class Column(NamedTuple):
    """What a column of records holds."""

    path: tuple[str, ...] = ()
    """The IRIs of the properties that lead from the record to the value: author, then birthDate."""
    heading: str = ""
    """For a column with no term, its heading, from which the path then leads."""
    language: str = ""
    """For a column of translations, their language's tag."""

    @property
    def term(self) -> str:
        """The local name of the last property."""
        return split_iri(self.path[-1])[1] if self.path else ""

    def beside(self, iri: str) -> "Column":
        """Another property of the same thing."""
        return Column((*self.path[:-1], iri))

    def under(self, iri: str) -> "Column":
        """A property of the value, such as its unit."""
        return Column((*self.path, iri), self.heading)


@dataclass(frozen=True, slots=True)
class SourceColumn:
    """One heading's values as they were typed, with "" for each record that has none."""

    heading: str
    column: Column
    texts: Sequence[Typed]
    unit: str = ""
    """What a row of units under the header gives for it."""
    is_numeric: bool = False
    """Whether the file stores its numbers as numbers, so that a point is a decimal point."""
    is_concept: bool = False
    """Whether `--values` added it beside its heading's text, so that it needs no cleaning."""


@dataclass(slots=True)
class SourceTable:
    """Some records of one source as they were typed. Everything in it is in step."""

    ids: Iterable[str]
    types: Sequence[tuple[str, ...]]
    columns: list[SourceColumn]
    is_card: bool = False
    """Whether it is a key-value table, and so may be one part of a longer description."""
    caption: str = ""

    def __len__(self) -> int:
        return len(self.types)


@dataclass(slots=True)
class RecordBatch:
    """Some clean records of one source, column by column."""

    source: str
    base: str
    """The IRI of the source."""
    ids: list[str]
    types: Sequence[tuple[str, ...]]
    cells: dict[Column, Sequence[Cell]] = field(default_factory=dict)


def pieces(cell: Typed) -> tuple[str, ...]:
    """The texts of a cell."""
    return cell if isinstance(cell, tuple) else (cell,) if cell else ()


def atoms(cell: Cell) -> tuple[Atom, ...]:
    """The values of a cell."""
    return cell if isinstance(cell, tuple) else () if cell == "" else (cell,)


def cell_of(values: Iterable[Atom]) -> Cell:
    """The cell that has each of these values once."""
    distinct = tuple(dict.fromkeys(values))
    return distinct if len(distinct) > 1 else distinct[0] if distinct else ""
