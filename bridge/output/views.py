"""Where `display` attaches its views to the results, which lie below it and cannot import it."""

from collections.abc import Callable
from typing import Any

_VIEWS: dict[str, Callable[[], Callable[..., Any]]] = {}


def attach(name: str, load: Callable[[], Callable[..., Any]]) -> None:
    """Offer a view. `load` gives its function, and is called only when the view is wanted."""
    _VIEWS[name] = load


def view(name: str) -> Callable[..., Any]:
    return _VIEWS[name]()
