"""One clean value as JSON-LD, in a form that its property's range allows."""

import re
from collections.abc import Collection
from decimal import Decimal
from functools import cache
from typing import Any

from ..data import knowledge
from ..extract.rdf.terms import SCHEMA
from ..extract.values.temporal import Temporal
from .formats import text_of
from .model import Atom
from .translations import Translated

_URL = re.compile(r"(?i:https?|ftp)://\S+|[\w./-]+\.(?i:jpe?g|png|gif|svg|webp|pdf|html?)")


def as_json(value: Atom) -> Any:
    if isinstance(value, Translated):
        each = [{"@value": v, "@language": t} if t else v for t, v in value.versions.items()]
        return each if len(each) > 1 else each[0]
    if isinstance(value, str):
        return str(value)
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
    if isinstance(value, Temporal) and (found := _as_time(value, ranges)):
        return found
    if "URL" in ranges and (url := as_url(value)):
        return url
    # Where any text will do, the category Balance is no kind of exercise.
    enumerations = ranges if "Text" not in ranges else {"GenderType"}.intersection(ranges)
    tables = list(filter(None, map(_members, enumerations)))
    folded = re.sub(r"[\s_-]", "", value.rpartition("schema.org/")[2]).lower() if tables else ""
    return next((each[folded] for each in tables if folded in each), None)


def _as_time(value: Temporal, ranges: Collection[str]) -> str | None:
    kind, text = value.datatype, str(value)
    if kind == "duration":
        return text if "Duration" in ranges else None
    if kind == "time":
        # Bars close at 25:00, and ISO 8601 has no such hour.
        clock = "23:59" if text == "24:00" else f"{int(text[:2]) % 24:02}{text[2:]}"
        return clock if "Time" in ranges else None
    if "Date" not in ranges and "DateTime" not in ranges:
        return None
    if kind == "years":
        return None if "Text" in ranges else text[:4]
    return text if "DateTime" in ranges else text[:10]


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
    named = knowledge("enumerations").get(enumeration, "").split()
    listed = knowledge("records")["members-of"].get(enumeration, {})
    words = {word: member for member, each in listed.items() for word in each.split()}
    return {word: SCHEMA + m for word, m in (words | {m.lower(): m for m in named}).items()}
