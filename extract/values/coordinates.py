"""Latitudes and longitudes, in decimal degrees."""

import re
from decimal import Decimal
from typing import NamedTuple

from .numbers import EXPONENT

_ANGLE = re.compile(
    r"(?P<before>[北南]緯|[東西]経|[NSEW])? ?(?P<degrees>[-+−–]?\d{1,3}(?:[.,]\d+)?) ?"
    r"(?:[°度o] ?(?:(?P<minutes>[0-5]?\d(?:\.\d+)?) ?['′’分] ?"
    r"(?:(?P<seconds>[0-5]?\d(?:\.\d+)?) ?(?:[\"”秒]|′′|'') ?)?)?)?(?P<after>[NSEW])?"
)
_PAIR = re.compile(
    r"([-+−]?\d.*?[NSEW])[,;/ ]*(\d.*[NSEW])|([NSEW北南東西].+?)[,、;/ ]*([NSEW北南東西].+)"
    r"|([^ ;]+?)(?:[,;/] |[ ;/])([^ ;]+)|([^ ,]*\.[^ ,]*),([^ ,]+)"
)
_LABELS = re.compile(
    r"(?i)^\W*(?:lat\w*|緯度)[\"':= ]*(\S+?)[,; ]+\W?(?:l[on]\w+|経度)[\"':= ]*([^\s}]+)}?$"
)
_SIDES = str.maketrans("北南東西", "NSEW")


class Axis(NamedTuple):
    """The letters of its two halves, and its greatest angle."""

    sides: str
    most: int


LATITUDE, LONGITUDE = Axis("NS", 90), Axis("EW", 180)


def read_angle(form: str, axis: Axis) -> Decimal | None:
    """An angle, if it can lie on this axis.

    >>> read_angle("西経63度30分36秒", LONGITUDE), read_angle("63°W", LATITUDE)
    (Decimal('-63.51'), None)
    """
    match = _ANGLE.fullmatch(f"{Decimal(form):f}" if EXPONENT.fullmatch(form) else form)
    if not match or (match["before"] and match["after"]):
        return None
    angle = Decimal(match["degrees"].replace(",", ".").replace("−", "-").replace("–", "-"))
    if match["minutes"]:
        if angle % 1 or ("." in match["minutes"] and match["seconds"]):
            return None
        part = Decimal(match["minutes"]) / 60 + Decimal(match["seconds"] or 0) / 3600
        angle = Decimal(f"{round(abs(angle) + part, 6).normalize():f}").copy_sign(angle)
    if side := (match["before"] or match["after"] or "")[:1].translate(_SIDES):
        if side not in axis.sides or (angle < 0 and side in "NE"):
            return None
        angle = -abs(angle) if side in "SW" else angle
    return angle if abs(angle) <= axis.most else None


def coordinate_readings(form: str) -> dict[bool, tuple[Decimal, Decimal]]:
    """The latitude and longitude that a pair may be, by whether the longitude is written first."""
    form = _LABELS.sub(r"\1, \2", form.removeprefix("geo:").replace("、", ", "))
    point = re.fullmatch(r"(?i)(?:srid=4326;)?point ?\((\S+ \S+)\)", form)
    pair = _PAIR.fullmatch(point[1] if point else form.strip("()[] "))
    if not pair or re.fullmatch(r"\d+/\d+", form):
        return {}
    first, second = filter(None, pair.groups())
    orders = {True: (second, first)} if point else {False: (first, second), True: (second, first)}
    angles = {
        k: (read_angle(n, LATITUDE), read_angle(e, LONGITUDE)) for k, (n, e) in orders.items()
    }
    return {k: (n, e) for k, (n, e) in angles.items() if n is not None and e is not None}


def heads_longitude_first(heading: str) -> bool | None:
    """What a heading such as "Lon/Lat" or 緯度経度 says of the order."""
    north = re.search(r"(?i:lat)|緯度|\b[yY]\b", heading)
    east = re.search(r"(?i:lon|lng)|経度|\b[xX]\b", heading)
    return east.start() < north.start() if north and east else None
