"""One clean value as JSON-LD, in a form that its property's range allows."""

import re
from collections.abc import Collection
from decimal import Decimal
from functools import cache
from typing import Any

from ..data import knowledge
from ..extract.rdf.terms import SCHEMA
from ..extract.values.times import read_days
from .formats import text_of
from .model import Atom

DATE = re.compile(r"\d{4}(?:-\d\d){0,2}")
TIME = re.compile(r"\d\d:\d\d(?::\d\d)?")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\S*")
_URL = re.compile(r"(?:https?|ftp)://\S+|[\w./-]+\.(?i:jpe?g|png|gif|svg|webp|pdf|html?)")


def as_json(value: Atom) -> Any:
    return float(value) if isinstance(value, Decimal) else value


def as_url(value: Atom) -> str | None:
    text = f"http://{value}" if str(value).startswith("www.") else str(value)
    return text if _URL.fullmatch(text) else None


def as_datatype(value: Atom, ranges: Collection[str]) -> Any:
    """A number, a date, a URL or a member of an enumeration, or `None` if the ranges have none."""
    if isinstance(value, bool):
        return value if "Boolean" in ranges else None
    if not isinstance(value, str):
        fits = "Number" in ranges or "Float" in ranges or ("Integer" in ranges and value % 1 == 0)
        return as_json(value) if fits else as_quantity(value, ranges)
    if "Date" in ranges or "DateTime" in ranges:
        if _MOMENT.fullmatch(value):
            return value if "DateTime" in ranges else value[:10]
        if DATE.fullmatch(value):
            return value
        if re.fullmatch(r"\d{4}/\d{4}", value) and "Text" not in ranges:
            return value[:4]
    if "Time" in ranges and TIME.fullmatch(value):
        # Bars close at 25:00, and ISO 8601 has no such hour.
        return "23:59" if value == "24:00" else f"{int(value[:2]) % 24:02}{value[2:]}"
    if "Duration" in ranges and re.fullmatch(r"P[\d.TYMWDHS]+", value):
        return value
    if "DayOfWeek" in ranges and read_days(value.replace("Public", "")) == (value,):
        return SCHEMA + value
    if "URL" in ranges and (url := as_url(value)):
        return url
    members = next(filter(None, map(_members, ranges)), None)
    if members is None:
        return None
    folded = re.sub(r"[\s_-]", "", value.rpartition("schema.org/")[2]).lower()
    return members.get(folded)


def as_quantity(number: Atom, ranges: Collection[str], unit: str = "", money: str = "") -> Any:
    """A number with its unit or its currency, or `None` if the ranges have no room for them."""
    value = as_json(number)
    if "MonetaryAmount" in ranges and not unit:
        return {"@type": "MonetaryAmount", "value": value} | ({"currency": money} if money else {})
    unit = unit or money
    if "QuantitativeValue" in ranges:
        return {"@type": "QuantitativeValue", "value": value} | ({"unitText": unit} if unit else {})
    is_text = any(each in ranges for each in ("Text", "Distance", "Mass", "Energy"))
    return f"{text_of(number)} {unit}" if is_text and unit else None


@cache
def _members(enumeration: str) -> dict[str, str]:
    listed = knowledge("records")["members-of"].get(enumeration, {})
    return {
        word: SCHEMA + member
        for member, words in listed.items()
        for word in (member.lower(), *words.split())
    }
