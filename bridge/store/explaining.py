"""Proofs of the triples that a store holds."""

from collections.abc import Iterator

from pyoxigraph import NamedNode

from ..extract.rdf.terms import RDFS, Triple
from ..pipeline.explaining import Asked, named_triples, with_iris
from ..reasoning import Proof, materialise
from .store import Store

_BELOW = RDFS("subPropertyOf")
_TAXONOMIC = (_BELOW, RDFS("subClassOf"))


def explain_stored(asked: Asked, store: Store, through: NamedNode | None = None) -> Proof | None:
    """Why a store holds a triple, or None if it does not.

    Where two columns have the same value, either may prove it. `through` is the label to prefer.
    """
    for triple in named_triples(with_iris(asked, store.documents()), (), lambda text: ()):
        for premises in filter(None, _widening(triple, store.premises(triple), through)):
            if proof := materialise(premises).prove(triple):
                return proof.annotated(store.notes)
    return None


def _widening(
    triple: Triple, premises: list[Triple], label: NamedNode | None
) -> Iterator[list[Triple]]:
    """One column of the subject's, then all its columns, and only then the whole page."""
    axioms = [each for each in premises if each[1] in _TAXONOMIC]
    said = [each for each in premises if each[0] == triple[0]]
    if label:
        senses = {s for s, p, o in axioms if p == _BELOW and o == label}
        yield axioms + [each for each in said if each[1] == label or each[1] in senses]
    yield axioms + said
    yield premises
