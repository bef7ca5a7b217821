"""For each form of value, how a column of it is read."""

import re
from collections.abc import Callable
from decimal import Decimal

from ..data import knowledge
from ..extract.rdf.terms import SCHEMA
from ..extract.values import contacts, times
from ..extract.values.dates import (
    YEAR_LAST,
    AmbiguousError,
    Date,
    in_one_order,
    read_known_date,
    read_years,
)
from ..extract.values.numbers import Amount
from ..extract.values.spelling import entries, narrowed
from .amounts import amount, duration
from .column_reader import ColumnToRead, Placed, Reader
from .credits import credited, split_words
from .model import Atom, Column
from .target import listed

_LONGEST_START = 60


def _one(given: ColumnToRead, read: Callable[[str], Atom | None]) -> Callable[[str], Placed | None]:
    def place(text: str) -> Placed | None:
        value = read(narrowed(text))
        return None if value is None else [(given.column, value)]

    return place


def _each(given: ColumnToRead, split: Callable[[str], list[str]]) -> Callable[[str], Placed]:
    return lambda text: [(given.column, piece) for piece in split(text)]


def text(given: ColumnToRead) -> Reader:
    return Reader(lambda text: [(given.column, text)], "(?s).*")


def code(given: ColumnToRead) -> Reader:
    return Reader(_one(given, str), "[!-~]*")


def isbn(given: ColumnToRead) -> Reader:
    def read(text: str) -> list[str]:
        form = narrowed(text)
        numbers = re.findall(r"(?<![\d-])(?:97[89][- ]?)?(?:\d[- ]?){9}[\dXx](?![\d-])", form)
        return [re.sub("[- ]", "", each).upper() for each in numbers] or [text]

    return Reader(_each(given, read), "[0-9]*")


def links(given: ColumnToRead) -> Reader:
    return Reader(_each(given, re.compile(r"[\s|;,、]+(?=https?://)").split), r"[^\s|;,、]*")


def words(given: ColumnToRead) -> Reader:
    # Where a column has another separator, its commas belong to its terms: "Moscow, Idaho; parks".
    at_commas = not (given.has_lists or any(map(re.compile("[;；|｜、\n]").search, given.texts)))
    return Reader(_each(given, lambda text: split_words(text, at_commas=at_commas)), r"[\w -]*")


def names(given: ColumnToRead) -> Reader:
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


def telephone(given: ColumnToRead) -> Reader:
    def read(text: str) -> Placed | None:
        pieces = re.split(r"[,、;/|\n]", text)
        numbers = [contacts.read_telephone(narrowed(p), in_japan=given.in_japan) for p in pieces]
        # In "087-839-2011/2012", the second number is only an ending.
        is_read = all(numbers) and (len(numbers) == 1 or min(map(len, map(str, numbers))) > 8)
        return [(given.column, str(each)) for each in numbers] if is_read else None

    return Reader(read, r"[02-9][0-9]*-[0-9]+-[0-9]+", "{} is more than a telephone number")


def postal_code(given: ColumnToRead) -> Reader:
    return Reader(_one(given, lambda form: contacts.postal_code(form, in_japan=given.in_japan)))


def latitude(given: ColumnToRead) -> Reader:
    return Reader(_one(given, lambda f: contacts.read_angle(f, 90)), doubt="{} is no latitude")


def longitude(given: ColumnToRead) -> Reader:
    return Reader(_one(given, contacts.read_angle), doubt="{} is no longitude")


def coordinates(given: ColumnToRead) -> Reader:
    axes = [given.column.beside(SCHEMA + name) for name in ("latitude", "longitude")]

    def read(text: str) -> Placed | None:
        pair = contacts.read_coordinates(narrowed(text))
        return list(zip(axes, pair, strict=True)) if pair else None

    return Reader(read, doubt="{} is no latitude and longitude")


def flag(given: ColumnToRead) -> Reader:
    yes, no = entries("values", "yes") | {"1"}, entries("values", "no") | {"0"}
    if given.column.term == "isAccessibleForFree":
        yes, no = yes | entries("values", "free"), no | {"有料", "paid"}
    answers = dict.fromkeys(yes, True) | dict.fromkeys(no, False)
    return Reader(_one(given, lambda f: answers.get(f.lower())), doubt="{} is neither yes nor no")


def currency(given: ColumnToRead) -> Reader:
    return Reader(_one(given, lambda form: Amount(Decimal(1), form).currency or form))


def days(given: ColumnToRead) -> Reader:
    def read(text: str) -> Placed | None:
        return [(given.column, day) for day in times.read_days(narrowed(text)) or ()] or None

    return Reader(read, doubt="{} is more than days of the week")


def hours(given: ColumnToRead) -> Reader:
    """Under the heading Monday, the day is part of each value."""
    headed = times.days_in(given.source.heading)

    def read(text: str) -> Placed | None:
        periods = times.read_hours(narrowed(text))
        if periods is None:
            return [(given.column, f"{given.source.heading}: {text}")] if headed else None
        return [(given.column, str(each._replace(days=each.days or headed))) for each in periods]

    return Reader(read, doubt="{} is more than opening hours")


def moment(given: ColumnToRead) -> Reader:
    """Dates and times of day. A range gives its end to `endDate`, `closes` and the like."""
    ordered: dict[str, Date] = {}
    doubt = "{} is not one whole date or time"
    starts = (narrowed(text).partition(" ")[0] for text in given.texts if text[4:5] != "-")
    try:
        ordered = in_one_order(starts)
    except AmbiguousError as error:
        doubt = str(error)
    end = knowledge("records")["ends"].get(given.column.term, "")
    last_column = given.column.beside(SCHEMA + end)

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
        if years := read_years(form):
            ends: Placed = [(given.column, str(years[0])), (last_column, str(years[1]))]
            return ends if end else [(given.column, "{}/{}".format(*years))]
        for until in re.finditer(times.UNTIL, form[:_LONGEST_START]) if end else ():
            first, last = single(form[: until.start()]), single(form[until.end() :])
            if first and last and len(first) == len(last):
                return [(given.column, first), (last_column, last)]
        return None

    return Reader(read, "[12][0-9]{3}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|1[0-9]|2[0-8]))?)?", doubt)


def year(given: ColumnToRead) -> Reader:
    def read(form: str) -> int | None:
        date = read_known_date(form.lstrip("©c "))
        return date.year if date else None

    return Reader(_one(given, read), doubt="{} is no year")


READERS: dict[str, Callable[[ColumnToRead], Reader]] = {
    each.__name__: each
    for each in (
        *(text, code, isbn, links, words, names, telephone, postal_code, latitude, longitude),
        *(coordinates, flag, currency, days, hours, moment, year, duration, amount),
    )
}
