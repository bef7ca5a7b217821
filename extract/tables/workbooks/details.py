"""What a workbook says of a sheet besides its values."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ...values.number_formats import NumberFormat, read_number_format
from ..areas import Area
from ..sheet import DeclaredTable

BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%", "17": "mmm-yy", "55": "yyyy年m月"} | dict.fromkeys(
    ("2", "4", "7", "8", "39", "40"), "0.00"
)
"""The built-in formats that change a number's or a date's digits."""
INVISIBLE = ";;;"
"""The number format with which people hide single cells."""
_DECORATION = re.compile(r'\[[^\]]*\]|"[^"-]*"|[_*].|[\\"〒\s]')


class RowFilter(NamedTuple):
    """A filter that is on."""

    rows: range
    shown: dict[int, set[str]]
    """For each column with a condition, the values that it lets through, if it lists them."""


@dataclass(slots=True)
class SheetDetails:
    """Cells are named by their row and column, counting from 1."""

    merged: list[Area] = field(default_factory=list)
    links: list[tuple[Area, str]] = field(default_factory=list)
    formats: dict[int, dict[int, str]] = field(default_factory=dict)
    """By row and column, the number formats that `changes_digits`."""
    hidden_rows: list[int] = field(default_factory=list)
    filters: list[RowFilter] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    struck: dict[tuple[int, int], str] = field(default_factory=dict)
    """For each cell that has text with a line through it, the rest of its text."""
    bold: Counter[int] = field(default_factory=Counter)
    """How many cells of each row are in bold."""
    texts: dict[tuple[int, int], str] = field(default_factory=dict)
    """The text of cells in which calamine reads more than the value, such as ruby."""
    tables: list[DeclaredTable] = field(default_factory=list)
    has_uncomputed: bool = False
    errors: int = 0
    """How many cells show an error such as #DIV/0!."""


@lru_cache(maxsize=256)
def changes_digits(format: str) -> bool:
    """Whether a number format shows a percentage, a unit, added zeros, a month, or nothing."""
    is_special = format == INVISIBLE or digit_pattern(format) or date_unit(format)
    return bool(is_special) or read_number_format(format) != NumberFormat()


@lru_cache(maxsize=256)
def digit_pattern(format: str) -> str:
    """ "%" for a percentage, the zeros and dashes of a code such as 000-0000, or else nothing."""
    # Excel's format for Japanese postcodes has conditions, and the full form last.
    section = format.rpartition(";")[2] if format.startswith("[<") else format.partition(";")[0]
    if re.search(r"[0#?]\s*%", section):
        return "%"
    bare = _DECORATION.sub("", section)
    return bare if re.fullmatch(r"0[-0]*0", bare) else ""


@lru_cache(maxsize=256)
def date_unit(format: str) -> str:
    """The smallest part, "month" or "year", of a date format that shows no day. Else nothing."""
    letters = set(re.sub(r'\[[^\]]*\]|"[^"]*"|\\.|general|;.*', "", format.lower()))
    if letters.isdisjoint("yg") or not letters.isdisjoint("dh0#"):
        return ""
    return "month" if "m" in letters else "year"
