"""The stages in order, their result, and explaining and querying it."""

from typing import TYPE_CHECKING

from ..lazy import lazy_names

if TYPE_CHECKING:
    from .enricher import Enricher, enrich
    from .enrichment import Enrichment

__all__ = ["Enricher", "Enrichment", "enrich"]

_HOMES = {"Enricher": "enricher", "Enrichment": "enrichment", "enrich": "enricher"}

if not TYPE_CHECKING:
    __getattr__ = lazy_names(__name__, _HOMES)
