"""Reconciled values in RDF, so that a query for a broader concept finds the record."""

from collections.abc import Iterable, Iterator

from pyoxigraph import BlankNode, Literal, NamedNode

from ..data import knowledge
from ..extract.model import Origin
from ..extract.rdf.terms import KH, OWL, RDF, SKOS, Triple, expand, term_name
from ..extract.records import Field
from ..mapping.documents import MappedDocument
from ..mapping.hierarchy import Hierarchy
from ..mapping.model import Mapping
from .model import Scheme

CONCEPT = KH("concept")
"""From a record to each concept that one of its values names, and to all that are broader."""

Noted = tuple[Triple, tuple[str, ...]]
_INHERITING = {expand(each) for each in knowledge("schemes")["rdf"]["inheriting"]}


def scheme_statements(scheme: Scheme, iris: Iterable[str]) -> Iterator[Triple]:
    """What a graph needs to know of some concepts."""
    concepts = map(scheme.by_iri.__getitem__, iris)
    for each in {c.iri: c for used in concepts for c in (used, *scheme.above(used))}.values():
        subject = NamedNode(each.iri)
        yield subject, SKOS("prefLabel"), Literal(each.label, language=each.language or None)
        yield from ((subject, SKOS("notation"), Literal(code)) for code in each.codes)
        yield from ((subject, SKOS("broader"), NamedNode(p.iri)) for p in scheme.parents(each))


def concept_statements(document: MappedDocument, terms: Hierarchy) -> Iterator[Noted]:
    """Each record's concepts, their schemes and the axioms, with the reason for each triple."""
    inheriting: dict[NamedNode, None] = {}
    for mapped in document.record_sets:
        for column in mapped.concepts:
            place, links, scheme = column.place, column.links, column.scheme
            field = mapped.records.fields[place]
            own = list(_properties(field, mapped.mappings[place], terms))
            if any(predicate == SKOS("broader") for _, predicate, _ in scheme):
                inheriting |= {p: None for p in own if p.value in _INHERITING} | {CONCEPT: None}
            yield from ((triple, ("the scheme says so",)) for triple in scheme)
            for row, each in enumerate(links):
                for link in (link for link in each if link.iri):
                    cell = field.values.of_record(row)[0]
                    origin = Origin.of(document.name, field, cell)
                    why = f"{link.evidence or link.text}, score {link.score:.2f}"
                    notes = f"{origin}, under “{origin.heading}”", why
                    for predicate in (*own, CONCEPT):
                        yield (cell.subject, predicate, NamedNode(link.iri)), notes
    for predicate in inheriting:
        yield from _inherits(predicate)


def _properties(field: Field, mapping: Mapping | None, terms: Hierarchy) -> Iterator[NamedNode]:
    """The column's terms that may lead from the record to a thing, or else its own label."""
    asserted = [each for each in mapping.terms if each.asserted] if mapping else []
    iris = [each.iri for each in asserted if not each.via] if asserted else [field.label.iri.value]
    return (NamedNode(iri) for iri in iris if not terms.takes_literals(iri))


def _inherits(predicate: NamedNode) -> Iterator[Noted]:
    """What is under a concept is under the broader ones too."""
    name = term_name(predicate.value).replace(":", "-")
    first, second = BlankNode(f"under-{name}"), BlankNode(f"broader-{name}")
    why = ("--values: what is under a concept is under the broader ones too",)
    yield (predicate, OWL("propertyChainAxiom"), first), why
    yield from (((first, RDF(p), o), ()) for p, o in (("first", predicate), ("rest", second)))
    yield (second, RDF("first"), SKOS("broader")), ()
    yield (second, RDF("rest"), RDF("nil")), ()
