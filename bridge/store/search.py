"""Finding a value by its text and by what it denotes."""

import json
import re
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache

from ..extract.errors import UsageError
from ..lexicon import Lexicon
from ..names.folding import fold
from ..settings import Settings
from .catalogue import Catalogue
from .concepts import synsets_of


@dataclass(frozen=True, slots=True)
class Hit:
    """A value, and where it stands."""

    value: str
    heading: str
    page: str
    """The path or URL that the page was indexed under."""
    part: str
    """Such as "table 2"."""
    row: int
    """Counted from 1; 0 where there are no rows."""
    subject: str
    """The IRI of the thing that it describes, or `_:` and a blank node's name."""


def search(catalogue: Catalogue, text: str, concept: str | None, settings: Settings) -> list[Hit]:
    """The values that hold every word of `text`, exact matches first and otherwise by page."""
    words = list(filter(None, map(fold, text.split())))
    if not words:
        raise UsageError("give some text to search for")
    if re.search("[\ud800-\udfff]", text):
        raise UsageError("the text to search for is not in this terminal's encoding")
    tops = None if concept is None else synsets_of(concept, settings)

    @cache
    def is_wanted(denotes: str) -> bool:
        if tops is None:
            return True
        ancestors = Lexicon.open(settings.lexicon).ancestors
        return any(not tops.isdisjoint(ancestors(synset)) for synset in denotes.split())

    whole = fold(text)
    # A cell with two labels, such as a heading and a column's class, is found under the first.
    exact: dict[Hashable, Hit] = {}
    partial: dict[Hashable, Hit] = {}
    for page, column in catalogue.columns(max(words, key=len)):
        if is_wanted(column.denotes):
            cells = zip(column.folded.split("\n"), json.loads(column.cells), strict=True)
            for folded, cell in cells:
                if all(word in folded for word in words):
                    value, subject, row, _ = cell
                    hit = Hit(value, column.heading, page, column.part, row, subject)
                    (exact if folded == whole else partial).setdefault((page, *cell), hit)
    return [*exact.values(), *partial.values()]
