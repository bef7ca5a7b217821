"""The dialects: one row for each way that a page can say something.

A dialect is a module of `dialects` with one function:

    def read(document: Document, options: Options, found: Extraction) -> None
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module

from .errors import UsageError
from .model import Document, Extraction
from .options import Options


@dataclass(frozen=True, slots=True)
class Dialect:
    name: str
    """The module's name, and what `--only` takes."""
    signs: re.Pattern[str] | None = None
    """What a page's text must show before the module is even imported."""
    default: bool = True


DIALECTS = (
    Dialect("head"),
    Dialect("classes"),
    Dialect("tables"),
    Dialect("lists"),
    Dialect("links"),
)


def read_dialects(document: Document, options: Options, found: Extraction) -> None:
    """Add what each chosen dialect finds in the document."""
    for dialect in _chosen(options):
        if dialect.signs is None or dialect.signs.search(document.text):
            import_module(f".dialects.{dialect.name}", __package__).read(document, options, found)


def _chosen(options: Options) -> Iterator[Dialect]:
    names = [dialect.name for dialect in DIALECTS]
    asked = [*options.only, *options.also]
    for name in asked:
        if name not in names:
            raise UsageError(f"there is no dialect {name!r}: choose from {', '.join(names)}")
    return (d for d in DIALECTS if d.name in asked or (d.default and not options.only))
