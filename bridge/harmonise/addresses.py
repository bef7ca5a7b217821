"""Whole addresses from their parts."""

import re
from collections.abc import Mapping, Sequence

from ..extract.rdf.names import language
from ..extract.rdf.terms import SCHEMA
from ..extract.values.spelling import entries, narrowed
from .model import Atom, Cell, Column, atoms

ADDRESS, STREET = Column((SCHEMA + "address",)), Column((SCHEMA + "streetAddress",))


def whole_addresses(cells: Mapping[Column, Sequence[Cell]], tag: str) -> list[Cell]:
    """Where a source gives an address only in parts, give it whole too, as other sources do."""
    empty = [""] * len(cells[STREET])
    names = ("address", "addressRegion", "addressLocality", "streetAddress")
    parts = (cells.get(Column((SCHEMA + name,), "", tag), empty) for name in names)
    return list(map(_address, *parts))


def _address(given: Cell, region: Cell, locality: Cell, street: Cell) -> Cell:
    if given != "" or street == "":
        return given
    line = street_line(atoms(street))
    if _is_whole(line):
        return line
    is_japanese = language(line) == "ja"
    for part in map(str, (*reversed(atoms(locality)), *atoms(region))):
        if is_japanese and part not in line:
            line = part + line
        elif not is_japanese and part not in line.split(", ")[1:]:
            line = f"{line}, {part}"
    return line


def _is_whole(line: str) -> bool:
    """Whether a street already has its region, which may be another than its row's."""
    bare = re.sub(r"^〒? ?\d{3}-?\d{4} ?", "", narrowed(line))
    has_state = re.search(r", [A-Z]{2},? \d{5}(?:-\d{4})?$", line)
    return bool(has_state) or bare.startswith(tuple(entries("names", "prefectures")))


def street_line(parts: Sequence[Atom]) -> str:
    """The lines of a street address as one."""
    lines = list(map(str, parts))
    if language("".join(lines)) != "ja":
        return ", ".join(lines)
    # A space keeps 1-8-15 apart from the name of the building.
    return "".join(line + " " * line[-1].isdigit() for line in lines).strip()
