"""What literals mean: the values of the OWL 2 RL datatypes, after XML Schema 1.1."""

import base64
import math
import re
import struct
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from pyoxigraph import Literal, NamedNode

from ..extract.rdf.terms import RDF, RDFS, XSD


class DataValue(NamedTuple):
    """A data value. Values in different spaces are different: 1 and 1.0e0, for example."""

    space: str
    key: Hashable


@dataclass(frozen=True)
class Datatype:
    """A part of one value space, and how to read its literals."""

    space: str
    spelling: str
    """A regular expression for the lexical forms."""
    parse: Callable[[str], Hashable] = str
    admits: Callable[[Any], object] = lambda key: True

    def value(self, text: str) -> DataValue:
        if re.fullmatch(self.spelling, text, re.DOTALL) and self.admits(key := self.parse(text)):
            return DataValue(self.space, key)
        raise ValueError(text)


ANY = RDFS("Literal")
PLAIN = RDF("PlainLiteral")
STRING = XSD("string")

_DECIMAL = r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)"
_FLOAT = rf"{_DECIMAL}([Ee][+-]?[0-9]+)?|[+-]?INF|NaN"
_YEAR = r"-?(?:[1-9][0-9]{4,}|[0-9]{4})"
_MONTH = rf"{_YEAR}-(?:0[1-9]|1[0-2])"
_DAY = rf"{_MONTH}-[0-9]{{2}}"
_TIME = r"(?:(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\.[0-9]+)?|24:00:00(?:\.0+)?)"
_ZONE = r"(?:Z|[+-](?:(?:0[0-9]|1[0-3]):[0-5][0-9]|14:00))"
_TAG = r"[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*"
_BASE64 = (
    r"(?! )(([A-Za-z0-9+/] ?){4})*"
    r"(([A-Za-z0-9+/] ?){2}[AEIMQUYcgkosw048] ?=|[A-Za-z0-9+/] ?[AQgw] ?= ?=)?(?<! )"
)
_NAME_START = (
    ":A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f"
    "\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff"
)
_NAME_CHARACTER = f"[-.0-9\xb7\u0300-\u036f\u203f\u2040{_NAME_START}]"


def _integers(least: float = -math.inf, most: float = math.inf) -> Datatype:
    def admits(number: Decimal) -> bool:
        return number == number.to_integral_value() and least <= number <= most

    return Datatype("number", "[+-]?[0-9]+", Decimal, admits)


def _strings(pattern: str) -> Datatype:
    return Datatype("string", ".*", admits=lambda text: re.fullmatch(pattern, text))


def _double(text: str) -> str:
    # OWL compares by identity: the two zeros differ, and NaN is itself.
    return float(text).hex()


def _single(text: str) -> bytes:
    number = float(text)
    try:
        return struct.pack(">f", number)
    except OverflowError:
        return struct.pack(">f", math.copysign(math.inf, number))


def _zoned(text: str) -> tuple[str, str]:
    """The local part and the offset. In OWL, one instant in two time zones is two values."""
    found = re.search(f"{_ZONE}$", text)
    if not found:
        return text, ""
    return text[: found.start()], "Z" if found[0].endswith("00:00") else found[0]


def _day_number(text: str) -> int:
    year, month, day = map(int, text.rsplit("-", 2))
    # `date` knows only the years 1 to 9999, but the calendar repeats every 400 years.
    era, year = divmod(year, 400)
    return era * 146_097 + date(2000 + year, month, day).toordinal()


def _day(text: str) -> tuple[int, str]:
    local, zone = _zoned(text)
    return _day_number(local), zone


def _moment(text: str) -> tuple[Fraction, str]:
    local, zone = _zoned(text)
    day, time = local.split("T")
    hour, minute, second = time.split(":")
    return ((_day_number(day) * 24 + int(hour)) * 60 + int(minute)) * 60 + Fraction(second), zone


def _markup(text: str) -> str:
    from xml.etree.ElementTree import ParseError, canonicalize

    try:
        # Inside an element the text can declare no entities.
        return canonicalize(f"<x>{text}</x>", with_comments=True)
    except ParseError:
        raise ValueError(text) from None


_CHECKED = {
    XSD("decimal"): Datatype("number", _DECIMAL, Decimal),
    XSD("integer"): _integers(),
    XSD("nonNegativeInteger"): _integers(least=0),
    XSD("positiveInteger"): _integers(least=1),
    XSD("nonPositiveInteger"): _integers(most=0),
    XSD("negativeInteger"): _integers(most=-1),
    XSD("long"): _integers(-(2**63), 2**63 - 1),
    XSD("int"): _integers(-(2**31), 2**31 - 1),
    XSD("short"): _integers(-(2**15), 2**15 - 1),
    XSD("byte"): _integers(-(2**7), 2**7 - 1),
    XSD("unsignedLong"): _integers(0, 2**64 - 1),
    XSD("unsignedInt"): _integers(0, 2**32 - 1),
    XSD("unsignedShort"): _integers(0, 2**16 - 1),
    XSD("unsignedByte"): _integers(0, 2**8 - 1),
    XSD("double"): Datatype("double", _FLOAT, _double),
    XSD("float"): Datatype("float", _FLOAT, _single),
    STRING: Datatype("string", ".*"),
    XSD("normalizedString"): _strings(r"[^\t\n\r]*"),
    XSD("token"): _strings(r"([^\t\n\r ]+( [^\t\n\r ]+)*)?"),
    XSD("language"): _strings(_TAG),
    XSD("Name"): _strings(f"[{_NAME_START}]{_NAME_CHARACTER}*"),
    XSD("NCName"): _strings(f"(?!.*:)[{_NAME_START}]{_NAME_CHARACTER}*"),
    XSD("NMTOKEN"): _strings(f"{_NAME_CHARACTER}+"),
    XSD("boolean"): Datatype("boolean", "true|false|1|0", lambda text: text in ("true", "1")),
    XSD("hexBinary"): Datatype("hex", "([0-9a-fA-F]{2})*", bytes.fromhex),
    XSD("base64Binary"): Datatype("base64", _BASE64, base64.b64decode),
    XSD("anyURI"): Datatype("uri", ".*"),
    XSD("dateTime"): Datatype("moment", f"{_DAY}T{_TIME}{_ZONE}?", _moment),
    XSD("dateTimeStamp"): Datatype("moment", f"{_DAY}T{_TIME}{_ZONE}", _moment, lambda key: key[1]),
    RDF("XMLLiteral"): Datatype("xml", ".*", _markup),
}
# OWL 2 RL lacks these, so nothing is checked against them. Were their values unknown, though, a
# functional property would make two different dates the same date all over the graph.
_COMPARED = {
    XSD("date"): Datatype("day", f"{_DAY}{_ZONE}?", _day),
    XSD("gYearMonth"): Datatype("month", f"{_MONTH}{_ZONE}?", _zoned),
    XSD("gYear"): Datatype("year", f"{_YEAR}{_ZONE}?", _zoned),
}

DATATYPES: tuple[NamedNode, ...] = (ANY, PLAIN, *_CHECKED)


def value_of(literal: Literal) -> DataValue | None:
    """The literal's value, or None for an unknown datatype. Raises `ValueError` if ill-typed."""
    text, datatype = literal.value, literal.datatype
    if datatype in _CHECKED:
        return _CHECKED[datatype].value(text)
    if literal.language:
        return None if literal.direction else DataValue("tagged", (text, literal.language))
    if datatype == PLAIN:
        text, at, tag = text.rpartition("@")
        if not at or (tag and not re.fullmatch(_TAG, tag)):
            raise ValueError(text)
        return DataValue("tagged", (text, tag.lower())) if tag else DataValue("string", text)
    try:
        return _COMPARED[datatype].value(text) if datatype in _COMPARED else None
    except ValueError:
        return None


def plain_spelling(value: DataValue) -> Literal | None:
    """The literal without a datatype that has this value, if there is one."""
    match value:
        case DataValue("string", str(text)):
            return Literal(text)
        case DataValue("tagged", (str(text), str(tag))):
            try:
                return Literal(text, language=tag)
            except ValueError:  # BCP 47 is stricter than XML Schema.
                return None
    return None


def contains(datatype: NamedNode, value: DataValue) -> bool:
    """Whether the value is one of the datatype's."""
    if datatype == ANY:
        return True
    if datatype == PLAIN:
        return value.space in ("string", "tagged")
    known = _CHECKED[datatype]
    return value.space == known.space and bool(known.admits(value.key))
