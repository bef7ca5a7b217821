"""Answers that fit an agent's context."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any, TypeAlias

from pyoxigraph import NamedNode

from ..extract.rdf.terms import Term, abbreviate
from ..linking.model import RecordCluster
from ..store import Hit
from ..store.usage import ClassUse

Answer: TypeAlias = dict[str, Any]

_LONGEST_LIST = 20_000
_LONGEST_VALUE = 1_000
_MOST_ITEMS = 500
_MOST_IN_CLUSTER = 20
_MOST_SOURCES = 8
_MOST_TERMS = 60


class Bounded:
    """An answer that fits an agent's context, and says whether anything was left out."""

    def __init__(self, *, truncated: bool = False) -> None:
        self.answer: Answer = {"truncated": truncated}

    def put(self, key: str, items: Iterable[object], limit: int = _MOST_ITEMS) -> None:
        kept: list[object] = []
        room = _LONGEST_LIST
        for item in map(self._shortened, items):
            room -= len(json.dumps(item, ensure_ascii=False))
            # One item is always kept, or reading on by offset would never get past it.
            if (room < 0 and kept) or len(kept) == limit:
                self.answer["truncated"] = True
                break
            kept.append(item)
        self.answer[key] = kept

    def page(self, key: str, items: Sequence[object], limit: int, offset: int) -> None:
        """Put the items from `offset` on, with their total and the offset to read on from."""
        self.put(key, items[offset:], limit)
        self.answer["total"] = len(items)
        if (end := offset + len(self.answer[key])) < len(items):
            self.answer["next_offset"] = end

    def _shortened(self, value: object) -> object:
        match value:
            case str() if len(value) > _LONGEST_VALUE:
                self.answer["truncated"] = True
                return f"{value[:_LONGEST_VALUE]}…"
            case list():
                return list(map(self._shortened, value))
            case dict():
                return {key: self._shortened(item) for key, item in value.items()}
            case Hit():
                return self._shortened(asdict(value))
            case RecordCluster():
                self.answer["truncated"] |= len(value.records) > _MOST_IN_CLUSTER
                return self._shortened(_cluster(value))
        return value


def _cluster(cluster: RecordCluster) -> dict[str, Any]:
    """Its records are named as `records` names them."""
    records = cluster.records[:_MOST_IN_CLUSTER]
    return {
        "size": len(cluster.records),
        "records": [{"@id": r.id, "@source": r.source, "name": r.name} for r in records],
        "links": [
            {
                "between": [each.left.id, each.right.id],
                "score": each.score if each.maker == "person" else min(round(each.score, 3), 0.999),
                "evidence": each.evidence,
            }
            for each in cluster.links
            if each.left in records and each.right in records
        ],
    }


def written(term: Term | None) -> str | None:
    """A term as the next query or explanation can take it."""
    if isinstance(term, NamedNode):
        return abbreviate(term.value)
    return None if term is None else str(term)


def classes_to_fit(classes: Sequence[ClassUse]) -> tuple[list[dict[str, Any]], bool]:
    """The classes in full if that fits, and else in outline; and whether they are in full."""
    full = list(map(_in_full, classes))
    if len(classes) == 1 or len(json.dumps(full, ensure_ascii=False)) < _LONGEST_LIST:
        return full, True
    return list(map(_in_outline, classes)), False


def _in_full(kind: ClassUse) -> dict[str, Any]:
    whole = kind.as_json()
    terms = {key: whole[key][:_MOST_TERMS] for key in ("terms", "unmapped")}
    return whole | terms | _sources(kind)


def _in_outline(kind: ClassUse) -> dict[str, Any]:
    names = kind.properties.get("schema:name")
    return {
        "class": kind.name,
        "count": kind.count,
        **_sources(kind),
        "names": names.samples[:2] if names else [],
        "terms": " ".join(each.name for each in kind.commonest(mapped=True)[:12]),
    }


def _sources(kind: ClassUse) -> dict[str, Any]:
    listed = dict(kind.sources.most_common(_MOST_SOURCES))
    more = len(kind.sources) - len(listed)
    return {"sources": listed} | ({"more_sources": more} if more else {})
