"""Results for people: summaries, notebook views, and a report in which to correct the readings.

Importing this package attaches each name of `__all__` as a view, for `_repr_html_` and the like.
"""

from functools import partial
from typing import TYPE_CHECKING

from ..lazy import lazy_names
from ..output.views import attach

if TYPE_CHECKING:
    from .alignment_report import alignment_html, write_alignment_report
    from .notebook import enrichment_html, mappings_html
    from .report import write_report

__all__ = [
    "alignment_html",
    "enrichment_html",
    "mappings_html",
    "write_alignment_report",
    "write_report",
]

_HOMES = {"enrichment_html": "notebook", "mappings_html": "notebook", "write_report": "report"}
_HOMES |= dict.fromkeys(("alignment_html", "write_alignment_report"), "alignment_report")
_find = lazy_names(__name__, _HOMES)

for _name in __all__:
    attach(_name, partial(_find, _name))

if not TYPE_CHECKING:
    __getattr__ = _find
