"""From records that are trees to columns. It works a key at a time, over all the records."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, compress, repeat
from operator import methodcaller

from ..errors import LimitError
from ..rdf.nesting import MAX_NESTING
from ..records import FixedMeaning
from .trees import (
    LANGUAGE,
    TEXT,
    Key,
    LineText,
    NodeName,
    NumberText,
    RecordList,
    Tree,
    branch,
    label_of,
    nested_too_deeply,
    step_of,
    word_of,
    words,
)

MAX_COLUMNS = 2000

_NONE = type(None)
_MOST_KEYS = 100
"""A nested object with more keys than this, each of them rare, has data for its keys."""
_RARE = 0.1
_KEYS, _ENTRY = NodeName("key", "~"), NodeName("value", ".*")
_TOO_FAR = FixedMeaning(reason="it is about a thing that is twice removed from the record")


@dataclass(slots=True)
class NestedColumn:
    """The values under one heading, in the order of their records. The sequences are in step."""

    heading: str
    path: str
    texts: list[str] = field(default_factory=list)
    places: list[int] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """0 where a value does not know its own."""
    languages: list[str] = field(default_factory=list)
    iri: str = ""
    meaning: FixedMeaning | None = None
    owner: str = ""
    is_numeric: bool = True

    def keep(self, entries: Sequence[int]) -> None:
        """Keep only these values, in this order."""
        self.texts = list(map(self.texts.__getitem__, entries))
        self.places = list(map(self.places.__getitem__, entries))
        self.lines = list(map(self.lines.__getitem__, entries))
        self.languages = list(map(self.languages.__getitem__, entries))


@dataclass(frozen=True, slots=True)
class _Found:
    """What the records have at one path, with each value's record and language."""

    values: Sequence[Tree]
    places: Sequence[int]
    languages: Sequence[str]

    def where(self, kept: Sequence[object]) -> "_Found":
        return _Found(
            list(compress(self.values, kept)),
            list(compress(self.places, kept)),
            list(compress(self.languages, kept)),
        )

    def unlisted(self) -> "_Found":
        lists = [each if type(each) is list else (each,) for each in self.values]
        sizes = list(map(len, lists))
        places = list(chain.from_iterable(map(repeat, self.places, sizes)))
        languages = list(chain.from_iterable(map(repeat, self.languages, sizes)))
        return _Found(list(chain.from_iterable(lists)), places, languages)


@dataclass(frozen=True, slots=True)
class _Position:
    """A path from a record, and the heading that it makes."""

    levels: tuple[str, ...] = ()
    path: str = ""
    depth: int = 0
    key: Key = ""
    owner: str = ""
    is_far: bool = False
    meaning: FixedMeaning | None = None


def columns_of(listing: RecordList, name: str) -> list[NestedColumn]:
    """A column for each path that leads to text, and an empty one for each that leads to none."""
    size = len(listing.items)
    spreader = _Spreader(name, listing.noun)
    rest = FixedMeaning(reason="the crosswalk has no term for it") if listing.meaning else None
    start = _Position(path=listing.path.from_item, meaning=rest)
    spreader.spread(_Found(listing.items, range(size), [listing.language] * size), start)
    return list(spreader.columns.values())


class _Spreader:
    def __init__(self, name: str, noun: str) -> None:
        self._name = name
        self._noun = noun
        self._is_named = False
        """Whether the records have a name of their own, so that a nested one is another thing's."""
        self.columns: dict[tuple[str, FixedMeaning | None], NestedColumn] = {}

    def spread(self, found: _Found, at: _Position) -> None:
        if at.depth > MAX_NESTING:
            raise nested_too_deeply(self._name)
        kinds = set(map(type, found.values))
        if _NONE in kinds:
            found = found.where([each is not None for each in found.values])
        if list in kinds:
            is_json = not isinstance(at.key, NodeName)
            inner = replace(at, path=at.path + "[*]" * is_json, depth=at.depth + 1)
            self.spread(found.unlisted(), inner)
        elif dict not in kinds:
            self._add(found, at, kinds)
        else:
            if kinds - {dict, _NONE}:
                values = [each if type(each) is dict else {TEXT: each} for each in found.values]
                found = replace(found, values=values)
            self._spread_objects(found, at)

    def _spread_objects(self, found: _Found, at: _Position) -> None:
        keys: list[Key] = list(dict.fromkeys(chain.from_iterable(found.values)))
        if at.depth and (reshaped := _reshaped(found, keys, at)):
            found, keys = reshaped, list(dict.fromkeys(chain.from_iterable(reshaped.values)))
        if len(keys) > MAX_COLUMNS:
            raise self._too_wide()
        for key in _language_keys(keys):
            keys.remove(key)
            tags = map(methodcaller("get", key), found.values)
            languages = [
                tag if isinstance(tag, str) else outer
                for tag, outer in zip(tags, found.languages, strict=True)
            ]
            found = replace(found, languages=languages)
        self._is_named |= not at.levels and any(map(_names, keys))
        if at.levels and TEXT not in keys and any(map(_identifies, keys)):
            at = replace(at, owner=at.owner or " / ".join(at.levels), is_far=bool(at.owner))
        for key in keys:
            if word_of(key) != "context" or not label_of(key).startswith("@"):
                values = list(map(methodcaller("get", key), found.values))
                is_object = dict in map(type, values[:100])
                below = _below(at, key, len(keys), is_object)
                if at.levels and self._is_named and word_of(key) == "name" and TEXT not in keys:
                    below = replace(below, levels=at.levels)  # An author's name is the author.
                self.spread(replace(found, values=values), below)

    def _add(self, found: _Found, at: _Position, kinds: set[type]) -> None:
        name = at.key if isinstance(at.key, NodeName) else TEXT
        meaning = at.meaning or (_TOO_FAR if at.is_far and not _names(at.key) else None)
        heading = " / ".join(at.levels) or self._noun or "value"
        iri = name.iri if at.levels == (name.label,) else ""
        if (column := self.columns.get((heading, meaning))) is None:
            if len(self.columns) >= MAX_COLUMNS:
                raise self._too_wide()
            column = NestedColumn(heading, at.path, iri=iri, owner=at.owner)
            column.meaning = None if iri else meaning
            self.columns[heading, meaning] = column
        values = found.values
        if bool in kinds:
            values = [str(each).lower() if type(each) is bool else each for each in values]
        is_plain = kinds <= {str, bool, _NONE}
        column.is_numeric &= NumberText in kinds and not any(
            type(each) is not NumberText and "." in each for each in values
        )
        column.texts += values if is_plain else map(str, values)
        column.lines += repeat(0, len(values)) if is_plain else map(_line_of, values)
        column.languages += found.languages
        is_in_order = not column.places or not values or column.places[-1] <= found.places[0]
        column.places += found.places
        if not is_in_order:
            column.keep(sorted(range(len(column.places)), key=column.places.__getitem__))

    def _too_wide(self) -> LimitError:
        return LimitError(
            f"{self._name}: its records have more than the limit of {MAX_COLUMNS:,} columns; "
            "--table names another list"
        )


def _line_of(text: str | LineText) -> int:
    return getattr(text, "line", 0)


def _names(key: Key) -> bool:
    return word_of(key) in words("names")


def _identifies(key: Key) -> bool:
    return _names(key) or word_of(key) == "id"


def _below(at: _Position, key: Key, among: int, is_object: bool) -> _Position:
    """A step down. A level that only wraps another, or only repeats it, adds no word."""
    label, word, levels = label_of(key).lstrip("@"), word_of(key), at.levels
    if (
        key is TEXT
        or (levels and word in words("texts") and (among == 1 or word != "value"))
        or (levels and among == 1 and word in words("members"))
    ):
        pass
    elif levels and among == 1 and _is_plural(word_of(levels[-1]), word):
        levels = (*levels[:-1], label)
    elif not is_object or (word not in words("wrappers") and (levels or among > 1)):
        levels = (*levels, label)
    meaning = key.meaning if isinstance(key, NodeName) and key.meaning else at.meaning
    own = at.key if key is TEXT else key
    return _Position(
        levels, at.path + step_of(key), at.depth + 1, own, at.owner, at.is_far, meaning
    )


def _is_plural(outer: str, inner: str) -> bool:
    endings = ("", "s", "es", "list", "set", "一覧", "リスト")
    return outer in (*(inner + each for each in endings), f"{inner[:-1]}ies", f"listof{inner}s")


def _language_keys(keys: Sequence[Key]) -> list[Key]:
    """`xml:lang`, and the language in an object that has only that and its text."""
    found: list[Key] = [LANGUAGE] if LANGUAGE in keys else []
    texts = [k for k in keys if k is TEXT or word_of(k) in (*words("texts"), "value")]
    if texts and (len(keys) == 2 or TEXT in keys):
        found += [k for k in keys if k is not LANGUAGE and word_of(k) in ("lang", "language")]
    return found


def _reshaped(found: _Found, keys: Sequence[Key], at: _Position) -> _Found | None:
    """Objects whose keys are no headings, as objects whose keys are."""
    if not keys or not at.levels:
        return None
    if all(isinstance(key, str) and _is_language(key) for key in keys):
        return _entries(found, LANGUAGE, TEXT)
    if len(keys) > _MOST_KEYS and sum(map(len, found.values)) < _RARE * len(keys) * len(
        found.values
    ):
        return _entries(found, _KEYS, _ENTRY)
    spelt = {word_of(key): key for key in keys}
    naming = spelt.keys() & words("pair-names")
    if len(keys) == 2 and "value" in spelt and naming:
        name, value = spelt[naming.pop()], spelt["value"]
        names = Counter(each.get(name) for each in found.values if isinstance(each.get(name), str))
        if len(names) <= _MOST_KEYS and names.total() == len(found.values):
            named = {text: NodeName(str(text), step_of(value)) for text in names}
            pairs = (((named[each[name]], each.get(value)),) for each in found.values)
            return replace(found, values=list(map(branch, pairs)))
    return None


def _is_language(key: str) -> bool:
    found = re.fullmatch(r"([a-z]{2})(?:[-_][A-Za-z]{2,4})?", key)
    return bool(found and found[1] in words("languages"))


def _entries(found: _Found, key: NodeName, value: NodeName) -> _Found:
    def entries(pairs: Iterable[tuple[Key, Tree]]) -> list[Tree]:
        return [{key: label_of(k), value: v} for k, v in pairs]

    return replace(found, values=[entries(each.items()) for each in found.values]).unlisted()
