"""What the sources of an indexing run hand to the store."""

from dataclasses import dataclass
from typing import TypeAlias

from ..extract.sources.formats import declared_format
from ..extract.sources.source import Source
from .model import Visit


@dataclass(frozen=True, slots=True)
class Page:
    """A document that was read or fetched, ready to be enriched."""

    address: str
    """What the store knows it by."""
    source: Source
    visit: Visit | None = None
    captured: str = ""
    """For a page from an archive, when it was fetched, so that the latest copy wins."""
    file_state: str | None = None


@dataclass(frozen=True, slots=True)
class Unmodified:
    """The server, or the file system, says that the store's copy is current."""

    address: str


@dataclass(frozen=True, slots=True)
class Repeated:
    """An archive says that a page was as in an earlier capture, which is not at hand."""

    address: str
    captured: str
    original: str | None
    """The date of that capture: "" if it is not given, and None if it was another URL's."""
    archive: str


@dataclass(frozen=True, slots=True)
class Withdrawn:
    """The site no longer has the page, or asks that it not be indexed."""

    address: str


@dataclass(frozen=True, slots=True)
class Failure:
    """A document that could not be had, and why."""

    message: str
    address: str | None = None
    """The page that failed, if we know that it hides no others from us."""


Arrival: TypeAlias = Page | Unmodified | Repeated | Withdrawn | Failure


def is_readable(source: Source) -> bool:
    """Whether something that turned up in a crawl is a page, a table or RDF."""
    served = source.media_type or ""
    return declared_format(source) is not None and not served.startswith(("image/", "video/"))
