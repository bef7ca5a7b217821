"""Proofs of the triples that a store holds."""

from ..pipeline.explaining import Asked, named_triples
from ..reasoning import Proof, materialise
from .store import Store


def explain_stored(asked: Asked, store: Store) -> Proof | None:
    """Why a store holds a triple, or None if it does not."""
    for triple in named_triples(asked, (), lambda text: ()):
        if (premises := store.premises(triple)) and (proof := materialise(premises).prove(triple)):
            return proof.annotated(store.notes)
    return None
