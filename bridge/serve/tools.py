"""The work behind an agent's tools. Each method runs in a worker, and gives a bounded answer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any

import pyoxigraph
from pyoxigraph import Literal

from ..extract import Extraction, extract
from ..extract.errors import InputError, UsageError
from ..extract.options import DEFAULTS
from ..extract.rdf.terms import Term, abbreviate
from ..extract.sources.source import Source
from ..mapping import Question
from ..mapping.mapper import mapper_for
from ..pipeline.datasets import dataset_of
from ..pipeline.enricher import Enricher
from ..pipeline.explaining import explain
from ..pipeline.folders import setting_files
from ..query import Query, Results, ask, parse_query
from ..query.dataset import Dataset, graphs_of, loaded
from ..settings import TARGETS, Settings
from ..store import Store
from ..store.description import describe
from ..store.explaining import explain_stored
from . import consulting
from .answers import Answer, Bounded, classes_to_fit, written
from .folders import Folders
from .hints import query_hint, search_hint
from .narrowing import Narrowing, Row
from .page_names import with_bases
from .record_filters import RecordFilter

if TYPE_CHECKING:
    from ..harmonise.result import Records

_SURPLUS = 20
"""How many rows are fetched for each that is wanted, since most may turn out to be repeats."""
_OF_AXIOMS = re.compile(r"sub(Class|Property)Of|equivalent|pwn30|sense[:/]|dc:relation|wn:[A-Z]")
_OMITTED = "axioms and repeated values; pass everything=true for them"


@dataclass(frozen=True, slots=True)
class Tools:
    """What an agent may do, over the folders and the store that it was given."""

    folders: Folders
    store: str | None
    settings: Settings
    sssom: str | None = None
    """The one file that may be written, which is among the mapping files."""

    def check(self) -> None:
        """Raise now what every call would: that the store or a vocabulary is unusable."""
        mapper_for(self.settings)
        if self.store is not None:
            Store(self.store, read_only=True).close()

    def describe(self, of: str, limit: int, offset: int) -> Answer:
        with self._opened() as store:
            description = describe(store, of)
        classes, is_full = classes_to_fit(description.classes)
        reply = Bounded(truncated=description.read < description.documents)
        reply.answer |= {"documents": description.documents, "documents_read": description.read}
        reply.page("classes", classes, limit, offset)
        if not classes:
            reply.answer["hint"] = "The store has no records."
        elif not is_full:
            reply.answer["hint"] = (
                "This is an outline. Pass a class, or part of a source's name, as `of` for all its "
                "terms, with their headings and sample values."
            )
        return reply.answer

    def records(self, paths: Sequence[str], sieve: RecordFilter, limit: int, offset: int) -> Answer:
        kept, advice = sieve.sift(*self._records(paths, sieve.of))
        reply = Bounded()
        reply.page("records", kept, limit, offset)
        return reply.answer | ({"hint": advice} if advice else {})

    def _records(self, paths: Sequence[str], of: str) -> tuple["Records", dict[str, str]]:
        """The records of some files, or else those of the store, with its documents."""
        from ..pipeline.harmonising import records

        options: dict[str, Any] = {f.name: getattr(self.settings, f.name) for f in fields(Settings)}
        options |= {"of": of or None, "unmapped": True}
        if paths:
            return records(self._files(paths, rdf=True), **options), {}
        with self._opened() as store:
            return records(store, **options), store.documents()

    def link(self, paths: Sequence[str], within: bool, of: str, limit: int, offset: int) -> Answer:
        from ..pipeline.linking import links_of

        found, _ = self._records(paths, of)
        links = links_of(found, self.settings, within=within)
        reply = Bounded()
        reply.answer["summary"] = links.summary
        reply.page("clusters", links, limit, offset)
        if not found:
            reply.answer["hint"] = " ".join(found.warnings[-1:]) or "There are no records."
        elif not links:
            is_apart = len(found.coverage) > 1 and not within
            further = " Pass within=true to look for duplicates in each source." * is_apart
            reply.answer["hint"] = f"No two records are surely of one thing.{further}"
        return reply.answer

    def reconcile(self, scheme: str, values: Sequence[str], top: int, offset: int) -> Answer:
        from ..pipeline.reconciling import reconcile

        settings = self.settings
        found = reconcile(
            self._file(scheme),
            values,
            mappings=settings.mapping_files,
            limit=top,
            lexicon=settings.lexicon,
            without=settings.without,
        )
        reply = Bounded()
        reply.answer["summary"] = found.summary
        reply.page("values", [each.as_json() for each in found], len(values), offset)
        if not any(each.match for each in found):
            reply.answer["hint"] = (
                "No value surely names a concept. Any that are listed are only candidates."
            )
        return reply.answer

    def align(self, source: str, target: str, threshold: float, limit: int, offset: int) -> Answer:
        from ..pipeline.aligning import align

        source, target = (
            name if name in (*TARGETS, "wordnet") else self._file(name) for name in (source, target)
        )
        lexicon, without = self.settings.lexicon, self.settings.without
        alignment = align(source, target, threshold=threshold, lexicon=lexicon, without=without)
        reply = Bounded()
        reply.answer["summary"] = alignment.summary
        reply.page("correspondences", [each.as_json() for each in alignment], limit, offset)
        return reply.answer | ({} if alignment else {"hint": alignment.why_empty})

    def enrich(
        self, path: str, content: str, limit: int, offset: int, everything: bool = False
    ) -> Answer:
        if bool(path) == bool(content):
            raise UsageError("give either a path or some content")
        source = self._file(path) if path else Source("content", content.encode(), charset="utf-8")
        result = Enricher(self.settings).read(source, DEFAULTS)
        mappings = [
            {
                "label": mapping.label,
                "part": field.part,
                "name": written(field.label.iri),
                "terms": [
                    {"name": term.name, "link": term.link, "score": term.score}
                    | ({"via": abbreviate(term.via)} if term.via else {})
                    for term in mapping.terms
                    if term.link != "none"
                ],
            }
            for field, mapping in result.document.labels
        ]
        reply = Bounded()
        reply.put("mappings", mappings if not offset else [])
        graphs = result.graphs()
        found: list[Row] = [triple for _, triples in graphs for triple in triples]
        if not everything:
            axioms = Narrowing(loaded(graphs, ()))
            labels = {field.label.iri for field, _ in result.document.labels}
            # A related thing, such as a row's author, is described in the mapping graph alone.
            related = f"{result.extraction.base}#"
            things = {subject for subject, _, _ in result.extraction.triples} - labels
            found = axioms.rows([t for t in found if t[0] in things or related in str(t[0])])
            reply.answer["omitted"] = _OMITTED
        reply.page("triples", [list(map(written, triple)) for triple in found], limit, offset)
        reply.put("warnings", result.extraction.warnings, 20)
        return reply.answer

    def map(self, labels: Sequence[str], context: str, top: int) -> Answer:
        mapper = mapper_for(self.settings)
        questions = (
            Question(label, context, tuple(other for other in labels if other != label))
            for label in labels
        )
        reply = Bounded()
        reply.put("mappings", (each.as_json() for each in mapper.map_each(questions, top=top)))
        return reply.answer

    def questions(self, paths: Sequence[str], offset: int) -> Answer:
        return consulting.questions(self._files(paths), self.settings, offset)

    def answer(
        self, paths: Sequence[str], answers: Mapping[str, Mapping[str, Any]], model: str
    ) -> tuple[Answer, "Tools"]:
        """Also gives the tools for the calls that follow, since a worker keeps nothing."""
        files = self._files(paths)
        answer, settings = consulting.applied(files, answers, model, self.settings, self.sssom)
        return answer, replace(self, settings=settings)

    def query(
        self, text: str, paths: Sequence[str], limit: int, everything: bool = False
    ) -> Answer:
        base = next((f"{root.as_uri()}/" for root in self.folders.roots), "file:///")
        if not paths:
            with self._opened() as store, store.reading() as graphs:
                query = parse_query(with_bases(text, store.documents), base=base)
                return self._answer(query, graphs, limit, everything)
        query, documents = parse_query(text, base=base), list(self._read(paths))
        enricher = Enricher(self.settings)
        data = dataset_of(enricher.graphs(list(map(enricher.enrich, documents))), documents)
        for page in (*query.sources, *query.named_sources):
            if not graphs_of(page, data):
                raise InputError(page, "FROM reads nothing here: give the file in paths")
        return self._answer(query, data, limit, everything)

    def _answer(
        self, query: Query, data: pyoxigraph.Store | Dataset, limit: int, everything: bool
    ) -> Answer:
        is_whole = everything or bool(_OF_AXIOMS.search(query.sparql))
        results = ask(query, data, limit=limit if is_whole else max(limit * _SURPLUS, 5_000))
        graphs = data.merge if isinstance(data, Dataset) else data
        if results.form == "truth":
            answer: Answer = {"answer": bool(results)}
        else:
            rows = results.terms if is_whole else Narrowing(graphs).rows(results.terms)
            reply = Bounded(truncated=results.is_cut)
            reply.put("variables", results.variables)
            reply.put("rows", (list(map(written, row)) for row in rows), limit)
            answer = reply.answer
            if repeats := len(results) - len(rows):
                answer["omitted"] = f"{repeats} row(s) of {_OMITTED}"
        if _is_empty(results):
            answer["hint"] = query_hint(query, graphs, mapper_for(self.settings))
        return answer

    def search(self, text: str, concept: str, limit: int, offset: int) -> Answer:
        with self._opened() as store:
            hits = store.search(text, concept or None, lexicon=self.settings.lexicon)
            advice = "" if hits else search_hint(text, concept, store)
        reply = Bounded()
        reply.page("hits", hits, limit, offset)
        return reply.answer | ({} if hits else {"hint": advice})

    def explain(self, triple: tuple[str, str, str], paths: Sequence[str]) -> Answer:
        if paths:
            enrich = Enricher(self.settings).enrich
            proof = explain(triple, list(map(enrich, self._read(paths))), self.settings)
        else:
            with self._opened() as store:
                proof = explain_stored(triple, store)
        reply = Bounded()
        reply.put("proof", str(proof).split("\n") if proof else [])
        return {"holds": proof is not None, **reply.answer}

    def _files(self, paths: Sequence[str], *, rdf: bool = False) -> list[str]:
        return list(dict.fromkeys(self.folders.files(paths, setting_files(self.settings, rdf=rdf))))

    def _file(self, path: str) -> str:
        names = list(self.folders.files([path]))
        if len(names) != 1:
            raise InputError(path, f"a folder; name one of its files: {', '.join(names)}")
        return names[0]

    def _read(self, paths: Sequence[str]) -> Iterator[Extraction]:
        return map(extract, self._files(paths))

    @contextmanager
    def _opened(self) -> Iterator[Store]:
        if self.store is None:
            raise UsageError("this server was started without --store; only paths can be read")
        with Store(self.store, read_only=True) as store:
            yield store


def _is_empty(results: Results) -> bool:
    """Whether nothing matched. An aggregate then gives one row, of zeros or of nothing."""
    nothing: tuple[Term | None, ...] = (None, Literal(0))
    is_blank = len(results) == 1 and all(term in nothing for term in results.terms[0])
    return is_blank or not results
