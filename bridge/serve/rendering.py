"""Pages in the visitor's language."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any, Self, TypeVar
from urllib.parse import urlencode

from jinja2 import Environment

from ..drawing.templating import templates_of
from ..drawing.translation import say_in
from ..extract.errors import UsageError
from ..store.description import MOST_DOCUMENTS
from .downloads import RECORD_FORMATS
from .negotiation import HTML
from .site import Reply

T = TypeVar("T")

PAGE_SIZE = 100
_MOST_DIGITS = 12


@dataclass(frozen=True, slots=True)
class PageRequest:
    """What a request for a page says, besides what the page is of."""

    language: str
    fields: Mapping[str, str]
    """The parameters of its address."""

    def field(self, name: str) -> str:
        return self.fields.get(name, "")

    def number(self, name: str) -> int:
        text = self.field(name) or "0"
        if not text.isdecimal() or len(text) > _MOST_DIGITS:
            raise UsageError(f"{name} must be a whole number")
        return int(text)

    @property
    def iri(self) -> str:
        return self.field("iri")

    @property
    def offset(self) -> int:
        return self.number("offset")

    @property
    def format(self) -> str:
        """The format of a download, or "" for the page."""
        return self.field("format").lower().removeprefix("html")

    def link(self, **changes: object) -> str:
        """The address of this page with other parameters. `None` takes one away."""
        fields = {**self.fields, **changes}
        return f"?{urlencode({name: each for name, each in fields.items() if each is not None})}"


@dataclass(frozen=True)
class ListPage:
    """One page of a long list."""

    items: Sequence[Any]
    offset: int
    has_more: bool
    total: int | None = None
    """The length of the whole list, if it is known."""

    @classmethod
    def of(
        cls, items: Iterable[T], offset: int, show: Callable[[T], object], total: int | None = None
    ) -> Self:
        window = list(islice(items, offset, offset + PAGE_SIZE + 1))
        return cls(list(map(show, window[:PAGE_SIZE])), offset, len(window) > PAGE_SIZE, total)


def page(template: str, visit: PageRequest, status: int = 200, **values: object) -> Reply:
    given = {"root": "./", "visit": visit, **values}
    return Reply(_templates(visit.language).get_template(template).render(given), HTML, status)


@cache
def _templates(language: str) -> Environment:
    environment = templates_of(__package__, say_in(language))
    environment.globals |= {"PAGE_SIZE": PAGE_SIZE, "RECORD_FORMATS": RECORD_FORMATS}
    environment.globals |= {"MOST_DOCUMENTS": MOST_DOCUMENTS}
    return environment
