"""Pages in the visitor's language."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Self, TypeVar

from jinja2 import Environment

from ..drawing.templating import templates_of
from ..drawing.translation import say_in
from .negotiation import HTML
from .site import Reply

T = TypeVar("T")

PAGE_SIZE = 100


@dataclass(frozen=True, slots=True)
class PageRequest:
    """What a request for a page says, besides what the page is of."""

    language: str
    iri: str = ""
    offset: int = 0


@dataclass(frozen=True)
class ListPage:
    """One page of a long list."""

    items: Sequence[object]
    offset: int
    has_more: bool

    @classmethod
    def of(cls, items: Iterable[T], offset: int, show: Callable[[T], object]) -> Self:
        window = list(islice(items, offset, offset + PAGE_SIZE + 1))
        return cls(list(map(show, window[:PAGE_SIZE])), offset, len(window) > PAGE_SIZE)


def page(template: str, visit: PageRequest, status: int = 200, **values: object) -> Reply:
    given = {"root": "./", "visit": visit, "page_size": PAGE_SIZE, **values}
    return Reply(_templates(visit.language).get_template(template).render(given), HTML, status)


@cache
def _templates(language: str) -> Environment:
    return templates_of(__package__, say_in(language))
