"""A layout has no column for a number's unit, so all of a field's numbers must be in one."""

from decimal import Decimal
from functools import cache

from ..data import knowledge
from ..extract.values.numbers import Amount
from ..extract.values.spelling import entries, narrowed
from ..extract.values.units import read_unit
from ..layouts import LayoutField


class FieldUnit:
    """The unit that a field's name or title ends in, or else the first that its values have."""

    def __init__(self, field: LayoutField) -> None:
        named = filter(
            None, (read_unit(narrowed(each)) for each in (field.name, field.title) if each)
        )
        stated = next(named, Amount(Decimal(1)))
        self.scale = stated.number
        """What 1 stands for, as 1000 does under 人口(千人)."""
        self.unit = "" if _is_counter(stated.unit) else stated.currency or stated.unit
        self.is_stated = bool(self.unit)

    def takes(self, unit: str) -> bool:
        if _is_counter(unit):
            return True
        self.unit = self.unit or unit
        return _usual(unit) == _usual(self.unit)


def _is_counter(unit: str) -> bool:
    return unit.lower() in entries("values", "counters")


@cache
def _usual(unit: str) -> str:
    word = narrowed(unit).lower()
    lines = (each.split() for each in knowledge("layouts")["units"]["same"])
    return next((line[0] for line in lines if word in line), word)
