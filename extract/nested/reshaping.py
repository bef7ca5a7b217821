"""Nested objects whose keys are no headings: languages, ids, or the parts of a name or a date."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from .trees import LANGUAGE, TEXT, Key, NodeName, Tree, label_of, on_line, step_of, word_of, words

Object = dict[Key, Tree]

_MOST_KEYS = 100
"""An object with more keys than this, each of them rare, has data for its keys."""
_RARE = 0.1
_KEYS, _ENTRY = NodeName("key", "~"), NodeName("value", ".*")
_WHOLE_NAME = NodeName("name", "")
_NAME_PARTS = ("family-names", "given-names")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def reshaper(objects: Sequence[Object], keys: Sequence[Key]) -> Callable[[Object], Tree] | None:
    """What turns each of the objects at one path into ordinary ones, if they are not."""
    spelt = {word_of(key): key for key in keys}
    if keys and all(isinstance(key, str) and _is_language(key) for key in keys):
        return partial(_entries, LANGUAGE, TEXT)
    if len(keys) > _MOST_KEYS and sum(map(len, objects)) < _RARE * len(keys) * len(objects):
        return partial(_entries, _KEYS, _ENTRY)
    if "dateparts" in spelt:
        return partial(_listed_date, spelt["dateparts"])
    if "year" in spelt and spelt.keys() <= {"year", "month", "day"}:
        return lambda each: _date([each.get(spelt.get(n, "")) for n in ("year", "month", "day")])
    family, given = (
        next(filter(None, map(spelt.get, sorted(words(n)))), None) for n in _NAME_PARTS
    )
    if family and given:
        name = spelt.get("name", _WHOLE_NAME)
        return partial(_with_name, name, family, given) if _is_nameless(objects, keys) else None
    if len(keys) == 2 and "value" in spelt and (naming := spelt.keys() & words("pair-names")):
        return _pairs(objects, spelt[naming.pop()], spelt["value"])
    return None


def _is_language(key: str) -> bool:
    found = re.fullmatch(r"([a-z]{2})(?:[-_][A-Za-z]{2,4})?", key)
    return bool(found and found[1] in words("languages"))


def _entries(key: NodeName, value: NodeName, each: Object) -> Tree:
    return [{key: label_of(k), value: v} for k, v in each.items()]


def _pairs(objects: Sequence[Object], name: Key, value: Key) -> Callable[[Object], Tree] | None:
    """`{"name": "colour", "value": "red"}` is a colour."""
    texts = [each.get(name) for each in objects]
    if not all(isinstance(each, str) for each in texts) or len(set(texts)) > _MOST_KEYS:
        return None
    named = {text: NodeName(str(text), step_of(value)) for text in texts}
    return lambda each: {named[each[name]]: each.get(value)}


def _is_nameless(objects: Sequence[Object], keys: Sequence[Key]) -> bool:
    names = [
        key for key in keys if word_of(key).endswith("name") and word_of(key) in words("names")
    ]
    return not all(any(map(each.get, names)) for each in objects)


def _with_name(name: Key, family: Key, given: Key, each: Object) -> Tree:
    parts = [part for part in (each.get(family), each.get(given)) if isinstance(part, str)]
    if each.get(name) or not parts:
        return each
    return {name: _placed(", ".join(parts), parts[0])} | {k: each[k] for k in each if k != name}


def _listed_date(key: Key, each: Object) -> Tree:
    """CSL's and Crossref's `{"date-parts": [[2019, 10, 3]]}`."""
    dates = each.get(key)
    return [_date(one) for one in dates if type(one) is list] if type(dates) is list else dates


def _date(parts: Sequence[Tree]) -> Tree:
    texts = [each for each in parts if isinstance(each, str)]
    numbers = (str(_MONTHS.index(t.lower()) + 1) if t.lower() in _MONTHS else t for t in texts)
    is_whole = texts and texts == list(parts[: len(texts)])
    return _placed("-".join(n.zfill(2) for n in numbers), texts[0]) if is_whole else texts


def _placed(text: str, source: str) -> str:
    return on_line(text, getattr(source, "line", 0))
