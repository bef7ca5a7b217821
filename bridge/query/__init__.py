"""Asking graphs questions in SPARQL, RDQL or SquishQL.

The names load on first use, so that `columns` can be imported without the grammars.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .evaluation import ask
    from .parsing import Query, parse_query, read_query
    from .results import Results

__all__ = ["Query", "Results", "ask", "parse_query", "read_query"]

_HOMES = {
    "Query": "parsing",
    "Results": "results",
    "ask": "evaluation",
    "parse_query": "parsing",
    "read_query": "parsing",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
