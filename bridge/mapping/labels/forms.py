"""A heading reduced to the form in which precedents are compared, and headings that are terms."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...data import knowledge, word_list
from ...extract.patterns import lazy_pattern
from ...extract.rdf.names import JAPANESE_RUN
from ...extract.rdf.terms import DC, DCTERMS, SCHEMA, expand
from .english import UNITS, tokens

ANY_YEAR = "0000"
"""The key of a heading that is a year or a date. One year's column is like another's."""

_LONGEST = 120
_NEUTRAL = word_list("neutral-headings")
_JAPANESE_UNITS = word_list("japanese-units")
_NEUTRAL_ASIDES = word_list("neutral-asides")
_TELLING_LETTERS = word_list("telling-letters")
_NUMBERED_NAMES = tuple(word_list("numbered-names"))
_TAGS: dict[str, str] = knowledge("tags")["terms"]
_TAG_FAMILIES = tuple(knowledge("tags")["families"])

UNPRINTED = lazy_pattern("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\xad\u200b-\u200f\ufe00-\ufe0f\ufeff]")
ASIDE = lazy_pattern(r"[(\[【〔《〈<]([^()\[\]【】〔〕《》〈〉<>]*)[)\]】〕》〉>]")
_SYMBOLS = str.maketrans({"#": " no ", "〒": "郵便番号", "%": " percent ", "&": " and "})
_PLAIN_WORDS = lazy_pattern("[A-Za-z]+(?: [A-Za-z]+)*")
_LEVELS = lazy_pattern(r" / |\.(?=[A-Za-z_]{2})")
_FOOTNOTE = lazy_pattern(r"(?<=\w\w) ?\(?※[^/]*$")
_YEAR = lazy_pattern(r"(?:1[89]|20)\d\d(?:\D+\d{1,4}){0,2}\D*")
_PREFIXED = lazy_pattern(
    r"(?:(?P<dc>dc|dct|dcterms|dcterm)[:.]|(?P<schema>schema|sdo):|[a-z]{1,8}:)"
    r"(?P<path>[a-z]\w*(?:\.\w+)*)\s*(?:\[[\w-]*\]|[@^;].*)?",
    re.IGNORECASE,
)
_IRI_PREFIXES = {DC: "dc:", DCTERMS: "dc:", SCHEMA: "schema:", "http://schema.org/": "schema:"}


class HeadingForm(NamedTuple):
    """A heading without its case, spacing, numbering, units, prefix and neutral upper levels."""

    text: str
    """For the analyser. It keeps its brackets."""
    words: tuple[str, ...]
    """English words, and runs of Japanese."""
    key: str
    """What two headings share if they are the same but for how they were typed."""
    terms: tuple[str, ...] | None = None
    """The terms that the heading itself may be, narrowest first, as for "dc.date.issued"."""
    levels: tuple[str, str] | None = None
    """The level above the last, and the last, if it has several."""

    def splits(self) -> Iterator[tuple[str, str]]:
        """The keys of each way to cut it in two, shortest front first."""
        joined, cut = "".join(self.words), 0
        for word in self.words:
            for step in (len(word),) if word.isascii() else (1,) * len(word):
                if (cut := cut + step) < len(joined):
                    yield _singular(joined[:cut]), _singular(joined[cut:])


@lru_cache(20_000)
def form_of(label: str) -> HeadingForm:
    """The form of a heading as it was typed.

    >>> typed = ("Release Date (UTC)", "release_dates2", "Info / releaseDate")
    >>> {form_of(text).key for text in typed}
    {'releasedate'}
    """
    if len(label) <= _LONGEST and _is_plain(label):
        words = _words(label)
        return HeadingForm(label, words, _key(label, words))
    text = " ".join(unicodedata.normalize("NFKC", UNPRINTED.sub("", label)).split())[-_LONGEST:]
    text, terms = _without_prefix(_FOOTNOTE.sub("", text))
    *upper, last = _LEVELS.split(text)
    if kept := [level for level in upper if key_of(level) not in _NEUTRAL]:
        text = text if kept == upper else " / ".join([*kept, last])
    else:
        text = last
    words = _words(ASIDE.sub(_unless_unit, text)) or _words(text)
    return HeadingForm(text, words, _key(text, words), terms, (kept[-1], last) if kept else None)


@lru_cache(20_000)
def key_of(text: str) -> str:
    """The key of some text that is no more than words."""
    is_word = text.isascii() and text.isalpha() and text[1:].islower()
    return _singular(text.lower() if is_word else "".join(_words(text)))


def _is_plain(label: str) -> bool:
    """Whether a heading is only words, with nothing to take off."""
    if label.isascii():
        return bool(_PLAIN_WORDS.fullmatch(label))
    return label.isalpha() and unicodedata.is_normalized("NFKC", label)


def _key(text: str, words: tuple[str, ...]) -> str:
    """Digits only number the columns, unless they are all that there is or are part of a name."""
    if not words:
        return ANY_YEAR if _YEAR.fullmatch(text) else "".join(text.split())
    whole = "".join(filter(str.isalnum, text.lower()))
    if whole.startswith(_NUMBERED_NAMES):
        return whole
    key = _singular("".join(words))
    is_code = key.isascii() and len(key) == 1  # As A1 and A2 are.
    return key + "".join(filter(str.isdigit, text)) if is_code else key


def _words(text: str) -> tuple[str, ...]:
    words: list[str] = []
    text = text if text.isalpha() else text.translate(_SYMBOLS)
    # The runs of Japanese come at the odd places.
    for place, run in enumerate([text] if text.isascii() else JAPANESE_RUN.split(text)):
        words += [run] if place % 2 else tokens(run)
    while len(words) > 1 and words[-1] in UNITS:
        words.pop()
    return tuple(words)


def _singular(key: str) -> str:
    if len(key) < 4 or not key.endswith("s") or key.endswith(("ss", "us", "rights")):
        return key
    return key[:-3] + "y" if key.endswith("ies") and not key.endswith(_IE_NOUNS) else key[:-1]


_IE_NOUNS = ("movies", "calories", "series", "species", "cookies")


def _unless_unit(aside: re.Match[str]) -> str:
    words = _words(aside[1].replace("%", ""))
    units = (
        word in UNITS
        or word in _JAPANESE_UNITS
        or (len(word) == 1 and word not in _TELLING_LETTERS)
        for word in words
    )
    return " " if all(units) or _singular("".join(words)) in _NEUTRAL_ASIDES else f" {aside[1]} "


def _without_prefix(text: str) -> tuple[str, tuple[str, ...] | None]:
    if (tag := text.lower()).startswith(_TAG_FAMILIES) and (tag in _TAGS or tag.startswith("og:")):
        words = tag.removeprefix("citation_").removeprefix("og:").replace(":", " ")
        return words, tuple(map(expand, _TAGS.get(tag, "").split()))
    for namespace, prefix in _IRI_PREFIXES.items():
        if text.strip("<>").startswith(namespace):
            text = prefix + text.strip("<>").removeprefix(namespace)
    if not (found := _PREFIXED.fullmatch(text)):
        return text, None
    path = found["path"].split(".")
    namespace = DCTERMS if found["dc"] else SCHEMA if found["schema"] else ""
    return " ".join(path), tuple(namespace + name for name in path[::-1]) if namespace else None
