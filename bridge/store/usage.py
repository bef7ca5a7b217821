"""Which classes and terms one stored document uses, by its mapped record sets."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pyoxigraph import Literal, NamedNode

from ..extract.rdf.terms import DC, LABEL, RDFS, SCHEMA, TYPE, Node, Term, abbreviate
from ..extract.records import Field
from ..mapping.documents import MappedDocument
from ..mapping.model import Mapping

_SAMPLES = 3
_LONGEST_SAMPLE = 60
_OF_TERMS = (TYPE, RDFS("subPropertyOf"), RDFS("subClassOf"))
_ANNOTATIONS = (LABEL, DC("relation"))
"""A subject that has these and no class is a term, and no thing."""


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


class _Said(NamedTuple):
    """What one column, or one predicate of the markup, says of its things."""

    use: PropertyUse
    values: Iterable[tuple[Node, Term]]


def classes_in(
    document: MappedDocument, above: Callable[[str], Collection[str]]
) -> Iterator[ClassUse]:
    """What a document has of each class. `above` gives a class with all that it lies under."""
    homes = _narrowest_classes(document, above)
    members: dict[str | None, set[Node]] = defaultdict(set)
    holders: dict[tuple[str | None, str], set[Node]] = defaultdict(set)
    properties: dict[str | None, dict[str, PropertyUse]] = defaultdict(dict)
    for use, values in _all_said(document, homes):
        by_class: dict[str | None, list[tuple[Node, Term]]] = defaultdict(list)
        for value in values:
            by_class[homes.get(value[0])].append(value)
        for kind, own in by_class.items():
            # Two columns with one term are about the same things, which are counted once.
            things = {thing for thing, _ in own} - holders[kind, use.name]
            holders[kind, use.name] |= things
            members[kind] |= things
            samples = [_sample(own[place][1]) for place in (0, len(own) // 2, -1)]
            merged = properties[kind].setdefault(use.name, replace(use))
            merged.add(replace(use, count=len(things), samples=samples))
    for kind, things in members.items():
        yield ClassUse(kind, Counter({document.name: len(things)}), properties[kind])


def _narrowest_classes(
    document: MappedDocument, above: Callable[[str], Collection[str]]
) -> dict[Node, str]:
    """A class label that became no term stands for itself, if a thing has no other class."""
    terms: dict[Node, tuple[str, ...]] = defaultdict(tuple)
    labels: dict[Node, str] = {}
    for subject, predicate, term in document.statements:
        if predicate == TYPE and isinstance(term, NamedNode):
            terms[subject] += (term.value,)
    for column, mapping in _columns(document, "class"):
        use = _use_of(column, mapping)
        for value in column.values:
            if use.is_mapped:
                terms[value.subject] += (use.iri,)
            else:
                labels.setdefault(value.subject, use.iri)
    for typed in (each for mapped in document.record_sets for each in mapped.types):
        if (use := _use_of(typed.field, typed.mapping)).is_mapped:
            for value in typed.field.values:
                terms[value.subject] += (use.iri,)
    narrowest = {
        each: min(each, key=lambda iri: (-len(above(iri)), *_preference(iri)))
        for each in set(terms.values())
    }
    return labels | {thing: narrowest[each] for thing, each in terms.items()}


def _all_said(document: MappedDocument, typed: Collection[Node]) -> Iterator[_Said]:
    columns = list(_columns(document, "property"))
    for column, mapping in columns:
        triples = column.values.triples(column.predicate)
        yield _Said(_use_of(column, mapping), ((s, o) for s, _, o in triples))
    known = {*_OF_TERMS, *(column.predicate for column, _ in columns)}
    stated: dict[NamedNode, list[tuple[Node, Term]]] = defaultdict(list)
    for subject, predicate, term in document.statements:
        if predicate not in known and (predicate not in _ANNOTATIONS or subject in typed):
            stated[predicate].append((subject, term))
    for predicate, values in stated.items():
        yield _Said(PropertyUse(predicate.value, is_mapped=True), values)


def _columns(document: MappedDocument, role: str) -> Iterator[tuple[Field, Mapping | None]]:
    for mapped in document.record_sets:
        pairs = zip(mapped.records.fields, mapped.mappings, strict=True)
        yield from (pair for pair in pairs if pair[0].label.role == role)


def _use_of(column: Field, mapping: Mapping | None) -> PropertyUse:
    """One name is enough to ask by. A label with no mapping is a term already."""
    label = column.label
    if asserted := [each for each in mapping.terms if each.asserted] if mapping else []:
        reading = min(asserted, key=lambda each: _preference(each.iri))
        return PropertyUse(reading.iri, True, reading.via, headings=[label.text])
    is_term = mapping is None and label.meaning is None
    return PropertyUse(label.iri.value, is_term, headings=[label.text])


def _preference(iri: str) -> tuple[bool, str]:
    """Records use schema.org's terms."""
    return not iri.startswith(SCHEMA), iri


def _sample(term: Term) -> str:
    if not isinstance(term, Literal):
        return str(term)
    text = " ".join(term.value.split())
    return text if len(text) <= _LONGEST_SAMPLE else f"{text[:_LONGEST_SAMPLE]}…"
