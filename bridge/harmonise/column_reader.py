"""What reads one column's texts.

A reader is made for one column, since its values may show how to read each other. It turns a text
into values, each with the column that it belongs in, or into `None` if it must stay as typed.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from .model import Atom, Column, SourceColumn
from .target import Target

Placed: TypeAlias = list[tuple[Column, Atom]]


@dataclass(frozen=True, slots=True)
class ColumnToRead:
    """What a reader is made from."""

    source: SourceColumn
    texts: Collection[str]
    """The column's distinct texts."""
    target: Target
    in_japan: bool
    """Whether the table is in Japanese, so that bare digits are a Japanese number or code."""
    has_lists: bool = False
    """Whether the source itself parts some cell into several values."""

    @property
    def column(self) -> Column:
        return self.source.column


class Reader(NamedTuple):
    """How to read the texts of one column."""

    read: Callable[[str], Placed | None]
    clean: str = "(?!)"
    """A pattern for the texts that need no reading, which spares most of a large file the work."""
    doubt: str = ""
    """Why a text stays as typed, with {} for the text."""
