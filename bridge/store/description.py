"""What a store holds, for someone who has never seen it: its classes, terms and sources."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, cast

import pyoxigraph
from pyoxigraph import Literal, NamedNode

from ..extract.errors import UsageError
from ..extract.rdf.graph_names import GraphNames
from ..extract.rdf.terms import JP, LABEL, PREFIXES, PWN30, SCHEMA, SENSE, WN, Term, abbreviate
from ..lexicon.vocabulary import split_iri
from .store import Store

MOST_DOCUMENTS = 1_000
"""A larger store is described by a sample of this many."""
_SAMPLES = 3
_LONGEST_SAMPLE = 60

_CLASSES = "SELECT ?class (COUNT(*) AS ?n) { ?thing a ?class FILTER isIRI(?class) } GROUP BY ?class"
_AXIOMS = "SELECT ?below ?above { ?below rdfs:subPropertyOf|rdfs:subClassOf ?above }"
_USES = """SELECT ?class ?property (COUNT(DISTINCT ?thing) AS ?n)
        (MIN(?value) AS ?least) (MAX(?value) AS ?greatest) (SAMPLE(?value) AS ?any) {
    ?thing ?property ?value
    FILTER (?property NOT IN (rdf:type, rdfs:subPropertyOf, rdfs:subClassOf))
    OPTIONAL { ?thing a ?class }
    FILTER (BOUND(?class) || ?property NOT IN (rdfs:label, dc:relation))
} GROUP BY ?class ?property"""


@dataclass
class PropertyUse:
    """One property of the things of a class."""

    iri: str
    is_mapped: bool
    """False for a heading that became no term, whose values are under its own name alone."""
    count: int = 0
    """How many of the things have it."""
    headings: list[str] = field(default_factory=list)
    samples: list[str] = field(default_factory=list)

    def add(self, other: "PropertyUse") -> None:
        self.count += other.count
        self.headings = list(dict.fromkeys(self.headings + other.headings))
        # The newcomer's first, so that the samples show how the sources differ.
        self.samples = list(dict.fromkeys(other.samples[:1] + self.samples + other.samples))
        del self.samples[_SAMPLES:]

    def as_json(self) -> dict[str, Any]:
        name = abbreviate(self.iri)
        return {
            "term": name,
            "count": self.count,
            "headings": self.headings,
            "samples": self.samples,
        }


@dataclass
class ClassUse:
    """The things whose narrowest class is one and the same, or one source's things with none."""

    iri: str | None
    sources: Counter[str] = field(default_factory=Counter)
    """How many of them each document has, by its name."""
    properties: dict[str, PropertyUse] = field(default_factory=dict)

    @property
    def count(self) -> int:
        return self.sources.total()

    @property
    def name(self) -> str | None:
        return abbreviate(self.iri) if self.iri else None

    def commonest(self, *, mapped: bool) -> list[PropertyUse]:
        found = (each for each in self.properties.values() if each.is_mapped == mapped)
        return sorted(found, key=lambda each: (-each.count, each.iri))

    def add(self, other: "ClassUse") -> None:
        self.sources += other.sources
        for iri, each in other.properties.items():
            self.properties.setdefault(iri, PropertyUse(iri, each.is_mapped)).add(each)

    def as_json(self) -> dict[str, Any]:
        return {
            "class": self.name,
            "count": self.count,
            "sources": dict(self.sources.most_common()),
            "terms": [each.as_json() for each in self.commonest(mapped=True)],
            "unmapped": [each.as_json() for each in self.commonest(mapped=False)],
        }


@dataclass(frozen=True)
class Description:
    """A store's classes, the largest first."""

    classes: list[ClassUse]
    documents: int
    read: int
    """How many of the documents the counts are of."""

    def as_json(self) -> dict[str, Any]:
        classes = [each.as_json() for each in self.classes]
        return {"documents": self.documents, "read": self.read, "classes": classes}


def describe(store: Store, of: str = "") -> Description:
    """What a store holds. `of` keeps to one class, or to the sources with this in their names."""
    documents = store.documents()
    with store.reading() as graphs:
        counts = class_counts(graphs) if of else Counter()
        wanted = {iri for iri in counts if of.casefold() in _spellings(iri)}
        if wanted:
            holders = {base for iri in wanted for base in _documents_with(iri, graphs)}
            chosen = [base for base in documents if base in holders]
        else:
            chosen = [base for base, name in documents.items() if of.casefold() in name.casefold()]
        if of and not chosen:
            near = get_close_matches(of, [split_iri(iri)[1] for iri in counts], 1)
            hint = f": did you mean {near[0]}?" if near else ""
            raise UsageError(f"the store has no class {of} and no source of that name{hint}")
        sample = set(sorted(chosen, key=_shuffled)[:MOST_DOCUMENTS])
        classes: dict[str, ClassUse] = {}
        for base in filter(sample.__contains__, chosen):
            for each in DocumentTerms(base, graphs).classes(documents[base]):
                if not wanted or (each.iri and wanted & _above(each.iri, graphs)):
                    classes.setdefault(each.iri or base, ClassUse(each.iri)).add(each)
    largest = sorted(classes.values(), key=lambda each: (not each.iri, -each.count))
    return Description(largest, len(chosen), len(sample))


def class_counts(graphs: pyoxigraph.Store) -> Counter[str]:
    """How many things each class of a shared vocabulary has, with those of its subclasses."""
    rows = _rows(graphs, _CLASSES)
    return Counter({c.value: int(n.value) for c, n in rows if not is_working_name(c.value)})


def is_working_name(iri: str) -> bool:
    """Whether it is a label, a sense or a synset: a step on the way to a shared term."""
    return iri.startswith((WN, JP, SENSE, PWN30))


class DocumentTerms:
    """How one document's labels became terms, read back from its stated and mapping graphs."""

    def __init__(self, base: str, graphs: pyoxigraph.Store) -> None:
        stated, mapping, _ = map(NamedNode, GraphNames.of(base))
        self._graphs = graphs
        self._stated = stated
        self._both = [stated, mapping]
        self._parents: dict[str, list[str]] = defaultdict(list)
        for below, above in _rows(graphs, _AXIOMS, [mapping]):
            self._parents[below.value].append(above.value)

    def heading(self, iri: str) -> str | None:
        """The label as it was typed, if this is one of the document's."""
        quads = self._graphs.quads_for_pattern(NamedNode(iri), LABEL, None, self._stated)
        return min((_text(quad.object) for quad in quads), default=None)

    def label_of(self, iri: str) -> str:
        """The label that a sense is a reading of. Anything else is its own."""
        parents = self._parents[iri] if iri.startswith(SENSE) else ()
        return next(filter(self._is_label, parents), iri)

    def terms_of(self, iri: str) -> list[str]:
        """The terms that a label or a sense is directly below. A term is its own."""
        if not self._is_label(iri):
            return [iri]
        return [each for each in self._parents[iri] if not self._is_label(each)]

    def _is_label(self, iri: str) -> bool:
        return is_working_name(iri) or self.heading(iri) is not None

    def classes(self, name: str) -> Iterator[ClassUse]:
        """What the document has of each class, given the name to list it under."""
        by_type: dict[str | None, list[tuple[Any, ...]]] = defaultdict(list)
        for kind, *use in _rows(self._graphs, _USES, self._both):
            by_type[kind.value if isinstance(kind, NamedNode) else None].append(tuple(use))
        # A label, its sense and its synset are three types of the same things.
        with_senses = {self.label_of(kind) for kind in by_type if kind and kind.startswith(SENSE)}
        for kind, uses in by_type.items():
            if kind and (kind.startswith(PWN30) or (kind in with_senses and self._is_label(kind))):
                continue
            shown = kind and _preferred(self.terms_of(kind), self.label_of(kind))
            count = max(int(n.value) for _, n, *_ in uses)
            yield ClassUse(shown, Counter({name: count}), self._properties(uses))

    def _properties(self, uses: Iterable[tuple[Any, ...]]) -> dict[str, PropertyUse]:
        by_label = defaultdict(list)
        for use in sorted(uses, key=lambda use: use[0].value):
            by_label[self.label_of(use[0].value)].append(use)
        found: dict[str, PropertyUse] = {}
        for label, own in by_label.items():
            terms = {term: use for use in own for term in self.terms_of(use[0].value)}
            iri = _preferred(terms, label)
            _, count, *values = terms.get(iri, own[0])
            headings = list(filter(None, [self.heading(label)]))
            merged = found.setdefault(iri, PropertyUse(iri, bool(terms)))
            # Two columns with one term are about the same things, which are counted once.
            further = max(0, int(count.value) - merged.count)
            merged.add(PropertyUse(iri, bool(terms), further, headings, [*map(_sample, values)]))
        return found


def _preferred(terms: Iterable[str], default: str) -> str:
    """One name is enough to ask by, and records use schema.org's."""
    return min(terms, key=lambda iri: (not iri.startswith(SCHEMA), iri), default=default)


def _rows(
    graphs: pyoxigraph.Store, query: str, within: list[NamedNode] | None = None
) -> Iterator[tuple[Any, ...]]:
    scope: dict[str, Any] = {"default_graph": within} if within else {}
    solutions = cast(pyoxigraph.QuerySolutions, graphs.query(query, prefixes=PREFIXES, **scope))
    return map(tuple, solutions)


def _documents_with(kind: str, graphs: pyoxigraph.Store) -> Iterator[str]:
    rows = _rows(graphs, f"SELECT DISTINCT ?g {{ GRAPH ?g {{ [] a <{kind}> }} }}")
    return (graph.value.partition("#")[0] for (graph,) in rows)


def _above(kind: str, graphs: pyoxigraph.Store) -> set[str]:
    return {
        kind,
        *(c.value for (c,) in _rows(graphs, f"SELECT * {{ <{kind}> rdfs:subClassOf ?c }}")),
    }


def _spellings(iri: str) -> set[str]:
    return {each.casefold() for each in (iri, f"<{iri}>", abbreviate(iri), split_iri(iri)[1])}


def _shuffled(base: str) -> bytes:
    return hashlib.sha256(base.encode()).digest()


def _text(term: object) -> str:
    return term.value if isinstance(term, Literal) else str(term)


def _sample(term: Term) -> str:
    if not isinstance(term, Literal):
        return str(term)
    text = " ".join(term.value.split())
    return text if len(text) <= _LONGEST_SAMPLE else f"{text[:_LONGEST_SAMPLE]}…"
