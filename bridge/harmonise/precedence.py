"""Which value a layout's field keeps, if it holds one and the records to merge have several."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ..extract.values.temporal import Temporal
from ..layouts.constraints import FieldRules
from .model import Cell, Column, atoms

_Row = Mapping[Column, Cell]


@dataclass
class KeptValues:
    """What comes of one cluster's single values."""

    cells: dict[Column, Cell] = field(default_factory=dict)
    left_out: dict[int, list[Column]] = field(default_factory=lambda: defaultdict(list))
    """For the place of each record that had others, their columns."""


class Precedence:
    """A value that passes the field's checks comes first, and then that of the earlier source."""

    def __init__(
        self,
        rules: Mapping[Column, FieldRules],
        together: Iterable[Sequence[Column]],
        unlisted: Mapping[Column, Container[Cell]],
    ) -> None:
        """Fields that go `together`, as a price and its currency do, are never mixed from
        records that disagree in one of them."""
        self._rules = rules
        self._unlisted = unlisted
        self.columns = {column: None for column, each in rules.items() if not each.field.repetition}
        groups = [[each for each in group if each in self.columns] for group in together]
        alone = (each for each in self.columns if not any(each in group for group in groups))
        self._groups = [*groups, *([each] for each in alone)]

    def kept(self, rows: Sequence[_Row], form: Callable[[Column, str], str]) -> KeptValues:
        """`form` gives the same text for two spellings of one value."""
        found = KeptValues()
        kept = found.cells

        def agrees(column: Column, cell: Cell) -> bool:
            other = kept.get(column, cell)
            if type(cell) is str and type(other) is str:
                return form(column, cell) == form(column, other)
            return cell == other or _is_within(cell, other) or _is_within(other, cell)

        for group in self._groups:
            offers = [{each: row[each] for each in group if each in row} for row in rows]
            for place, offer in sorted(enumerate(offers), key=lambda pair: self._rank(pair[1])):
                if all(agrees(*each) for each in offer.items()):
                    kept |= {
                        c: v for c, v in offer.items() if c not in kept or _is_within(v, kept[c])
                    }
                else:
                    lost = (c for c, cell in offer.items() if c not in kept or not agrees(c, cell))
                    found.left_out[place] += lost
        return found

    def _rank(self, offer: _Row) -> tuple[bool, int]:
        is_faulty = any(
            not self._rules[column].is_as_asked(atoms(cell))
            or cell in self._unlisted.get(column, ())
            for column, cell in offer.items()
        )
        return is_faulty, -len(offer)


def _is_within(exact: Cell, vague: Cell) -> bool:
    """As 1998-03 is within 1998."""
    are_dates = isinstance(exact, Temporal) and isinstance(vague, Temporal)
    return are_dates and str(exact).startswith(f"{vague}-")
