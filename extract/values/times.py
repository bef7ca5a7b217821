"""Times of day, days of the week, opening hours and lengths of time."""

import re
from decimal import Decimal
from functools import cache
from itertools import combinations
from typing import NamedTuple, Self

from ...data import knowledge
from .spelling import DASHES
from .temporal import Temporal

UNTIL = rf" ?(?:[{DASHES}~〜]|\bto\b|から) ?"
"""What stands between the two ends of a range."""

_TIME = re.compile(
    r"(?P<next>翌[日朝]?)?(?:(?P<before>午前|午後|am|pm) ?)?(?P<h>[0-2]?\d)"
    r"(?P<clock>:(?P<m>[0-5]\d)(?::(?P<s>[0-5]\d))?|時(?:(?P<minutes>[0-5]?\d)分|(?P<half>半))?"
    r"|\.(?P<dotted>[0-5]\d))?(?: ?(?P<after>[ap])\.?m\.?)?"
)
_NAMED_TIMES = {"正午": "12:00pm", "noon": "12:00pm", "midnight": "12:00am"}
_ONE_TIME = r"(?:翌[日朝]?)?(?:午前|午後|[ap]m)? ?\d[\d:.時分半]*(?: ?[ap]\.?m\b\.?)?"
_PERIOD = re.compile(rf"(\D*?)({_ONE_TIME}){UNTIL}({_ONE_TIME})(?:まで)?[ ,、;/|]*")
_RANGE = rf"{_ONE_TIME}{UNTIL}{_ONE_TIME}"
_DAYS_LAST = re.compile(
    rf"({_RANGE}(?:[ ,、/]+{_RANGE})*)([^\d,、]\D*?|,\D+$)(?=(?:午[前後])?\d|$)"
)
_TERSE_RANGE = re.compile(
    rf"(?<![\d:.])(?=[01]\d(?:[03]0|[14]5)|\d+[.h])([0-2]?\d)[.h]?([0-5]\d)?{UNTIL}"
    r"(?=\d{4}|\d+[.h])([0-2]?\d)[.h]?([0-5]\d)?(?![\d:.]| ?[ap]\.?m)"
)
"""0900-1700, 9.00-17.30 and 9h-17h."""
_CLOSED = re.compile(
    r"(?:^|(?<=[,、; ]))((?![ap]\.?m\b)[^\d,、; ][^\d,、;]*?)"
    r"(?:closed|off|定休日?|休[み館業診])\.?"
)
_JAPANESE_DAYS = (
    r"[月火水木金土日]曜日?|平日|週末|祝祭?日|土日祝?"
    r"|(?<![^\W_])(?<!\w )[月火水木金土日祝]+(?![^\W_])"
)
_OTHER_LIMITS = re.compile(
    r"(?i)except|excl|other than|summer|winter|term.time"
    r"|以外|除|(?<!定)休日|[夏冬][季期時]|年末|第\d"
)
_DAY, _NOON = 24 * 60, 12 * 60
_DURATION = re.compile(
    r"P(?=.)(?!.*\.\d+[A-Z].)(?:#W|(?:#Y)?(?:#M)?(?:#D)?(?:T(?=.)(?:#H)?(?:#M)?(?:#S)?)?)".replace(
        "#", r"[0-9]+(?:\.[0-9]+)?"
    )
)
"""Only the last part may have a fraction, and weeks stand alone."""
_ALWAYS = re.compile(r"24時間(?:営業|開放)?|24/7|(?:open )?24 ?h(?:ours|rs)?|終日")
WEEK = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class OpeningPeriod(str):
    """When something is open, as schema.org writes it: "Mo-Fr 09:00-17:00". It may have no days."""

    days: tuple[str, ...]
    opens: Temporal
    closes: Temporal

    @classmethod
    def of(cls, days: tuple[str, ...], opens: Temporal, closes: Temporal) -> Self:
        codes = [day[:2] if day in WEEK else "PH" for day in days]
        is_run = len(codes) > 2 and " ".join(days) in " ".join(WEEK)
        named = f"{codes[0]}-{codes[-1]}" if is_run else ",".join(codes)
        period = cls(f"{named} {opens}-{closes}".lstrip())
        period.days, period.opens, period.closes = days, opens, closes
        return period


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


def _with_named_times(form: str) -> str:
    form = re.sub(r"(?<=分)0?0秒|(?<=:\d\d:\d\d)\.0+$", "", form.lower())
    return re.sub("(?:12 ?)?(正午|noon|midnight)", lambda m: _NAMED_TIMES[m[1]], form)


def _clock(form: str) -> _Clock | None:
    match = _TIME.fullmatch(_with_named_times(form).strip())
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


@cache
def _by_word(table: str) -> dict[str, str]:
    listed = knowledge("values")[table]
    return {word: meaning for meaning, words in listed.items() for word in words.split()}


def _with_dashes(text: str) -> str:
    return re.sub(r"\b(?:through|thru|till?|until)\b|→", "-", text)


def read_days(form: str) -> tuple[str, ...] | None:
    """The days that a list or a range names, in English: 月水金, "Mon-Fri"."""
    # 平日(月~金) says one thing twice, and 平日(月~木) does not.
    if glossed := re.fullmatch(r"([^(]*\w[^(]*)\((.+)\)\W*", form):
        named_twice = read_days(glossed[1]), read_days(glossed[2])
        return named_twice[0] if len(set(named_twice)) == 1 else None
    known = _by_word("weekdays")
    text = re.sub(r"every day|7 days(?: a week)?", "daily", form.lower())
    text = re.sub(r"\bm ?- ?f\b", "mo-fr", _with_dashes(text))
    text = re.sub(r"曜日?|毎週|\band\b|(?<=day)s\b", " ", text)
    japanese = "|".join(sorted((word for word in known if not word.isascii()), key=len)[::-1])
    words = re.findall(rf"{UNTIL}|{japanese}|[a-z]+|[^\s,、・;/&.:()\[\]【】]", text)
    days: list[str] = []
    in_range = False
    for word in words:
        named = known.get(word, "").split()
        if in_range and len(named) == 1 and named[0] in WEEK:
            first, last = WEEK.index(days[-1]), WEEK.index(named[0])
            days += (WEEK * 2)[first : last + 7 * (last < first) + 1]
            in_range = False
        elif named and not in_range:
            days += named
        elif days and days[-1] in WEEK and re.fullmatch(UNTIL, word):
            in_range = True
        else:
            return None
    return None if in_range else tuple(dict.fromkeys(days))


def days_in(heading: str) -> tuple[str, ...] | None:
    """The days that a heading such as "Monday hours" or 開館時間(月~金) is about.

    `None` if it limits its hours in some other way: "Hours (except Sunday)", 夏季の開館時間.
    """
    if _OTHER_LIMITS.search(heading):
        return None
    words = re.finditer(rf"[A-Z]?[a-z]{{2,}}|[A-Z]{{3,}}|{_JAPANESE_DAYS}", heading)
    named = [each for each in words if len(each[0]) > 2 * each[0].isascii() and read_days(each[0])]
    if not named:
        return ()
    # mon_fri may be two days or five.
    return read_days(heading[named[0].start() : named[-1].end()])


def read_hours(form: str, days: tuple[str, ...] = ()) -> list[OpeningPeriod] | None:
    """Opening hours, if the text says nothing else. `days` serve where it names none.

    >>> read_hours("平日 9時~17時、土日 10:00-16:00")
    ['Mo-Fr 09:00-17:00', 'Sa,Su 10:00-16:00']
    """
    text = _with_dashes(_with_named_times(form))
    if _ALWAYS.fullmatch(text):
        days = days or (WEEK if text == "24/7" else ())
        return [OpeningPeriod.of(days, Temporal("00:00"), Temporal("23:59"))]
    text = _TERSE_RANGE.sub(lambda m: f"{m[1]}:{m[2] or '00'}-{m[3]}:{m[4] or '00'}", text)
    closed = [read_days(each) for each in _CLOSED.findall(text)]
    text = _CLOSED.sub("", text).strip(" ,、;/")
    if (first := _PERIOD.match(text)) and not first[1]:
        if not re.search(rf"{_ONE_TIME}(?:まで)?$", text):
            text = _DAYS_LAST.sub(r"\2 \1 ", text.replace("まで", "")).strip()
        elif re.match(r" ?(?:\(|[^\d,;、]+[,;、])", text[first.end(3) :]) or re.search(
            r"\d ?\(", text
        ):
            return None  # Those days may belong to the times before them, or after.
    periods: list[OpeningPeriod] = []
    position = 0
    while match := _PERIOD.match(text, position):
        named, ends = read_days(match[1]), read_times(match[2], match[3])
        if named is None or not ends or ends[0] == ends[1] or _may_be_all_day(match[0], *ends):
            return None
        periods.append(OpeningPeriod.of(days := named or days, *ends))
        position = match.end()
    # A day that no period names is closed, so it need not be said. A holiday is another matter.
    unnamed = set(WEEK).difference(*(each.days or WEEK for each in periods))
    is_all = position == len(text) and all(each and unnamed >= set(each) for each in closed)
    return periods if periods and is_all and not _overlap(periods) else None


def _overlap(periods: list[OpeningPeriod]) -> bool:
    """In "Mon-Sat 10:00-20:00; Tue 10:00-14:00", the second period overrules the first."""
    return any(
        set(a.days) & set(b.days)
        and (a.opens <= b.opens < a.closes or b.opens <= a.opens < b.closes)
        for a, b in combinations(dict.fromkeys(periods), 2)
    )


def _may_be_all_day(text: str, opens: str, closes: str) -> bool:
    """A shop that says 9-10pm or 7am-11 is more likely to be open until night."""
    if re.search(rf"am{UNTIL}[\d:.]+\W*$", text) and opens < closes < "12":
        return True
    is_shared = len(re.findall(r"\d ?[ap]\.?m", text)) == 1
    return is_shared and int(opens[:2]) >= 19 and 0 <= int(closes[:2]) - int(opens[:2]) <= 2


def read_duration(form: str) -> Temporal | None:
    """A length of time in ISO 8601's form. 3:45 has none, since it may be hours or minutes.

    >>> read_duration("1時間30分"), read_duration("142 min")
    ('PT1H30M', 'PT142M')
    """
    if _DURATION.fullmatch(form):
        return Temporal(form)
    text = re.sub(r"^(\d+):([0-5]\d):([0-5]\d)$", r"\1h\2m\3s", form.lower())
    text = text.replace("時間半", "時間30分").replace("年半", "年6か月").replace(" and ", " ")
    text = re.sub(r"(?<=\dh)[0-5]\d$", r"\g<0>m", text)
    text = re.sub(
        r"^(\d{1,12}) ?(?:ms|msec|milliseconds)$", lambda m: f"{Decimal(m[1]) / 1000}s", text
    )
    part = r"([0-9]{1,9}(?:\.[0-9]{1,9})?) ?([^\d\s.,]+)[., ]*"
    if not re.fullmatch(f"(?:{part})+", text) or re.match(r"\d{4}年", text):
        return None
    letters, written = _by_word("durations"), re.findall(part, text)
    counts = {letters.get(word): Decimal(count) for count, word in written}
    # In "2y 6m", m is no minute.
    if None in counts or len(counts) < len(written) or {"Y", "TM"} <= counts.keys():
        return None
    if "W" in counts and len(counts) > 1:
        counts["D"] = counts.pop("W") * 7 + counts.get("D", 0)
    units = [unit for unit in knowledge("values")["durations"] if unit in counts]
    parts = [(unit, f"{counts[unit].normalize():f}{unit[-1]}") for unit in units]
    days, clock = ("".join(text for unit, text in parts if len(unit) == n) for n in (1, 2))
    iso = f"P{days}{clock and 'T'}{clock}"
    return Temporal(iso) if _DURATION.fullmatch(iso) else None
