"""Dates as people write them: 2002-12-25, 25 Dec 2002, 平成14年12月25日, 明5.2."""

import datetime
import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ...data import knowledge
from .numbers import kanji_in_digits
from .spelling import DASHES

YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d\d|\d{4})")
_WEEKDAY = re.compile(
    r" ?\([月火水木金土日](?:曜日?)?(?:・?祝)?\)|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ", re.I
)
_MOMENT = re.compile(r"(.+?)[T ](\d\d?):(\d\d)(:\d\d(?:\.\d+)?)?(Z|[-+]\d\d:\d\d)?")
_KANJI = re.compile("[〇一二三四五六七八九十]+(?=[年月日])")
_FIRST_SOLAR_YEAR = 1873


class AmbiguousError(Exception):
    """A column has more than one reading. The message gives a value that shows it."""


class Date(NamedTuple):
    """A year, a month, a day or a moment. The parts that were not given are 0 or empty."""

    year: int
    month: int = 0
    day: int = 0
    time: str = ""
    is_lunar: bool = False
    """Whether the month is one of Japan's old calendar, which runs some weeks behind ours."""

    def __str__(self) -> str:
        parts = [f"{self.year:04}", *(f"{part:02}" for part in (self.month, self.day) if part)]
        return "-".join(parts) + (self.time and f"T{self.time}")


@cache
def eras() -> dict[str, int]:
    """The first year of each era, under each way to write it."""
    listed = knowledge("values")["eras"]
    return {name: year for names, year in listed.items() for name in names.split()}


@cache
def _patterns() -> list[re.Pattern[str]]:
    era = f"(?P<era>{'|'.join(eras())})"
    month_and_day = r"(?: ?(?P<m>\d\d?) ?月(?: ?(?P<d>\d\d?) ?日)?)?"
    patterns = (
        r"(?P<y>[12]\d{3})",
        r"(?P<y>\d{4})-(?P<m>\d\d)",
        r"(?P<y>\d{4})([-/.])(?P<m>\d\d?)\2(?P<d>\d\d?)",
        rf"(?:西暦)?(?P<y>\d{{3,4}}) ?(?:\(\w+\))?年(?:\(\w+年\))?{month_and_day}",
        rf"{era} ?(?P<y>\d\d?) ?(?:\(\d{{4}}\))?年(?:\(\d{{4}}年?\))?{month_and_day}",
        rf"{era}(?P<y>\d\d?)([-./])(?P<m>\d\d?)\3(?P<d>\d\d?)",
        # With a letter, S45 and H2.1 are as often codes.
        rf"(?![a-z]){era} ?(?P<y>\d\d?)(?:\.(?P<m>\d\d?))?",
        r"(?:(?P<d>\d\d?)(?:st|nd|rd|th)?[ -])?(?P<m>[a-z]{3,9})\.?,?[ -](?P<y>\d{4})",
        r"(?P<m>[a-z]{3,9})\.? (?P<d>\d\d?)(?:st|nd|rd|th)?,? (?P<y>\d{4})",
    )
    return [re.compile(pattern, re.IGNORECASE) for pattern in patterns]


def read_date(form: str) -> Date | None:
    """The date or the moment that narrowed text gives, if it can be read in only one way.

    >>> [str(read_date(form)) for form in ("明治6年", "明5.2", "Dec 25, 2002 9:30")]
    ['1873', '1872-02', '2002-12-25T09:30:00']
    """
    form = _WEEKDAY.sub("", form)
    if not form.isascii():
        form = _KANJI.sub(lambda kanji: kanji_in_digits(kanji[0]), form)
        form = re.sub(r"(?<=\D)元(?=年|\.|$)", "1", form)
    match = _MOMENT.fullmatch(form) if ":" in form else None
    if not match:
        return _day(form)
    date, time = _day(match[1]), f"{match[2]:0>2}:{match[3]}{match[4] or ':00'}{match[5] or ''}"
    try:
        datetime.time.fromisoformat(time)
    except ValueError:
        return None
    return date._replace(time=time) if date and date.day else None


def read_known_date(form: str) -> Date | None:
    """As `read_date`, for text that is known to be a date: 20021225, 1876.4 and [1875] are too."""
    form = re.sub(r"^\[(.*)\]$|^(\d{4})\.0?$| ?(?:時点|現在)$", r"\1\2", form)
    terse = re.fullmatch(r"([12]\d{3})(?:(\d\d)(\d\d)|[-./](\d\d?))", form)
    return checked(*map(int, filter(None, terse.groups()))) if terse else read_date(form)


def read_years(form: str) -> tuple[int, int] | None:
    """The ends of a span of years: 1868-1912, 1640-80, 明治9-12年."""
    match = re.fullmatch(rf"(\D*)(\d+|元)年? ?[{DASHES}~〜] ?(\D*)(\d+)年?", form)
    if not match:
        return None
    era, first, next_era, last = match.groups()
    ending = (next_era or era) + last if era else first[: -len(last)] + last
    start, end = read_date(era + first), read_date(ending)
    return (start.year, end.year) if start and end and start.year < end.year else None


def first_year(form: str) -> int | None:
    """The first year that a date, a guess or a period names: c.1850, 明治6年頃, 1868-1912."""
    if date := read_known_date(form):
        return date.year
    if (dotted := YEAR_LAST.fullmatch(form)) and len(dotted[4]) == 4:
        return int(dotted[4])
    names = "|".join(era for era in eras() if not era.isascii())
    year = re.search(
        rf"(?:{names}) ?(?:\d\d?(?!\d)|[元〇一二三四五六七八九十]+年)|\b[MTSHR]\d\d?年"
        r"|(?<![\d,])(?<!\d\.)(?:1\d|20)\d\d(?!\d|[.,]\d)",
        form,
    )
    date = read_date(year[0]) if year else None
    return date.year if date else None


def _day(form: str) -> Date | None:
    match = next(filter(None, (pattern.fullmatch(form) for pattern in _patterns())), None)
    if not match:
        return None
    parts = match.groupdict()
    year = int(parts["y"])
    month = [_month(parts["m"])] if parts.get("m") else []
    day = [int(parts["d"])] if parts.get("d") else []
    if "era" not in parts:
        # "100年" is more often a length of time.
        return checked(year, *month, *day) if month or year >= 1000 else None
    date = checked(year + eras()[parts["era"].upper()] - 1, *month, *day) if year else None
    return date and date._replace(is_lunar=bool(month) and date.year < _FIRST_SOLAR_YEAR)


def _month(name: str) -> int:
    if name.isdigit():
        return int(name)
    months = knowledge("values")["months"].split()
    return next((n for n, month in enumerate(months, 1) if month.startswith(name.lower())), 0)


def checked(*parts: int) -> Date | None:
    """The date with this year, month and day, if the calendar has it."""
    year, month, day = (*parts, 1, 1)[:3]
    try:
        datetime.date(year, month, day)
    except ValueError:
        return None
    return Date(year, *parts[1:3])  # type: ignore[arg-type]


def in_one_order(forms: Iterable[str]) -> dict[str, Date]:
    """Dates such as 25/12/2002, if together they show whether the day or the month is first.

    Raises `AmbiguousError` if they do not.
    """
    matches = {form: match for form in forms if (match := YEAR_LAST.fullmatch(form))}
    if short := next((form for form, match in matches.items() if len(match[4]) == 2), None):
        raise AmbiguousError(f"{short!r} does not show its century, or which part is the year")
    readings = []
    for month, day in ((3, 1), (1, 3)):
        dates = {
            form: date
            for form, match in matches.items()
            if (date := checked(int(match[4]), int(match[month]), int(match[day])))
        }
        if len(dates) == len(matches) and dates not in readings:
            readings.append(dates)
    if len(readings) != 1:
        raise AmbiguousError(f"{next(iter(matches))!r} may have the day or the month first")
    return readings[0]


def iso_datatype(text: str) -> str | None:
    """The XSD type of a date that is written as `Date` writes it."""
    date = (
        read_date(text)
        if len(text) > 4
        else Date(int(text))
        if re.fullmatch("[0-9]{4}", text)
        else None
    )
    if date is None or str(date) != text:
        return None
    return (
        "dateTime" if date.time else "date" if date.day else "gYearMonth" if date.month else "gYear"
    )
