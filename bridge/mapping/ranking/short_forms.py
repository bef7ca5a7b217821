"""The word that an unlisted abbreviation stands for, as "dilut" and "grdnt" do."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property, lru_cache

from ...lexicon import Lexicon

_FEWEST_LETTERS = 4
"""Fewer are as often initials, or the start of many words."""
_INNER_VOWELS = re.compile(r"\B[aeiou]")
_DOUBLED = re.compile(r"(.)\1")


class ShortForms:
    """Reads a word as one of some known words, without its end or without its vowels."""

    def __init__(self, senses: Mapping[str, str], lexicon: Lexicon) -> None:
        self._senses, self._lexicon = senses, lexicon
        self.spelled_out = lru_cache(20_000)(self._spelled_out)

    @cached_property
    def _words(self) -> list[str]:
        return sorted(word for word in self._senses if word.isascii() and word.isalpha())

    def _spelled_out(self, short: str) -> str:
        """The one word that fits, or "". Of a word and its longer forms, it is the word."""
        if len(short) < _FEWEST_LETTERS:
            return ""
        found = self._starting(short)
        if not found and not _INNER_VOWELS.search(short):
            bare = _consonants(short)
            found = [word for word in self._starting(short[0]) if _consonants(word) == bare]
        found = [word for word in found if self._senses.get(word) and self._lexicon.senses(word)]
        shortest = min(found, key=len, default="")
        return shortest if all(word.startswith(shortest[:-1]) for word in found) else ""

    def _starting(self, start: str) -> list[str]:
        return self._words[bisect_left(self._words, start) : bisect_left(self._words, start + "~")]


@lru_cache(None)
def _consonants(word: str) -> str:
    return _DOUBLED.sub(r"\1", _INNER_VOWELS.sub("", word))
