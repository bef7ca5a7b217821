"""Frictionless Table Schema, versions 1 and 2, alone or as the schema of a package's one table."""

from collections.abc import Mapping
from datetime import UTC, datetime
from difflib import get_close_matches
from re import error as PatternError
from typing import Any

from pyoxigraph import NamedNode

from ..extract.rdf.terms import expand
from . import types
from .descriptors import Descriptor, example_texts, shown
from .model import Layout, LayoutField, Repetition
from .types import FieldType, Scalar

_MOMENTS = {"date": types.DateType, "datetime": types.DateTimeType, "time": types.TimeType}
_PLAIN: dict[str, FieldType] = {
    "any": FieldType(),
    "year": types.YearType(),
    "yearmonth": types.MonthType(),
    "duration": types.DurationType(),
    "object": types.ObjectType(),
    "geojson": types.ObjectType(is_geometry=True),
}
_TYPES = ("string", "number", "integer", "boolean", "geopoint", "array", "list", *_MOMENTS, *_PLAIN)
_CONSTRAINTS = (
    *("required", "unique", "pattern", "enum", "minLength", "maxLength"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
)


def is_table_schema(document: Mapping[str, Any]) -> bool:
    return not document.keys().isdisjoint(("fields", "resources", "schema"))


def read_table_schema(name: str, document: Mapping[str, Any]) -> Layout:
    schema = _unwrapped(Descriptor(name, "", document, []))
    missing = _missing(schema, [""])
    fields: list[LayoutField] = []
    unique = [_key(schema, "uniqueKeys", each) for each in schema.get("uniqueKeys", list) or ()]
    for number, each in enumerate(schema.get("fields", list) or (), 1):
        unnamed = schema.inner(each, f"field {number}")
        if not (called := unnamed.text("name")).strip():
            raise unnamed.error("it has no name")
        about = schema.inner(each, f"field {called!r}")
        constraints = about.inner(about.get("constraints", dict) or {})
        fields.append(_field(about, constraints, missing))
        unique += [[called]] if constraints.get("unique", bool) else []
        for key in constraints.unread():
            about.skip(key)
        for key in filter(about.keys.__contains__, _CONSTRAINTS):
            about.skip(f"{key} (it belongs under constraints)")
    for each in schema.get("foreignKeys", list) or ():
        schema.skip(f"foreignKeys on {shown(schema.inner(each, 'foreignKeys').any('fields'))}")
    return Layout.of(
        name,
        "Table Schema",
        fields,
        primary_key=_key(schema, "primaryKey", schema.any("primaryKey") or []),
        unique_keys=unique,
        unchecked=schema.unchecked,
    )


def _unwrapped(document: Descriptor) -> Descriptor:
    if "fields" in document.keys:
        return document
    if (resources := document.get("resources", list)) is not None:
        if len(resources) != 1:
            raise document.error(f"the package has {len(resources)} resources: give one's schema")
        document = document.inner(resources[0])
    if isinstance(schema := document.any("schema"), str):
        raise document.error(f"its schema is in {schema}: give that file")
    return document.inner(schema, "" if isinstance(schema, dict) else "schema")


def _key(schema: Descriptor, what: str, given: object) -> list[str]:
    return schema.inner({what: [given] if isinstance(given, str) else given}).texts(what) or []


def _missing(about: Descriptor, otherwise: list[str]) -> list[str]:
    if (given := about.get("missingValues", list)) is None:
        return otherwise
    values = [each.get("value") if isinstance(each, dict) else each for each in given]
    marks = about.inner({"missingValues": values}).texts("missingValues") or [""]
    return sorted(marks, key=bool)


def _field(about: Descriptor, constraints: Descriptor, missing: list[str]) -> LayoutField:
    kind, repetition = about.text("type") or "string", None
    shortest, longest = constraints.get("minLength", int) or 0, constraints.get("maxLength", int)
    if kind in ("array", "list"):
        delimiter = (about.text("delimiter") or ",") if kind == "list" else ""
        repetition, shortest, longest = Repetition(delimiter, shortest, longest), 0, None
        if kind == "list":
            kind = about.text("itemType") or "string"
        else:
            item = about.inner(about.get("arrayItem", dict) or {})
            kind = item.text("type") or "any"
            for key in item.get("constraints", dict) or ():
                about.skip(f"{key} of its items")
    type = _type(about, kind)
    if not isinstance(type, types.TextType) and (shortest or longest is not None):
        about.skip("minLength and maxLength")
        shortest, longest = 0, None
    return LayoutField(
        name=about.text("name"),
        iri=_iri(about),
        title=about.text("title"),
        description=about.text("description"),
        examples=example_texts([about.any("example")]),
        type=type,
        repetition=repetition,
        missing=_missing(about, missing),
        is_required=bool(constraints.get("required", bool)),
        bounds=constraints.bounds(type),
        shortest=shortest,
        longest=longest,
        pattern=constraints.pattern(r"\A(?:{})\Z"),
        shown_pattern=constraints.text("pattern"),
        allowed={} if repetition else _allowed(about, constraints, type),
    )


def _iri(about: Descriptor) -> str:
    given = about.text("rdfType")
    try:
        return given and NamedNode(expand(given)).value
    except ValueError:
        raise about.error(f"rdfType {given!r} is no IRI") from None


def _type(about: Descriptor, kind: str) -> FieldType:
    format = about.text("format").removeprefix("fmt:") or "default"
    if kind in _MOMENTS:
        return _moment(about, kind, "" if format in ("default", "any") else format)
    if kind == "geopoint" and format in ("default", "array", "object"):
        return types.PointType(format)
    if kind == "string" and format in types.TEXT_FORMATS:
        return types.TextType(format)
    if format != "default":
        about.skip(f"format {format}")
    if kind == "geojson":
        about.skip("the members of its GeoJSON")
    if kind in ("number", "integer"):
        marks = about.text("decimalChar") or ".", about.text("groupChar")
        if marks[0] == marks[1]:
            raise about.error("decimalChar and groupChar are the same")
        number = types.NumberType if kind == "number" else types.IntegerType
        return number(*marks, about.get("bareNumber", bool) is not False)
    if kind == "boolean":
        yes = tuple(about.texts("trueValues") or types.TRUE_VALUES)
        no = tuple(about.texts("falseValues") or types.FALSE_VALUES)
        if both := set(yes) & set(no):
            raise about.error(f"{min(both)!r} is both true and false")
        return types.BooleanType(yes, no)
    if found := ({"string": types.TextType(), "geopoint": types.PointType()} | _PLAIN).get(kind):
        return found
    close = get_close_matches(kind.lower(), _TYPES, 1)
    hint = f"did you mean {close[0]}?" if close else f"the types are {', '.join(_TYPES)}"
    raise about.error(f"there is no type {kind!r}; {hint}")


def _moment(about: Descriptor, kind: str, pattern: str) -> FieldType:
    try:
        written = datetime(2001, 2, 3, tzinfo=UTC).strftime(pattern)
        datetime.strptime(written, pattern)
    except (ValueError, PatternError):
        written = pattern
    if pattern and written == pattern:
        raise about.error(f"format {pattern!r} is no pattern of strptime, such as %Y/%m/%d")
    return _MOMENTS[kind](pattern, "%z" in pattern)


def _allowed(about: Descriptor, constraints: Descriptor, type: FieldType) -> dict[Scalar, str]:
    labels = {}
    for each in about.get("categories", list) or ():
        category = about.inner(each if isinstance(each, dict) else {"value": each})
        labels[about.value("categories", category.any("value"), type)] = category.text("label")
    if (enum := constraints.get("enum", list)) is None:
        return labels
    if not enum:
        raise about.error("enum is empty, so no value is allowed")
    values = (about.value("enum", each, type) for each in enum if each not in (None, ""))
    return {each: labels.get(each, "") for each in values}
