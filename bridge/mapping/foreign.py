"""The labels in RDF that another tool made: its non-standard properties and classes."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode

from ..data import knowledge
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
    expand,
)
from ..extract.records import FixedMeaning, Label, RecordSet, Value, marked_up
from ..lexicon.vocabulary import OLD_SCHEMA, Definition, split_iri
from .hierarchy import Hierarchy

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
_NAMING = (LABEL, SKOS("prefLabel"), FOAF("name"), RDF("value"))
_EVIDENCE = (SCHEMA, OLD_SCHEMA, FOAF, "http://purl.org/dc/", "http://www.w3.org/2006/vcard/ns#")
"""The vocabularies whose terms show what the things that use them are."""
_FEWEST_SIGNS = 2
_MOST_KINDS = 200


def foreign_record_sets(triples: Sequence[Triple], hierarchy: Hierarchy) -> list[RecordSet]:
    """A record set for each kind of subject, with a column for each such term that it uses."""
    terms = {term for _, p, o in triples for term in (p, o if p == TYPE else p)}
    foreign = {
        term
        for term in terms
        if isinstance(term, NamedNode)
        and not term.value.startswith(_STANDARD)
        and not hierarchy.definition(term.value)
    }
    if not foreign:
        return []
    names = _names(triples)
    return [e for said in _by_kind(triples) for e in _record_sets(said, foreign, names, hierarchy)]


def class_shown(
    properties: Iterable[str],
    definition: Callable[[str], Definition | None],
    above_of: Callable[[str], list[str]],
) -> str | None:
    """The one class that can have some properties: with `givenName` and `birthDate`, a person."""
    domains = []
    for iri in properties:
        namespace, name = split_iri(iri)
        if namespace in (SCHEMA, OLD_SCHEMA, *graph_terms("like-schema")):
            term = definition(SCHEMA + name)
            if term and term.domains and SCHEMA + "Thing" not in term.domains:
                domains.append(set(term.domains))
    if len(domains) < _FEWEST_SIGNS:
        return None
    above = {each: above_of(each) for each in set().union(*domains)}
    fitting = {c for c, line in above.items() if not any(each.isdisjoint(line) for each in domains)}
    widest = [each for each in fitting if fitting.isdisjoint(above[each][1:])]
    return widest[0] if len(widest) == 1 else None


@cache
def graph_terms(name: str) -> tuple[str, ...]:
    """One of the lists in `data/crosswalks/graphs.toml`."""
    return tuple(knowledge("crosswalks/graphs")[name].split())


def only_defines_terms(triples: Sequence[Triple]) -> bool:
    """Whether a graph is a vocabulary with no data in it, which is work for `align`."""
    types = {o.value for _, p, o in triples if p == TYPE}
    return any(map(_TERM_TYPE.fullmatch, types)) and all(t.startswith(_VOCABULARY) for t in types)


def _by_kind(triples: Sequence[Triple]) -> Iterable[list[Triple]]:
    """What tells books from staff: their types, or else most of their properties."""
    described: dict[Node, list[Triple]] = defaultdict(list)
    for triple in triples:
        described[triple[0]].append(triple)
    types = {s: frozenset(o for _, p, o in said if p == TYPE) for s, said in described.items()}
    shapes = {s: frozenset(p for _, p, _ in said) for s, said in described.items() if not types[s]}
    kinds: list[frozenset[NamedNode]] = []
    kind_of = {}
    for shape in sorted(dict.fromkeys(shapes.values()), key=len, reverse=True):
        nearest = max(kinds[:_MOST_KINDS], key=lambda each: len(each & shape), default=frozenset())
        kind_of[shape] = nearest if len(nearest & shape) * 2 > len(shape) else shape
        kinds += [shape] if kind_of[shape] is shape else []
    groups: dict[Hashable, list[Triple]] = defaultdict(list)
    for subject, said in described.items():
        groups[types[subject] or ("untyped", kind_of[shapes[subject]])] += said
    return groups.values()


def _meaning(term: NamedNode) -> FixedMeaning | None:
    namespace, name = split_iri(term.value)
    terms = knowledge("crosswalks/graphs")["terms"].get(namespace, {}).get(name)
    if terms is None:
        return None
    return FixedMeaning(tuple(map(expand, terms.split())), reason="its own vocabulary says so")


def _record_sets(
    said: list[Triple], foreign: set[NamedNode], names: dict[Term, str], hierarchy: Hierarchy
) -> list[RecordSet]:
    def name(term: NamedNode) -> str:
        if tag := _OPEN_GRAPH.fullmatch(term.value):
            return f"{tag[1] or 'og'}:{unquote(tag[2])}"
        return names.get(term) or unquote(split_iri(term.value)[1])

    types = list(dict.fromkeys(o for _, p, o in said if p == TYPE and isinstance(o, NamedNode)))
    # Output of ours already has its senses chosen, and its other classes were inferred from them.
    bridged = any(each.value.startswith(PWN30) for each in types)
    context = next((name(each) for each in types if not each.value.startswith((PWN30, SENSE))), "")
    used = dict.fromkeys(p for _, p, _ in said)
    known = [p for p in used if p.value.startswith(_EVIDENCE) and not bridged]
    properties = [p for p in used if p in foreign]
    siblings = tuple(map(name, (*properties, *known)))
    shown = class_shown((p.value for p in known), hierarchy.definition, hierarchy.above)
    kind = FixedMeaning((shown,), reason="only that class has its properties") if shown else None
    labels = {p: Label(name(p), p, "property", context, siblings, _meaning(p)) for p in properties}
    classes = {
        o: Label(name(o), o, "class", "", siblings, _meaning(o) or kind)
        for o in types
        if o in foreign
    }
    values: dict[Label, list[Value]] = defaultdict(list)
    for subject, predicate, term in said:
        if predicate in labels:
            text = term.value if isinstance(term, Literal) else names.get(term, "")
            values[labels[predicate]].append(Value(subject, term, text))
        elif predicate == TYPE and isinstance(term, NamedNode) and term in classes and not bridged:
            values[classes[term]].append(Value(subject, term, ""))
    return [replace(each, meaning=kind) for each in marked_up(GRAPH, list(values.items()))]


def _names(triples: Sequence[Triple]) -> dict[Term, str]:
    """One label for each resource, in a language that the mapper reads if there is one."""
    labels = [(s, o) for s, p, o in triples if p in _NAMING and isinstance(o, Literal)]
    order = {"en": 0, "ja": 1, "": 2}
    labels.sort(key=lambda pair: (order.get((pair[1].language or "")[:2], 3), pair[1].value))
    return {subject: label.value for subject, label in reversed(labels)}
