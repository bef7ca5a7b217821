"""Lengths of time."""

import re
from decimal import Decimal

from ...data import knowledge
from .spelling import by_word
from .temporal import Temporal

_UNIT_PLACES = re.compile(
    r"(?:(?<=[(\[:・])|(?<=\bin ))[^\W\d]+(?![\w:])|\b(?:[a-z]{2,}s\b|(?!day)[a-z]{2,3}$|[分秒]$)"
)
"""In brackets, after "in", in the plural, or short and last. "Day trip" has no unit."""
_DURATION = re.compile(
    r"P(?=.)(?!.*\.\d+[A-Z].)(?:#W|(?:#Y)?(?:#M)?(?:#D)?(?:T(?=.)(?:#H)?(?:#M)?(?:#S)?)?)".replace(
        "#", r"[0-9]+(?:\.[0-9]+)?"
    )
)
"""Only the last part may have a fraction, and weeks stand alone."""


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
    letters, written = by_word("durations"), re.findall(part, text)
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


def duration_unit(heading: str) -> str:
    """The unit or the form, such as "mm:ss", that a heading in lower case gives its durations.

    >>> [duration_unit(each) for each in ("hours per week", "second leg (min)", "day trip", "時間")]
    ['hours', 'min', '', '']
    """
    heading = re.split(r"\b(?:per|by)\b|(?<! )/|[当あ]たり", heading.replace("_", " "))[0].strip()
    if clock := re.search(r"\b(?:h+:m+|m+:s+)\b", heading):
        return clock[0]
    if clock := re.search("時間?:分|分:秒", heading):
        return "m:s" if "秒" in clock[0] else "h:m"
    if "max" in heading:  # Then min is no minute.
        heading = heading.replace("min", "")
    units = {word for word in _UNIT_PLACES.findall(heading) if read_duration(f"1{word}")}
    return units.pop() if len(units) == 1 else ""
