"""Guesses at words that no dictionary has: clippings, misspellings, and names in katakana."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from .affinity import Affinity

_ALIKE = 0.75
_PREFIX = re.compile("^(?:sub|super|infra|micro|macro|mega|nano|ultra|vice|non|co|ex)(?=.{4})")
_KATAKANA = re.compile("[\u30a1-\u30fc]{2,}")
# Both an English word and its katakana are reduced to the sounds that Japanese tells apart.
_SOUNDS = [
    *[("c(?=[eiy])|th|sh", "s"), ("ch|ts", "t"), ("ck|c|q", "k"), ("x", "ks"), ("ph|f", "h")],
    *[("l", "r"), ("v", "b"), ("j|z|g(?=[ei])", "s"), ("y(?![aiueo])", "i"), ("m(?=[bp])", "n")],
    *[("(?<=[aiueo])r(?![aiueo])", ""), (r"(.)\1", r"\1"), ("(?<=[^aiueo\n])u|(?<=[td])o$|e$", "")],
]


class Speller:
    """Finds the words of one vocabulary that an unknown word may be."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_start: dict[str, list[str]] = defaultdict(list)
        for word in words:
            self._by_start[word[:3]].append(word)
        self._by_sound: dict[str, list[tuple[str, str]]] = defaultdict(list)

    def stem(self, word: str) -> dict[str, Affinity]:
        """A subfamily is filed with the families."""
        rest = _PREFIX.sub("", word)
        return {} if rest == word else self.guess(rest, most=0.7)

    def guess(self, word: str, *, most: float = 0.9) -> dict[str, Affinity]:
        if _KATAKANA.fullmatch(word):
            return self._sounding_like(word)
        found = {}
        for other in self._by_start.get(word[:3], ()):
            likeness = _likeness(word, other) if len(word) > 4 else 0
            if likeness >= _ALIKE:
                found[other] = Affinity(most * likeness, "is spelt like")
            elif other.startswith(word):
                found[other] = Affinity(0.65, "may be short for")
        return found

    def _sounding_like(self, kana: str) -> dict[str, Affinity]:
        if not self._by_sound:
            words = [word for each in self._by_start.values() for word in each if "\n" not in word]
            for word, sound in zip(words, _sounds("\n".join(words)).split("\n"), strict=False):
                self._by_sound[sound[:1]].append((sound, word))
        heard = _sounds(_romaji(kana))
        near = self._by_sound.get(heard[:1], ())
        likeness = ((_likeness(heard, sound), word) for sound, word in near)
        return {word: Affinity(0.9 * r, "sounds like") for r, word in likeness if r >= _ALIKE}


def _likeness(word: str, other: str) -> float:
    """The share of their letters that two words have in one order, or 0 if it must be too low."""
    shared = min(sum(map(word.__contains__, other)), sum(map(other.__contains__, word)))
    if 2 * shared < _ALIKE * (len(word) + len(other)):
        return 0
    from difflib import SequenceMatcher

    return SequenceMatcher(None, word, other).ratio()


def _romaji(kana: str) -> str:
    letters = ""
    for character in kana:
        *kind, sound = unicodedata.name(character).lower().split()
        if "small" in kind:
            letters = letters if sound == "tu" else letters[:-1] + sound
        elif "letter" in kind:
            letters += sound
    return letters


def _sounds(words: str) -> str:
    """How some words sound, one to a line."""
    for pattern, sound in _SOUNDS:
        words = re.sub(pattern, sound, words, flags=re.MULTILINE)
    return words
