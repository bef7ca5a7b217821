"""Numbers as people write them, alone or with a unit: -1,200.5, 3万5千, 2,054人, $12."""

import math
import re
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from ...data import knowledge
from ..patterns import lazy_pattern
from .spelling import AmbiguousError, by_word, entries

DecimalMark: TypeAlias = Literal[".", ",", "", "?"]
"""A point, a comma, nothing to show which, or evidence of both."""

FIGURE = lazy_pattern(r"[0-9](?:[0-9]|[.,'’](?=[0-9])| (?=[0-9]{3}(?![0-9])))*+")
"""A run of digits, with whatever parts them."""
EXPONENT = lazy_pattern(r"[-+]?\d+(?:\.\d+[eE][-+]?|[eE][-+])\d{1,3}", re.ASCII)
DECIMAL_COMMA = lazy_pattern(r"[-+]?(?:\d+|\d{1,3}(?:[. ]\d{3})+),\d+")
_NUMBER = lazy_pattern(r"(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,39}|0)(?:\.\d+)?|\.\d+", re.ASCII)
_FIGURES: dict[DecimalMark, re.Pattern[str]] = {
    # India groups its digits in twos, but for the last three.
    ".": lazy_pattern(
        r"(?:\d+|[1-9]\d{0,2}([,'’ ])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?"
    ),
    ",": lazy_pattern(r"(?:\d+|[1-9]\d{0,2}([.'’ ])\d{3}(?:\1\d{3})*)(?:,\d+)?"),
}
_HAS_POINT = lazy_pattern(r"[£¥₹円]|US\$|\b(?:GBP|JPY|INR)\b")
_MAY_HAVE_COMMA = lazy_pattern(
    r"\d ?[€$]|[₺₽₫]|€/|R[$p]|\b(?:kr|zł|Kč|SEK|NOK|DKK|PLN|CZK|BRL|TRY|RUB|KWD|BHD|OMR|JOD|TND)\b"
)
"""Money that is written with a decimal comma, or that has three decimals."""
_MOST_DIGITS = 40
_ROUNDING = 0.05
"""How far apart one measure in two units may be."""
_SIGNS = {"-": -1, "−": -1, "▲": -1, "△": -1, "+": 1}
_MYRIADS = {"兆": 10**12, "億": 10**8, "万": 10**4}
_UNITS = {"千": 1000, "百": 100, "十": 10}
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九", "0123456789")
_AMOUNT = lazy_pattern(
    r"(?P<sign>[-−▲△+]?)(?P<before>[A-Za-z]{0,2}[$¥€£₩₹฿₱₽₺₪₫\\]|[A-Z]{3}|R[sp]\.?|RM)? ?"
    r"(?P<digits>[-−]?[\d.][\d,.兆億万千百十]*(?<![,.]))"
    r"(?: (?P<scale>(?i:thousand|(?:m|b|tr)illion|lakh|crore)))? ?"
    r"(?P<after>[^\d\s,.(~〜:;+-][^\d,(~〜]{0,11}[23]?)?"
)

_SPELLINGS = {
    r"^([A-Z]{3}) ?\$ ?([\d.]+)$": r"$\2 \1",
    r"^(kr|zł)\.? ?([\d.]+)$": r"\2 \1",
    r"(?<=[a-z])\.$|^金(?=\d)|(?<=円)也$|(?<=\d)[.,][-–—]+(?= ?\D*$)": "",
    r"^([¥\\][\d,]+)[-ー―]$": r"\1",
    r"^–(?=\d)": "-",
    r"^(US|AU|CA|NZ|HK)D? ?\$|^\$(US|AU|CA|NZ|HK)(?= ?\d)": r"\1\2$",
    r"^([\d.]+ ?(?:[kKMB]|[mb]n|Mio|Mrd))\.? ?((?<= )[A-Z]{3}|€)$": r"\2 \1",
}
"""Other ways to write an amount, each with the way that `read_amount` takes."""
_VAGUE = lazy_pattern(r"[ぁ-ん]{2}|[半位迄前後]$|[万億千]\d(?![\d千百十万億.,])")
"""What is no unit and no clear number: 5くらい, 5キロ半, and 1万5, which is said for 15,000."""


class Amount(NamedTuple):
    """A number, with the unit or the sign of money that stood beside it."""

    number: Decimal
    unit: str = ""

    @property
    def currency(self) -> str | None:
        return currency_of(self.unit)


def currency_of(sign: str, *, any_code: bool = False) -> str | None:
    """The ISO 4217 code, "" for money that many countries share ($), else None.

    TOP 10 and PHP 7 are no prices, so a rare code or sign counts only where money is expected.
    """
    if any_code and sign in entries("values", "currency-codes"):
        return sign
    if sign in knowledge("values")["small-change"]:  # GBp is pence.
        return None
    rare = knowledge("values")["rare-signs"] if any_code else {}
    return by_word("currencies").get(sign.lower(), rare.get(sign))


def may_stand_for(sign: str, code: str) -> bool:
    """Whether a sign that several countries use is written for a currency: $ for CAD."""
    listed = knowledge("values")["shared-signs"].items()
    return any(sign.lower() in signs.split() and code in codes.split() for signs, codes in listed)


def read_number(form: str) -> Decimal | None:
    """The value of "-1,200.5" or "3万5千". With a leading zero it is a code, and has none."""
    if EXPONENT.fullmatch(form):
        return Decimal(form)
    sign = _SIGNS.get(form[:1])
    digits = form[1:].lstrip() if sign else form
    value: Decimal | None
    if _NUMBER.fullmatch(digits):
        value = Decimal(digits.replace(",", ""))
    else:
        # Kanji alone are too often a name: 一, 千, 八十八.
        is_mixed = len(digits) < 25 and re.search(r"\d", digits) and not digits.isascii()
        value = _in_units(digits.replace(" ", ""), _MYRIADS) if is_mixed else None
    return value.copy_negate() if value and sign == -1 else value


def read_amount(form: str, *, any_code: bool = False) -> Amount | None:
    """A number with at most one unit. Any short word after the number counts as its unit.

    >>> read_amount("2,054人")
    Amount(number=Decimal('2054'), unit='人')
    """
    if (number := read_number(form)) is not None:
        return Amount(number)
    match = _AMOUNT.fullmatch(form)
    if not match or (number := read_number(match["sign"] + match["digits"])) is None:
        return None
    scale, after = match["scale"], match["after"]
    if match["before"] and after and after.lower() in knowledge("values")["short-scales"]:
        scale, after = knowledge("values")["short-scales"][after.lower()], None
    if scale:
        number = scaled(number, knowledge("values")["scales"][scale.lower()])
    # Japanese fonts draw a backslash as the yen sign, and so people type it.
    amount = Amount(number, (match["before"] or after or "").replace("\\", "¥"))
    if any_code and match["before"] and after and may_stand_for(amount.unit, after):  # $5 CAD
        return Amount(number, after)
    if match["before"] and (after or currency_of(amount.unit, any_code=any_code) is None):
        return None
    return amount


def scaled(number: Decimal, factor: int) -> Decimal:
    """The product, without the zeros that 1.5 times 1000 would have after its point."""
    return Decimal(f"{(number * factor).normalize():f}")


def read_quantity(form: str) -> Amount | None:
    """As `read_amount`, for text that is known to be a number, with a known unit if it has one.

    >>> read_quantity("6'9\\"")
    Amount(number=Decimal('81'), unit='in')
    """
    # What follows in brackets may only say the same in other units: "8,848 m (29,029 ft)".
    if converted := re.fullmatch(r"([^()]*[^() ]) ?\(([^()]+)\)", form):
        first, other = read_quantity(converted[1]), read_quantity(converted[2])
        return first if first and other and _is_same_measure(first, other) else None
    if tall := re.fullmatch(r"(\d) ?(?:['′’]|ft\.?) ?(\d|1[01]) ?(?:[\"”]|′′|''|in\.?)?", form):
        return Amount(Decimal(12 * int(tall[1]) + int(tall[2])), "in")
    if _VAGUE.search(form):
        return None
    if not (found := read_amount(form, any_code=True)) or re.search("[.也 ]", found.unit):
        for spelling, usual in _SPELLINGS.items():
            form = re.sub(spelling, usual, form)
        found = read_amount(form, any_code=True)
    if not found or abs(found.number.adjusted()) > _MOST_DIGITS:
        return None
    is_money = currency_of(found.unit, any_code=True) is not None
    is_money |= found.unit in knowledge("values")["small-change"]
    return found if not found.unit or is_money or is_unit(found.unit) else None


def _is_same_measure(first: Amount, other: Amount) -> bool:
    for sizes in knowledge("values")["measures"].values():
        if first.unit in sizes and other.unit in sizes:
            one, two = (float(each.number) * sizes[each.unit] for each in (first, other))
            rounding = max(sizes[first.unit], sizes[other.unit]) / 2
            return math.isclose(one, two, rel_tol=_ROUNDING, abs_tol=rounding)
    return False


def figure_readings(figure: str) -> dict[DecimalMark, str]:
    """A figure in plain digits and a point, under each decimal mark that it may be written with."""
    return {
        mark: re.sub(f"[^0-9{mark}]", "", figure).replace(",", ".")
        for mark, shape in _FIGURES.items()
        if shape.fullmatch(figure)
    }


def mark_by_money(text: str) -> DecimalMark:
    """What the money in some text shows: £1,125 is a thousand, and 1,125 € may not be."""
    return "?" if _MAY_HAVE_COMMA.search(text) else "." if _HAS_POINT.search(text) else ""


def with_point(form: str, mark: DecimalMark) -> str:
    """Text with each figure in plain digits and a point. Raises `AmbiguousError` if in doubt.

    >>> with_point("CHF 1'450.50", "."), with_point("1.299,5 kg", ",")
    ('CHF 1450.50', '1299.5 kg')
    """

    def plain(match: re.Match[str]) -> str:
        figure = match[0]
        is_fraction = re.search(
            r"(?<![A-Za-z])\.$", form[max(0, match.start() - 2) : match.start()]
        )  # $.75
        readings = {} if figure.isdigit() or is_fraction else figure_readings(figure)
        if not readings or mark in readings:
            return readings.get(mark, figure)
        if "." in readings and mark != "," and readings.get(",", readings["."]) == readings["."]:
            return readings["."]
        if "," not in figure:
            raise AmbiguousError(f"the point in {form!r} may separate thousands, or not")
        if mark == "" and "." in readings:
            return readings["."]
        raise AmbiguousError(f"the comma in {form!r} may be a decimal point, or not")

    return form if EXPONENT.fullmatch(form) else FIGURE.sub(plain, form)


def is_unit(word: str) -> bool:
    """Whether a word after a number is its unit: 12 kg and 12人, but not 12 Monkeys or 12A."""
    if word.lower() in entries("values", "units") or word.lower() in by_word("currencies"):
        return True
    if word.endswith(tuple(entries("values", "qualifiers"))):
        return False
    return bool(re.fullmatch("[ぁ-ヿ一-鿿]{1,3}|(?:平方|立方)?[ァ-ー]{1,8}", word))


def kanji_in_digits(kanji: str) -> str:
    """二十三 and 二三 as 23."""
    digits = kanji.translate(_KANJI_DIGITS)
    return str(_in_units(digits, _UNITS)) if "十" in digits else digits


def _in_units(text: str, units: dict[str, int]) -> Decimal | None:
    total = Decimal(0)
    for name, size in units.items():
        count, found, rest = text.partition(name)
        if found:
            value = _in_units(count, _UNITS) if units is _MYRIADS else _plain(count or "1")
            if not value:
                return None
            total, text = total + value * size, rest
    if not text:
        return total
    last = _in_units(text, _UNITS) if units is _MYRIADS else _plain(text)
    return None if last is None else total + last


def _plain(text: str) -> Decimal | None:
    text = text.lstrip("0") if text.isdigit() and text.strip("0") else text  # 1万0500
    return Decimal(text.replace(",", "")) if _NUMBER.fullmatch(text) else None
