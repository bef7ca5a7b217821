"""What schema.org asks of values beyond their ranges, alone and together."""

import datetime
import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from itertools import repeat
from typing import TypeAlias

from ..extract.values.coordinates import LATITUDE, LONGITUDE
from ..extract.values.spelling import entries
from ..extract.values.temporal import Temporal
from .measures import MONEY, Columns
from .model import Atom, Cell, Column, Unread, atoms
from .moments import at_time

Facts: TypeAlias = dict[tuple[str, ...], tuple[Atom, ...]]
"""The values of a thing, each under the names of the properties that lead to it."""

_ASSUMED_BEST = 5
"""What schema.org takes the top of a rating's scale for, where none is given."""


def _number(value: Atom) -> Decimal | int | None:
    """With `--as-typed`, a number is still text."""
    if isinstance(value, Unread):
        return None
    if isinstance(value, str):
        return Decimal(value) if re.fullmatch(r"-?[0-9]+(?:\.[0-9]+)?", value) else None
    return value


def _within(most: float) -> Callable[[Atom], bool]:
    return lambda value: (number := _number(value)) is not None and -most <= number <= most


_CHECKS: dict[str, tuple[Callable[[Atom], bool], str]] = {
    "latitude": (_within(LATITUDE.most), "no latitudes"),
    "longitude": (_within(LONGITUDE.most), "no longitudes"),
    **dict.fromkeys(
        ("price", "lowPrice", "highPrice", "ratingValue"), (_within(float("inf")), "no numbers")
    ),
    **dict.fromkeys(
        (*MONEY, "salaryCurrency"),
        (lambda value: value in entries("values", "currency-codes"), "no codes of ISO 4217"),
    ),
}
_TOGETHER = {"latitude": "longitude", "longitude": "latitude", "price": "valueAddedTaxIncluded"}
"""Where the first is wrong, the second means nothing, or is the other axis."""


def without_faults(facts: Facts, left_out: Counter[str]) -> Facts:
    """The facts that are valid. `left_out` counts the others, by the reason."""
    kept = dict(facts)
    for path in facts:
        if path[-1] == "endDate":
            if _ends_early(facts.get((*path[:-1], "startDate"), ()), facts[path]):
                left_out["endDate, which are before their startDate"] += len(kept.pop(path))
        elif path[-1] == "latitude" and facts[path] == (0,) == facts.get(
            east := (*path[:-1], "longitude")
        ):
            left_out["latitude and longitude, which are both 0 and so stand for no place"] += 1
            del kept[path], kept[east]
        elif path[-1] in _CHECKS and path in kept:
            _check(kept, path, left_out)
    return kept


def _check(facts: Facts, path: tuple[str, ...], left_out: Counter[str]) -> None:
    (is_valid, why), values = _CHECKS[path[-1]], facts[path]
    wrong = [value for value in values if value != "" and not is_valid(value)]
    if not wrong:
        return
    left_out[f"{'.'.join(path)}, which are {why}"] += len(wrong)
    # A gap keeps the others in step with their prices or their currencies.
    facts[path] = tuple("" if value in wrong else value for value in values)
    if len(wrong) == len(values):
        del facts[path]
        other = (*path[:-1], _TOGETHER.get(path[-1], ""))
        if other in facts and path[-1] == "price":
            del facts[other]
        elif other in facts:
            left_out[f"{'.'.join(other)}, whose {path[-1]} is wrong"] += len(facts.pop(other))
    elif path[-1] not in (*MONEY, "price"):
        facts[path] = tuple(value for value in facts[path] if value != "")


def _ends_early(starts: tuple[Atom, ...], ends: tuple[Atom, ...]) -> bool:
    dates = [each for each in (*starts, *ends) if isinstance(each, Temporal)]
    if len(starts) != 1 or len(dates) != 2 or any(d.datatype in ("time", "years") for d in dates):
        return False
    if all(each.datatype == "dateTime" for each in dates):
        start, end = map(datetime.datetime.fromisoformat, dates)
        if start.tzinfo and end.tzinfo:
            return end < start
    length = min(len("2002-12-25T09:30:00"), *map(len, dates))
    return dates[1][:length] < dates[0][:length]


def join_dates_and_times(facts: Facts) -> None:
    """An event has no `startTime` in schema.org: its `startDate` holds the time."""
    start = None
    for end in ("start", "end"):
        values = [*facts.get((f"{end}Date",), ()), *facts.get((f"{end}Time",), ())]
        by_type = {each.datatype: each for each in values if isinstance(each, Temporal)}
        day = by_type.get("date") or (start if by_type.keys() == {"time"} else None)
        if day and "time" in by_type and len(by_type) == len(values) <= 1 + ("date" in by_type):
            is_overnight = _is_overnight(start or "", day, by_type["time"])
            by_type["dateTime"] = at_time(day, by_type["time"], is_next_day=is_overnight)
            facts[f"{end}Date",] = (by_type["dateTime"],)
            facts.pop((f"{end}Time",), None)
        start = by_type.get("dateTime") or by_type.get("date")


def _is_overnight(start: str, day: str, time: str) -> bool:
    """An event that begins at 22:00 and ends at 02:00 of the same date, or at midnight."""
    opens = start[11:] if start[:10] == day[:10] else ""
    return time < opens[:5] and (opens >= "12" > time or time == "00:00")


def unscaled_ratings(cells: Columns) -> dict[Column, tuple[int, list[Cell]]]:
    """The columns of ratings on an unknown scale: how many have no `bestRating`, and the rest.

    One 8.7 shows that the 4.5 beside it is not out of 5 either.
    """
    found = {}
    for column, ratings in cells.items():
        if column.term != "ratingValue":
            continue
        beside = (c for c in cells if c.term == "bestRating" and c.path[:-1] == column.path[:-1])
        bests = next(map(cells.__getitem__, beside), repeat(""))
        rows = list(zip(ratings, bests, strict=False))
        bare = [value for rating, best in rows if best == "" for value in atoms(rating)]
        if any((_number(value) or 0) > _ASSUMED_BEST for value in bare):
            found[column] = len(bare), [rating if best != "" else "" for rating, best in rows]
    return found
