"""Kakehashi turns the words that people put on their data into vocabulary to reason with."""

from typing import TYPE_CHECKING

from .extract.errors import InputError, KakehashiError, LimitError, UsageError
from .lazy import lazy_names

if TYPE_CHECKING:
    from .alignment.model import Correspondence
    from .harmonise.result import Records
    from .mapping import Mapping, Question, Reading, map_labels
    from .pipeline.aligning import Alignment, align
    from .pipeline.collection import Enrichments, enrich_all
    from .pipeline.enricher import enrich
    from .pipeline.enrichment import Enrichment
    from .pipeline.harmonising import records
    from .pipeline.linking import Links, link
    from .pipeline.ontologies import ontology
    from .pipeline.reconciling import Reconciliation, reconcile
    from .reasoning import InconsistencyError, Proof, reason
    from .store import Store

__all__ = [
    "Alignment",
    "Correspondence",
    "Enrichment",
    "Enrichments",
    "InconsistencyError",
    "InputError",
    "KakehashiError",
    "LimitError",
    "Links",
    "Mapping",
    "Proof",
    "Question",
    "Reading",
    "Reconciliation",
    "Records",
    "Store",
    "UsageError",
    "align",
    "enrich",
    "enrich_all",
    "link",
    "map_labels",
    "ontology",
    "reason",
    "reconcile",
    "records",
]

# Every command imports this package, so its names load their modules on first use.
_MODULES = {
    "Alignment": "pipeline.aligning",
    "Correspondence": "alignment.model",
    "Enrichment": "pipeline.enrichment",
    "Enrichments": "pipeline.collection",
    "InconsistencyError": "reasoning",
    "Links": "pipeline.linking",
    "Mapping": "mapping",
    "Proof": "reasoning",
    "Question": "mapping",
    "Reading": "mapping",
    "Reconciliation": "pipeline.reconciling",
    "Records": "harmonise.result",
    "Store": "store",
    "align": "pipeline.aligning",
    "enrich": "pipeline.enricher",
    "enrich_all": "pipeline.collection",
    "link": "pipeline.linking",
    "map_labels": "mapping",
    "ontology": "pipeline.ontologies",
    "reason": "reasoning",
    "reconcile": "pipeline.reconciling",
    "records": "pipeline.harmonising",
}

if not TYPE_CHECKING:
    __getattr__ = lazy_names(__name__, _MODULES)

    def __dir__() -> list[str]:
        return sorted(__all__)
