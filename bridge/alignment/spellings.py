"""One spelling for words that are written in several ways."""

import re
import unicodedata
from functools import lru_cache

from ..data import knowledge

_AMERICAN = [(re.compile(old), new) for old, new in knowledge("alignment")["spellings"]]
_HEPBURN = knowledge("alignment")["hepburn"]


@lru_cache(100_000)
def american(word: str) -> str:
    """A key for comparing, which need not be a word itself."""
    for pattern, spelling in _AMERICAN:
        word = pattern.sub(spelling, word)
    return word


def hepburn(kana: str) -> str:
    """Kana in Roman letters, with long vowels unmarked."""
    names = (unicodedata.name(character, "").lower().split() for character in kana)
    letters = "".join("+" * ("small" in name) + name[-1] for name in names if "letter" in name)
    for pattern, spelling in _HEPBURN:
        letters = re.sub(pattern, spelling, letters)
    return letters
