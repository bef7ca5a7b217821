"""Literals from HTML, whose language tags and dates are often not quite right."""

import re
from contextlib import suppress

from pyoxigraph import Literal, NamedNode

from .terms import XSD

_YEAR, _MONTH, _DAY = r"-?\d{4,}", r"-(?:0[1-9]|1[0-2])", r"-(?:0[1-9]|[12]\d|3[01])"
_TIME = r"(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?"
_ZONE = r"(?:Z|[+-]\d\d:\d\d)?"

TIMES = {
    "dateTime": f"{_YEAR}{_MONTH}{_DAY}T{_TIME}{_ZONE}",
    "date": _YEAR + _MONTH + _DAY + _ZONE,
    "time": _TIME + _ZONE,
    "gYearMonth": _YEAR + _MONTH,
    "gYear": _YEAR,
    "duration": r"-?P(?=.)(\d+Y)?(\d+M)?(\d+D)?(T(?=.)(\d+H)?(\d+M)?(\d+(\.\d+)?S)?)?",
}
NUMBERS = {"integer": r"[+-]?\d+", "double": r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"}


def datatype_of(text: str, forms: dict[str, str]) -> NamedNode | None:
    """The first of these XML Schema datatypes whose form the text has."""
    fitting = (name for name, form in forms.items() if re.fullmatch(form, text, re.ASCII))
    return next(map(XSD, fitting), None)


def tagged(text: str, language: str | None) -> Literal:
    """A literal in a language. `ja_JP` is mended, and a tag that is beyond mending is left off."""
    if language:
        with suppress(ValueError):
            return Literal(text, language=language.replace("_", "-"))
    return Literal(text)
