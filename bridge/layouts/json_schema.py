"""JSON Schema, drafts 4 to 2020-12, for one record or for an array of them.

A nested object's properties are fields of their own, named by their path: `address.city`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any
from urllib.parse import unquote

from . import types
from .descriptors import Descriptor, example_texts, shown
from .model import MOST_FIELDS, Layout, LayoutField, Repetition
from .types import FieldType, Scalar

_DEEPEST = 16
_SCALARS: dict[str, FieldType] = {
    "string": types.TextType(),
    "number": types.NumberType(),
    "integer": types.IntegerType(),
    "boolean": types.BooleanType(),
    "object": types.ObjectType(),
    "array": FieldType(),
    "": FieldType(),
}
_FORMATS: dict[str, FieldType] = {
    "date": types.DateType(),
    "date-time": types.DateTimeType(needs_zone=True),
    "time": types.TimeType(needs_zone=True),
    "duration": types.DurationType(),
    **{name: types.TextType(name) for name in ("email", "uri", "uuid")},
    "iri": types.TextType("uri"),
}
_ASSERTIONS = frozenset(
    {"anyOf", "oneOf", "not", "if", "enum", "const", "format", "pattern", "multipleOf"}
    | {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength"}
    | {"items", "prefixItems", "contains", "minItems", "maxItems", "uniqueItems", "properties"}
    | {"required", "dependencies", "dependentRequired", "dependentSchemas", "patternProperties"}
    | {"propertyNames", "minProperties", "maxProperties", "$dynamicRef", "$recursiveRef"}
)
_ANNOTATIONS = ("title", "description", "examples", "example", "default", "$comment")


def is_json_schema(document: Mapping[str, Any]) -> bool:
    return not document.keys().isdisjoint(("properties", "items", "allOf", "$ref", "$schema"))


def read_json_schema(name: str, document: Mapping[str, Any]) -> Layout:
    reader = _SchemaReader(Descriptor(name, "", document, []))
    record = reader.resolved(document, "")
    if "properties" not in record.keys and isinstance(record.keys.get("items"), dict):
        array, record = record, reader.resolved(record.any("items"), "")
        _skip_the_rest(array)
    if not record.keys.get("properties"):
        raise record.error(
            "the JSON Schema has no properties, for a record or for an array's items"
        )
    fields = []
    for field in reader.fields(record, (), is_required=True):
        fields.append(field)
        if len(fields) > MOST_FIELDS:
            raise record.error(f"the JSON Schema has more than {MOST_FIELDS:,} fields")
    return Layout.of(name, "JSON Schema", fields, unchecked=record.unchecked)


class _SchemaReader:
    def __init__(self, root: Descriptor) -> None:
        self._root = root
        self._steps = 0

    def resolved(self, schema: object, place: str, depth: int = 0) -> Descriptor:
        """A schema with its `$ref` and `allOf` merged in, and "or null" taken out."""
        about = self._root.inner({} if schema is True else schema, place)
        self._steps += 1
        if depth > _DEEPEST or self._steps > _DEEPEST * MOST_FIELDS:
            raise about.error("$ref leads round in a circle, or too far")
        keys = dict(about.keys)
        parts = [self._referred(about)] if "$ref" in keys else []
        parts += about.get("allOf", list) or ()
        for choice in ("anyOf", "oneOf"):
            options = [about.inner(each).keys for each in about.get(choice, list) or ()]
            options = [each for each in options if each.get("type") != "null"]
            if len(options) == 1:
                parts += options
            elif options and all("const" in each for each in options):
                keys["enum"] = [each["const"] for each in options]
                keys["enumNames"] = [str(each.get("title", "")) for each in options]
            else:
                continue
            del keys[choice]
        for part in parts:
            _merge(keys, self.resolved(part, place, depth + 1))
        return about.inner({k: v for k, v in keys.items() if k not in ("$ref", "allOf")})

    def _referred(self, about: Descriptor) -> object:
        reference = about.text("$ref")
        file, _, pointer = reference.partition("#")
        if file not in ("", str(self._root.keys.get("$id", "")).removesuffix("#")):
            raise about.error(f"$ref {reference} is in another file: put its schema under $defs")
        found: Any = self._root.keys
        try:
            for step in unquote(pointer).removeprefix("/").split("/") if pointer else ():
                key = step.replace("~1", "/").replace("~0", "~")
                found = found[int(key) if isinstance(found, list) else key]
        except (LookupError, TypeError, ValueError):
            raise about.error(f"$ref {reference} leads nowhere") from None
        return found

    def fields(
        self, record: Descriptor, path: tuple[str, ...], *, is_required: bool
    ) -> Iterator[LayoutField]:
        if len(path) > _DEEPEST:
            raise record.error("the object holds itself, so it makes no table")
        required, properties = record.texts("required") or [], record.get("properties", dict) or {}
        if required and not is_required:
            record.skip("required, in an object that is not required itself")
        for key, schema in (dict.fromkeys([*properties, *required], True) | properties).items():
            if schema is False:
                continue
            steps = (*path, str(key))
            about = self.resolved(schema, f"field {'.'.join(steps)!r}")
            must = is_required and key in required
            if about.keys.get("properties"):
                yield from self.fields(about, steps, is_required=must)
                continue
            yield replace(
                self._field(about),
                name=".".join(steps),
                path=steps if path else (),
                is_required=must and not self._may_be_null(schema, about),
                is_null_if_empty=must,
            )
        _skip_the_rest(record)

    def _may_be_null(self, schema: object, about: Descriptor) -> bool:
        own = about.inner({} if schema is True else schema)
        options = [*own.keys.get("anyOf", ()), *own.keys.get("oneOf", ()), about.keys]
        kinds = [each.get("type") for each in options]
        return any(each == "null" or (isinstance(each, list) and "null" in each) for each in kinds)

    def _field(self, about: Descriptor) -> LayoutField:
        item, repetition = about, None
        if _kind(about) == "array":
            counts = about.get("minItems", int) or 0, about.get("maxItems", int)
            repetition = Repetition("", *counts, bool(about.get("uniqueItems", bool)))
            is_tuple = isinstance(about.keys.get("items"), list)
            item = self.resolved(True if is_tuple else about.any("items") or True, about.place)
        type = _SCALARS[_kind(item)]
        if isinstance(type, types.TextType) and item.keys.get("format") in tuple(_FORMATS):
            type = _FORMATS[item.text("format")]
        step = item.any("multipleOf") if isinstance(type, types.NumberType) else None
        if step is not None and not (isinstance(step, int | Decimal) and step > 0):
            raise about.error(f"multipleOf must be a number above 0, not {shown(step)}")
        field = LayoutField(
            name="",
            title=about.text("title"),
            description=about.text("description"),
            examples=example_texts([*(about.get("examples", list) or ()), about.any("example")]),
            type=type,
            repetition=repetition,
            bounds=item.bounds(type) if isinstance(type, types.NumberType) else (),
            shortest=item.get("minLength", int) or 0,
            longest=item.get("maxLength", int),
            pattern=item.pattern("(?a:{})"),
            shown_pattern=item.text("pattern"),
            step=step,
            allowed=_allowed(item, type),
        )
        for each in {about: None, item: None}:
            _skip_the_rest(each)
        return field


def _merge(keys: dict[str, Any], part: Descriptor) -> None:
    for key, value in part.keys.items():
        held = keys.setdefault(key, value)
        if held == value or key in _ANNOTATIONS:
            continue
        if key == "properties" and isinstance(held, dict) and isinstance(value, dict):
            both = {each: {"allOf": [held[each], value[each]]} for each in held if each in value}
            keys[key] = held | value | both
        elif key == "required" and isinstance(held, list) and isinstance(value, list):
            keys[key] = held + value
        elif key in _ASSERTIONS or key == "type":
            part.skip(f"its second {key}, {shown(value)}")


def _kind(about: Descriptor) -> str:
    given = about.any("type") or []
    kinds = [each for each in (given if isinstance(given, list) else [given]) if each != "null"]
    if unknown := [each for each in kinds if each not in tuple(_SCALARS)]:
        raise about.error(f"there is no type {shown(unknown[0])} in JSON Schema")
    if len(kinds) > 1:  # The widest of them, which is then all that is written.
        return next(each for each in _SCALARS if each in kinds)
    values = about.keys.get("enum", [about.keys["const"]] if "const" in about.keys else None)
    if not kinds and isinstance(values, list):
        named = {str: "string", int: "integer", bool: "boolean"}
        kinds = list({named.get(type(each), "") for each in values if each is not None})
    return kinds[0] if len(kinds) == 1 else ""


def _allowed(about: Descriptor, type: FieldType) -> dict[Scalar, str]:
    values = [about.any("const")] if "const" in about.keys else about.get("enum", list) or []
    labels = [*(about.texts("enumNames") or ()), *[""] * len(values)]
    pairs = zip(values, labels, strict=False)
    return {about.value("enum", v, type): label for v, label in pairs if v not in (None, "")}


def _skip_the_rest(about: Descriptor) -> None:
    for key in filter(_ASSERTIONS.__contains__, about.unread()):
        about.skip(f"format {about.keys[key]}" if key == "format" else key)
