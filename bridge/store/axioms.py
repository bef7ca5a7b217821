"""Which triples can act on another page's data, and which data they can act on.

A *plain* axiom (subclass, subproperty, equivalence, domain, range) acts on one triple at a time.
Any other (a key, `owl:sameAs`, transitivity, a restriction) can join triples of different pages,
and so *entangles* the terms that it mentions.
"""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from ..extract.rdf.terms import OWL, RDF, RDFS, Namespace
from .lines import Line


def _terms(namespace: Namespace, names: str) -> frozenset[str]:
    return frozenset(str(namespace(name)) for name in names.split())


TYPE = str(RDF("type"))
_THING = str(OWL("Thing"))
_SAME_AS = str(OWL("sameAs"))
_PLAIN = _terms(RDFS, "subClassOf subPropertyOf domain range") | _terms(
    OWL, "equivalentClass equivalentProperty"
)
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


def is_plain(line: Line) -> bool:
    return line[1] in _PLAIN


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


def reach(axioms: Iterable[Line]) -> Counter[str]:
    """For each term, how many plain axioms lead from it to something that is worth saying."""
    return Counter(s for s, p, o in set(axioms) if p in _PLAIN and o != s and o != _THING)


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

    def behind(self, everywhere: Counter[str]) -> set[str]:
        """The page's terms of which all the pages together say more than it knew."""
        here = reach(self.axioms)
        return {term for term in self.vocabulary if everywhere[term] > here[term]}
