"""Rectangles of cells, and the references such as B2:D5 by which spreadsheets name them."""

import re
from typing import NamedTuple

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
_CELL = re.compile(r"\$?([A-Z]{1,3})?\$?(\d+)?")


class Area(NamedTuple):
    """Rows and columns count from 1."""

    rows: range
    columns: range


def area(top: int, left: int, height: int = 1, width: int = 1) -> Area:
    return Area(range(top, top + height), range(left, left + width))


def read_area(reference: str, last_row: int = LAST_ROW) -> Area:
    """The cells that "B2:D5", "B2" or "B:B" names."""
    first, _, last = reference.upper().partition(":")
    start, end = _CELL.fullmatch(first), _CELL.fullmatch(last or first)
    if not first or not start or not end:
        raise ValueError(f"{reference!r} is not a range of cells")
    rows = range(max(1, int(start[2] or 1)), int(end[2] or last_row) + 1)
    right = column_number(end[1]) if end[1] else LAST_COLUMN
    return Area(rows, range(column_number(start[1] or "A"), right + 1))


def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def column_letters(number: int) -> str:
    higher, last = divmod(number - 1, 26)
    return (column_letters(higher) if higher else "") + chr(ord("A") + last)
