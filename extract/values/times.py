"""Times of day, days of the week, opening hours and lengths of time."""

import re
from functools import cache
from typing import NamedTuple

from ...data import knowledge
from .spelling import DASHES

UNTIL = rf" ?(?:[{DASHES}~〜]|\bto\b|から) ?"
"""What stands between the two ends of a range."""

_TIME = re.compile(
    r"(?:(?P<before>午前|午後|am|pm) ?)?(?P<h>[0-2]?\d)"
    r"(?::(?P<m>[0-5]\d)(?::(?P<s>[0-5]\d))?|時(?:(?P<minutes>[0-5]?\d)分|(?P<half>半))?"
    r"|(?:\.(?P<dotted>[0-5]\d))?(?= ?[ap]))(?: ?(?P<after>[ap])\.?m\.?)?"
)
_ONE_TIME = r"(?:午前|午後)?\d[\d:.時分半]*(?: ?[ap]\.?m\.?)?"
_PERIOD = re.compile(rf"(\D*?)({_ONE_TIME}){UNTIL}翌?({_ONE_TIME})(?:まで)?[ ,、;/]*")
_ALWAYS = re.compile(r"24時間(?:営業|開放)?|24/7|(?:open )?24 ?h(?:ours|rs)?|終日")
_WEEK = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class Period(NamedTuple):
    """When something is open. It has no days if none were given."""

    days: tuple[str, ...]
    opens: str
    closes: str

    def __str__(self) -> str:
        """As schema.org writes opening hours: "Mo-Fr 09:00-17:00"."""
        codes = [day[:2] if day in _WEEK else "PH" for day in self.days]
        is_run = len(codes) > 2 and " ".join(self.days) in " ".join(_WEEK)
        days = f"{codes[0]}-{codes[-1]}" if is_run else ",".join(codes)
        return f"{days} {self.opens}-{self.closes}".lstrip()


def read_time(form: str) -> str | None:
    """A time of day as HH:MM, with its seconds if it has any.

    >>> [read_time(form) for form in ("9:00:00", "午後3時半", "12 a.m.")]
    ['09:00', '15:30', '00:00']
    """
    match = _TIME.fullmatch(form.lower().replace("正午", "12時").replace("noon", "12:00"))
    if not match:
        return None
    hour, half_of_day = int(match["h"]), match["before"] or match["after"]
    if half_of_day and hour <= 12:
        # 午前12時 is noon as often as midnight.
        if half_of_day == "午前" and hour == 12:
            return None
        hour = hour % 12 + 12 * (half_of_day in ("午後", "pm", "p"))
    minute = 30 if match["half"] else int(match["m"] or match["minutes"] or match["dotted"] or 0)
    return f"{hour:02}:{minute:02}" + (f":{match['s']}" if match["s"] not in (None, "00") else "")


@cache
def _by_word(table: str) -> dict[str, str]:
    listed = knowledge("values")[table]
    return {word: meaning for meaning, words in listed.items() for word in words.split()}


def read_days(form: str) -> tuple[str, ...] | None:
    """The days that a list or a range names, in English: 月水金, "Mon-Fri"."""
    known = _by_word("weekdays")
    text = re.sub(r"曜日?|毎週|\band\b", " ", form.lower().replace("every day", "daily"))
    japanese = "|".join(sorted((word for word in known if not word.isascii()), key=len)[::-1])
    words = re.findall(rf"{UNTIL}|{japanese}|[a-z]+|[^\s,、・;/&.:()\[\]]", text)
    days: list[str] = []
    in_range = False
    for word in words:
        named = known.get(word, "").split()
        if in_range and len(named) == 1 and named[0] in _WEEK:
            first, last = _WEEK.index(days[-1]), _WEEK.index(named[0])
            days += (_WEEK * 2)[first : last + 7 * (last < first) + 1]
            in_range = False
        elif named and not in_range:
            days += named
        elif days and days[-1] in _WEEK and re.fullmatch(UNTIL, word):
            in_range = True
        else:
            return None
    return None if in_range else tuple(dict.fromkeys(days))


def days_in(heading: str) -> tuple[str, ...]:
    """The days that a heading such as "Monday hours" or 開館時間(平日) is about."""
    words = re.findall(r"(?i)[a-z]{3,}|[月火水木金土日]曜|平日|土日祝?|祝日", heading)
    return tuple(day for word in words for day in read_days(word) or ())


def read_hours(form: str) -> list[Period] | None:
    """Opening hours, if the text says nothing else.

    >>> [str(period) for period in read_hours("平日 9時~17時、土日 10:00-16:00")]
    ['Mo-Fr 09:00-17:00', 'Sa,Su 10:00-16:00']
    """
    text = form.lower()
    if _ALWAYS.fullmatch(text):
        return [Period((), "00:00", "23:59")]
    periods: list[Period] = []
    position = 0
    while match := _PERIOD.match(text, position):
        days, opens, closes = read_days(match[1]), read_time(match[2]), read_time(match[3])
        if days is None or not opens or not closes:
            return None
        periods.append(Period(days or (periods[-1].days if periods else ()), opens, closes))
        position = match.end()
    return periods if periods and position == len(text) else None


def read_duration(form: str) -> str | None:
    """A length of time in ISO 8601's form. 3:45 has none, since it may be hours or minutes.

    >>> read_duration("1時間30分"), read_duration("142 min")
    ('PT1H30M', 'PT142M')
    """
    if re.fullmatch(r"P(?=.*\d)(?:[\d.]+[YMWD])*(?:T(?:[\d.]+[HMS])+)?", form):
        return form
    text = re.sub(r"^(\d+):([0-5]\d):([0-5]\d)$", r"\1h\2m\3s", form.lower())
    part = r"(\d{1,9}(?:\.\d+)?) ?([^\d\s.,]+)[., ]*"
    if not re.fullmatch(f"(?:{part})+", text := text.replace("時間半", "時間30分")):
        return None
    letters = _by_word("durations")
    counts = {letters.get(word): float(count) for count, word in re.findall(part, text)}
    if None in counts:
        return None
    parts = [(unit, counts[unit]) for unit in knowledge("values")["durations"] if unit in counts]
    days = "".join(f"{count:.12g}{unit}" for unit, count in parts if len(unit) == 1)
    clock = "".join(f"{count:.12g}{unit[1]}" for unit, count in parts if len(unit) == 2)
    return f"P{days}{clock and 'T'}{clock}"
