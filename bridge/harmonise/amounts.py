"""Readers for columns of numbers, with the units that their cells or their headings give."""

import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import cache

from ..data import knowledge
from ..extract.rdf.terms import SCHEMA
from ..extract.values.conventions import Conventions
from ..extract.values.durations import duration_unit, read_duration
from ..extract.values.numbers import (
    Amount,
    currency_of,
    may_stand_for,
    read_number,
    read_quantity,
    scaled,
    with_point,
)
from ..extract.values.spelling import AmbiguousError, entries, narrowed
from ..extract.values.times import UNTIL
from ..extract.values.units import read_unit, speaks_of_scale
from .column_reader import ColumnToRead, Placed, Reader
from .measures import Measure
from .model import Atom, Column

_SIMPLE = re.compile(
    r"([^0-9]{0,4})([1-9][0-9]{0,15}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(\.[0-9]{1,20})?([^0-9]{0,9})"
)
_PRICES = ("price", "lowPrice", "highPrice")
_OUT_OF = re.compile(r"(?i)(.+?)点? ?(?:/|(?:out )?of) ?([1-9]\d*)(?:\.0)?(?:点| stars)?")
_SCALE = re.compile(
    rf"(?:out of |(?<!\d)/ ?|max\.? ?|(?<![a-z\d/-])[01]{UNTIL})([3-7]|[125]0|100)(?![\d/-])"
    r"|(\d+)(?:点満点|段階)"
)
_STARS = re.compile("([★⭐]+)(☆*)")
_SIGN = re.compile("[$€£¥￥円₹₫₺₽]|R\\$|Rp|kr|zł")
_APART = re.compile(r"(?<=\d)(?:\s*[\n\u3000]\s*|\s\s+)(?=\d)")
"""White space that parts two numbers, and not the thousands of one."""
_SLIP = re.compile(r"(?<![\d,])[1-9]\d{0,2}\.\d{3}(?![\d兆億万千百]| ?[a-zE])")
"""1.200円 and 1.200人, which may have a point for a comma."""
_PAGINATION = re.compile(r"(?:[2-9]|\d\d),\d{3} ?(?:p|頁)")
"""A catalogue's 12,300p is 12 pages and then 300."""


def _heading_unit(given: ColumnToRead) -> Amount:
    in_row = narrowed(given.source.unit).strip("()[]")
    heading = narrowed(given.source.heading)
    said = f"({in_row})" if in_row else heading
    unit = read_unit(said) or Amount(Decimal(1), in_row)
    if unit.number == 1 and speaks_of_scale(f"{heading} {said}"):
        raise AmbiguousError("the scale in its heading is not understood")
    return unit


def _figures(given: ColumnToRead, *, are_whole: bool = False) -> tuple[Callable[[str], str], bool]:
    """What gives a text's figures a decimal point, and whether they have one already."""
    is_numeric = given.source.is_numeric
    if not is_numeric and len(signs := set(_SIGN.findall("\0".join(given.texts)))) > 1:
        # Prices from several countries are each written in their own way.
        own = {s: Conventions([]).decimal_mark([t for t in given.texts if s in t]) for s in signs}
    else:
        own = {}
    mark = given.conventions.decimal_mark(given.texts, is_numeric=is_numeric, are_whole=are_whole)

    def plain(text: str) -> str:
        sign = _SIGN.search(text) if own else None
        return with_point(narrowed(_APART.sub(";", text)), own.get(sign[0], mark) if sign else mark)

    return plain, {mark, *own.values()} == {"."}


def _tax(text: str) -> tuple[str, bool | None]:
    """A price without its words for tax, and whether it includes tax, if they say one thing."""
    said = {
        kind == "included": re.sub(rf"(?i) ?(?:\((?:{words})\)|{words}) ?", "", text)
        for kind, words in knowledge("values")["tax"].items()
        if re.search(f"(?<!not )(?:{words})", text, re.IGNORECASE)
    }
    if len(said) != 1:
        return text, None
    [(is_included, bare)] = said.items()
    return bare if is_included else bare.removeprefix("本体").lstrip(), is_included


def _whole(number: Decimal, form: str) -> int | Decimal:
    """The zeros of 2.00 are kept."""
    return number if number != int(number) or re.search(r"\.\d+$", form) else int(number)


def duration(given: ColumnToRead) -> Reader:
    """A length of time. A bare number has its heading's unit, or else stays a number."""
    plain = _figures(given)[0]
    unit, scale = duration_unit(_heading(given)), cache(lambda: _heading_unit(given).number)

    def read(text: str) -> Placed | None:
        form = plain(text)
        if ":" in unit and (parts := re.fullmatch(r"(\d+):([0-5]\d)", form)):
            form = f"{parts[1]}{unit[0]}{parts[2]}{unit[-1]}"
        if (number := read_number(form)) is None:
            length: Atom | None = read_duration(form)
        elif scale() == 1:
            length = read_duration(form + unit) or _whole(number, form)
        else:
            return None
        return None if length is None else [(given.column, length)]

    return Reader(read, doubt="{} is not one clear length of time")


def _heading(given: ColumnToRead) -> str:
    """In lower case and in words, with the unit that a row under it gives."""
    heading = re.sub("(?<=[a-z])(?=[A-Z])", " ", narrowed(given.source.heading)).lower()
    return f"{heading} ({narrowed(given.source.unit).strip('()[]').lower()})".removesuffix(" ()")


def rating(given: ColumnToRead) -> Reader:
    """A number, with the top of its scale if its cell or its heading gives that."""
    plain, heading = _figures(given)[0], narrowed(given.source.heading).lower()
    known = [top for name, top in knowledge("records")["rating-scales"].items() if name in heading]
    scale, is_share = _SCALE.search(heading), re.search(r"(?<!\d)%", heading)
    headed = int(scale[1] or scale[2]) if scale else 100 if is_share else max(known, default=0)

    def read(text: str) -> Placed | None:
        form, best = re.sub(r"^[★☆星] ?(?=\d)", "", plain(text).replace("\ufe0f", "")), headed
        if stars := _STARS.fullmatch(form):
            form, best = str(len(stars[1])), len(form) if stars[2] else best
        elif fraction := _OUT_OF.fullmatch(form):
            form, best = fraction[1], int(fraction[2])
        found = read_quantity(form)
        if not found or found.unit not in ("", "%", "点", "star", "stars"):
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
    headed_tax = _tax(_heading(given))[1] if is_price else None
    term = given.target.definition(column.path[-1])
    is_count = bool(term and list(term.ranges) == [SCHEMA + "Integer"])
    are_whole = is_count or column.term in knowledge("records")["counts"]
    plain, has_points = _figures(given, are_whole=are_whole)
    may_be_yen = cache(lambda: given.conventions.is_japanese or "円" in "".join(given.texts))
    may_slip = (are_whole or is_price) and headed.number == 1 and not given.source.is_numeric
    may_slip &= has_points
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
        if column.term == "numberOfPages" and _PAGINATION.match(text):
            raise AmbiguousError(f"{text!r} may be two runs of pages")
        is_odd = simple and simple[3] and (is_count or (may_slip and len(simple[3]) == len(".200")))
        if not simple or is_odd or not (unit := one(simple[1], simple[4])):
            return read_in_full(text)
        digits = simple[2].replace(",", "")
        number = Decimal(digits + simple[3]) if simple[3] else int(digits)
        return [(column, Measure(number, unit.notes) if isinstance(unit, Measure) else number)]

    def read_in_full(text: str) -> Placed | None:
        form = plain(text)
        if is_price and form.lower() in entries("values", "free"):
            return [(column, 0)]
        if are_whole:
            form = re.sub("(?<=\\d)[kK]$", " thousand", form)
        form, tax = _tax(form) if is_price else (form, None)
        if not (found := read_quantity(form)):
            return None
        if is_price and found.unit in knowledge("values")["small-change"]:
            found = Amount(found.number.scaleb(-2), small_change(found.unit) or found.unit)
        found = _under(found, headed, form)
        if may_slip and _SLIP.search(narrowed(text)):
            is_yen = found.currency == "JPY" if found.unit else may_be_yen()
            if are_whole or is_yen:
                raise AmbiguousError(f"the point in {form!r} may separate thousands, or not")
        notes = notes_on(found.unit, headed_tax if tax is None else tax)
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
        if currency_of(unit, any_code=True) is not None and column.term != "weight":  # 2ポンド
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
