"""From records that are trees to columns. It works a key at a time, over all the records."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, compress, repeat
from operator import methodcaller

from ..errors import LimitError
from ..rdf.nesting import MAX_NESTING
from ..records import FixedMeaning
from .reshaping import reshaper
from .trees import (
    LANGUAGE,
    TEXT,
    Key,
    LineText,
    NodeName,
    NumberText,
    RecordList,
    Tree,
    label_of,
    nested_too_deeply,
    step_of,
    word_of,
    words,
)

MAX_COLUMNS = 2000

_NONE = type(None)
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
    is_listed: bool = False
    is_reshaped: bool = False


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
            inner = replace(at, path=at.path + "[*]" * is_json, depth=at.depth + 1, is_listed=True)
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
        if at.levels and not at.is_reshaped and (reshape := reshaper(found.values, keys)):
            values = list(map(reshape, found.values))
            is_pair = all(type(each) is dict and len(each) == 1 for each in values)
            at = replace(at, is_reshaped=True, is_listed=at.is_listed and not is_pair)
            self.spread(replace(found, values=values), at)
            return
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
        has_text = TEXT in keys or any(word_of(key) in words("texts") for key in keys)
        is_thing = any(map(_identifies, keys)) or (at.is_listed and not has_text and len(keys) > 1)
        is_own_place = len(at.levels) == 1 and word_of(at.levels[0]) in words("own-places")
        is_own_place = is_own_place and not at.is_listed and not any(map(_names, keys))
        if at.levels and TEXT not in keys and is_thing and not is_own_place:
            at = replace(at, owner=at.owner or " / ".join(at.levels), is_far=bool(at.owner))
        is_other = at.levels and (self._is_named or at.is_listed) and TEXT not in keys
        for key in (each for each in keys if each != "@context"):
            values = list(map(methodcaller("get", key), found.values))
            is_object = type(next(filter(None, values), None)) is dict
            below = _below(at, key, keys, is_object)
            if is_other and word_of(key) == "name":  # An author's name is the author.
                below = replace(below, levels=at.levels)
            elif is_own_place and word_of(key) in words("latitudes") | words("longitudes"):
                below = replace(below, levels=below.levels[1:])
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


def _below(at: _Position, key: Key, keys: Sequence[Key], is_object: bool) -> _Position:
    """A step down. A level that only wraps another, or only repeats it, adds no word."""
    label, word, levels = label_of(key).lstrip("@"), word_of(key), at.levels
    among = len(keys)
    is_text = word in words("texts") and not any(map(_names, keys))
    if key is TEXT or (levels and (is_text or (among == 1 and word in words("members")))):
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
    texts = [k for k in keys if k is TEXT or word_of(k) in words("texts")]
    tags = [k for k in keys if k is not LANGUAGE and word_of(k) in ("lang", "language")]
    if texts and (len(keys) == 2 or TEXT in keys or "xml:lang" in tags):
        found += tags
    return found
