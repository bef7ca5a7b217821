"""How to read an input."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import TypedDict

from pyoxigraph import Literal, NamedNode

from .errors import UsageError
from .rdf.terms import JP, PREFIXES, WN

SMALL_LIMIT = 1_000_000
"""Pages get only a share of `max_bytes` and `max_cells`, but never less than this for that."""


@dataclass(frozen=True, kw_only=True)
class Options:
    """The keyword arguments of `extract`, which `enrich` and the store take as well."""

    base: str | None = None
    """The document's IRI, in place of its address."""
    roots: tuple[str, ...] = ()
    """With several sources, the folders that `base` stands for. `for_sources` sets them."""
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
    input_format: str | None = None
    """What the input is ("html", "csv", "ttl"...), where its name and content mislead."""
    encoding: str | None = None
    """The input's encoding, in place of the declared or detected one."""
    tables: Sequence[str] = ()
    """The tables to read, by number, id, sheet name or path, each with an optional shape."""
    header_rows: Sequence[str] = ()
    """The rows that are the header, each range with an optional table: "3-4", "Stock=2"."""
    hidden: bool = False
    """Whether to read hidden and struck-out cells."""
    key: Sequence[str] = ()
    """The headings of the columns whose values name the rows, in place of their positions."""
    typed: bool = False
    """Whether a column that is all numbers or all dates gives typed literals."""
    lang: str | None = None
    """A language tag for the values, or "auto" for the one that the page or the script shows."""
    split: Sequence[str] = ()
    """Labels whose values are lists, each with an optional separator: "Author=;"."""
    max_bytes: int = 256_000_000
    """The size of the largest input."""
    max_cells: int = 20_000_000
    """The most cells that a document's tables may cover, once their spans are laid out."""

    def __post_init__(self) -> None:
        # A lone string is a sequence too, of letters, which no caller means.
        for name in ("only", "also", "xslt", "tables", "header_rows", "key", "split"):
            given = getattr(self, name)
            lone = isinstance(given, str | int | PathLike)
            object.__setattr__(self, name, (given,) if lone else tuple(given))
        for name in ("namespace", "jp_namespace"):
            given = getattr(self, name)
            object.__setattr__(self, name, _absolute(PREFIXES.get(given.rstrip(":"), given), name))
        if self.base is not None:
            object.__setattr__(self, "base", _absolute(self.base, "base"))
        if self.lang not in (None, "auto"):
            try:
                Literal("", language=self.lang)
            except ValueError:
                raise UsageError(f"{self.lang!r} is not a language tag, such as ja") from None


def _absolute(iri: str, option: str) -> str:
    try:
        NamedNode(iri)
    except ValueError:
        raise UsageError(
            f"the {option.replace('_', ' ')} must be an absolute IRI, "
            f"such as https://example.org/books/, and {iri!r} is not"
        ) from None
    return iri


class OptionArguments(TypedDict, total=False):
    """The fields of `Options`, for `**options: Unpack[OptionArguments]`."""

    base: str | None
    only: Sequence[str]
    also: Sequence[str]
    namespace: str
    jp_namespace: str
    xslt: Sequence[str | PathLike[str]]
    catalog: str | PathLike[str] | None
    fetch: bool
    input_format: str | None
    encoding: str | None
    tables: Sequence[str]
    header_rows: Sequence[str]
    hidden: bool
    key: Sequence[str]
    typed: bool
    lang: str | None
    split: Sequence[str]
    max_bytes: int
    max_cells: int


DEFAULTS = Options()
