"""Dates as people write them: 2002-12-25, 25 Dec 2002, 平成14年12月25日, 明5.2."""

import datetime
import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ...data import knowledge
from ..patterns import lazy_pattern
from .hours import WEEK, read_days
from .numbers import kanji_in_digits
from .spelling import DASHES, AmbiguousError
from .temporal import Temporal
from .times import read_time

YEAR_LAST = lazy_pattern(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?![\d./])")
_WEEKDAY = lazy_pattern(
    r" ?\(([月火水木金土日])(?:曜日?)?(?:・?(?:祝|振?休))?\)| ?([月火水木金土日])曜日?"
    r"|^((?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\.?,? "
    r"| ?\(((?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\)",
    re.IGNORECASE,
)
_MOMENT = lazy_pattern(
    r"(.+?)(?:T|,? (?:at )?|(?<=日))"
    r"((?:午[前後] ?)?\d\d?(?:[:時]|\S{0,3} ?[apAP]\.?[mM]).*)"
)
# After a space, 10:00-11:00 is a range and has no time zone.
_ISO_TIME = lazy_pattern(
    r"(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)? ?(Z|UTC|GMT|[-+](?:0\d|1[0-4])(?::?\d\d)?)?"
)
_SPELLINGS = {
    r"^\[(.*)\]$|^(\d{4})\.0$|(?<=\d)\.$| ?(?:時点|現在|付け?|発行|生まれ|生)$": r"\1\2",
    r"^(\d+)[‐‑–−ー_](\d\d?)[‐‑–−ー_](?=\d)": r"\1-\2-",
    r"^([a-z]{3,9})[-/ ](\d\d?)[-/,](?=\d{4})": r"\1 \2 ",
    r"(?<=\d)\. (?=\d)": ".",
    r"^([MTSHR])[. ]+(?=\d)": r"\1",
    r"^([MTSHR]\d\d?)\.(\d\d?)$": r"\1年\2月",
    r"^(\d{4}) ?\((\D{1,2}\d\d?)\)$": r"\1(\2)年",
    # Databases write an unknown month or day as 00, and 1900-01-00 is Excel's zero.
    r"^(\d{4})([-/.]?)00\2(?:00)$": r"\1",
    r"^(?!1900\D?01)(\d{4})([-/.]?)(\d\d)\2(?:00)$": r"\1-\3",
    # 200401 may be 1 April 2020.
    r"^((?:19|20)(?:1[3-9]|[2-9]\d|00))(\d\d)$": r"\1-\2",
    r"^(\d\d?)/(\d{4})$": r"\2-\1",
    r"^(\d{4}):?(\d\d):?(\d\d)[T ]?(\d\d):?(\d\d):?(\d\d)(Z?)$": r"\1-\2-\3T\4:\5:\6\7",
    r"^(\d\d?)(?:\w\w of |/|\. )?([a-z]{3,9}),?[/ ]?(\d{4})\b(?<!\d{5})": r"\1 \2 \3",
    r"^(\d{4})[- ]([a-z]{3,9})(?:[- ](\d\d?))?$": r"\3 \2 \1",
    r"^(\w{3} \w{3} \d\d?) ([\d:]{8}(?: \S+)?) (\d{4})$": r"\1 \3 \2",
    r"(?<=\d) ?\(?JST\)?$": "+09:00",
    r"(?<=月)号$|^ ": "",
}
"""Other ways to write what is known to be a date, each with the way that `read_date` takes."""
_KANJI = lazy_pattern("[〇一二三四五六七八九十]+(?=[年月日])")
_FIRST_SOLAR_YEAR = 1873
_LAST_SURE_MONTH = 10
"""A later month of the old calendar may lie in our next year."""


class Date(NamedTuple):
    """A year, a month, a day or a moment. The parts that were not given are 0 or empty."""

    year: int
    month: int = 0
    day: int = 0
    time: str = ""
    is_lunar: bool = False
    """Whether the month is one of Japan's old calendar, which runs some weeks behind ours."""

    @property
    def iso(self) -> Temporal:
        parts = [f"{self.year:04}", *(f"{part:02}" for part in (self.month, self.day) if part)]
        return Temporal("-".join(parts) + (self.time and f"T{self.time}"))

    @property
    def certain(self) -> "Date | None":
        """What is certain of it in our calendar: of a lunar date, at most the year."""
        if not self.is_lunar:
            return self
        is_sure = self.month <= _LAST_SURE_MONTH or self.year == _FIRST_SOLAR_YEAR - 1
        return Date(self.year) if is_sure else None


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
        rf"(?:西暦)?(?P<y>\d{{3,4}}) ?(?:\((?P<same>\w+)\))?年"
        rf"(?:\((?P<also>\w+年)\))?{month_and_day}",
        rf"{era} ?(?P<y>\d\d?) ?(?:\((?P<same>\d{{4}})\))?年"
        rf"(?:\((?P<also>\d{{4}})年?\))?{month_and_day}",
        rf"{era}(?P<y>\d\d?)([-./])(?P<m>\d\d?)\3(?P<d>\d\d?)",
        # With a letter, S45 and H2.1 are as often codes.
        rf"(?![a-z]){era} ?(?P<y>\d\d?)(?:\.(?P<m>\d\d?))?",
        r"(?:(?P<d>\d\d?)(?:st|nd|rd|th)?[ -])?(?P<m>[a-z]{3,9})\.?,?[ -](?P<y>\d{4})",
        r"(?P<m>[a-z]{3,9})\.? (?P<d>\d\d?)(?:st|nd|rd|th)?,? (?P<y>\d{4})",
    )
    return [re.compile(pattern, re.IGNORECASE) for pattern in patterns]


def read_date(form: str) -> Date | None:
    """The date or the moment that narrowed text gives, if it can be read in only one way.

    >>> [read_date(form).iso for form in ("明治6年", "H14.12.25", "Dec 25, 2002 9:30 pm")]
    ['1873', '2002-12-25', '2002-12-25T21:30:00']
    """
    weekday = _WEEKDAY.search(form)
    form = _WEEKDAY.sub(" ", form, 1).strip().replace("  ", " ") if weekday else form
    if not form.isascii():
        form = _KANJI.sub(lambda kanji: kanji_in_digits(kanji[0]), form)
        form = re.sub(r"(?<=\D)元(?=年|\.|$)", "1", form)
    date = _day(form) or _moment(form)
    if date and weekday:
        named = read_days("".join(filter(None, weekday.groups())))
        is_that_day = date.day and named == (WEEK[datetime.date(*date[:3]).weekday()],)
        return date if is_that_day or date.is_lunar else None
    return date


def _moment(form: str) -> Date | None:
    match = _MOMENT.fullmatch(form)
    if not match or not (date := _day(match[1])) or not date.day:
        return None
    if iso := _ISO_TIME.fullmatch(match[2]):
        zone = re.sub("UTC|GMT", "Z", iso[4] or "")
        zone = f"{zone[:3]}:{zone[3:].lstrip(':') or '00'}" if zone[1:] else zone
        if zone[:1] == "-" and not iso[3] and form[match.end(1)] != "T":
            return None
        time = f"{iso[1]:0>2}:{iso[2]}{iso[3] or ':00'}{zone}"
    else:
        time = f"{read_time(match[2])}:00"[:8]
    try:
        datetime.time.fromisoformat(time)
    except ValueError:
        return None
    return date._replace(time=time) if time < "24" else None


def with_year_first(form: str, is_day_first: bool | None) -> str:
    """Text with its 25/12/2002 as 2002-12-25. Raises `AmbiguousError` if the order is in doubt."""
    if not (match := YEAR_LAST.match(form)):
        return form
    first, second, year = int(match[1]), int(match[3]), match[4]
    if len(year) == 2:
        raise AmbiguousError(f"{form!r} does not show its century, or which part is the year")
    if is_day_first is None and first != second and max(first, second) <= 12:
        raise AmbiguousError(f"{form!r} may have the day or the month first")
    day, month = (
        (first, second)
        if is_day_first or (is_day_first is None and first > 12)
        else (second, first)
    )
    if month > 12 >= day:
        raise AmbiguousError(f"{form!r} has its day and month in another order than the others")
    return f"{year}-{month:02}-{day:02}{form[match.end() :]}"


def read_known_date(form: str, is_day_first: bool | None = None) -> Date | None:
    """As `read_date`, for text that is known to be a date: 20021225, 1876.4 and [1875] are too.

    Raises `AmbiguousError` as `with_year_first` does.
    """
    if date := _known_date(form, is_day_first):
        return date
    respelt = form
    for spelling, usual in _SPELLINGS.items():
        respelt = re.sub(spelling, usual, respelt, flags=re.IGNORECASE)
    return _known_date(respelt, is_day_first) if respelt != form else None


def _known_date(form: str, is_day_first: bool | None) -> Date | None:
    if terse := re.fullmatch(r"([12]\d{3})(?:(\d\d)(\d\d)|[-./](\d\d?))", form):
        return _checked(*map(int, filter(None, terse.groups())))
    return read_date(with_year_first(form, is_day_first))


def read_days_between(first: str, last: str, is_day_first: bool | None) -> tuple[Date, Date] | None:
    """The ends of a range, of which each may leave out what the other says.

    >>> [each.iso for each in read_days_between("April 1", "5, 2020", None)]
    ['2020-04-01', '2020-04-05']
    """
    endings = [last[m.start() :] for m in re.finditer(",? ", last)] if last.isascii() else []
    endings = [each for each in endings if re.search(r"\d{4}$", each)]  # A time is not shared.
    beginnings = [first[: m.end()] for m in re.finditer(r"[-/.年月]|[a-z]\.? ", first)]

    def whole(forms: Iterable[str]) -> Date | None:
        dates = (read_known_date(each, is_day_first) for each in forms)
        return next((each for each in dates if each and each.day and not each.is_lunar), None)

    start = whole(first + each for each in ("", *reversed(endings)))
    end = whole(each + last for each in ("", *beginnings))
    if not start or not end or bool(start.time) != bool(end.time):
        return None
    if start.year == end.year and start.month - end.month > 6:  # Over the new year.
        if not re.search(r"\d{4}|年", last):
            end = _checked(end.year + 1, end.month, end.day) if not end.time else None
        elif not re.search(r"\d{4}|年", first):
            start = _checked(start.year - 1, start.month, start.day)
    return (start, end) if start and end and start <= end else None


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
    if dotted := YEAR_LAST.match(form):
        return int(dotted[4]) if len(dotted[4]) == 4 else None
    if date := read_known_date(form):
        return date.year if date.certain else None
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
        # "100年" is more often a length of time, and 109年4月 is in Taiwan's era.
        is_year = year >= (200 if month else 1000) or "-" in form
        date = _checked(year, *month, *day) if is_year else None
    elif year and (year := year + (first := eras()[parts["era"].upper()]) - 1) <= _last_year(first):
        is_lunar = bool(month) and year < _FIRST_SOLAR_YEAR
        # Any lunar month may have 30 days.
        date = _checked(year, *month) if is_lunar and day == [30] else _checked(year, *month, *day)
        date = date and date._replace(day=sum(day), is_lunar=is_lunar)
    else:
        return None
    if aside := parts.get("same") or parts.get("also"):
        same = _day(f"{aside.removesuffix('年')}年")
        return date if same and same.year == year else None
    return date


@cache
def _last_year(first: int) -> int:
    """An era ends in the year in which the next begins."""
    return min((year for year in eras().values() if year > first), default=datetime.MAXYEAR)


def _month(name: str) -> int:
    if name.isdigit():
        return int(name)
    months = knowledge("values")["months"].split()
    return next((n for n, month in enumerate(months, 1) if month.startswith(name.lower())), 0)


def _checked(*parts: int) -> Date | None:
    """The date with this year, month and day, if the calendar has it."""
    year, month, day = (*parts, 1, 1)[:3]
    try:
        datetime.date(year, month, day)
    except ValueError:
        return None
    return Date(year, *parts[1:3])  # type: ignore[arg-type]
