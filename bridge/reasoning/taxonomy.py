"""The closure of a graph whose only axioms are subclasses and subproperties.

Six rules can fire on such a graph. Four of them close the axioms (scm-sco, scm-spo, scm-eqc2 and
scm-eqp2), and the other two (cax-sco and prp-spo1) act on one triple at a time. So each triple's
consequences can be looked up, and no two subjects need be in memory together.

Terms here are text, as in N-Triples.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from pyoxigraph import Literal

from ..extract.rdf.terms import OWL, RDF, RDFS, TYPE, XSD, Term
from .datatypes import DATATYPES, STRING, value_of
from .rules import RULES

Statement: TypeAlias = tuple[str, str, str]

TYPE_TEXT = str(TYPE)
SUBCLASS, SUBPROPERTY = str(RDFS("subClassOf")), str(RDFS("subPropertyOf"))
_EQUIVALENT = {SUBCLASS: str(OWL("equivalentClass")), SUBPROPERTY: str(OWL("equivalentProperty"))}
_THING = str(OWL("Thing"))
_BUILT_IN = tuple(f"<{namespace}" for namespace in (RDF, RDFS, OWL, XSD))
_IN_PREMISES = (slot for rule in RULES for pattern in rule.premises for slot in pattern)
_TRIGGERS = {str(slot) for slot in (*_IN_PREMISES, *DATATYPES) if not isinstance(slot, str)}


class Taxonomy:
    """What lies above each class and property."""

    def __init__(self) -> None:
        self._parents: dict[str, dict[str, list[str]]] = {SUBCLASS: {}, SUBPROPERTY: {}}
        self._above: dict[str, dict[str, list[str]]] = {SUBCLASS: {}, SUBPROPERTY: {}}

    @classmethod
    def of(cls, statements: Iterable[Sequence[str]]) -> Taxonomy | None:
        """The graph's taxonomy, or None if any other rule might fire on the graph."""
        taxonomy = cls()
        for s, p, o in statements:
            if s.startswith(_BUILT_IN):
                return None
            if p not in _TRIGGERS:
                continue
            if o in _TRIGGERS and (o != _THING or p == SUBPROPERTY):
                return None
            if p in taxonomy._parents and o[0] == "<":
                taxonomy._parents[p].setdefault(s, []).append(o)
            elif p != TYPE_TEXT:
                return None
        for relation, parents in taxonomy._parents.items():
            taxonomy._above[relation] = {term: _ancestors(term, parents) for term in parents}
        return taxonomy

    def superclasses(self, term: str) -> Sequence[str]:
        return self._above[SUBCLASS].get(term, ())

    def superproperties(self, term: str) -> Sequence[str]:
        return self._above[SUBPROPERTY].get(term, ())

    def axioms(self) -> Iterator[Statement]:
        """The axioms, with all that follow from them."""
        for relation, above in self._above.items():
            for term, ancestors in above.items():
                for ancestor in ancestors:
                    yield term, relation, ancestor
                    if term in above.get(ancestor, ()):
                        yield term, _EQUIVALENT[relation], ancestor


def _ancestors(term: str, parents: dict[str, list[str]]) -> list[str]:
    """All that is above a term, but for the trivial: itself and owl:Thing."""
    found = {term, _THING}
    waiting = [term]
    while waiting:
        for parent in parents.get(waiting.pop(), ()):
            if parent not in found:
                found.add(parent)
                waiting.append(parent)
    return sorted(found - {term, _THING})


def are_well_typed(terms: Iterable[Term]) -> bool:
    """Whether every literal is valid for its datatype, as the graph's consistency needs."""
    try:
        for term in terms:
            if type(term) is Literal and term.datatype != STRING:
                value_of(term)
    except ValueError:
        return False
    return True
