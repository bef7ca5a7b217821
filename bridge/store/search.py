"""Finding a value by its text and by what it denotes."""

import json
import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cache

from ..extract.errors import UsageError
from ..extract.model import log
from ..lexicon import Lexicon
from ..names.folding import fold
from ..settings import Settings
from .catalogue import Catalogue
from .concepts import synsets_of
from .model import SearchColumn

_Columns = Iterable[tuple[str, SearchColumn]]
"""Each with the name of its page."""
_LONGEST_NAME = 60
_MOST_NAMES = 50_000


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
    """The values that hold every word of `text`, exact matches first and otherwise by page.

    If none does, those that are the same name in another spelling or script.
    """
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

    def columns(holding: str) -> _Columns:
        return (each for each in catalogue.columns(holding) if is_wanted(each[1].denotes))

    whole = fold(text)
    found = _hits(columns(max(words, key=len)), lambda folded: all(w in folded for w in words))
    if not found and (names := _same_names(text, columns(""), settings)):
        found = _hits(columns(""), names.__contains__)
    return [hit for _, hit in sorted(found, key=lambda each: each[0] != whole)]


def _hits(columns: _Columns, fits: Callable[[str], bool]) -> list[tuple[str, Hit]]:
    """The values whose folded texts fit, with those texts."""
    # A cell with two labels, such as a heading and a column's class, is found under the first.
    found: dict[Hashable, tuple[str, Hit]] = {}
    for page, column in columns:
        for folded, cell in zip(column.folded.split("\n"), json.loads(column.cells), strict=True):
            if fits(folded):
                value, subject, row, _ = cell
                hit = Hit(value, column.heading, page, column.part, row, subject)
                found.setdefault((page, *cell), (folded, hit))
    return list(found.values())


def _same_names(text: str, columns: _Columns, settings: Settings) -> set[str]:
    """The folded values that are the same name as a text."""
    from ..mapping.labels.analyser import Analyser
    from ..names.matcher import NameMatcher
    from ..names.scanning import other_spellings

    if not any(map(str.isalpha, text)):
        return set()
    values: set[str] = set()
    for _, column in columns:
        values.update(cell[0] for cell in json.loads(column.cells) if _is_a_name(cell[0]))
        if len(values) > _MOST_NAMES:
            log.info("other spellings were not tried among over %d names: give --as", _MOST_NAMES)
            return set()
    matcher = NameMatcher(meanings=False, analyser=Analyser(Lexicon.open(settings.lexicon)))
    return set(map(fold, other_spellings(text, values, matcher)))


def _is_a_name(value: str) -> bool:
    return len(value) <= _LONGEST_NAME and not value[:1].isdigit()
