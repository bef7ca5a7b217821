"""Typed literals for a column that reads, as a whole, in exactly one way."""

import datetime
import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

from pyoxigraph import Literal

from ..rdf.names import local_name
from ..rdf.terms import XSD

_INTEGER, _DECIMAL, _DOUBLE = XSD("integer"), XSD("decimal"), XSD("double")
_DATE_TYPES = {1: XSD("gYear"), 2: XSD("gYearMonth"), 3: XSD("date")}

_BLANKS = frozenset("-‐–—―−ー…") | {"--", "..."}
_IDENTIFIER = re.compile(
    r"(?:^|_)(?:id|identifier|code|isbn|issn|jan|ean|upc|sku|zip|postcode|phone|telephone|tel|fax"
    r"|version)(?:_?1[03])?$|^(?:isbn|phone|telephone|serial|zip)|(?:コード|番号|電話|型番|品番|id)$(?<![a-z]id)"
)

_NUMBER = re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,39}|0)(?:\.\d+)?|\.\d+", re.ASCII)
_EXPONENT = re.compile(r"[-+]?\d+(?:\.\d+[eE][-+]?|[eE][-+])\d{1,3}", re.ASCII)
_DECIMAL_COMMA = re.compile(r"[-+]?(?:\d+|\d{1,3}(?:[. ]\d{3})+),\d+")
_POINT_OR_GROUP = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")
_SIGNS = {"-": -1, "−": -1, "▲": -1, "△": -1, "+": 1}
_MYRIADS = {"兆": 10**12, "億": 10**8, "万": 10**4}
_UNITS = {"千": 1000, "百": 100, "十": 10}
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九", "0123456789")

_ERAS = {"明治": 1868, "大正": 1912, "昭和": 1926, "平成": 1989, "令和": 2019}
_ERAS |= dict(zip("MTSHR", _ERAS.values(), strict=True))
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<y>\d{4})-(?P<m>\d\d)",
        r"(?P<y>\d{4})([-/.])(?P<m>\d\d?)\2(?P<d>\d\d?)",
        r"(?:西暦)?(?P<y>\d{3,4}) ?年(?:\(\w+年\))?(?: ?(?P<m>\d\d?) ?月(?: ?(?P<d>\d\d?) ?日)?)?",
        r"(?P<era>明治|大正|昭和|平成|令和|[MTSHR]) ?(?P<y>\d\d?) ?"
        r"(?:\(\d{4}\))?年(?:\(\d{4}年?\))?"
        r"(?: ?(?P<m>\d\d?) ?月(?: ?(?P<d>\d\d?) ?日)?)?",
        r"(?P<era>[MTSHR])(?P<y>\d\d?)([./])(?P<m>\d\d?)\3(?P<d>\d\d?)",
        r"(?:(?P<d>\d\d?)(?:st|nd|rd|th)?[ -])?(?P<m>[a-z]{3,9})\.?,?[ -](?P<y>\d{4})",
        r"(?P<m>[a-z]{3,9})\.? (?P<d>\d\d?)(?:st|nd|rd|th)?,? (?P<y>\d{4})",
    )
]
_WEEKDAY = re.compile(
    r" ?\([月火水木金土日](?:曜日?)?\)$|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ", re.I
)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d\d|\d{4})")
_MOMENT = re.compile(r"(\S+?)[T ](\d\d?):(\d\d)(:\d\d(?:\.\d+)?)?(Z|[-+]\d\d:\d\d)?")


class AmbiguousError(Exception):
    """A column has more than one reading. The message gives a value that shows it."""


def typed_column(label: str, texts: Sequence[str]) -> dict[str, Literal]:
    """The literal for each text, or nothing if the column is not all numbers or all dates.

    A dash, which stands for no value, neither counts nor gets a type.

    >>> [str(each.value) for each in typed_column("price", ["1,200", "3万5千"]).values()]
    ['1200', '35000']
    """
    if _IDENTIFIER.search(local_name(label)):
        return {}
    forms = {text: " ".join(_narrowed(text).split()) for text in texts}
    forms = {text: form for text, form in forms.items() if form not in _BLANKS}
    written = list(forms.values())
    literals = _numbers(written) or _dates(written)
    return dict(zip(forms, literals, strict=True)) if literals else {}


def _narrowed(text: str) -> str:
    """Full-width forms as ASCII. NFKC alone would also turn 10³ into 103, and ① into 1."""
    if text.isascii():
        return text
    return "".join(
        c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in text
    )


def _numbers(texts: list[str]) -> list[Literal]:
    numbers = []
    doubtful = ""
    for text in texts:
        number = Decimal(text) if _EXPONENT.fullmatch(text) else _number(text)
        if number is not None:
            numbers.append(number)
        elif _DECIMAL_COMMA.fullmatch(text):
            doubtful = doubtful or text
        else:
            return []
    if doubtful:
        raise AmbiguousError(f"the comma in {doubtful!r} may be a decimal point")
    pointed = [text for text in texts if "." in text]
    if pointed and all(map(_POINT_OR_GROUP.fullmatch, pointed)) and "," not in "".join(texts):
        raise AmbiguousError(f"the point in {pointed[0]!r} may separate thousands")
    if any(map(_EXPONENT.fullmatch, texts)):
        return [Literal(f"{number:E}", datatype=_DOUBLE) for number in numbers]
    if any(text[-1].isdigit() for text in pointed) or any(n != int(n) for n in numbers):
        return [Literal(f"{number:f}", datatype=_DECIMAL) for number in numbers]
    return [Literal(str(int(number)), datatype=_INTEGER) for number in numbers]


def _number(text: str) -> Decimal | None:
    """The value of "-1,200.5" or "3万5千". With a leading zero it is a code, and has none."""
    sign = _SIGNS.get(text[:1])
    digits = text[1:].lstrip() if sign else text
    value: Decimal | None
    if _NUMBER.fullmatch(digits):
        value = Decimal(digits.replace(",", ""))
    else:
        # Kanji alone are too often a name: 一, 千, 八十八.
        is_mixed = len(digits) < 25 and re.search(r"\d", digits) and not digits.isascii()
        value = _in_units(digits.replace(" ", ""), _MYRIADS) if is_mixed else None
    return value.copy_negate() if value and sign == -1 else value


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


def _dates(texts: list[str]) -> list[Literal]:
    known = {}
    unordered = {}
    for text in texts:
        if match := _YEAR_LAST.fullmatch(text):
            unordered[text] = match
        elif literal := _date(text) or _moment(text):
            known[text] = literal
        else:
            return []
    if unordered:
        ordered = _in_one_order(unordered)
        if not ordered:
            return []
        known |= ordered
    return [known[text] for text in texts]


def _in_one_order(matches: dict[str, re.Match[str]]) -> dict[str, Literal]:
    """Dates such as 25/12/2002, if the column shows whether the day or the month is first."""
    readings = []
    for month, day in ((3, 1), (1, 3)):
        dates = {
            text: literal
            for text, match in matches.items()
            if (literal := _literal(int(match[4]) or 2000, int(match[month]), int(match[day])))
        }
        if len(dates) == len(matches) and dates not in readings:
            readings.append(dates)
    short = next((text for text, match in matches.items() if len(match[4]) == 2), None)
    if short:
        raise AmbiguousError(f"{short!r} does not show its century, or which part is the year")
    if len(readings) != 1:
        raise AmbiguousError(f"{next(iter(matches))!r} may have the day or the month first")
    return readings[0]


def _date(text: str) -> Literal | None:
    text = _WEEKDAY.sub("", text).replace("元年", "1年")
    text = re.sub("[〇一二三四五六七八九十]+(?=[年月日])", _in_digits, text)
    if re.fullmatch(r"[12]\d{3}", text):  # Among dates, a bare year is one too.
        return _literal(int(text))
    for pattern in _DATES:
        if match := pattern.fullmatch(text):
            parts = match.groupdict()
            year = int(parts["y"]) + (_ERAS[parts["era"].upper()] - 1 if "era" in parts else 0)
            month = [_month(parts["m"])] if parts["m"] else []
            day = [int(parts["d"])] if parts.get("d") else []
            # Until 1873 an era's months were lunar, and "100年" is more often a length of time.
            is_gregorian = year >= (1873 if "era" in parts and month else 1000 * (not month))
            return _literal(year, *month, *day) if is_gregorian else None
    return None


def _in_digits(kanji: re.Match[str]) -> str:
    digits = kanji[0].translate(_KANJI_DIGITS)
    return str(_in_units(digits, _UNITS)) if "十" in digits else digits


def _month(name: str) -> int:
    if name.isdigit():
        return int(name)
    return next((n for n, month in enumerate(_MONTHS, 1) if month.startswith(name.lower())), 0)


def _literal(*parts: int) -> Literal | None:
    try:
        date = datetime.date(*(*parts, 1, 1)[:3])
    except ValueError:
        return None
    return Literal(date.isoformat()[: 1 + 3 * len(parts)], datatype=_DATE_TYPES[len(parts)])


def _moment(text: str) -> Literal | None:
    match = _MOMENT.fullmatch(text)
    date = _date(match[1]) if match else None
    if not match or not date or date.datatype != _DATE_TYPES[3]:
        return None
    form = f"{date.value}T{match[2]:0>2}:{match[3]}{match[4] or ':00'}{match[5] or ''}"
    try:
        datetime.datetime.fromisoformat(form)
    except ValueError:
        return None
    return Literal(form, datatype=XSD("dateTime"))
