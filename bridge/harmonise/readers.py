"""For each form of value, how a column of it is read.

A reader is made for one column, since its values may show how to read each other. It turns a text
into values, each with the column that it belongs in, or into `None` if it must stay as typed.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from ..data import knowledge
from ..extract.rdf.terms import SCHEMA
from ..extract.values import contacts, times
from ..extract.values.dates import YEAR_LAST, AmbiguousError, Date, in_one_order, read_known_date
from ..extract.values.numbers import Amount, doubt_about, is_unit, read_amount, read_unit, scaled
from ..extract.values.spelling import entries, narrowed
from .credits import credited, split_words
from .model import Atom, Column, SourceColumn
from .target import Target, listed

Placed: TypeAlias = list[tuple[Column, Atom]]

_MOST_DIGITS = 40


@dataclass(frozen=True, slots=True)
class ColumnContext:
    """What a reader is made from."""

    source: SourceColumn
    texts: Collection[str]
    """The column's distinct texts."""
    target: Target
    in_japan: bool
    """Whether the table is in Japanese, so that bare digits are a Japanese number or code."""

    @property
    def column(self) -> Column:
        return self.source.column


class Reader(NamedTuple):
    """How to read the texts of one column."""

    read: Callable[[str], Placed | None]
    clean: str = "(?!)"
    """A pattern for the texts that need no reading, which spares most of a large file the work."""
    doubt: str = ""
    """Why a text stays as typed, with {} for the text."""


def _one(
    given: ColumnContext, read: Callable[[str], Atom | None]
) -> Callable[[str], Placed | None]:
    def place(text: str) -> Placed | None:
        value = read(narrowed(text))
        return None if value is None else [(given.column, value)]

    return place


def _each(given: ColumnContext, split: Callable[[str], list[str]]) -> Callable[[str], Placed]:
    return lambda text: [(given.column, piece) for piece in split(text)]


def text(given: ColumnContext) -> Reader:
    return Reader(lambda text: [(given.column, text)], "(?s).*")


def code(given: ColumnContext) -> Reader:
    return Reader(_one(given, str), "[!-~]*")


def isbn(given: ColumnContext) -> Reader:
    def read(text: str) -> list[str]:
        form = narrowed(text)
        numbers = re.findall(r"(?<![\d-])(?:97[89][- ]?)?(?:\d[- ]?){9}[\dXx](?![\d-])", form)
        return [re.sub("[- ]", "", each).upper() for each in numbers] or [text]

    return Reader(_each(given, read), "[0-9]*")


def links(given: ColumnContext) -> Reader:
    return Reader(_each(given, re.compile(r"[\s|;,、]+(?=https?://)").split), r"[^\s|;,、]*")


def words(given: ColumnContext) -> Reader:
    # Where a column has another separator, its commas belong to its terms: "Moscow, Idaho; parks".
    at_commas = not any(map(re.compile("[;；|｜、\n\0]").search, given.texts))
    return Reader(_each(given, lambda text: split_words(text, at_commas=at_commas)), r"[\w -]*")


def names(given: ColumnContext) -> Reader:
    column, target = given.column, given.target
    with_roles = column.term in listed("makers")

    def home(role: str) -> Column | None:
        if role == column.term or (role == "author" and column.term == "creator"):
            return column
        term = target.nearest([SCHEMA + role]) or target.find(role, "property")
        return column.beside(term) if term else None

    homes = {role: home(role) for role in knowledge("records")["roles"]} if with_roles else {}

    def read(text: str) -> Placed | None:
        placed: Placed = []
        for name, roles in credited(text, with_roles=with_roles):
            for each in [homes[role] for role in roles] or [column]:
                if each is None:
                    return None
                placed.append((each, name))
        return placed

    clean = r"(?a)(?!.*\b(?:and|[Bb]y) )[\w .'-]*"
    return Reader(read, clean, "the target has no term for the role in {}")


def telephone(given: ColumnContext) -> Reader:
    def read(text: str) -> Placed | None:
        pieces = re.split(r"[,、;/|\n]", text)
        numbers = [contacts.read_telephone(narrowed(p), in_japan=given.in_japan) for p in pieces]
        # In "087-839-2011/2012", the second number is only an ending.
        is_read = all(numbers) and (len(numbers) == 1 or min(map(len, map(str, numbers))) > 8)
        return [(given.column, str(each)) for each in numbers] if is_read else None

    return Reader(read, r"[02-9][0-9]*-[0-9]+-[0-9]+", "{} is more than a telephone number")


def postal_code(given: ColumnContext) -> Reader:
    return Reader(_one(given, lambda form: contacts.postal_code(form, in_japan=given.in_japan)))


def latitude(given: ColumnContext) -> Reader:
    return Reader(_one(given, lambda f: contacts.read_angle(f, 90)), doubt="{} is no latitude")


def longitude(given: ColumnContext) -> Reader:
    return Reader(_one(given, contacts.read_angle), doubt="{} is no longitude")


def coordinates(given: ColumnContext) -> Reader:
    axes = [given.column.beside(SCHEMA + name) for name in ("latitude", "longitude")]

    def read(text: str) -> Placed | None:
        pair = contacts.read_coordinates(narrowed(text))
        return list(zip(axes, pair, strict=True)) if pair else None

    return Reader(read, doubt="{} is no latitude and longitude")


def flag(given: ColumnContext) -> Reader:
    yes, no = entries("values", "yes") | {"1"}, entries("values", "no") | {"0"}
    if given.column.term == "isAccessibleForFree":
        yes, no = yes | entries("values", "free"), no | {"有料", "paid"}
    answers = dict.fromkeys(yes, True) | dict.fromkeys(no, False)
    return Reader(_one(given, lambda f: answers.get(f.lower())), doubt="{} is neither yes nor no")


def currency(given: ColumnContext) -> Reader:
    return Reader(_one(given, lambda form: Amount(Decimal(1), form).currency or form))


def days(given: ColumnContext) -> Reader:
    def read(text: str) -> Placed | None:
        return [(given.column, day) for day in times.read_days(narrowed(text)) or ()] or None

    return Reader(read, doubt="{} is more than days of the week")


def hours(given: ColumnContext) -> Reader:
    """Under the heading Monday, the day is part of each value."""
    headed = times.days_in(given.source.heading)

    def read(text: str) -> Placed | None:
        periods = times.read_hours(narrowed(text))
        if periods is None:
            return [(given.column, f"{given.source.heading}: {text}")] if headed else None
        return [(given.column, str(each._replace(days=each.days or headed))) for each in periods]

    return Reader(read, doubt="{} is more than opening hours")


def moment(given: ColumnContext) -> Reader:
    """Dates and times of day. A range gives its end to `endDate`, `closes` and the like."""
    ordered: dict[str, Date] = {}
    doubt = "{} is not one whole date or time"
    starts = (narrowed(text).partition(" ")[0] for text in given.texts if text[4:5] != "-")
    try:
        ordered = in_one_order(starts)
    except AmbiguousError as error:
        doubt = str(error)
    end = knowledge("records")["ends"].get(given.column.term)

    def single(form: str) -> str | None:
        day, space, time = form.partition(" ")
        if YEAR_LAST.fullmatch(day):
            form = f"{ordered[day]}{space}{time}" if day in ordered else ""
        date = read_known_date(form)
        # A day of the old calendar is weeks away from the day of ours that has its numbers.
        if date and not (date.is_lunar and date.day):
            return str(date)
        return times.read_time(form)

    def read(text: str) -> Placed | None:
        if value := single(form := narrowed(text)):
            return [(given.column, value)]
        for until in re.finditer(times.UNTIL, form) if end else ():
            first, last = single(form[: until.start()]), single(form[until.end() :])
            if first and last and len(first) == len(last):
                return [(given.column, first), (given.column.beside(SCHEMA + end), last)]
        return None

    return Reader(read, "[12][0-9]{3}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|1[0-9]|2[0-8]))?)?", doubt)


def year(given: ColumnContext) -> Reader:
    def read(form: str) -> int | None:
        date = read_known_date(form.lstrip("©c "))
        return date.year if date else None

    return Reader(_one(given, read), doubt="{} is no year")


def _heading_unit(given: ColumnContext) -> Amount:
    source = given.source
    in_row = source.unit and narrowed(source.unit).strip("()[]")
    unit = read_unit(f"({in_row})" if in_row else narrowed(source.heading))
    return unit or Amount(Decimal(1), in_row)


def duration(given: ColumnContext) -> Reader:
    unit, bare = _heading_unit(given).unit, amount(given).read

    def read(text: str) -> Placed | None:
        form = narrowed(text)
        length = times.read_duration(form) or times.read_duration(form + unit)
        return [(given.column, length)] if length else bare(text)

    return Reader(read, doubt="{} is not one clear length of time")


def amount(given: ColumnContext) -> Reader:
    """A number, with its unit or its currency in a column beside it."""
    column, headed = given.column, _heading_unit(given)
    if column.term == "offers":
        column = column.beside(SCHEMA + "price")
    is_price = column.term in ("price", "lowPrice", "highPrice")
    money = (
        column.beside(SCHEMA + "priceCurrency") if is_price else column.under(SCHEMA + "currency")
    )
    taxes: dict[str, bool] = knowledge("values")["tax"] if is_price else {}
    digits = (re.search(r"\d[\d.,]*\d", narrowed(t)) for t in given.texts if "." in t or "," in t)
    doubt = doubt_about([each[0] for each in digits if each])

    def read(text: str) -> Placed | None:
        form = narrowed(text)
        if doubt and re.search(r"\d[.,]\d", form):
            return None
        tax = next((word for word in reversed(taxes) if word in form.lower()), "")
        if tax:
            form = re.sub(rf"(?i) ?\(?{re.escape(tax)}\)? ?", "", form)
        found = _amount(form, is_price=is_price)
        if found is None or abs(found.number.adjusted()) > _MOST_DIGITS:
            return None
        if not found.unit:
            is_scaled = headed.number != 1
            number = scaled(found.number, int(headed.number)) if is_scaled else found.number
            found = Amount(number, headed.unit)
        is_whole = found.number == int(found.number) and not re.search(r"\.\d+$", form)
        placed: Placed = [(column, int(found.number) if is_whole else found.number)]
        if found.currency is not None:
            placed.append((money, found.currency or found.unit))
        elif found.unit and found.unit.lower() not in entries("values", "counters"):
            placed.append((column.under(SCHEMA + "unitText"), found.unit))
        if tax := tax or next((word for word in taxes if word in given.source.heading), ""):
            placed.append((column.beside(SCHEMA + "valueAddedTaxIncluded"), taxes[tax]))
        return placed

    return Reader(read, doubt=doubt or "{} is more than a number and its unit")


def _amount(form: str, *, is_price: bool) -> Amount | None:
    if is_price and form.lower() in entries("values", "free"):
        return Amount(Decimal(0))
    # What follows in brackets may only say the same in other units: "8,848 m (29,029 ft)".
    converted = re.fullmatch(r"(.+?) ?\((.+)\)", form)
    if converted and (other := read_amount(converted[2])) and other.unit.isascii() and other.unit:
        form = converted[1]
    found = read_amount(form)
    return found if found and (not found.unit or is_unit(found.unit)) else None


READERS: dict[str, Callable[[ColumnContext], Reader]] = {
    each.__name__: each
    for each in (
        *(text, code, isbn, links, words, names, telephone, postal_code, latitude, longitude),
        *(coordinates, flag, currency, days, hours, moment, year, duration, amount),
    )
}
