"""Kakehashi turns the words that people put on their data into vocabulary to reason with."""

from typing import TYPE_CHECKING

from . import display as display  # It attaches the notebook views.
from .extract.errors import InputError, KakehashiError, LimitError, UsageError
from .lazy import lazy_names

if TYPE_CHECKING:
    from .mapping import Mapping, Question, Reading, map_labels, ontology
    from .pipeline.enricher import enrich
    from .pipeline.enrichment import Enrichment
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
    "Enrichment": "pipeline",
    "InconsistencyError": "reasoning",
    "Mapping": "mapping",
    "Proof": "reasoning",
    "Question": "mapping",
    "Reading": "mapping",
    "Store": "store",
    "enrich": "pipeline",
    "map_labels": "mapping",
    "ontology": "mapping",
    "reason": "reasoning",
}

if not TYPE_CHECKING:
    __getattr__ = lazy_names(__name__, _MODULES)

    def __dir__() -> list[str]:
        return sorted(__all__)
