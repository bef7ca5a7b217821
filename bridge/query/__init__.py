"""Asking graphs questions in SPARQL, RDQL or SquishQL.

The names load on first use, so that `results` can be imported without the grammars.
"""

from typing import TYPE_CHECKING

from ..lazy import lazy_names

if TYPE_CHECKING:
    from .dataset import Dataset
    from .evaluation import ask
    from .parsing import Query, parse_query, read_query
    from .results import Results

__all__ = ["Dataset", "Query", "Results", "ask", "parse_query", "read_query"]

_HOMES = {
    "Dataset": "dataset",
    "Query": "parsing",
    "Results": "results",
    "ask": "evaluation",
    "parse_query": "parsing",
    "read_query": "parsing",
}


if not TYPE_CHECKING:
    __getattr__ = lazy_names(__name__, _HOMES)
