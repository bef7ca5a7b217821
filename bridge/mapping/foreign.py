"""The labels in RDF that another tool made: its non-standard properties and classes."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode

from ..extract.rdf.terms import (
    FOAF,
    LABEL,
    OWL,
    PWN30,
    RDF,
    RDFS,
    SCHEMA,
    SENSE,
    SKOS,
    TYPE,
    Node,
    Term,
    Triple,
)
from ..extract.records import Label, RecordSet, Value, marked_up
from ..lexicon.vocabulary import OLD_SCHEMA, split_iri

GRAPH = ""
"""The part of the record sets that repeat a document's statements."""

_STANDARD = (
    *("http://www.w3.org/", "https://www.w3.org/", "http://purl.org/dc/"),
    *(SCHEMA, OLD_SCHEMA, FOAF, PWN30, SENSE),
)
_OPEN_GRAPH = re.compile(
    r"https?://(?:ogp\.me/ns(?:/(article|book|profile))?#|opengraphprotocol\.org/schema/)(.+)"
)
_TERM_TYPE = re.compile(r".*#(?:Class|\w*Property|Concept)")
_VOCABULARY = (
    RDF,
    RDFS,
    OWL,
    SKOS,
    "http://www.w3.org/2008/05/skos-xl#",
    "http://purl.org/vocommons/",
)
_NAMING = (LABEL, SKOS("prefLabel"))


def foreign_record_sets(
    triples: Sequence[Triple], is_target: Callable[[str], bool]
) -> list[RecordSet]:
    """A record set for each kind of subject, with a column for each such term that it uses."""
    terms = {term for _, p, o in triples for term in (p, o if p == TYPE else p)}
    foreign = {
        term
        for term in terms
        if isinstance(term, NamedNode)
        and not term.value.startswith(_STANDARD)
        and not is_target(term.value)
    }
    if not foreign:
        return []
    names = _names(triples)
    described: dict[Node, list[Triple]] = defaultdict(list)
    for triple in triples:
        described[triple[0]].append(triple)
    groups: dict[Hashable, list[Triple]] = defaultdict(list)
    for subject, said in described.items():
        groups[_shape(subject, said)] += said
    return [each for said in groups.values() for each in _record_sets(said, foreign, names)]


def only_defines_terms(triples: Sequence[Triple]) -> bool:
    """Whether a graph is a vocabulary with no data in it, which is work for `align`."""
    types = {o.value for _, p, o in triples if p == TYPE}
    return any(map(_TERM_TYPE.fullmatch, types)) and all(t.startswith(_VOCABULARY) for t in types)


def _shape(subject: Node, said: list[Triple]) -> Hashable:
    """What tells books from staff: their types, else their table, else their properties."""
    if types := frozenset(o for _, p, o in said if p == TYPE):
        return types
    table, row = re.subn(r"-row-\d+$", "", subject.value)
    return table if row else frozenset(p for _, p, _ in said)


def _record_sets(
    said: list[Triple], foreign: set[NamedNode], names: dict[Term, str]
) -> list[RecordSet]:
    def name(term: NamedNode) -> str:
        if tag := _OPEN_GRAPH.fullmatch(term.value):
            return f"{tag[1] or 'og'}:{unquote(tag[2])}"
        return names.get(term) or unquote(split_iri(term.value)[1])

    types = list(dict.fromkeys(o for _, p, o in said if p == TYPE and isinstance(o, NamedNode)))
    # Output of ours already has its senses chosen, and its other classes were inferred from them.
    bridged = any(each.value.startswith(PWN30) for each in types)
    context = next((name(each) for each in types if not each.value.startswith((PWN30, SENSE))), "")
    properties = dict.fromkeys(p for _, p, _ in said if p in foreign)
    siblings = tuple(map(name, properties))
    labels = {p: Label(name(p), p, "property", context, siblings) for p in properties}
    classes = {o: Label(name(o), o, "class", "", siblings) for o in types if o in foreign}
    values: dict[Label, list[Value]] = defaultdict(list)
    for subject, predicate, term in said:
        if predicate in labels:
            text = term.value if isinstance(term, Literal) else names.get(term, "")
            values[labels[predicate]].append(Value(subject, term, text))
        elif predicate == TYPE and isinstance(term, NamedNode) and term in classes and not bridged:
            values[classes[term]].append(Value(subject, term, ""))
    return marked_up(GRAPH, list(values.items()))


def _names(triples: Sequence[Triple]) -> dict[Term, str]:
    """One label for each resource, in a language that the mapper reads if there is one."""
    labels = [(s, o) for s, p, o in triples if p in _NAMING and isinstance(o, Literal)]
    order = {"en": 0, "ja": 1, "": 2}
    labels.sort(key=lambda pair: (order.get((pair[1].language or "")[:2], 3), pair[1].value))
    return {subject: label.value for subject, label in reversed(labels)}
