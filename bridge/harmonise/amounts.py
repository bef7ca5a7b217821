"""Readers for columns of numbers, with the units that their cells or their headings give."""

import re
from decimal import Decimal

from ..data import knowledge
from ..extract.rdf.terms import SCHEMA
from ..extract.values import times
from ..extract.values.numbers import (
    Amount,
    doubt_about,
    has_decimal_commas,
    is_unit,
    read_amount,
    read_unit,
    scaled,
)
from ..extract.values.spelling import entries, narrowed
from .column_reader import ColumnToRead, Placed, Reader

_MOST_DIGITS = 40
_PLAIN = re.compile(r"-?[1-9][0-9]{0,15}(\.0*[1-9][0-9]*)?")
_DIGITS = re.compile(r"\d[\d.,]*\d")
_SPACE_IN_NUMBER = re.compile(r"(?<=\d) (?=\d{3}(?!\d))")
_COMMAS_AS_POINTS = str.maketrans({",": ".", ".": None})


def _heading_unit(given: ColumnToRead) -> Amount:
    source = given.source
    in_row = source.unit and narrowed(source.unit).strip("()[]")
    unit = read_unit(f"({in_row})" if in_row else narrowed(source.heading))
    return unit or Amount(Decimal(1), in_row)


def duration(given: ColumnToRead) -> Reader:
    unit, bare = _heading_unit(given).unit, amount(given).read

    def read(text: str) -> Placed | None:
        form = narrowed(text)
        length = times.read_duration(form) or times.read_duration(form + unit)
        return [(given.column, length)] if length else bare(text)

    return Reader(read, doubt="{} is not one clear length of time")


def amount(given: ColumnToRead) -> Reader:
    """A number, with its unit or its currency in a column beside it."""
    column, headed = given.column, _heading_unit(given)
    if column.term == "offers":
        column = column.beside(SCHEMA + "price")
    is_price = column.term in ("price", "lowPrice", "highPrice")
    money = (
        column.beside(SCHEMA + "priceCurrency") if is_price else column.under(SCHEMA + "currency")
    )
    taxes: dict[str, bool] = knowledge("values")["tax"] if is_price else {}
    headed_tax = next((word for word in taxes if word in given.source.heading), "")
    written = [each[0] for each in map(_DIGITS.search, map(narrowed, given.texts)) if each]
    # Only a term shows that 12,50 is one number, and not a list of two.
    is_continental = bool(column.path) and has_decimal_commas(written)
    doubt = "" if is_continental else doubt_about(written)
    term = given.target.definition(column.path[-1]) if column.path else None
    is_count = bool(term and list(term.ranges) == [SCHEMA + "Integer"])
    is_plain = not (doubt or is_continental or headed_tax) and headed == Amount(Decimal(1))

    def read(text: str) -> Placed | None:
        if is_plain and (plain := _PLAIN.fullmatch(text)):
            return [(column, Decimal(text) if plain[1] else int(text))]
        form = _SPACE_IN_NUMBER.sub("", narrowed(text))
        if is_continental:
            form = _DIGITS.sub(lambda digits: digits[0].translate(_COMMAS_AS_POINTS), form)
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
        is_whole = found.number == int(found.number) and (
            is_count or not re.search(r"\.\d+$", form)
        )
        placed: Placed = [(column, int(found.number) if is_whole else found.number)]
        if found.currency is not None:
            placed.append((money, found.currency or found.unit))
        elif found.unit and found.unit.lower() not in entries("values", "counters"):
            placed.append((column.under(SCHEMA + "unitText"), found.unit))
        if tax := tax or headed_tax:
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
    if tall := re.fullmatch(r"(\d) ?(?:['′]|ft\.?) ?(\d\d?) ?(?:\"|′′|in\.?)", form):
        return Amount(Decimal(12 * int(tall[1]) + int(tall[2])), "in")
    found = read_amount(re.sub(r"(?<=[a-z])\.$", "", form))
    return found if found and (not found.unit or is_unit(found.unit)) else None
