"""Finding a value by its text and by what it denotes."""

import json
import re
import unicodedata
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache

from ..extract.errors import UsageError
from ..lexicon import Lexicon
from ..settings import Settings
from .catalogue import Catalogue
from .concepts import synsets_of

_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
# Forms that names are often printed in, and seldom typed in. NFKC leaves them alone.
_USUAL_FORMS = str.maketrans("﨑髙𠮷德濵", "崎高吉徳浜")
_FOLDS = _HIRAGANA | _USUAL_FORMS
# Variation selectors and zero-width marks, and the space in a name such as 山崎 太郎.
_IGNORED = re.compile(
    "[\xad\u200b-\u200d\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]"
    "|(?<=[\u3005-\u9fff]) (?=[\u3005-\u9fff])"
)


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


def fold(text: str) -> str:
    """A text on one line, without the differences that people do not type or do not see."""
    spaced = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return spaced if spaced.isascii() else _IGNORED.sub("", spaced.translate(_FOLDS))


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
