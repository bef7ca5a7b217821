"""The one form that JSON and XML are both read into."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, TypeAlias

from ...data import knowledge
from ..errors import LimitError
from ..rdf.nesting import MAX_NESTING
from ..records import FixedMeaning, ValuePath

Tree: TypeAlias = Any
"""A dict from `Key`s to trees, a list of trees, text, a truth value or None. Numbers are text."""


class LineText(str):
    """Text that knows its line."""

    __slots__ = ("line",)
    line: int


class NumberText(LineText):
    """A number of JSON's with a fraction, as it was typed."""

    __slots__ = ()


def on_line(text: str, line: int) -> LineText:
    found = NumberText(text) if type(text) is NumberText else LineText(text)
    found.line = line
    return found


@dataclass(frozen=True, slots=True, eq=False)
class NodeName:
    """A key of which more is known than its text. Each is made once, and compared by identity."""

    label: str
    step: str
    """What it adds to a path: "/title", "/@isbn"."""
    iri: str = ""
    """The term that it is, in a shared vocabulary."""
    meaning: FixedMeaning | None = None


Key: TypeAlias = str | NodeName

TEXT = NodeName("", "")
"""The key of an element's own text, beside its attributes."""
LANGUAGE = NodeName("xml:lang", "/@xml:lang")


@dataclass(slots=True, eq=False)
class RecordList:
    """The records of one list, as trees."""

    items: list[Tree]
    path: ValuePath
    """Its `from_item` leads from an item of the list to the record, which is often the item."""
    noun: str = ""
    """What the list or its items are called, if that says what they are: "books"."""
    rows: Sequence[int] = ()
    """Each record's place in the list from 1, if some items are left out."""
    lines: Sequence[int] = ()
    """Each record's line, for text that does not know its own."""
    language: str = ""
    meaning: FixedMeaning | None = None
    """The class that a crosswalk gives them. What it does not name then has no term."""
    around: list[dict[Key, Tree]] = field(default_factory=list)
    """The objects that the list stands in, outermost first."""
    is_certain: bool = False
    """Whether the format, and no guess, says that these are the records."""

    @property
    def name(self) -> str:
        """What `--table` calls it."""
        return self.path.to_list


def label_of(key: Key) -> str:
    return key.label if isinstance(key, NodeName) else key


def is_attribute(key: Key) -> bool:
    return isinstance(key, NodeName) and key.step.startswith("/@")


def step_of(key: Key) -> str:
    """A step of an XPath, or of a JSONPath."""
    if isinstance(key, NodeName):
        return key.step
    return f".{key}" if re.fullmatch(r"[^\W\d]\w*", key) else f"[{key!r}]"


@lru_cache(10_000)
def word_of(key: Key) -> str:
    """A key without its case, prefix and punctuation, as the lists of `nested.toml` have it."""
    return re.sub(r"^\w+:|[\W_]", "", label_of(key)).lower()


@cache
def words(name: str) -> frozenset[str]:
    """One of the lists in `data/nested.toml`."""
    return frozenset(knowledge("nested")[name].split())


def branch(pairs: Iterable[tuple[Key, Tree]]) -> dict[Key, Tree]:
    """An object in which a key that is repeated has all its values."""
    found: dict[Key, Tree] = {}
    for key, value in pairs:
        if key not in found:
            found[key] = value
        elif type(found[key]) is list:
            found[key].append(value)
        else:
            found[key] = [found[key], value]
    return found


def nested_too_deeply(name: str) -> LimitError:
    return LimitError(f"{name}: it is nested deeper than the limit of {MAX_NESTING}")
