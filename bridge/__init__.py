"""Kakehashi turns the words that people put on their data into vocabulary to reason with."""

from importlib import import_module
from typing import TYPE_CHECKING

from .extract.errors import InputError, KakehashiError, LimitError, UsageError

if TYPE_CHECKING:
    from .enrichment import Enrichment
    from .mapping import Mapping, Question, Reading, map_labels
    from .mapping.ontology import ontology
    from .pipeline import enrich
    from .reasoning import InconsistencyError, Proof, reason
    from .store import Store

__all__ = [
    "Enrichment",
    "InconsistencyError",
    "InputError",
    "KakehashiError",
    "LimitError",
    "Mapping",
    "Proof",
    "Question",
    "Reading",
    "Store",
    "UsageError",
    "enrich",
    "map_labels",
    "ontology",
    "reason",
]

# Every command imports this package, so its names load their modules on first use.
_MODULES = {
    "Enrichment": "enrichment",
    "InconsistencyError": "reasoning",
    "Mapping": "mapping",
    "Proof": "reasoning",
    "Question": "mapping",
    "Reading": "mapping",
    "Store": "store",
    "enrich": "pipeline",
    "map_labels": "mapping",
    "ontology": "mapping.ontology",
    "reason": "reasoning",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_MODULES[name]}", __name__), name)

    def __dir__() -> list[str]:
        return sorted(__all__)
