"""Which triples can act on another page's data, and which data they can act on.

A *plain* axiom (subclass, subproperty, equivalence, domain, range) acts on one triple at a time.
Any other (a key, `owl:sameAs`, transitivity, a restriction) can join triples of different pages,
and so *entangles* the terms that it mentions.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from ..extract.rdf.terms import OWL, RDF, RDFS, Namespace
from .lines import Line


def _terms(namespace: Namespace, names: str) -> frozenset[str]:
    return frozenset(str(namespace(name)) for name in names.split())


TYPE = str(RDF("type"))
_THING = str(OWL("Thing"))
_SAME_AS = str(OWL("sameAs"))
_SUBCLASS, _SUBPROPERTY = str(RDFS("subClassOf")), str(RDFS("subPropertyOf"))
_DOMAIN, _RANGE = str(RDFS("domain")), str(RDFS("range"))
_EQUIVALENCES = _terms(OWL, "equivalentClass equivalentProperty")
_PLAIN = _EQUIVALENCES | {_SUBCLASS, _SUBPROPERTY, _DOMAIN, _RANGE}
_DECLARATIONS = _terms(OWL, "Class ObjectProperty DatatypeProperty")
_JOINING_PREDICATES = _terms(RDF, "first rest") | _terms(
    OWL,
    """sameAs differentFrom members distinctMembers inverseOf propertyChainAxiom hasKey
    propertyDisjointWith disjointWith complementOf intersectionOf unionOf oneOf onProperty onClass
    someValuesFrom allValuesFrom hasValue maxCardinality maxQualifiedCardinality
    sourceIndividual assertionProperty targetIndividual targetValue""",
)
_JOINING_CLASSES = _terms(
    OWL,
    """FunctionalProperty InverseFunctionalProperty TransitiveProperty SymmetricProperty
    AsymmetricProperty IrreflexiveProperty AllDifferent AllDisjointClasses AllDisjointProperties
    Nothing""",
)
_PREDICATES = _PLAIN | _JOINING_PREDICATES
_CLASSES = _DECLARATIONS | _JOINING_CLASSES


def is_axiom(line: Line) -> bool:
    """Whether a rule of OWL 2 RL knows the triple's predicate, or its class, by name."""
    return line[1] in _PREDICATES or (line[1] == TYPE and line[2] in _CLASSES)


def is_step(line: Line) -> bool:
    """Whether an axiom leads from a property or a class to something that is worth saying."""
    s, p, o = line
    if p == _SUBPROPERTY:
        return o != s and o[0] == "<"
    return p in (_DOMAIN, _RANGE, _SUBCLASS) and o != _THING and (o != s or p != _SUBCLASS)


def consequences(lines: Iterable[Line], steps: Mapping[str, Iterable[Line]]) -> Iterator[Line]:
    """What follows from each triple by one of the steps from its property or its class."""
    for s, p, o in lines:
        for _, relation, target in steps.get(p, ()):
            if relation == _SUBPROPERTY:
                yield s, target, o
            elif relation == _DOMAIN:
                yield s, TYPE, target
            elif relation == _RANGE and o[0] != '"':
                yield o, TYPE, target
        if p == TYPE:
            for _, relation, target in steps.get(o, ()):
                if relation == _SUBCLASS:
                    yield s, TYPE, target


def entangled(axioms: Iterable[Line]) -> set[str]:
    """The terms whose triples must be reasoned over together, from whichever page they come."""
    terms = set()
    below = defaultdict(list)
    for s, p, o in axioms:
        if p in _PLAIN:
            below[o].append(s)
            if s == TYPE and o != TYPE:
                terms.add(TYPE)
        elif p in _JOINING_PREDICATES:
            # Whatever else joins on a literal does so through a property, which is entangled.
            terms |= {s} if o[0] == '"' and p != _SAME_AS else {s, o}
        elif o in _JOINING_CLASSES:
            terms.add(s)
    # A triple under one of the rules' own terms becomes an axiom, or a type of any class at all.
    pending = [*terms, *_PREDICATES, *_CLASSES, TYPE]
    while pending:
        for term in below.pop(pending.pop(), ()):
            terms.add(term)
            pending.append(term)
    # A typed literal that is the same as something may be spelt in any number of ways.
    return terms | {TYPE for term in terms if term[0] == '"' and term[-1] == ">"}


def touches(line: Line, terms: Collection[str]) -> bool:
    """Whether a triple mentions an entangled term. If `rdf:type` is one, every triple does."""
    return line[0] in terms or line[1] in terms or line[2] in terms or TYPE in terms


@dataclass(frozen=True, slots=True)
class Profile:
    """What the merge must know of a page. Pages that are made from one template share theirs."""

    axioms: list[Line]
    """Stated and inferred."""
    vocabulary: list[str]
    """The properties and classes that its data uses."""

    @classmethod
    def of(cls, lines: Iterable[Line]) -> Profile:
        axioms, vocabulary = set(), set()
        for line in lines:
            if is_axiom(line):
                axioms.add(line)
            else:
                vocabulary.add(line[1])
                if line[1] == TYPE:
                    vocabulary.add(line[2])
        return cls(sorted(axioms), sorted(vocabulary))

    @classmethod
    def from_json(cls, text: str | bytes) -> Profile:
        axioms, vocabulary = json.loads(text)
        return cls([(s, p, o) for s, p, o in axioms], vocabulary)

    def to_json(self) -> str:
        return json.dumps([self.axioms, self.vocabulary], ensure_ascii=False)

    def unknown(self, steps: Callable[[str], Iterable[Line]]) -> dict[str, set[Line]]:
        """For each of the page's terms that has some, the steps that the page did not know."""
        known = set(self.axioms)
        return {term: new for term in self.vocabulary if (new := set(steps(term)) - known)}
