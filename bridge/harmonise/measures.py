"""A number that keeps its unit or its currency with it, until it is laid out in columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import repeat
from typing import TypeAlias, cast

from ..extract.values.numbers import currency_of, may_stand_for
from .model import Atom, Cell, Column, atoms, cell_of

MONEY = ("priceCurrency", "currency")


@dataclass(frozen=True, slots=True)
class Measure:
    """A number, and what its cell or its heading says of it."""

    number: int | Decimal
    notes: tuple[tuple[Column, Atom], ...]
    """Its unit, its sign of money, its tax or the top of its scale, each with its column."""


WholeCell: TypeAlias = Atom | Measure | tuple[Atom | Measure, ...]
"""A cell whose numbers still have their notes."""

Columns: TypeAlias = dict[Column, Sequence[Cell]]
Noted: TypeAlias = dict[Column, list[Column]]
"""For each column that has measures, the columns of their notes."""


def laid_out(
    cells: Mapping[Column, Sequence[WholeCell]], noted: Noted, doubts: dict[Column, str]
) -> Columns:
    """The numbers, with their notes in step in the columns beside them.

    A source's own column of currencies serves the numbers that name none, or only a shared sign.
    `doubts` gains a warning for each column whose notes are in doubt.
    """
    found = cast(Columns, dict(cells))
    written: set[Column] = set()
    for column, beside in noted.items():
        givens = zip(*(cells.get(c) or repeat("") for c in beside), strict=False)
        known: dict[tuple[int, object], tuple[Cell, ...]] = {}
        rows = []
        for cell, given in zip(cells[column], givens, strict=False):
            # The measures of a column share a few tuples of notes.
            key = (id(cell.notes if type(cell) is Measure else cell), given)
            if (row := known.get(key)) is None:
                said = dict(zip(beside, cast(tuple[Cell, ...], given), strict=True))
                row = known[key] = _apart(cell, said, doubts, column)
            rows.append((cell.number, *row[1:]) if type(cell) is Measure else row)
        for each, values in zip((column, *beside), zip(*rows, strict=True), strict=True):
            # A low price and a high price have one currency between them.
            found[each] = list(map(_either, found[each], values)) if each in written else values
            written.add(each)
    return found


def _apart(
    cell: WholeCell, stated: dict[Column, Cell], doubts: dict[Column, str], column: Column
) -> tuple[Cell, ...]:
    """A cell's numbers, and then the cell of each column of notes."""
    values = cell if isinstance(cell, tuple) else (cell,)
    if not any(isinstance(each, Measure) for each in values):
        return cast(Cell, cell), *stated.values()
    rows: dict[tuple[Atom, ...], None] = {}
    for place, value in enumerate(values):
        own = dict(value.notes) if isinstance(value, Measure) else {}
        row = [value.number if isinstance(value, Measure) else value]
        for beside, given in stated.items():
            note = own.get(beside, "")
            other = in_step(atoms(given), place, len(values))
            if beside.term in MONEY and note:
                sign = str(note)
                note = other if may_stand_for(sign, str(other)) else _code(sign, doubts, column)
            row.append(other if note == "" else note)
        rows[tuple(row)] = None
    numbers, *notes = zip(*rows, strict=True)
    for (beside, given), used in zip(stated.items(), notes, strict=True):
        if unused := [each for each in atoms(given) if each not in used]:
            why = f"{numbers[0]} keeps its own {beside.term}, where its row says {unused[0]!r}"
            doubts.setdefault(column, why)
    cells = (each if len(set(each)) > 1 else each[0] for each in notes)
    return numbers if len(numbers) > 1 else numbers[0], *cells


def _code(sign: str, doubts: dict[Column, str], column: Column) -> str:
    # Where ¥ is surely the yen, it has its code already.
    if not (code := sign != "¥" and currency_of(sign, any_code=True)):
        doubts.setdefault(column, f"{sign!r} stays as typed, because many countries use it")
    return code or sign


def in_step(notes: Sequence[Atom], place: int, count: int) -> Atom:
    """The note of one of `count` values: the only one, or its own. Otherwise none is known."""
    return notes[0] if len(notes) == 1 else notes[place] if len(notes) == count else ""


def _either(first: Cell, second: Cell) -> Cell:
    is_one = first in ("", second) or second == ""
    return (
        (second if first == "" else first) if is_one else cell_of((*atoms(first), *atoms(second)))
    )
