"""Readers for columns of numbers, with the units that their cells or their headings give."""

import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import cache

from ..data import knowledge
from ..extract.rdf.terms import SCHEMA
from ..extract.values import times
from ..extract.values.numbers import (
    Amount,
    currency_of,
    may_stand_for,
    read_quantity,
    scaled,
    with_point,
)
from ..extract.values.spelling import AmbiguousError, entries, narrowed
from ..extract.values.units import read_unit, speaks_of_scale
from .column_reader import ColumnToRead, Placed, Reader
from .measures import Measure
from .model import Atom, Column

_SIMPLE = re.compile(
    r"([^0-9]{0,4})([1-9][0-9]{0,15}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(\.[0-9]{1,20})?([^0-9]{0,9})"
)
_PRICES = ("price", "lowPrice", "highPrice")
_OUT_OF = re.compile(r"(?i)(.+?)点? ?(?:/|(?:out )?of) ?(\d+)(?:点| stars)?")
_SCALE = re.compile(r"(?i)(?:out of |/|\b[01] ?(?:-|to) ?)(\d+)\b|(\d+)(?:点満点|段階)")
_STARS = re.compile("(★+)(☆*)")


def _heading_unit(given: ColumnToRead) -> Amount:
    in_row = narrowed(given.source.unit).strip("()[]")
    heading = narrowed(given.source.heading)
    said = f"({in_row})" if in_row else heading
    unit = read_unit(said) or Amount(Decimal(1), in_row)
    if unit.number == 1 and speaks_of_scale(f"{heading} {said}"):
        raise AmbiguousError("the scale in its heading is not understood")
    return unit


def _figures(given: ColumnToRead) -> tuple[Callable[[str], str], bool]:
    """What gives a text's figures a decimal point, and whether they have one already."""
    mark = given.conventions.decimal_mark(given.texts, is_numeric=given.source.is_numeric)
    return lambda text: with_point(narrowed(text), mark), mark == "."


def _whole(number: Decimal, form: str) -> int | Decimal:
    """The zeros of 2.00 are kept."""
    return number if number != int(number) or re.search(r"\.\d+$", form) else int(number)


def duration(given: ColumnToRead) -> Reader:
    plain, bare = _figures(given)[0], amount(given).read
    unit = cache(lambda: _heading_unit(given))

    def read(text: str) -> Placed | None:
        form = plain(text)
        length = times.read_duration(form)
        if not length and form[-1:].isdigit() and unit().number == 1:
            length = times.read_duration(form + unit().unit)
        return [(given.column, length)] if length else bare(text)

    return Reader(read, doubt="{} is not one clear length of time")


def rating(given: ColumnToRead) -> Reader:
    """A number, with the top of its scale if its cell or its heading gives that."""
    plain, heading = _figures(given)[0], narrowed(given.source.heading).lower()
    known = (top for name, top in knowledge("records")["rating-scales"].items() if name in heading)
    scale = _SCALE.search(heading)
    headed = int(scale[1] or scale[2]) if scale else 100 if "%" in heading else next(known, 0)

    def read(text: str) -> Placed | None:
        form, best = plain(text), headed
        if stars := _STARS.fullmatch(form):
            form, best = str(len(stars[1])), len(form) if stars[2] else best
        elif fraction := _OUT_OF.fullmatch(form):
            form, best = fraction[1], int(fraction[2])
        found = read_quantity(form)
        if not found or found.unit not in ("", "%", "点", "stars"):
            return None
        number, best = _whole(found.number, form), 100 if found.unit == "%" else best
        if not best:
            return [(given.column, number)]
        notes = ((given.column.beside(SCHEMA + "bestRating"), best),)
        return [(given.column, Measure(number, notes))] if number <= best else None

    return Reader(read, doubt="{} is no number on a scale")


def amount(given: ColumnToRead) -> Reader:
    """A number, which keeps its unit or its currency."""
    column = given.column
    if column.term == "offers":
        column = column.beside(SCHEMA + "price")
    is_price = column.term in _PRICES
    try:
        headed = _heading_unit(given)
    except AmbiguousError as doubt:
        return Reader(lambda _: None, doubt=str(doubt))
    plain, has_points = _figures(given)
    taxes: dict[str, bool] = knowledge("values")["tax"] if is_price else {}
    headed_tax = next((word for word in taxes if word in given.source.heading.lower()), "")
    term = given.target.definition(column.path[-1])
    is_count = bool(term and list(term.ranges) == [SCHEMA + "Integer"])
    notes_on, small_change = cache(_notes(given, column)), _small_change(given, headed)

    @cache
    def one(before: str, after: str) -> Atom | Measure | None:
        """What 1 is between some signs, so that a big column's units are read only once."""
        with suppress(AmbiguousError):
            [(_, value)] = read_in_full(f"{before}1{after}") or [(column, 0)]
            return value if (value.number if isinstance(value, Measure) else value) == 1 else None
        return None

    def read(text: str) -> Placed | None:
        simple = has_points and _SIMPLE.fullmatch(text)
        if not simple or (simple[3] and is_count) or not (unit := one(simple[1], simple[4])):
            return read_in_full(text)
        digits = simple[2].replace(",", "")
        number = Decimal(digits + simple[3]) if simple[3] else int(digits)
        return [(column, Measure(number, unit.notes) if isinstance(unit, Measure) else number)]

    def read_in_full(text: str) -> Placed | None:
        form = plain(text)
        if is_price and form.lower() in entries("values", "free"):
            return [(column, 0)]
        if tax := next((word for word in reversed(taxes) if word in form.lower()), ""):
            form = re.sub(rf"(?i) ?(?:\({re.escape(tax)}\)|{re.escape(tax)}) ?", "", form)
        if not (found := read_quantity(form)):
            return None
        if is_price and found.unit in knowledge("values")["small-change"]:
            found = Amount(found.number.scaleb(-2), small_change(found.unit) or found.unit)
        found = _under(found, headed, form)
        notes = notes_on(found.unit, taxes.get(tax or headed_tax))
        if notes is None:
            return None
        number = _whole(found.number, "" if is_count or headed.number != 1 else form)
        return [(column, Measure(number, notes) if notes else number)]

    return Reader(
        read, doubt="{} is more than a number and its " + ("currency" if is_price else "unit")
    )


def _under(found: Amount, headed: Amount, form: str) -> Amount:
    """A cell's amount, with what its heading adds."""
    is_same = may_stand_for(found.unit, currency_of(headed.unit, any_code=True) or "")
    if headed.number == 1:
        return Amount(found.number, headed.unit) if is_same or not found.unit else found
    if found.unit or re.search("[^ -9+−▲△]", form):
        raise AmbiguousError(f"the scale in its heading may apply to {form!r}, or not")
    return Amount(scaled(found.number, int(headed.number)), headed.unit)


def _small_change(given: ColumnToRead, headed: Amount) -> Callable[[str], str | None]:
    """What gives the sign of the money that 95p is a part of, if the column has just one."""

    @cache
    def whole(unit: str) -> str | None:
        signs = knowledge("values")["small-change"][unit].split()
        amounts = (read_quantity(narrowed(text)) for text in given.texts)
        used = {each.unit for each in (headed, *amounts) if each} & set(signs)
        codes = {currency_of(sign) for sign in used}
        return min(used) if len(codes) == 1 else None

    return whole


def _notes(
    given: ColumnToRead, column: Column
) -> Callable[[str, bool | None], tuple[tuple[Column, Atom], ...] | None]:
    """What gives the notes for a unit and a tax, or `None` if the term cannot have that unit."""
    is_price = column.term in _PRICES
    money = (
        column.beside(SCHEMA + "priceCurrency") if is_price else column.under(SCHEMA + "currency")
    )
    implied = knowledge("records")["counts"].get(column.term, "").split()

    def notes(unit: str, tax: bool | None) -> tuple[tuple[Column, Atom], ...] | None:
        said: list[tuple[Column, Atom]] = []
        if currency_of(unit, any_code=True) is not None:
            is_yen = unit == "¥" and not given.conventions.has_yuan
            said.append((money, "JPY" if is_yen else unit))
        elif unit and unit.lower() not in implied:
            if is_price or implied:
                return None
            said.append((column.under(SCHEMA + "unitText"), unit))
        if tax is not None:
            said.append((column.beside(SCHEMA + "valueAddedTaxIncluded"), tax))
        return tuple(said)

    return notes
