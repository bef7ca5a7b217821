"""Readers for columns of dates, times and opening hours."""

import datetime
import re
from collections.abc import Sequence
from functools import cache

from ..data import knowledge
from ..extract.rdf.terms import SCHEMA
from ..extract.values import times
from ..extract.values.dates import YEAR_LAST, read_days_between, read_known_date, read_years
from ..extract.values.hours import days_in, read_days, read_hours
from ..extract.values.spelling import AmbiguousError, narrowed
from ..extract.values.temporal import Temporal
from .column_reader import ColumnToRead, Placed, Reader
from .model import Typed
from .target import listed

_LONGEST_RANGE = 120
_ISO_DAY = "[12][0-9]{3}(?:-(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8]))?"
_ISO_DATE = _ISO_DAY + "|[12][0-9]{3}-(?:0[1-9]|1[0-2])"
_UNTIL = re.compile(rf"(?!(?<=-\d\d)-\d\d?$){times.UNTIL}|(?<=-\d\d)/")
_NO_DAY = re.compile(r"^(?:1899\D12\D3[01]|1900\D0?1\D0?[01])[T ]")
"""What spreadsheets and databases put before a time that has no date."""
_LAST_TIME = re.compile(r"(?<=[ 日)])\d(?::\d\d|時.*)$")
_SEASON = re.compile(r"[12]\d(\d\d)[-/](\d\d)")
_DAY_AND_TIME = re.compile(
    r"(.+?)(?:,? (?:at )?|(?<=[日)]))((?:午[前後])?\d\d?(?:[:時.]\S*)?(?: ?[apAP]\.?[mM]\.?)?)"
)


def moment(given: ColumnToRead) -> Reader:
    """Dates and times of day. A range gives its end to `endDate`, `closes` and the like."""
    reader = _MomentReader(given)
    clean = "(?!)" if reader.is_clock else _ISO_DAY if reader.has_seasons else _ISO_DATE
    return Reader(reader.read, clean, "{} is not one whole date or time", Temporal)


class _MomentReader:
    def __init__(self, given: ColumnToRead) -> None:
        self._given = given
        ends = knowledge("records")["ends"]
        end = ends.get(given.column.term)
        self._end = given.column.beside(SCHEMA + end) if end else None
        self._is_end = given.column.term in ends.values()
        self._is_day_first = cache(lambda: given.conventions.is_day_first(given.texts))
        short = [text for text in given.texts if len("1826-7") <= len(text) <= len("2012-13")]
        seasons = list(filter(_is_season, short))
        self._may_be_years = all(read_years(each) or _is_season(each) for each in short)
        self.has_seasons = (
            any(each[5:] > "12" for each in seasons) or len(seasons) == len(short) > 2
        )
        """Beside 2012-13, 2011-12 is no December."""
        self.is_clock = given.column.term in listed("clocks")
        months = {text[5:] for text in short if text[4] == "." and text[6:]}
        self._has_lost_zeros = given.source.is_numeric or any(m[0] == "0" for m in months)
        self._has_lost_zeros &= "10" not in months

    def read(self, text: str) -> Placed | None:
        form, column = narrowed(text), self._given.column
        form = re.sub("(?:から|より|[~〜])$" if self._end else "^[~〜]" * self._is_end, "", form)
        form = form.removesuffix("まで" * (self._is_end or "から" in form)).strip()
        if not (self.has_seasons and _is_season(form)) and (value := self._single(form)):
            return [(column, value)]
        if years := read_years(form.replace("/", "-") if _is_season(form) else form):
            first, last = (Temporal(year) for year in years)
            if self._end:
                return [(column, first), (self._end, last)]
            return [(column, Temporal(f"{first}/{last}"))]
        for until in _UNTIL.finditer(form) if self._end and len(form) <= _LONGEST_RANGE else ():
            if self._end and (ends := self._range(form[: until.start()], form[until.end() :])):
                return [(column, ends[0]), (self._end, ends[1])]
        return None

    def _single(self, form: str) -> Temporal | None:
        if self._has_lost_zeros and re.fullmatch(r"\d{4}\.1", form):
            raise AmbiguousError(f"{form!r} may be January, or October without its zero")
        is_iso_month = "-" in form and len(form) == len("2012-12")
        if self._may_be_years and not is_iso_month and _may_be_month(form):
            raise AmbiguousError(f"{form!r} may be a month, or two years")
        if self.is_clock:
            form = re.sub(r"^([012]\d|\d(?=\.))\.?([0-5]\d)$", r"\1:\2", _NO_DAY.sub("", form))
        if not (value := self._date(form) or times.read_time(form)):
            return None
        clock = form
        if value.datatype != "time":  # A log may have 2:30, but few events begin then.
            last = _LAST_TIME.search(form) if self._end or self._is_end else None
            clock = last[0] if last else ""
        is_early = times.may_be_afternoon(clock, is_end=self._is_end)
        if is_early and not self._given.conventions.has_24_hour_clock:
            raise AmbiguousError(f"{form!r} may be before or after noon")
        return value

    def _date(self, form: str) -> Temporal | None:
        order = self._is_day_first() if YEAR_LAST.search(form) else None
        if not (date := read_known_date(form, order)):
            return None
        if not date.is_lunar:
            return date.iso
        if date.day or not date.certain:
            raise AmbiguousError(f"{form!r} is a date of the lunar calendar")
        self._given.remarks.setdefault("{} gives only its year, because its month is lunar", form)
        return date.certain.iso

    def _range(self, first: str, last: str) -> tuple[Temporal, Temporal] | None:
        """Two times, two dates, or a day and two times."""
        if clocks := times.read_times(first, last):
            return clocks
        dated = _DAY_AND_TIME.fullmatch(first)
        if dated and (clocks := times.read_times(dated[2], last)):
            day = self._date(dated[1])
            if not day or day.datatype != "date":
                return None
            is_overnight = clocks[1] < "24" and (clocks[1] < clocks[0] or last.startswith("翌"))
            return at_time(day, clocks[0]), at_time(day, clocks[1], is_next_day=is_overnight)
        order = self._is_day_first() if YEAR_LAST.search(f"{first} {last}") else None
        if ends := read_days_between(first, last, order):
            return ends[0].iso, ends[1].iso
        begun, ended = self._date(first), self._date(last)
        return (
            (begun, ended)
            if begun and ended and len(begun) == len(ended) and begun <= ended
            else None
        )


def doubtful_ends(starts: Sequence[object], typed: Sequence[Typed]) -> list[int]:
    """The rows that open at 9:00 and close at 5:00, whatever clock the other rows go by."""
    early = {
        t
        for t in set(typed)
        if isinstance(t, str) and times.may_be_afternoon(narrowed(t), is_end=True)
    }
    return [
        row
        for row, (start, end) in enumerate(zip(starts, typed, strict=True) if early else ())
        if end in early
        and isinstance(start, Temporal)
        and start.datatype == "time"
        and not times.read_times(start, narrowed(str(end)))
    ]


def _may_be_month(form: str) -> bool:
    """Of the spans of years, 1826-7 and 2004/05."""
    return bool(re.fullmatch(r"1\d{3}-\d", form) and read_years(form)) or (
        _is_season(form) and form[5:] <= "12"
    )


def _is_season(form: str) -> bool:
    season = _SEASON.fullmatch(form)
    return bool(season and int(season[2]) == int(season[1]) + 1)


def at_time(day: Temporal, time: Temporal, *, is_next_day: bool = False) -> Temporal:
    """A time on a day. 25:00 is on the next."""
    hours, minutes, seconds = map(int, f"{time}:00".split(":")[:3])
    clock = datetime.timedelta(is_next_day, hours=hours, minutes=minutes, seconds=seconds)
    return Temporal((datetime.datetime.fromisoformat(day[:10]) + clock).isoformat())


def year(given: ColumnToRead) -> Reader:
    # Before any other year, c is circa.
    sign = re.compile(r"(?i)^(?:©|\(c\)|c) ?" if given.column.term == "copyrightYear" else "^")

    def read(form: str) -> int | None:
        date = read_known_date(sign.sub("", form))
        return date.year if date and not date.month else None

    return Reader(given.one_value(read), doubt="{} is not just a year")


def days(given: ColumnToRead) -> Reader:
    def read(text: str) -> Placed | None:
        return [(given.column, day) for day in read_days(narrowed(text)) or ()] or None

    return Reader(read, doubt="{} is more than days of the week")


def hours(given: ColumnToRead) -> Reader:
    """Under the heading Monday, the day is part of each value."""
    headed = days_in(narrowed(given.source.heading))

    def read(text: str) -> Placed | None:
        if headed is not None and (periods := read_hours(narrowed(text), headed)):
            return [(given.column, each) for each in periods]
        if headed == () and not re.search(r"\d", text):
            return None
        if headed == ():  # Its parts may limit one another, so they are not read one by one.
            raise AmbiguousError(f"{text[:40]!r} is not clear opening hours, or says more")
        if re.search(r"\d", text):
            given.remarks.setdefault("{} only gains its heading, since it is unclear", text)
        return [(given.column, f"{given.source.heading}: {text}")]

    return Reader(read, doubt="{} is not clear opening hours, or says more")
