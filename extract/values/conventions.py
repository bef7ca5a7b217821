"""How one file writes its values."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ..rdf.names import language


class Evidence(NamedTuple):
    """A column, as a witness of its file's conventions."""

    heading: str
    cells: Sequence[str | tuple[str, ...]]
    term: str = ""
    is_numeric: bool = False


class Conventions:
    """Each is decided when a value first needs it, from all the file's columns."""

    def __init__(self, columns: Sequence[Evidence]) -> None:
        self._columns = columns

    @cached_property
    def in_japan(self) -> bool:
        return any(language(each.heading) == "ja" for each in self._columns)
