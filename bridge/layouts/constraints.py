"""Whether a value keeps to its field's type and limits, and if not, why."""

import operator
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import filterfalse
from typing import Any, NamedTuple

from .model import Bound, LayoutField
from .types import DateTimeType, FieldType, Scalar, TextType, TimeType, plain_text

_MOST_LISTED = 8
_LONGEST_SHOWN = 60


class Constraint(NamedTuple):
    """One thing that a field asks of each value."""

    is_met: Callable[[Scalar], object]
    breach: str
    """What a value that fails it is or does, such as "is above 90"."""


class FieldRules:
    """All that one field asks of a cell. A lenient field takes values of any type."""

    def __init__(self, field: LayoutField, *, is_lenient: bool = False) -> None:
        self.field = field
        self.is_lenient = is_lenient
        self._constraints = list(_constraints(field))
        self._type = FieldType() if is_lenient else field.type

    def breach(self, value: Scalar) -> str:
        """The first constraint that one value fails, or ""."""
        if not self._type.holds(value):
            return f"is not {self._type.noun}"
        return next((breach for is_met, breach in self._constraints if not is_met(value)), "")

    def failing(self, values: Collection[Scalar], *, strictly: bool = False) -> set[Scalar]:
        """Those of many values that fail. `strictly` minds the type of a lenient field too."""
        type = self.field.type if strictly else self._type
        failed = set() if type == FieldType() else set(type.misfits(values))
        for is_met, _ in self._constraints:
            failed.update(
                list(
                    filterfalse(
                        is_met, filterfalse(failed.__contains__, values) if failed else values
                    )
                )
            )
        return failed

    def is_as_asked(self, values: Sequence[Scalar]) -> bool:
        """Whether a cell passes, and is of its field's type even if that is lenient."""
        return not self.fault(values) and not self.failing(values, strictly=True)

    @property
    def takes_any_value(self) -> bool:
        return not self._constraints and self._type in (FieldType(), TextType())

    def fault(self, values: Sequence[Scalar]) -> str:
        """Why a cell with these values fails, or ""."""
        field, repetition = self.field, self.field.repetition
        if not values:
            return "is required, and has no value" * field.is_required
        if not repetition and len(values) > 1:
            return f"takes one value, and has {len(values)}"
        if repetition and len(values) < repetition.fewest:
            return f"has fewer than {repetition.fewest} values"
        if repetition and repetition.most is not None and len(values) > repetition.most:
            return f"has more than {repetition.most} values"
        if repetition and repetition.is_distinct and len(set(values)) < len(values):
            return "has one value twice"
        for value in values:
            if breach := self.breach(value):
                return f"{quoted(value)} {breach}"
        return ""


def quoted(value: Scalar) -> str:
    """A value for a message."""
    text = plain_text(value)
    text = text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"
    return repr(text) if isinstance(value, str) else text


def _constraints(field: LayoutField) -> Iterator[Constraint]:
    is_text = isinstance(field.type, TextType)
    write, longest = str if is_text else field.type.write, field.longest
    yield from (_within(each, field.type) for each in field.bounds)
    if field.shortest:
        breach = f"is shorter than {field.shortest} characters"
        yield Constraint(lambda value: len(write(value)) >= field.shortest, breach)
    if longest is not None:
        breach = f"is longer than {longest} characters"
        yield Constraint(lambda value: len(write(value)) <= longest, breach)
    if field.pattern:
        search: Callable[[Any], object] = re.compile(field.pattern).search
        is_met = search if is_text else lambda value: search(write(value))
        yield Constraint(is_met, f"does not match {field.shown_pattern}")
    if step := field.step:
        breach = f"is no multiple of {step}"
        yield Constraint(lambda value: not Fraction(value) % Fraction(step), breach)
    if field.allowed:
        listed = ", ".join(map(write, list(field.allowed)[:_MOST_LISTED]))
        is_long = len(field.allowed) > _MOST_LISTED
        listed = f"the {len(field.allowed):,} allowed values" if is_long else listed
        yield Constraint(field.allowed.__contains__, f"is not one of {listed}")
    if field.repetition and (mark := field.repetition.delimiter):
        breach = f"has {mark!r}, which parts the list"
        yield Constraint(lambda value: mark not in write(value), breach)


def _within(bound: Bound, type: FieldType) -> Constraint:
    compare, words = {
        (False, False): (operator.le, "is below"),
        (False, True): (operator.lt, "is not above"),
        (True, False): (operator.ge, "is above"),
        (True, True): (operator.gt, "is not below"),
    }[bound.is_upper, bound.is_exclusive]
    end, breach = type.order(bound.value), f"{words} {type.write(bound.value)}"
    if not isinstance(type, DateTimeType | TimeType):  # The others sort as they are.
        return Constraint(partial(compare, bound.value), breach)

    def is_met(value: Scalar) -> object:
        moment = type.order(value)
        if moment.tzinfo and end.tzinfo:
            return compare(end, moment)
        return compare(end.replace(tzinfo=None), moment.replace(tzinfo=None))

    return Constraint(is_met, breach)
