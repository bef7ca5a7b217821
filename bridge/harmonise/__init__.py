"""Records: one clean table, or publishable JSON-LD, from many sources.

Importing this package attaches the view that `Enrichment.records` uses.
"""

from functools import partial
from typing import TYPE_CHECKING

from ..lazy import lazy_names
from ..output.views import attach

if TYPE_CHECKING:
    from .coverage import Coverage
    from .harmoniser import records
    from .result import Records

__all__ = ["Coverage", "Records", "records"]

_HOMES = {
    "Coverage": "coverage",
    "Records": "result",
    "enriched_records": "harmoniser",
    "records": "harmoniser",
}
_find = lazy_names(__name__, _HOMES)

attach("records", partial(_find, "enriched_records"))

if not TYPE_CHECKING:
    __getattr__ = _find
