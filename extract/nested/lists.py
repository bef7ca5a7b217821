"""Finding the records in a tree: which of its lists holds them, and how."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest

from ..records import ValuePath
from .trees import (
    LANGUAGE,
    Key,
    NodeName,
    RecordList,
    Tree,
    is_attribute,
    label_of,
    step_of,
    word_of,
    words,
)

_SAMPLE = 50
_DEEPEST = 12
_MOST_BRANCHES = 200
"""An object with more keys than this is data, and no envelope."""
_OWN_FACTS = 2
"""An object with this many facts of its own may be a record, and not only the list's envelope."""


def listings_in(tree: Tree, *, is_xml: bool) -> list[RecordList]:
    """Every list of records, the likeliest first. The document as one record may be among them."""
    finder = _Finder(is_xml)
    root = RecordList([], ValuePath("" if is_xml else "$", ""))
    lists = sorted(finder.lists(tree, root), key=lambda each: -_weight(each))
    lone = finder.lone_record(tree, root)
    taken = [each for each in lists if not _belongs_to_a_record(each)]
    if lone and taken and _weight(taken[0]) * _OWN_FACTS < _own_facts(lone.items[0]):
        taken = []
    return [*taken, *filter(None, [lone]), *(each for each in lists if each not in taken)]


def listings_of_lines(trees: list[Tree], lines: Sequence[int]) -> list[RecordList]:
    """The records of JSON Lines. A line may also be a row, or a page of an answer."""
    whole = RecordList(trees, ValuePath("$", "", 0), lines=lines)
    if trees and all(type(each) is list for each in trees):
        if any(type(item) is dict for item in trees[0]):
            return [RecordList([item for each in trees for item in each], ValuePath("$", "[*][*]"))]
        return list(filter(None, [_by_rows(trees, whole)]))
    pages = [listings_in(each, is_xml=False)[:1] for each in trees[:1] if type(each) is dict]
    is_paged = pages and pages[0] and word_of(pages[0][0].name.rpartition(".")[2]) in words("lists")
    if not is_paged or pages[0][0].path.first is None or any(map(_own_facts, pages[0][0].around)):
        return [whole]
    first = pages[0][0]
    found = (each for tree in trees for each in listings_in(tree, is_xml=False))
    items = [item for each in found if each.name == first.name for item in each.items]
    return [replace(first, items=items, path=ValuePath(f"$[*]{first.name[1:]}", "[*]")), whole]


def is_rival(listing: RecordList, taken: RecordList) -> bool:
    """Whether a list that was not taken may hold records that the user would miss."""
    is_inside = listing.name.startswith(taken.name) or taken.name.startswith(listing.name)
    is_apart = not is_inside or listing.name.removeprefix(taken.name)[:1].isalnum()
    return is_apart and len(listing.items) > 1 and not _is_about_the_answer(listing)


def _is_about_the_answer(listing: RecordList) -> bool:
    steps = re.findall(r"[^\W\d]+", listing.name.lower().replace("_", ""))
    return not words("beside-records").isdisjoint(steps)


def _weight(listing: RecordList) -> float:
    """About how many values it has."""
    sample = listing.items[:_SAMPLE]
    size = len(listing.items) * sum(map(_size, sample)) / len(sample)
    return size / 100 if _is_about_the_answer(listing) else size


def _size(tree: Tree, depth: int = 3) -> int:
    if type(tree) is dict and depth:
        return sum(_size(each, depth - 1) for each in islice(tree.values(), _MOST_BRANCHES))
    return 1


def _own_facts(tree: dict[Key, Tree]) -> int:
    """How many plain values an object has that are not about paging and the like."""
    return sum(
        isinstance(value, str) and not is_attribute(key) and word_of(key) not in words("envelope")
        for key, value in tree.items()
    )


def _belongs_to_a_record(listing: RecordList) -> bool:
    """A book's authors are a list, and still the book is the record."""
    last = re.findall(r"[^\W\d]+", listing.name.lower().replace("_", ""))[-2:]
    facts = max(map(_own_facts, listing.around), default=0)
    if not words("lists").isdisjoint(last[-1:]) or len(listing.items) > _SAMPLE:
        return False
    is_named = any(
        word_of(key) in words("names") and isinstance(value, str) and not is_attribute(key)
        for each in listing.around
        for key, value in each.items()
    )
    if not words("parts").isdisjoint(last):
        return is_named or facts >= _OWN_FACTS
    is_small = len(listing.items) == 1 or (is_named and _weight(listing) <= 2 * facts)
    return facts > _OWN_FACTS and is_small


class _Finder:
    def __init__(self, is_xml: bool) -> None:
        self._is_xml = is_xml
        self._first = 1 if is_xml else 0

    def lists(self, tree: Tree, at: RecordList, depth: int = 0) -> Iterator[RecordList]:
        """`at` has the path to the tree, and what stands around it."""
        if depth > _DEEPEST:
            return
        if type(tree) is list:
            yield from self._in_list(tree, at, depth)
        elif type(tree) is dict:
            if keyed := None if self._is_xml else _by_columns(tree, at) or _by_keys(tree, at):
                yield keyed
            for key, value in islice(tree.items(), _MOST_BRANCHES):
                yield from self.lists(value, _below(at, tree, key), depth + 1)

    def lone_record(self, tree: Tree, at: RecordList) -> RecordList | None:
        """The document as one record, without the objects that only wrap it."""
        while type(tree) is dict and len(at.around) < _DEEPEST:
            inner = [key for key, value in tree.items() if type(value) is dict and value]
            inner = [key for key in inner if word_of(key) not in words("beside-records")]
            wraps = len(inner) == 1 and not _own_facts(tree)
            if not wraps or _size(tree[inner[0]]) * 2 < _size(tree, 4) - len(tree) + 1:
                break
            if not any(word_of(key) for key in tree[inner[0]] if key is not LANGUAGE):
                break
            at, tree = _below(at, tree, inner[0]), tree[inner[0]]
        if type(tree) is not dict:
            return None
        said = (k for k, v in tree.items() if v and word_of(k) not in words("envelope"))
        is_data = any(word_of(k) and word_of(k) not in words("beside-records") for k in said)
        is_emptied = any(v == [] and word_of(k) in words("lists") for k, v in tree.items())
        return replace(at, items=[tree]) if is_data and not is_emptied else None

    def _in_list(self, items: list[Tree], at: RecordList, depth: int) -> Iterator[RecordList]:
        path = at.path._replace(first=self._first)
        kinds = set(map(type, items))
        if list in kinds and dict in kinds:  # [{"page": 1}, [...]]
            for place, each in enumerate(items[:_SAMPLE]):
                inner = replace(at, path=ValuePath(f"{at.name}[{place}]", ""))
                around = [*at.around, *(each for each in items[:place] if type(each) is dict)]
                yield from self.lists(each, replace(inner, around=around), depth + 1)
        elif list in kinds:
            yield from filter(None, [_by_rows(items, replace(at, path=path))])
        elif dict in kinds:
            whole = replace(at, items=items, path=path)
            groups = self._in_groups(whole)
            yield from [groups] if groups else [whole]
        elif any(items) and {*map(len, at.around)} == {1}:  # It is only a list of names.
            yield replace(at, items=items, path=path)

    def _in_groups(self, groups: RecordList) -> RecordList | None:
        """The books of `<shelf name="A"><book>…`, each with what is said of its shelf."""
        sample = [each for each in groups.items[:_SAMPLE] if type(each) is dict]
        lists = {k: v for each in sample for k, v in each.items() if type(v) is list and v}
        if len(lists) != 1 or any(len(each) > _OWN_FACTS + 1 for each in sample):
            return None
        [(key, members)] = lists.items()
        is_rich = type(members[0]) is dict and len(members[0]) > max(map(len, sample))
        if not is_rich or word_of(key) in words("parts"):
            return None
        owner = NodeName(groups.noun or "group", "/.." if self._is_xml else "^")
        items = []
        for group in groups.items:
            held = group.get(key) if type(group) is dict else None
            if not held:
                continue
            rest = {k: v for k, v in group.items() if k != key}
            listed = held if type(held) is list else [held]
            items += [each | {owner: rest} if type(each) is dict else each for each in listed]
        to_list = f"{groups.name}{'' if self._is_xml else '[*]'}{step_of(key)}"
        path = ValuePath(to_list, "" if self._is_xml else "[*]")
        return replace(groups, items=items, path=path, noun=_noun(key), lines=())


def _below(at: RecordList, tree: dict[Key, Tree], key: Key) -> RecordList:
    return replace(
        at,
        path=ValuePath(at.name + step_of(key), ""),
        noun=_noun(key) or (at.noun if word_of(key) in words("lists") else ""),
        language=tree.get(LANGUAGE, at.language),
        around=[*at.around, tree],
    )


def _noun(key: Key) -> str:
    is_plain = word_of(key) in words("lists") or word_of(key) in words("wrappers")
    return "" if is_plain else label_of(key)


def _by_keys(tree: dict[Key, Tree], at: RecordList) -> RecordList | None:
    """Objects of one shape, each under its own id or name."""
    sample = list(islice(tree.values(), _SAMPLE))
    if len(tree) < 2 or any(type(each) is not dict or not each for each in tree.values()):
        return None
    common = set(sample[0]).intersection(*sample)
    has_ids = all(re.search(r"\d", label_of(key)) for key in islice(tree, _SAMPLE))
    is_alike = len(common) * 2 >= sum(map(len, sample)) / len(sample)
    if not common or not (has_ids or is_alike):
        return None
    keyed = NodeName("key", "~")
    items = list(tree.values())
    if not _are_row_numbers(list(tree)):
        items = [{keyed: key} | each for key, each in tree.items()]
    return replace(at, items=items, path=ValuePath(at.name, ".*"))


def _by_columns(tree: dict[Key, Tree], at: RecordList) -> RecordList | None:
    """A table as pandas and R write it: each key has a whole column."""
    columns = list(tree.values())
    if len(columns) < 2 or len(set(map(type, columns))) > 1 or type(columns[0]) not in (list, dict):
        return None
    if type(columns[0]) is dict:
        if not all(_are_row_numbers(list(each)) for each in columns):
            return None
        rows = sorted({key for each in columns for key in each}, key=int)
        columns = [list(map(each.get, rows)) for each in columns]
    elif any(type(each) in (dict, list) for column in columns for each in column[:1]):
        return None
    if len(set(map(len, columns))) > 1 or not columns[0]:
        return None
    items = [dict(zip(tree, row, strict=True)) for row in zip(*columns, strict=True)]
    return replace(at, items=items)


def _are_row_numbers(keys: Sequence[Key]) -> bool:
    return "0" in keys[:1] and all(re.fullmatch(r"[0-9]{1,9}", label_of(key)) for key in keys)


def _by_rows(rows: list[Tree], at: RecordList) -> RecordList | None:
    """Rows that are lists, whose headings stand beside them or in the first."""
    rows = [each if type(each) is list else [each] for each in rows]
    width = max(map(len, rows))
    beside = (_headings(each, width) for around in at.around[::-1] for each in _beside(around))
    headings, first = next(filter(None, beside), None), 1
    if not headings:
        if not all(isinstance(each, str) and re.search(r"[^\W\d]", each) for each in rows[0]):
            return None
        headings, rows, first = rows[0], rows[1:], 2
    spare = (f"column {place + 1}" for place in range(len(headings), width))
    names = [NodeName(text, f"[{place}]") for place, text in enumerate([*headings, *spare])]
    items = [dict(zip_longest(names, row)) for row in rows]
    numbers = range(first, first + len(items))
    return replace(at, items=items, rows=numbers, lines=at.lines[first - 1 :]) if items else None


def _beside(tree: Tree, depth: int = 2) -> Iterator[Tree]:
    for key, value in islice(tree.items(), _MOST_BRANCHES):
        if word_of(key) in words("headers") and type(value) is list:
            yield value
        elif type(value) is dict and depth:
            yield from _beside(value, depth - 1)


def _headings(listed: list[Tree], width: int) -> list[str] | None:
    texts: list[Tree] = [
        each.get("name") or each.get("label") or each.get("id") if type(each) is dict else each
        for each in listed
    ]
    return texts if len(texts) == width and all(isinstance(t, str) for t in texts) else None
