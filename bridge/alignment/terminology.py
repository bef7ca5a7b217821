"""From the triples of an OWL, RDFS or SKOS vocabulary to its terms."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from urllib.parse import unquote

from pyoxigraph import BlankNode, Literal, NamedNode

from ..data import knowledge
from ..extract.rdf.terms import LABEL, OWL, RDF, RDFS, SCHEMA, SKOS, TYPE, XSD, Term, Triple
from ..lexicon.vocabulary import OLD_SCHEMA, split_iri
from .model import INVERSES, PREDICATES, READ, Entity, EntityKind, Relation, Terminology, TermName

SYNONYM = 0.93
"""How much a synonym counts, beside a label."""

_NAMING = knowledge("alignment")
_LANGUAGE_ITSELF = (RDF, RDFS, OWL, XSD, SKOS, "http://www.geneontology.org/formats/oboInOwl#")
_TRAITS = ("Object", "Datatype", "Functional", "InverseFunctional", "Transitive", "Symmetric")
_KINDS: dict[str, EntityKind] = {
    SKOS + "Concept": "concept",
    OWL + "Class": "class",
    RDFS + "Class": "class",
    RDF + "Property": "property",
    **{f"{OWL}{trait}Property": "property" for trait in _TRAITS},
}
_IMPLIED_KINDS: dict[str, EntityKind] = {
    RDFS + "subClassOf": "class",
    **{RDFS + name: "property" for name in ("subPropertyOf", "domain", "range")},
    **{SKOS + name: "concept" for name in ("broader", "narrower", "inScheme", "topConceptOf")},
}
_INCLUDING = (SCHEMA, OLD_SCHEMA, "http://purl.org/dc/dcam/")
_DOMAINS = (RDFS + "domain", *(each + "domainIncludes" for each in _INCLUDING))
_RANGES = (RDFS + "range", *(each + "rangeIncludes" for each in _INCLUDING))
_ABOVE = (RDFS + "subClassOf", RDFS + "subPropertyOf", SKOS + "broader")
_SAME = (OWL + "equivalentClass", OWL + "equivalentProperty", OWL + "sameAs", SKOS + "exactMatch")
_FILLERS = (OWL + "someValuesFrom", OWL + "allValuesFrom", OWL + "onClass")
_TEXTS = (LABEL.value, "http://www.w3.org/2008/05/skos-xl#literalForm")
_LIST = (RDF + "first", RDF + "rest")
_TURNED = {SKOS("narrower"): SKOS + "broader", SKOS("related"): SKOS + "related"} | {
    OWL("inverseOf"): OWL + "inverseOf"
}
_INEXACT = {iri: relation for relation, iri in PREDICATES.items() if relation != "="}
_LOGICAL = (OWL, *_LIST, RDFS + "sub", RDFS + "domain", RDFS + "range")


def read_terminology(name: str, triples: Iterable[Triple]) -> Terminology:
    graph = VocabularyGraph(triples)
    entities = sorted(filter(None, map(graph.entity, graph.subjects())), key=lambda e: e.iri)
    return Terminology(name, entities, graph.axioms)


class VocabularyGraph:
    """What is said of each subject."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self._said: dict[Term, dict[str, list[Term]]] = defaultdict(lambda: defaultdict(list))
        self._matches: dict[Term, list[tuple[Relation, str]]] = defaultdict(list)
        """The inexact matches of each term, whichever end they are stated of."""
        self.axioms: list[Triple] = []
        for subject, predicate, value in triples:
            self._said[subject][predicate.value].append(value)
            if (relation := _INEXACT.get(predicate.value)) and isinstance(value, NamedNode):
                self._matches[subject].append((relation, value.value))
                self._matches[value].append((INVERSES.get(relation, relation), subject.value))
            if predicate in _TURNED:
                self._said[value][_TURNED[predicate]].append(subject)
            elif predicate.value == RDFS + "subClassOf" and isinstance(value, NamedNode):
                self._said[value].setdefault(predicate.value, [])
            if (value if predicate == TYPE else predicate).value.startswith(_LOGICAL):
                self.axioms.append((subject, predicate, value))

    @cached_property
    def _concept_classes(self) -> set[str]:
        """The classes below `skos:Concept`."""
        below: dict[Term, list[Term]] = defaultdict(list)
        for term in self._said:
            for above in self.values([term], (RDFS + "subClassOf", OWL + "equivalentClass")):
                below[above].append(term)
        found: list[Term] = [SKOS("Concept")]
        for each in found:
            found += below.pop(each, ())
        return {each.value for each in found}

    def subjects(self) -> list[NamedNode]:
        """A vocabulary that only mentions another's term as a parent does not define it."""
        own = {split_iri(s.value)[0] for s, said in self._said.items() if any(said.values())}
        return [
            subject
            for subject in self._said
            if isinstance(subject, NamedNode)
            and not subject.value.startswith(_LANGUAGE_ITSELF)
            and split_iri(subject.value)[0] in own
        ]

    def kind(self, term: NamedNode) -> EntityKind | None:
        said = self._said[term]
        types = {each.value for each in said.get(TYPE.value, ())}
        kind = next((kind for iri, kind in _KINDS.items() if iri in types), None)
        if kind is None and not types.isdisjoint(self._concept_classes):
            kind = "concept"
        if kind is None and not types & {OWL + "AnnotationProperty", SKOS + "Collection"}:
            kind = next((kind for iri, kind in _IMPLIED_KINDS.items() if iri in said), None)
        return kind

    def is_deprecated(self, term: NamedNode) -> bool:
        return any(each.value == "true" for each in self.values([term], [OWL + "deprecated"]))

    def entity(self, term: NamedNode) -> Entity | None:
        said, kind = self._said[term], self.kind(term)
        if kind is None or self.is_deprecated(term):
            return None
        types = {each.value for each in said.get(TYPE.value, ())}
        above = self._opened([term], _ABOVE, OWL + "intersectionOf")
        defined = self._opened([term], [OWL + "equivalentClass"], OWL + "intersectionOf")
        above += [each for each in defined if each not in said.get(OWL + "equivalentClass", ())]
        restrictions = [each for each in above + defined if isinstance(each, BlankNode)]
        related = self._opened(restrictions, _FILLERS, OWL + "unionOf")
        related += self.values([term], (SKOS + "related", OWL + "inverseOf"))
        inverses = self.values([term], [OWL + "inverseOf"])
        domains, ranges = (
            self._opened([term], own, OWL + "unionOf")
            or self._opened(inverses, turned, OWL + "unionOf")
            for own, turned in ((_DOMAINS, _RANGES), (_RANGES, _DOMAINS))
        )
        return Entity(
            term.value,
            kind,
            self.names(term),
            self.definitions(term),
            _iris(above, but=term),
            _iris(domains),
            _iris(ranges),
            _iris(related, but=term),
            _iris(self.values([term], _SAME)),
            _takes_literals(types, _iris(ranges)) if kind == "property" else None,
            self._matches.get(term, ()),
        )

    def definitions(self, term: NamedNode) -> list[str]:
        return [d.value for d in self.texts(term, _NAMING["definitions"]) if _tag(d) in READ]

    def names(self, term: NamedNode, more: Iterable[str] = ()) -> list[TermName]:
        """The labels and synonyms. The values of `more` properties are labels too."""
        found: dict[tuple[str, str], TermName] = {}
        for properties, weight in (
            ([*_NAMING["labels"], *more], 1),
            (_NAMING["synonyms"], SYNONYM),
        ):
            for text in self.texts(term, properties):
                if words := " ".join(text.value.split()):
                    found.setdefault((words, _tag(text)), TermName(words, _tag(text), weight))
        names = list(found.values())
        local = unquote(split_iri(term.value)[1]) or term.value
        is_labelled = any(name.weight == 1 for name in names)
        # Beside a label, a local name is worth reading only if it is words and not a code.
        if not is_labelled or local.replace("_", "").replace("-", "").isalpha():
            names.append(TermName(local, "", SYNONYM if is_labelled else 1))
        return sorted(names, key=lambda n: (-n.weight, n.language not in READ, n.language, n))

    def texts(self, term: Term, properties: Iterable[str]) -> Iterator[Literal]:
        """The literals, also those that SKOS-XL and OBO put on a node of their own."""
        for value in self.values([term], properties):
            for text in [value] if isinstance(value, Literal) else self.values([value], _TEXTS):
                if isinstance(text, Literal):
                    yield text

    def values(self, terms: Iterable[Term], properties: Iterable[str]) -> list[Term]:
        described = (self._said[term] for term in terms if term in self._said)
        return [value for said in described for each in properties for value in said.get(each, ())]

    def _opened(self, terms: Iterable[Term], properties: Iterable[str], joiner: str) -> list[Term]:
        """The values, with the members of each union or each intersection among them."""
        found = list(dict.fromkeys(self.values(terms, properties)))
        seen = set(found)
        for value in found:
            inside = self.values([value], (joiner, *_LIST)) if isinstance(value, BlankNode) else ()
            found += [each for each in inside if each not in seen]
            seen.update(inside)
        return found


def _tag(text: Literal) -> str:
    return (text.language or "").partition("-")[0]


def _iris(terms: Iterable[Term], but: Term | None = None) -> list[str]:
    named = {term.value for term in terms if isinstance(term, NamedNode) and term != but}
    return sorted(named - {RDF + "nil", OWL + "Thing"})


def _takes_literals(types: set[str], ranges: list[str]) -> bool | None:
    if OWL + "ObjectProperty" in types:
        return False
    is_data = bool(ranges) and all(each.startswith((XSD, RDFS + "Literal")) for each in ranges)
    return True if is_data or OWL + "DatatypeProperty" in types else None
