"""How much each word of a name says: the fewer names have it, the more."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from .folding import plain_letters
from .parsing import ParsedName, is_japanese

_KANA = 0.45
_KANJI = 0.7
"""What one character says, beside a whole word in Latin letters."""


def units(name: ParsedName) -> Sequence[str]:
    """A name's words in Latin letters, and its Japanese characters one by one."""
    if name.key.isascii():
        return name.words
    return [u for w in name.words for u in (plain_letters(w) if is_japanese(w) else (w,))]


class Rarity:
    """Weighs words by how many of some names have them."""

    def __init__(self, documents: Iterable[Iterable[str]]) -> None:
        self._counts: Counter[str] = Counter()
        self._size = 10
        for words in documents:
            self._counts.update(set(words))
            self._size += 1
        self._weights: dict[str, float] = {}

    def __getitem__(self, word: str) -> float:
        """About 1 for a word that one name has, or none."""
        if (weight := self._weights.get(word)) is None:
            count = self._counts.get(word)
            weight = math.log(1 + self._size / (count or 1)) / math.log(self._size)
            if count:
                self._weights[word] = weight
        return weight

    def of_unit(self, unit: str) -> float:
        if len(unit) > 1 or unit < "\u3000":
            return self[unit]
        return self[unit] * (_KANA if unit < "\u3400" else _KANJI)
