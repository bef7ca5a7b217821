"""How nearly one word means each word of a target: by sense, by vector and by spelling."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import Indel

from ..runs import Array
from .base import WORDS
from .words import NameWord, WordSplitter

_UNRELATED, _SYNONYMOUS = 0.25, 0.85
"""The cosines at which two words' vectors start to count, and count in full."""
_BY_VECTOR = 0.8
_CLIPPED, _CONTRACTED, _MISSPELT, _BY_KANJI = 0.85, 0.7, 0.85, 0.8
_CLIPPED_TO_A_WORD = 0.5
"""What "cat" counts for as the start of "category"."""

OPPOSITES: dict[str, set[str]] = defaultdict(set)
for _group in map(str.split, WORDS["contrasts"]):
    for _word in _group:
        OPPOSITES[_word].update(set(_group) - {_word})


class TargetWords:
    """Some words. Each array over them has one more place at its end, which stands for no word."""

    def __init__(self, words: Iterable[NameWord], splitter: WordSplitter) -> None:
        self._splitter = splitter
        self.all = list(dict.fromkeys(words))
        self._places = {word: place for place, word in enumerate(self.all)}
        self.weights = np.array([*(word.weight for word in self.all), 0], np.float32)
        self.parties = np.array([*(word.is_party for word in self.all), 0], np.float32)
        self._vectors = np.array([word.vector for word in self.all])
        self._senses: dict[str, list[tuple[int, float]]] = defaultdict(list)
        self._letters: dict[str, list[int]] = defaultdict(list)
        """The English words under their first letter, and the Japanese under each of theirs."""
        for place, word in enumerate(self.all):
            for name, strength in word.senses.items():
                self._senses[name].append((place, strength))
            for letter in _letters(word.text):
                self._letters[letter].append(place)
        self.likeness = lru_cache(1_000)(self._likeness)

    def places(self, rows: Sequence[Sequence[NameWord]], most: int) -> Array:
        """The places of each row's words, filled up with that of no word."""
        width = max(1, min(most, max(map(len, rows))))
        found = np.full((len(rows), width), len(self.all))
        for row, words in zip(found, rows, strict=True):
            row[: len(words)] = [self._places[word] for word in words]
        return found

    def _likeness(self, word: NameWord) -> Array:
        """Two rows: by what is known of the two words, and with guesses too."""
        found = np.zeros((2, len(self.all) + 1), np.float32)
        known, guessed = found
        cosines = self._vectors @ word.vector
        guessed[:-1] = _BY_VECTOR * ((cosines - _UNRELATED) / (_SYNONYMOUS - _UNRELATED)).clip(0, 1)
        for place in {n for letter in _letters(word.text) for n in self._letters.get(letter, ())}:
            guessed[place] = max(guessed[place], _spelt_alike(word, self.all[place]))
        for name, strength in self._splitter.broader(word).items():
            for place, other in self._senses.get(name, ()):
                guessed[place] = max(guessed[place], strength * other**4)
        for name, strength in word.senses.items():
            for place, other in self._senses.get(name, ()):
                known[place] = max(known[place], strength * other)
            for opposite in OPPOSITES.get(name, ()) if strength > 0.9 else ():
                guessed[[place for place, x in self._senses.get(opposite, ()) if x > 0.9]] = 0
        np.maximum(known, guessed, out=guessed)
        return found


def _letters(text: str) -> set[str]:
    return set(text[:1]) if text.isascii() else {each for each in text if each >= "\u4e00"}


def _spelt_alike(one: NameWord, other: NameWord) -> float:
    short, long = (one, other) if len(one.text) <= len(other.text) else (other, one)
    if not short.text.isascii():
        shared = len(_letters(short.text) & _letters(long.text))
        return _BY_KANJI * 2 * shared / (len(short.text) + len(long.text))
    if len(short.text) < 2 or short.text.isdigit():
        return 0
    if long.text.startswith(short.text):
        is_clipping = not short.is_known or len(short.text) > 5
        return (_CLIPPED if is_clipping else _CLIPPED_TO_A_WORD) * min(1, len(short.text) / 3.5)
    if short.is_known and long.is_known:
        return 0
    likeness = Indel.normalized_similarity(short.text, long.text)
    letters = iter(long.text)
    if not short.is_known and all(each in letters for each in short.text):
        return _CONTRACTED * min(1, 0.4 + likeness) if likeness < 0.8 else _MISSPELT * likeness
    return _MISSPELT * likeness if likeness >= 0.8 else 0
