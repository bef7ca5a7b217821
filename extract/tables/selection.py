"""Which tables the user asked for, in which shape, and with which rows as the header."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from ..errors import UsageError
from ..options import Options
from .areas import Area, read_area
from .shapes import SHAPES

HIDDEN = "it is hidden"
"""The doubt that only a table's own name overrides, and not "all"."""
_CELLS = re.compile(r"(?:'?(.+?)'?!)?([A-Za-z]{1,3}[0-9]{0,9}:[A-Za-z]{1,3}[0-9]{0,9})")
_ROWS = re.compile(r"([0-9]{1,9})(?:\s*-\s*([0-9]{1,9}))?")


class TableSelection:
    """The options `tables` ("2", "prices=pairs", "A:C") and `header_rows` ("2=3-4").

    A table is known by its names: its number, then its id or its sheet's name.
    """

    def __init__(self, options: Options, document: str) -> None:
        self._document = document
        self._shapes: dict[str, str | None] = {}
        self._headers: dict[str, list[range]] = defaultdict(list)
        for request in options.tables:
            which, _, shape = str(request).partition("=")
            if shape and shape not in SHAPES:
                raise UsageError(f"there is no shape {shape!r}: choose from {', '.join(SHAPES)}")
            self._shapes |= dict.fromkeys(_names(which), shape or None)
        for request in options.header_rows:
            which, _, rows = str(request).rpartition("=")
            for name in _names(which or "all"):
                self._headers[name].append(_rows(rows))
        self._unmet = {n for n in (*self._shapes, *self._headers) if n != "all" and "," not in n}

    def objection(self, names: Sequence[str], doubt: str) -> str:
        """Why a table is not to be read, if it is not. Asking for it overrides a doubt."""
        self._unmet.difference_update(names)
        if not self._shapes:
            return "" if any(name in self._headers for name in names) else doubt
        if self.is_named(names):
            return ""
        if "all" in self._shapes:
            return doubt if doubt == HIDDEN else ""
        return "--table does not name it"

    def is_named(self, names: Sequence[str]) -> bool:
        return any(name in self._shapes for name in names)

    def shape(self, names: Sequence[str]) -> str | None:
        return next(filter(None, map(self._shapes.get, (*names, "all"))), None)

    def areas(self, sheet: str, last_row: int, *, is_first: bool) -> dict[str, Area]:
        """The ranges that are asked for on a sheet. One that names no sheet is on the first."""
        matches = filter(None, map(_CELLS.fullmatch, self._shapes))
        return {
            each[0]: read_area(each[2], last_row)
            for each in matches
            if (each[1] == sheet if each[1] else is_first)
        }

    def header_rows(self, names: Sequence[str]) -> list[range]:
        """The numbers of the rows of each header that is stated under one of the names."""
        stated = next(filter(None, map(self._headers.get, names)), [])
        return sorted(set(stated), key=lambda rows: rows.start)

    def headers(self, stated: Sequence[range], numbers: Sequence[int], part: str) -> list[range]:
        """Stated rows as indices among a table's own, which lack the empty ones."""
        headers: list[range] = []
        for rows in stated:
            header = range(bisect_left(numbers, rows.start), bisect_left(numbers, rows.stop))
            if rows and not header:
                cause = "is empty" if header.start < len(numbers) else "is past its end"
            elif rows and header.stop == len(numbers):
                cause = "leaves it no records"
            elif headers and header.start < headers[-1].stop:
                cause = "is named twice"
            else:
                headers.append(header)
                continue
            raise UsageError(
                f"{self._document}: --header-rows names row {rows[-1]} of {part}, which {cause}"
            )
        return headers

    def check(self, count: int) -> None:
        """Refuse a request for a table that the document does not have."""
        if self._unmet:
            name = min(self._unmet)
            raise UsageError(f"{self._document}: there is no table {name!r} among its {count}")


def _names(which: str) -> list[str]:
    names = (which, *which.split(",")) if which[:1].isdigit() else (which,)
    return [name.strip().removeprefix("#") for name in names]


def _rows(text: str) -> range:
    if text.strip() == "0":
        return range(1, 1)
    match = _ROWS.fullmatch(text.strip())
    if not match or not 0 < int(match[1]) <= int(match[2] or match[1]):
        raise UsageError(
            f"{text!r} is not a range of header rows: give one such as 3 or 2-4, or 0 for none"
        )
    return range(int(match[1]), int(match[2] or match[1]) + 1)
