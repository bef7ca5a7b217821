"""Days of the week, and opening hours."""

import re
from itertools import combinations
from typing import Self

from ..patterns import lazy_pattern
from .spelling import by_word
from .temporal import Temporal
from .times import UNTIL, read_times, with_named_times

_LONGEST = 500
"""Each day of the week with two periods, written out, is shorter."""
_ONE_TIME = r"(?:翌[日朝]?)?(?:午前|午後|[ap]m)? ?\d[\d:.時分半]*(?: ?[ap]\.?m\b\.?)?"
_PERIOD = lazy_pattern(rf"(\D*?)({_ONE_TIME}){UNTIL}({_ONE_TIME})(?:まで)?[ ,、;/|]*")
_RANGE = rf"{_ONE_TIME}{UNTIL}{_ONE_TIME}"
_DAYS_LAST = lazy_pattern(
    rf"({_RANGE}(?:[ ,、/]+{_RANGE})*)([^\d,、]\D*?|,\D+$)(?=(?:午[前後])?\d|$)"
)
_TERSE_RANGE = lazy_pattern(
    rf"(?<![\d:.])(?=[01]\d(?:[03]0|[14]5)|\d+[.h])([0-2]?\d)[.h]?([0-5]\d)?{UNTIL}"
    r"(?=\d{4}|\d+[.h])([0-2]?\d)[.h]?([0-5]\d)?(?![\d:.]| ?[ap]\.?m)"
)
"""0900-1700, 9.00-17.30 and 9h-17h."""
_CLOSED = lazy_pattern(
    r"(?:^|(?<=[,、; ]))((?![ap]\.?m\b)[^\d,、; ][^\d,、;]*?)"
    r"(?:closed|off|定休日?|休[み館業診])\.?"
)
_JAPANESE_DAYS = (
    r"[月火水木金土日]曜日?|平日|週末|祝祭?日|土日祝?"
    r"|(?<![^\W_])(?<!\w )[月火水木金土日祝]+(?![^\W_])"
)
_OTHER_LIMITS = lazy_pattern(
    r"(?i)except|excl|other than|summer|winter|term.time"
    r"|以外|除|(?<!定)休日|[夏冬][季期時]|年末|第\d"
)
_ALWAYS = lazy_pattern(r"24時間(?:営業|開放)?|24/7|(?:open )?24 ?h(?:ours|rs)?|終日")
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


def _with_dashes(text: str) -> str:
    return re.sub(r"\b(?:through|thru|till?|until)\b|→", "-", text)


def read_days(form: str) -> tuple[str, ...] | None:
    """The days that a list or a range names, in English: 月水金, "Mon-Fri"."""
    # 平日(月~金) says one thing twice, and 平日(月~木) does not.
    if glossed := re.fullmatch(r"([^(]*\w[^(]*)\((.+)\)\W*", form):
        named_twice = read_days(glossed[1]), read_days(glossed[2])
        return named_twice[0] if len(set(named_twice)) == 1 else None
    known = by_word("weekdays")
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
    if len(form) > _LONGEST:
        return None
    text = _with_dashes(with_named_times(form))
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
