"""Times of day, alone and as the ends of a range."""

import re
from typing import NamedTuple

from ..patterns import lazy_pattern
from .spelling import DASHES
from .temporal import Temporal

UNTIL = rf" ?(?:[{DASHES}~〜]|\bto\b|から) ?"
"""What stands between the two ends of a range."""
_TIME = lazy_pattern(
    r"(?P<next>翌[日朝]?)?(?:(?P<before>午前|午後|am|pm) ?)?(?P<h>[0-2]?\d)"
    r"(?P<clock>:(?P<m>[0-5]\d)(?::(?P<s>[0-5]\d))?|時(?:(?P<minutes>[0-5]?\d)分|(?P<half>半))?"
    r"|\.(?P<dotted>[0-5]\d))?(?: ?(?P<after>[ap])\.?m\.?)?"
)
_NAMED_TIMES = {"正午": "12:00pm", "noon": "12:00pm", "midnight": "12:00am"}
_DAY, _NOON = 24 * 60, 12 * 60


class _Clock(NamedTuple):
    """A time as it was written."""

    minutes: int
    seconds: str
    half: str
    """The word for the half of the day, if it has one."""
    is_bare: bool
    """Whether it is only a number, which is a time beside another: the 9 of 9-5pm."""
    is_padded: bool
    is_next_day: bool

    def readings(self) -> list[int]:
        """The minutes from midnight that it may mean, on a clock of twelve hours."""
        early, is_late = self.minutes % _NOON, self.half in ("午後", "pm", "p")
        if self.minutes >= _NOON + 60:
            return [self.minutes] if is_late or not self.half else []
        # 午前12時 and 午後12時 are each said of noon and of midnight.
        if not self.half or (self.minutes >= _NOON and not self.half.isascii()):
            return [early, early + _NOON] if self.minutes >= 60 else [early]
        return [early + _NOON * is_late]

    def at(self, minutes: int) -> Temporal:
        return Temporal(f"{minutes // 60:02}:{minutes % 60:02}{self.seconds}")


def with_named_times(form: str) -> str:
    form = re.sub(r"(?<=分)0?0秒|(?<=:\d\d:\d\d)\.0+$", "", form.lower())
    return re.sub("(?:12 ?)?(正午|noon|midnight)", lambda m: _NAMED_TIMES[m[1]], form)


def _clock(form: str) -> _Clock | None:
    match = _TIME.fullmatch(with_named_times(form).strip())
    if not match or (match["before"] and match["after"]):
        return None
    half = match["before"] or match["after"] or ""
    minute = 30 if match["half"] else int(match["m"] or match["minutes"] or match["dotted"] or 0)
    return _Clock(
        int(match["h"]) * 60 + minute,
        f":{match['s']}" if match["s"] not in (None, "00") else "",
        half,
        is_bare=not half and (not match["clock"] or bool(match["dotted"])),
        is_padded=match["h"][0] == "0",
        is_next_day=bool(match["next"]),
    )


def read_time(form: str) -> Temporal | None:
    """A time of day as HH:MM, with its seconds if it has any.

    >>> [read_time(form) for form in ("9:00:00", "午後3時半", "12 a.m.")]
    ['09:00', '15:30', '00:00']
    """
    clock = _clock(form)
    if not clock or clock.is_bare:
        return None
    readings = clock.readings() if clock.half else [clock.minutes]
    if clock.half == "午後" and clock.minutes > _NOON:  # 午後12時30分 is lunchtime.
        readings = readings[-1:]
    if len(readings) != 1:
        return None
    return clock.at(readings[0] + _DAY * (clock.is_next_day and readings[0] < 6 * 60))


def may_be_afternoon(form: str, *, is_end: bool) -> bool:
    """Whether a time with no am or pm is too early to be taken at its word: it closes at 5:00."""
    clock = _clock(form)
    if not clock or clock.half or clock.is_padded or clock.is_next_day:
        return False
    return 60 <= clock.minutes < (10 if is_end else 6) * 60


def read_times(first: str, last: str) -> tuple[Temporal, Temporal] | None:
    """The ends of a range of times. One am or pm serves both, so that the range is the shortest.

    >>> read_times("1:00", "5:00 pm"), read_times("9", "5pm"), read_times("9:00", "5:00")
    (('13:00', '17:00'), ('09:00', '17:00'), None)
    """
    start, end = _clock(first), _clock(last)
    if not start or not end or (start.is_bare and end.is_bare):
        return None
    if start.half or end.half:
        ranges = [(a, b) for a in start.readings() for b in end.readings()]
        # Unlike the pm of 6-9pm, the 午後 of 6時~午後9時 says nothing of the start.
        if (
            not start.half
            and not last.strip()[:1].isdigit()
            and end.half != "p"
            and 5 * 60 <= start.minutes < _NOON
        ):
            ranges = [each for each in ranges if each[0] < _NOON]
        if not ranges or (end[:3] == (_NOON, "", "午後") and ranges[0][0] < _NOON):
            return None
        opens, closes = min(ranges, key=lambda ends: (ends[1] - ends[0] - 1) % _DAY)
        return start.at(opens), end.at(closes)
    # Either 9:00-5:00 and 1:00-5:00 mean the afternoon, or they run into the small hours.
    runs_back = 60 <= end.minutes <= start.minutes < min(14 * 60, end.minutes + _NOON)
    is_night = end.is_next_day or (end.is_padded and end.minutes <= 3 * 60)
    is_early = not start.is_padded and start.minutes < 7 * 60 and end.minutes < _NOON + 60
    if (runs_back and not is_night) or is_early:
        return None
    return start.at(start.minutes), end.at(end.minutes)
