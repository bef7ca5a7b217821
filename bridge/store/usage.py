"""Which classes and terms one stored document uses, read back from its graphs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

import pyoxigraph
from pyoxigraph import Literal, NamedNode

from ..extract.rdf.graph_names import GraphNames
from ..extract.rdf.terms import JP, LABEL, PREFIXES, PWN30, SCHEMA, SENSE, WN, Term, abbreviate

_SAMPLES = 3
_LONGEST_SAMPLE = 60
_TO_RELATED = SENSE + "related."
"""Begins the properties that lead from a row to a thing that it tells of, such as its author."""

_AXIOMS = "SELECT ?below ?above { ?below rdfs:subPropertyOf|rdfs:subClassOf ?above }"
_USES = """SELECT ?class ?link ?property (COUNT(DISTINCT ?thing) AS ?n)
        (MIN(?value) AS ?least) (MAX(?value) AS ?greatest) (SAMPLE(?value) AS ?any) {{
    {{
        ?thing ?property ?value FILTER (?property NOT IN ({links_listed}))
        MINUS {{ VALUES ?to {{ {links} }} ?row ?to ?thing }}
    }} UNION {{
        VALUES ?link {{ {links} }} ?thing ?link ?related . ?related ?property ?value
    }}
    FILTER (?property NOT IN (rdf:type, rdfs:subPropertyOf, rdfs:subClassOf))
    OPTIONAL {{ ?thing a ?class }}
    FILTER (BOUND(?class) || ?property NOT IN (rdfs:label, dc:relation))
}} GROUP BY ?class ?link ?property"""


@dataclass
class PropertyUse:
    """One property of the things of a class."""

    iri: str
    is_mapped: bool
    """False for a heading that became no term, whose values are under its own name alone."""
    via: str | None = None
    """For a property of a related thing, the property that leads to it."""
    count: int = 0
    """How many of the things have it."""
    headings: list[str] = field(default_factory=list)
    samples: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        """As a query would have it: a path, for a property of a related thing."""
        return "/".join(map(abbreviate, filter(None, (self.via, self.iri))))

    def add(self, other: "PropertyUse") -> None:
        self.count += other.count
        self.headings = list(dict.fromkeys(self.headings + other.headings))
        # The newcomer's first, so that the samples show how the sources differ.
        self.samples = list(dict.fromkeys(other.samples[:1] + self.samples + other.samples))
        del self.samples[_SAMPLES:]

    def as_json(self) -> dict[str, Any]:
        return {
            "term": self.name,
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
    """By their names."""

    @property
    def count(self) -> int:
        return self.sources.total()

    @property
    def name(self) -> str | None:
        return abbreviate(self.iri) if self.iri else None

    def commonest(self, *, mapped: bool) -> list[PropertyUse]:
        found = (each for each in self.properties.values() if each.is_mapped == mapped)
        return sorted(found, key=lambda each: (-each.count, each.name))

    def add(self, other: "ClassUse") -> None:
        self.sources += other.sources
        for name, each in other.properties.items():
            blank = PropertyUse(each.iri, each.is_mapped, each.via)
            self.properties.setdefault(name, blank).add(each)

    def as_json(self) -> dict[str, Any]:
        return {
            "class": self.name,
            "count": self.count,
            "sources": dict(self.sources.most_common()),
            "terms": [each.as_json() for each in self.commonest(mapped=True)],
            "unmapped": [each.as_json() for each in self.commonest(mapped=False)],
        }


class _Tally(NamedTuple):
    """How one predicate is used by the things of one type."""

    link: str
    predicate: str
    things: int
    samples: list[str]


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
        for below, above in rows_of(graphs, _AXIOMS, [mapping]):
            self._parents[below.value].append(above.value)

    def heading(self, iri: str) -> str | None:
        """The label as it was typed, if this is one of the document's."""
        quads = self._graphs.quads_for_pattern(NamedNode(iri), LABEL, None, self._stated)
        return min((_text(quad.object) for quad in quads), default=None)

    def label_of(self, iri: str) -> str:
        """The label that a sense is a reading of. Anything else is its own."""
        if not iri.startswith(SENSE):
            return iri
        # A related thing's sense is not below its label, which is a property of the row.
        word = iri.removeprefix(SENSE).partition(".")[0]
        named = (each for each in (JP + word, WN + word) if self.heading(each))
        return next(filter(self._is_label, self._parents[iri]), None) or next(named, iri)

    def terms_of(self, iri: str) -> list[str]:
        """The terms that a label or a sense is directly below. A term is its own."""
        if not self._is_label(iri):
            return [iri]
        return [each for each in self._parents[iri] if not self._is_label(each)]

    def _is_label(self, iri: str) -> bool:
        return is_working_name(iri) or self.heading(iri) is not None

    def classes(self, name: str) -> Iterator[ClassUse]:
        """What the document has of each class, given the name to list it under."""
        links = [f"<{each}>" for each in self._parents if each.startswith(_TO_RELATED)]
        links.append(f"<{_TO_RELATED}>")  # With an empty VALUES, Oxigraph gives no groups at all.
        query = _USES.format(links=" ".join(links), links_listed=", ".join(links))
        by_type: dict[str, list[_Tally]] = defaultdict(list)
        for kind, link, predicate, count, *values in rows_of(self._graphs, query, self._both):
            samples = list(map(_sample, values))
            tally = _Tally(link.value if link else "", predicate.value, int(count.value), samples)
            by_type[kind.value if isinstance(kind, NamedNode) else ""].append(tally)
        # A label, its sense and its synset are three types of the same things.
        with_senses = {self.label_of(kind) for kind in by_type if kind.startswith(SENSE)}
        shown: dict[str, ClassUse] = {}
        for kind, tallies in sorted(by_type.items()):
            if kind.startswith(PWN30) or (kind in with_senses and not kind.startswith(SENSE)):
                continue
            iri = kind and _preferred(self.terms_of(kind), self.label_of(kind))
            count = max(each.things for each in tallies)
            use = ClassUse(iri or None, Counter({name: count}), self._properties(tallies))
            # A table's rows may have a class from the markup, and the same from its headings.
            if iri in shown and shown[iri].as_json() != use.as_json():
                shown[iri].add(use)
            shown.setdefault(iri, use)
        return iter(shown.values())

    def _properties(self, tallies: Iterable[_Tally]) -> dict[str, PropertyUse]:
        columns: dict[tuple[str, str], list[_Tally]] = defaultdict(list)
        for each in sorted(tallies):
            columns[self.label_of(each.predicate), each.link].append(each)
        of_related = {label for label, link in columns if link}
        found: dict[str, PropertyUse] = {}
        for (label, link), own in columns.items():
            terms = {term: each for each in own for term in self.terms_of(each.predicate)}
            if not terms and label in of_related:
                continue
            iri, via = _preferred(terms, label), self._parents[link][0] if link else None
            tally = terms.get(iri, own[0])
            blank = PropertyUse(iri, bool(terms), via)
            merged = found.setdefault(blank.name, blank)
            # Two columns with one term are about the same things, which are counted once.
            further = max(0, tally.things - merged.count)
            headings = list(filter(None, [self.heading(label)]))
            merged.add(PropertyUse(iri, bool(terms), via, further, headings, tally.samples))
        return found


def _preferred(terms: Iterable[str], default: str) -> str:
    """One name is enough to ask by, and records use schema.org's."""
    return min(terms, key=lambda iri: (not iri.startswith(SCHEMA), iri), default=default)


def rows_of(
    graphs: pyoxigraph.Store, query: str, within: list[NamedNode] | None = None
) -> Iterator[tuple[Any, ...]]:
    scope: dict[str, Any] = {"default_graph": within} if within else {}
    solutions = cast(pyoxigraph.QuerySolutions, graphs.query(query, prefixes=PREFIXES, **scope))
    return map(tuple, solutions)


def _text(term: object) -> str:
    return term.value if isinstance(term, Literal) else str(term)


def _sample(term: Term) -> str:
    if not isinstance(term, Literal):
        return str(term)
    text = " ".join(term.value.split())
    return text if len(text) <= _LONGEST_SAMPLE else f"{text[:_LONGEST_SAMPLE]}…"
