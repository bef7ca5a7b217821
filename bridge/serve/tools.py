"""The work behind an agent's tools. Each method runs in a worker, and gives a bounded answer."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, NoReturn, TypeAlias

from pyoxigraph import NamedNode

from ..extract import Extraction, extract
from ..extract.errors import InputError, UsageError
from ..extract.options import DEFAULTS
from ..extract.rdf.terms import Term, abbreviate
from ..extract.sources.loading import Source
from ..mapping import Question
from ..mapping.mapper import mapper_for
from ..pipeline.enricher import Enricher
from ..pipeline.explaining import explain
from ..pipeline.querying import answer
from ..query import parse_query
from ..settings import Settings
from ..store import Hit, Store
from ..store.explaining import explain_stored
from .folders import Folders

Answer: TypeAlias = dict[str, Any]

_LONGEST_LIST = 20_000
_LONGEST_VALUE = 1_000
_MOST_ITEMS = 500


@dataclass(frozen=True, slots=True)
class Tools:
    """What an agent may do, over the folders and the store that it was given."""

    folders: Folders
    store: str | None
    settings: Settings

    def check(self) -> None:
        """Raise now what every call would: that the store or a vocabulary is unusable."""
        mapper_for(self.settings)
        if self.store is not None:
            Store(self.store, read_only=True).close()

    def enrich(self, path: str, content: str, limit: int, offset: int) -> Answer:
        if bool(path) == bool(content):
            raise UsageError("give either a path or some content")
        if path:
            names = list(self.folders.files([path]))
            if len(names) != 1:
                raise InputError(path, f"a folder; name one of its files: {', '.join(names)}")
        source = names[0] if path else Source("content", content.encode(), charset="utf-8")
        result = Enricher(self.settings).read(source, DEFAULTS)
        mappings = [
            {
                "label": mapping.label,
                "part": field.part,
                "name": _written(field.label.iri),
                "terms": [
                    {"name": term.name, "link": term.link, "score": term.score}
                    for term in mapping.terms
                    if term.link != "none"
                ],
            }
            for field, mapping in zip(result.fields, result.mappings, strict=True)
        ]
        # What follows of the vocabularies' own terms would crowd out the document's things.
        stated = result.extraction.triples
        things = {subject for subject, _, _ in stated} - {f.label.iri for f in result.fields}
        found = [t for t in (*stated, *result.axioms, *result.inferred) if t[0] in things]
        reply = _Bounded()
        reply.put("mappings", mappings if not offset else [])
        reply.page("triples", [list(map(_written, triple)) for triple in found], limit, offset)
        reply.put("warnings", result.extraction.warnings, 20)
        return reply.answer

    def map(self, labels: Sequence[str], context: str, top: int) -> Answer:
        mapper = mapper_for(self.settings)
        questions = (
            Question(label, context, tuple(other for other in labels if other != label))
            for label in labels
        )
        reply = _Bounded()
        reply.put("mappings", (mapper.map(each, top=top).as_json() for each in questions))
        return reply.answer

    def query(self, text: str, paths: Sequence[str], limit: int) -> Answer:
        def refuse(address: str) -> NoReturn:
            raise InputError(address, "FROM reads nothing here: give the file in paths")

        base = next((f"{root.as_uri()}/" for root in self.folders.roots), "file:///")
        query = parse_query(text, base=base)
        ask = partial(answer, query, read=refuse, settings=self.settings, limit=limit)
        if paths:
            results = ask(self._read(paths))
        else:
            with self._opened() as store:
                results = ask((), store=store.oxigraph)
        if results.form == "truth":
            return {"answer": bool(results)}
        reply = _Bounded(truncated=results.is_cut)
        reply.put("variables", results.variables)
        reply.put("rows", (list(map(_written, row)) for row in results.terms))
        return reply.answer

    def search(self, text: str, concept: str, limit: int, offset: int) -> Answer:
        with self._opened() as store:
            hits = store.search(text, concept or None, lexicon=self.settings.lexicon)
        reply = _Bounded()
        reply.page("hits", hits, limit, offset)
        return reply.answer

    def explain(self, triple: tuple[str, str, str], paths: Sequence[str]) -> Answer:
        if paths:
            enrich = Enricher(self.settings).enrich
            proof = explain(triple, list(map(enrich, self._read(paths))), self.settings)
        else:
            with self._opened() as store:
                proof = explain_stored(triple, store)
        reply = _Bounded()
        reply.put("proof", str(proof).split("\n") if proof else [])
        return {"holds": proof is not None, **reply.answer}

    def _read(self, paths: Sequence[str]) -> Iterator[Extraction]:
        return map(extract, dict.fromkeys(self.folders.files(paths)))

    @contextmanager
    def _opened(self) -> Iterator[Store]:
        if self.store is None:
            raise UsageError("this server was started without --store; only paths can be read")
        with Store(self.store, read_only=True) as store:
            yield store


class _Bounded:
    """An answer that fits an agent's context, and says whether anything was left out."""

    def __init__(self, *, truncated: bool = False) -> None:
        self.answer: Answer = {"truncated": truncated}

    def put(self, key: str, items: Iterable[object], limit: int = _MOST_ITEMS) -> None:
        kept: list[object] = []
        room = _LONGEST_LIST
        for item in map(self._shortened, items):
            room -= len(json.dumps(item, ensure_ascii=False))
            if room < 0 or len(kept) == limit:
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
        return value


def _written(term: Term | None) -> str | None:
    """A term as the next query or explanation can take it."""
    if isinstance(term, NamedNode):
        return abbreviate(term.value)
    return None if term is None else str(term)
