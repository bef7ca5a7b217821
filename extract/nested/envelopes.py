"""The records in a library format's file, or in an answer of OAI-PMH, SRU, RSS or Atom."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from lxml import etree
from lxml.etree import _Element

from ...data import knowledge
from ..errors import InputError
from ..model import Extraction, log
from ..records import ValuePath
from ..sources.xml import parse_xml, standalone
from .answers import incomplete
from .crosswalks import (
    CrosswalkRule,
    crosswalk_for,
    drop_own_namespace,
    records_under,
    text_of,
    xpath,
)
from .trees import Key, RecordList, Tree, branch
from .xml_trees import XML_LANG, XmlTrees


class Wrapped(NamedTuple):
    """One item of a list: its record, unless it is deleted, and what the envelope says of it."""

    record: _Element | None
    beside: Iterable[tuple[Key, Tree]] = ()
    line: int = 0
    """For a record that has no lines of its own."""


def library_listing(root: _Element, found: Extraction) -> RecordList | None:
    """The records of a known envelope or format. Raises `InputError` for an error answer."""
    local = etree.QName(root).localname
    for envelope in knowledge("crosswalks/envelopes").values():
        if local in envelope["roots"]:
            drop_own_namespace(root)
            if xpath(envelope.get("if", "true()"))(root):
                return _Envelope(envelope, root, found).listing()
    records = list(records_under(root))
    return listing_of(map(Wrapped, records), _path_of(records), found) if records else None


def listing_of(items: Iterable[Wrapped], path: ValuePath, found: Extraction) -> RecordList:
    """Each record through its crosswalk, or as it is if it has none. Deleted ones are left out."""
    listing, deleted = RecordList([], path, is_certain=True), 0
    rows: list[int] = []
    lines: list[int] = []
    meanings = set()
    for row, (record, beside, line) in enumerate(items, 1):
        crosswalk = None if record is None else crosswalk_for(record)
        if record is None or (crosswalk and crosswalk.is_deleted(record)):
            deleted += 1
            continue
        if line:  # Its own lines count from the start of the string that it was packed in.
            for each in record.iter():
                each.sourceline = 0  # type: ignore[misc]
        tree = crosswalk.tree(record, found.name) if crosswalk else XmlTrees(found.name).of(record)
        meanings.add(crosswalk.meaning if crosswalk else None)
        listing.items.append((tree if type(tree) is dict else {}) | branch(beside))
        rows.append(row)
        lines.append(line or record.sourceline or 0)
        record.clear()
    listing.rows, listing.lines = rows, lines
    if known := sorted(filter(None, meanings)):
        is_one = len({each.terms for each in known}) == 1
        listing.meaning = known[0] if is_one else known[0]._replace(terms=())
    if deleted:
        said = f"{deleted:,} deleted record{' is' if deleted == 1 else 's are'} left out"
        if not listing.items:
            raise InputError(found.name, f"it has no records: {said}")
        log.warning("%s: %s", found.name, said)
    return listing


def _path_of(records: list[_Element]) -> ValuePath:
    if not records:
        return ValuePath("", "")
    line = [*records[0].iterancestors()][::-1]
    path = "".join(f"/{etree.QName(each).localname}" for each in (*line, records[0]))
    are_siblings = line and all(each.getparent() is line[-1] for each in records)
    return ValuePath(path, "", 1 if are_siblings else None)


class _Envelope:
    """One answer, read as its table in `envelopes.toml` says."""

    def __init__(self, given: dict[str, Any], root: _Element, found: Extraction) -> None:
        self._given = given
        self._root = root
        self._found = found
        self._rules = [CrosswalkRule(each, given["name"]) for each in given.get("field", ())]

    def listing(self) -> RecordList:
        items, found = self._ask("items", self._root), self._found
        errors = "; ".join(map(_message, self._ask("errors", self._root)))
        if errors and not items:
            raise InputError(found.name, f"an error answer of {self._given['name']}: {errors}")
        if not items:
            raise InputError(found.name, f"this answer of {self._given['name']} has no records")
        if errors:
            found.warn(f"the answer also reports an error: {errors}")
        totals = (text_of(each) for each in self._ask("total", self._root))
        total = next((int(each) for each in totals if re.fullmatch("[0-9]{1,18}", each)), 0)
        if total > len(items) or self._ask("more", self._root):
            found.warn(incomplete(len(items), total))
        path = _path_of(items)
        if (inner := self._given.get("record", ".")) != ".":
            path = path._replace(from_item=f"/{inner.partition(' ')[0]}")
        listing = listing_of(self._unwrapped(items), path, found)
        listing.language = self._root.get(XML_LANG, "")
        return listing

    def _ask(self, key: str, element: _Element) -> list[Any]:
        return xpath(self._given[key])(element) if key in self._given else []

    def _unwrapped(self, items: list[_Element]) -> Iterator[Wrapped]:
        name = self._found.name
        for item in items:
            if self._ask("deleted", item):
                yield Wrapped(None)
                continue
            beside = [pair for rule in self._rules for pair in rule.apply(item, [], 0)]
            record, line = next(iter(self._ask("record", item)), None), 0
            for packed in self._ask("packed", item) if record is None else ():
                line = packed.sourceline
                try:
                    record = parse_xml(standalone(text_of(packed)), name)
                except InputError as error:
                    raise InputError(name, f"a packed record is {error.cause}", line) from None
            if record is None:
                record = etree.Element("empty")
            elif etree.QName(record).localname == "diagnostic":
                self._found.warn(f"a record is only an error: {_message(record)}")
                continue
            yield Wrapped(next(records_under(record), record), beside, line)


def _message(error: _Element) -> str:
    said = filter(None, (error.get("code"), *map(str.strip, error.itertext())))
    return " ".join(": ".join(said).split())[:200]
