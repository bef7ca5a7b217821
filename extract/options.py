"""How to read an input."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

from .terms import JP, WN


@dataclass(frozen=True, kw_only=True)
class Options:
    """The keyword arguments of `extract`, which `enrich` and the store take as well."""

    base: str | None = None
    """The document's IRI, in place of its address."""
    only: Sequence[str] = ()
    """The dialects to run, in place of the default ones."""
    also: Sequence[str] = ()
    """Opt-in dialects to run as well."""
    namespace: str = WN
    """Where names without kana or kanji go: an IRI, or one of the usual prefixes."""
    jp_namespace: str = JP
    """Where Japanese names go."""
    xslt: Sequence[str | PathLike[str]] = ()
    """The user's own stylesheets, run on every page."""
    catalog: str | PathLike[str] | None = None
    """A TSV file with the columns `url` and `file`, for what a page refers to."""
    fetch: bool = False
    """Whether to fetch the stylesheets, profiles and contexts that a page refers to."""
