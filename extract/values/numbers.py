"""Numbers as people write them, alone or with a unit: -1,200.5, 3万5千, 2,054人, $12."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from ...data import knowledge
from .spelling import entries

EXPONENT = re.compile(r"[-+]?\d+(?:\.\d+[eE][-+]?|[eE][-+])\d{1,3}", re.ASCII)
DECIMAL_COMMA = re.compile(r"[-+]?(?:\d+|\d{1,3}(?:[. ]\d{3})+),\d+")
_NUMBER = re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,39}|0)(?:\.\d+)?|\.\d+", re.ASCII)
_POINT_OR_GROUP = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")
_CONTINENTAL = re.compile(r"(?:\d+|\d{1,3}(?:\.\d{3})+)(?:,\d+)?")
_SIGNS = {"-": -1, "−": -1, "▲": -1, "△": -1, "+": 1}
_MYRIADS = {"兆": 10**12, "億": 10**8, "万": 10**4}
_UNITS = {"千": 1000, "百": 100, "十": 10}
_SHORT_SCALES = {
    **dict.fromkeys(("k", "K"), "thousand"),
    **dict.fromkeys(("m", "M"), "million"),
    **dict.fromkeys(("bn", "B"), "billion"),
}
"""These are scales only after a sign of money: $5M, but 5 m."""
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九", "0123456789")
_AMOUNT = re.compile(
    r"(?P<sign>[-−▲△+]?)(?P<before>[A-Za-z]{0,2}[$¥€£₩₹\\]|[A-Z]{3}|Rs\.?)? ?"
    r"(?P<digits>[-−]?[\d.][\d,.兆億万千百十]*(?<![,.]))"
    r"(?: (?P<scale>thousand|(?:m|b|tr)illion))? ?"
    r"(?P<after>[^\d\s,.(~〜:;+-][^\d,(~〜]{0,11}[23]?)?"
)


class Amount(NamedTuple):
    """A number, with the unit or the sign of money that stood beside it."""

    number: Decimal
    unit: str = ""

    @property
    def currency(self) -> str | None:
        """The ISO 4217 code, "" for money that many countries share ($), else None."""
        return _currencies().get(self.unit.lower())


@cache
def _currencies() -> dict[str, str]:
    listed = knowledge("values")["currencies"]
    return {sign: code for code, signs in listed.items() for sign in signs.split()}


def currency_of(sign: str, *, any_code: bool = False) -> str | None:
    """The ISO 4217 code, "" for money that many countries share ($), else None.

    TOP 10 and PHP 7 are no prices, so a rare code counts only where money is expected.
    """
    is_code = any_code and sign in entries("values", "currency-codes")
    return sign if is_code else _currencies().get(sign.lower())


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


def read_amount(form: str) -> Amount | None:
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
    if match["before"] and after in _SHORT_SCALES:
        scale, after = _SHORT_SCALES[after], None
    if scale:
        number = scaled(number, knowledge("values")["scales"][scale])
    # Japanese fonts draw a backslash as the yen sign, and so people type it.
    amount = Amount(number, (match["before"] or after or "").replace("\\", "¥"))
    if match["before"] and (after or amount.currency is None):
        return None
    return amount


def scaled(number: Decimal, factor: int) -> Decimal:
    """The product, without the zeros that 1.5 times 1000 would have after its point."""
    return Decimal(f"{(number * factor).normalize():f}")


def read_unit(form: str) -> Amount | None:
    """What 1 means under a heading that ends in its unit: 人口(千人), "Weight (kg)", price_usd.

    >>> read_unit("売上高(単位:百万円)")
    Amount(number=Decimal('1000000'), unit='円')
    """
    bracketed = re.search(r"[(\[](?:単位 ?:? ?|in )?([^()\[\]]+)[)\]]$", form)
    words = bracketed[1] if bracketed else re.split("[ _]", form)[-1]
    scales = knowledge("values")["scales"]
    scale = re.search(rf"(?:{'|'.join(scales)})(?![万億])", words.lower())
    unit = re.sub(rf"(?i){scale[0]}s?(?: of)?", "", words).strip() if scale else words
    lists = ("units", "japanese-units", "counters")
    is_known = any(unit.lower() in entries("values", name) for name in lists)
    # Without brackets, the ends of "Check in" and "Vitamin G" are no units.
    is_level = form.endswith(f" / {words}")
    is_short = len(words) < (4 if words == form else 2) or words.lower() == "in"
    is_word = is_short and not bracketed and not is_level
    if is_word or not (is_known or unit.lower() in _currencies() or (scale and not unit)):
        return None
    return Amount(Decimal(scales[scale[0]] if scale else 1), unit)


def doubt_about(forms: Sequence[str]) -> str:
    """Why these numbers could be read in two ways, or "" if they cannot."""
    if comma := next((f for f in forms if DECIMAL_COMMA.fullmatch(f) and not read_number(f)), ""):
        return f"the comma in {comma!r} may be a decimal point"
    pointed = [form for form in forms if "." in form]
    if pointed and all(map(_POINT_OR_GROUP.fullmatch, pointed)) and "," not in "".join(forms):
        return f"the point in {pointed[0]!r} may separate thousands"
    return ""


def has_decimal_commas(forms: Sequence[str]) -> bool:
    """Whether one of these numbers, such as 12,50, shows its comma to be a point, and all agree."""
    is_shown = any(DECIMAL_COMMA.fullmatch(form) and not read_number(form) for form in forms)
    return is_shown and all(map(_CONTINENTAL.fullmatch, forms))


def is_unit(word: str) -> bool:
    """Whether a word after a number is its unit: 12 kg and 12人, but not 12 Monkeys or 12A."""
    if word.lower() in entries("values", "units") or word.lower() in _currencies():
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
