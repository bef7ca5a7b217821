"""What the two kinds of schema share: objects whose keys may be wrong, and their constraints."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, TypeVar

from ..extract.errors import InputError
from .model import Bound
from .types import FieldType, JsonText, MomentType, Scalar, plain_text

T = TypeVar("T")

_KINDS: dict[type, str] = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
_NOT_IN_PYTHON = re.compile(r"\\[pPiIcC]|-\[.*\]\]")
"""XML Schema's and ECMAScript's classes of characters."""


class Descriptor:
    """One object of a schema. It knows which keys were read, so that none is passed over."""

    def __init__(self, file: str, place: str, keys: object, unchecked: list[str]) -> None:
        self.file = file
        self.place = place
        """What a message calls it, such as "field 'code'"."""
        self.unchecked = unchecked
        if not isinstance(keys, Mapping):
            raise self.error(f"must be an object, not {shown(keys)}")
        self.keys: Mapping[str, Any] = keys
        self._read: set[str] = set()

    def inner(self, keys: object, place: str = "") -> "Descriptor":
        return Descriptor(self.file, place or self.place, keys, self.unchecked)

    def error(self, cause: str) -> InputError:
        return InputError(self.file, f"{self.place}: {cause}" if self.place else cause)

    def skip(self, what: str) -> None:
        """Note a constraint that is not checked."""
        self.unchecked.append(f"{self.place}: {what}" if self.place else what)

    def unread(self) -> list[str]:
        return [key for key in self.keys if key not in self._read]

    def any(self, key: str) -> Any:
        self._read.add(key)
        return self.keys.get(key)

    def get(self, key: str, kind: type[T]) -> T | None:
        value = self.any(key)
        if value is not None and type(value) is not kind:
            raise self.error(f"{key} must be {_KINDS[kind]}, not {shown(value)}")
        return value

    def text(self, key: str) -> str:
        return self.get(key, str) or ""

    def texts(self, key: str) -> list[str] | None:
        found = self.get(key, list)
        if found and not all(isinstance(each, str) for each in found):
            raise self.error(f"{key} must be a list of texts, not {shown(found)}")
        return found

    def value(self, key: str, given: object, type: FieldType) -> Scalar:
        """One of a field's values, as a schema gives it: as JSON, or in the field's spelling."""
        value = given if isinstance(given, Scalar) else JsonText.of(given)
        found = type.read(value) if isinstance(value, str) else None
        if found is None and (found := type.adopt(value)) is None:
            raise self.error(f"{key} has {shown(given)}, which is not {type.noun}")
        return found

    def bounds(self, type: FieldType) -> list[Bound]:
        bounds = []
        for key in _BOUNDS if type.is_ordered else ():
            given = self.any(key)
            if given is not None and not isinstance(given, bool):
                # In JSON Schema's draft 4, exclusiveMinimum is a flag beside the minimum.
                is_open = key in _BOUNDS[2:] or self.keys.get(f"exclusive{key.title()}") is True
                bounds.append(Bound(self.value(key, given, type), "ax" in key, is_open))
        ends = [(type.order(each.value), each.is_upper) for each in bounds]
        if not isinstance(type, MomentType) or len({end.tzinfo for end, _ in ends}) == 1:
            lower, upper = ([end for end, up in ends if up == side] for side in (False, True))
            if lower and upper and max(lower) > min(upper):
                raise self.error("its minimum is above its maximum")
        return bounds

    def pattern(self, frame: str) -> str:
        """The field's pattern, put in place of the frame's {}."""
        if not (pattern := self.text("pattern")):
            return ""
        if _NOT_IN_PYTHON.search(pattern.replace("\\\\", "")):
            self.skip(f"pattern {pattern} (Python has no such class of characters)")
            return ""
        flags, rest = re.findall(r"(?s)^(\(\?[imsx]+\))?(.*)", pattern)[0]
        rest = re.sub(r"\(\?<(?=\w)", "(?P<", rest)
        try:
            re.compile(flags + rest)
            return str(re.compile(flags + frame.format(rest)).pattern)
        except (re.error, OverflowError, RecursionError) as error:
            raise self.error(f"pattern {pattern} is no regular expression: {error}") from None


def shown(value: object) -> str:
    text = JsonText.of(value)
    return text if len(text) <= 40 else f"{text[:40]}…"


def example_texts(examples: Iterable[object]) -> list[str]:
    return [plain_text(each) for each in examples if isinstance(each, str | int | Decimal)]
