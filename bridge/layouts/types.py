"""The types of a layout's fields. Each reads and writes its values in the layout's own spelling.

In between, a value is a number, a truth value or a text, and a date is its text in ISO 8601.
"""

import json
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from itertools import filterfalse
from operator import eq
from typing import Any, ClassVar, TypeAlias, cast

Scalar: TypeAlias = str | int | Decimal | bool

TRUE_VALUES = ("true", "True", "TRUE", "1")
FALSE_VALUES = ("false", "False", "FALSE", "0")

_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,99}(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,2})?")
_AROUND_NUMBER = re.compile(r"^[^-\d]+|\D+$")
_DURATION = re.compile(
    r"-?P(?=.)(?:N[YMWD])*(?:T(?:N[HMS])+)?".replace("N", r"[0-9]+(?:\.[0-9]+)?")
)
_LABEL = r"[^\W_](?:[\w-]*[^\W_])?"
_MAILBOX = r"[\w!#$%&'*+/=?^`{|}~-]+"
TEXT_FORMATS = {
    "email": ("an email address", rf"(?a:{_MAILBOX}(?:\.{_MAILBOX})*)@(?:{_LABEL}\.)+\w+[^\W\d_]"),
    "uri": ("a URI", r"[A-Za-z][A-Za-z0-9+.-]*:\S*"),
    "uuid": ("a UUID", r"[0-9a-fA-F]{8}(?:-?[0-9a-fA-F]{4}){4}[0-9a-fA-F]{8}"),
    "binary": ("Base64", r"(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?"),
}


class JsonText(str):
    """An object or an array, which a cell holds as its JSON."""

    @classmethod
    def of(cls, value: object) -> "JsonText":
        return cls(json.dumps(value, ensure_ascii=False, default=float))


def plain_text(value: Scalar) -> str:
    """A value as JSON would spell it, but for the quotes."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return f"{value:f}" if isinstance(value, Decimal) else str(value)


@dataclass(frozen=True)
class FieldType:
    """Any value, and the base of the other types."""

    xsd: ClassVar[str] = ""
    """The local name of its datatype in XML Schema, if that says more than "text"."""
    is_ordered: ClassVar[bool] = False

    @property
    def noun(self) -> str:
        """What a message calls one of its values."""
        return "a value"

    def read(self, text: str) -> Scalar | None:
        """The value that a text spells, if it is in the layout's own spelling."""
        return text

    def adopt(self, value: Scalar) -> Scalar | None:
        """A clean value as one of this type, if it is one or tells one."""
        return value

    def holds(self, value: Scalar) -> bool:
        """Whether a value is one of this type as it stands."""
        adopted = self.adopt(value)
        return adopted == value and isinstance(value, type(adopted))

    def misfits(self, values: Collection[Scalar]) -> Iterable[Scalar]:
        """Those of many values that it does not hold."""
        is_sure = set(map(type, values)) <= self.sure_classes
        return () if is_sure else filterfalse(self.holds, values)

    @property
    def sure_classes(self) -> set[type]:
        """The classes of which it holds every value."""
        return set()

    def write(self, value: Scalar) -> str:
        return plain_text(value)

    def order(self, value: Scalar) -> Any:
        """What a minimum or a maximum compares."""
        return value


@dataclass(frozen=True)
class TextType(FieldType):
    format: str = ""
    """One of `TEXT_FORMATS`, or none."""

    @property
    def xsd(self) -> str:  # type: ignore[override]
        return "anyURI" if self.format == "uri" else ""

    @property
    def noun(self) -> str:
        return TEXT_FORMATS[self.format][0] if self.format else "text"

    def read(self, text: str) -> str | None:
        return (
            None if self.format and not re.fullmatch(TEXT_FORMATS[self.format][1], text) else text
        )

    def adopt(self, value: Scalar) -> str | None:
        return self.read(plain_text(value))

    @property
    def sure_classes(self) -> set[type]:
        return set() if self.format else {str}


@dataclass(frozen=True)
class NumberType(FieldType):
    xsd: ClassVar[str] = "decimal"
    is_ordered = True
    decimal_mark: str = "."
    group_mark: str = ""
    is_bare: bool = True
    """Whether nothing may stand around the digits, as in "€95"."""

    @property
    def noun(self) -> str:
        return "a number"

    def read(self, text: str) -> Scalar | None:
        digits = (text if self.is_bare else _AROUND_NUMBER.sub("", text)).strip()
        digits = digits.replace(self.group_mark, "")
        if self.decimal_mark != "." and "." in digits:
            return None
        if not _NUMBER.fullmatch(digits := digits.replace(self.decimal_mark, ".")):
            return None
        return self.adopt(int(digits) if digits.lstrip("+-").isdigit() else Decimal(digits))

    def adopt(self, value: Scalar) -> Scalar | None:
        return value if type(value) in (int, Decimal) else None

    @property
    def sure_classes(self) -> set[type]:
        return {int, Decimal}

    def write(self, value: Scalar) -> str:
        return plain_text(value).replace(".", self.decimal_mark)


@dataclass(frozen=True)
class IntegerType(NumberType):
    xsd = "integer"

    @property
    def noun(self) -> str:
        return "a whole number"

    def adopt(self, value: Scalar) -> int | None:
        return int(value) if type(value) in (int, Decimal) and value == int(value) else None

    @property
    def sure_classes(self) -> set[type]:
        return {int}


@dataclass(frozen=True)
class BooleanType(FieldType):
    xsd = "boolean"
    true_values: tuple[str, ...] = TRUE_VALUES
    false_values: tuple[str, ...] = FALSE_VALUES

    @property
    def noun(self) -> str:
        return f"{self.true_values[0]} or {self.false_values[0] or 'empty'}"

    def read(self, text: str) -> bool | None:
        return True if text in self.true_values else False if text in self.false_values else None

    def adopt(self, value: Scalar) -> bool | None:
        return value if isinstance(value, bool) else None

    def write(self, value: Scalar) -> str:
        return self.true_values[0] if value else self.false_values[0]


@dataclass(frozen=True)
class YearType(FieldType):
    xsd = "gYear"
    is_ordered = True

    @property
    def noun(self) -> str:
        return "a year"

    def read(self, text: str) -> int | None:
        return int(text) if re.fullmatch("[0-9]{4}", text) else None

    def adopt(self, value: Scalar) -> int | None:
        if isinstance(value, str):
            found = re.fullmatch(r"([0-9]{4})(?:-(?:0[1-9]|1[0-2])(?:-\d\d(?:T[^/]+)?)?)?", value)
            return int(found[1]) if found else None
        return value if type(value) is int and 0 <= value <= 9999 else None

    def write(self, value: Scalar) -> str:
        return f"{value:04}"


@dataclass(frozen=True)
class MomentType(FieldType):
    """A date or a time. It takes its part of a value that says more, and makes nothing up."""

    is_ordered = True
    shape: ClassVar[str]
    """The pattern of the clean values that tell one."""
    pattern: str = ""
    """As `strptime` takes it. Without one, the spelling is ISO 8601."""
    needs_zone: bool = False

    def read(self, text: str) -> str | None:
        if not self.pattern:
            return text if self.holds(text) else None
        try:
            return self.iso(datetime.strptime(text, self.pattern))
        except ValueError:
            return None

    def adopt(self, value: Scalar) -> str | None:
        if not isinstance(value, str) or not re.fullmatch(self.shape, value):
            return None
        try:
            moment = self.order(value)
        except ValueError:
            return None
        return None if self.needs_zone and not moment.tzinfo else self.iso(moment)

    def write(self, value: Scalar) -> str:
        return self.order(value).strftime(self.pattern) if self.pattern else str(value)

    def order(self, value: Scalar) -> datetime:
        return datetime.fromisoformat(str(value))

    def iso(self, moment: datetime) -> str:
        return moment.isoformat()


@dataclass(frozen=True)
class DateTimeType(MomentType):
    xsd = "dateTime"
    shape = r"\d{4}-\d\d-\d\dT\d\d:\d\d[^/]*"

    @property
    def noun(self) -> str:
        return "a date with a time" + " and its zone" * self.needs_zone


@dataclass(frozen=True)
class DateType(MomentType):
    xsd = "date"
    shape = r"\d{4}-\d\d-\d\d(?:T[^/]+)?"

    @property
    def noun(self) -> str:
        return "a date"

    def iso(self, moment: datetime) -> str:
        return moment.date().isoformat()

    def misfits(self, values: Collection[Scalar]) -> Iterable[Scalar]:
        with suppress(TypeError, ValueError):
            days = map(date.fromisoformat, cast(Collection[str], values))
            if all(map(eq, map(date.isoformat, days), values)):
                return ()
        return super().misfits(values)


@dataclass(frozen=True)
class MonthType(MomentType):
    xsd = "gYearMonth"
    shape = r"\d{4}-\d\d(?:-\d\d(?:T[^/]+)?)?"

    @property
    def noun(self) -> str:
        return "a year and a month"

    def order(self, value: Scalar) -> datetime:
        return datetime.fromisoformat(f"{str(value)[:7]}-01")

    def iso(self, moment: datetime) -> str:
        return moment.isoformat()[:7]


@dataclass(frozen=True)
class TimeType(MomentType):
    xsd = "time"
    shape = r"\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?"

    @property
    def noun(self) -> str:
        return "a time of day" + " with its zone" * self.needs_zone

    def order(self, value: Scalar) -> datetime:
        return datetime.combine(date(2000, 1, 1), time.fromisoformat(str(value)))

    def iso(self, moment: datetime) -> str:
        return moment.timetz().isoformat()


@dataclass(frozen=True)
class DurationType(FieldType):
    xsd = "duration"

    @property
    def noun(self) -> str:
        return "a length of time"

    def read(self, text: str) -> str | None:
        return text if _DURATION.fullmatch(text) else None

    def adopt(self, value: Scalar) -> str | None:
        return self.read(plain_text(value))


@dataclass(frozen=True)
class PointType(FieldType):
    """A place on the earth. A value is "LONGITUDE,LATITUDE", as Table Schema has it."""

    format: str = "default"

    @property
    def noun(self) -> str:
        return "a longitude and a latitude"

    def read(self, text: str) -> str | None:
        if self.format == "default":
            return self.adopt(text)
        point = _parsed(text)
        if isinstance(point, dict) and point.keys() == {"lon", "lat"}:
            point = [point["lon"], point["lat"]]
        return self.adopt(",".join(map(str, point))) if isinstance(point, list) else None

    def adopt(self, value: Scalar) -> str | None:
        axes = [each.strip() for each in plain_text(value).split(",")]
        if len(axes) != 2 or not all(map(_NUMBER.fullmatch, axes)):
            return None
        longitude, latitude = map(Decimal, axes)
        return (
            f"{longitude:f},{latitude:f}" if abs(longitude) <= 180 and abs(latitude) <= 90 else None
        )

    def write(self, value: Scalar) -> str:
        axes = str(value).split(",")
        if self.format == "default":
            return str(value)
        shape = "[{}, {}]" if self.format == "array" else '{{"lon": {}, "lat": {}}}'
        return JsonText(shape.format(*axes))


@dataclass(frozen=True)
class ObjectType(FieldType):
    is_geometry: bool = False

    @property
    def noun(self) -> str:
        return "GeoJSON" if self.is_geometry else "a JSON object"

    def read(self, text: str) -> JsonText | None:
        found = _parsed(text)
        is_fit = isinstance(found, dict) and ("type" in found or not self.is_geometry)
        return JsonText(text) if is_fit else None

    def adopt(self, value: Scalar) -> JsonText | None:
        return self.read(plain_text(value))


def json_items(text: str) -> list[Scalar] | None:
    """The items of a JSON array, if the text is one."""
    items = _parsed(text) if text.startswith("[") else None
    if not isinstance(items, list):
        return None
    return [each if isinstance(each, Scalar) else JsonText.of(each) for each in items]


def _parsed(text: str) -> object:
    def refuse(constant: str) -> None:
        raise ValueError(constant)

    try:
        return json.loads(text, parse_float=Decimal, parse_constant=refuse)
    except (ValueError, RecursionError):
        return None
