"""How a Japanese name is read, and how like a name in Latin letters or kana that sounds."""

from __future__ import annotations

import math
import re
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import marisa_trie
from rapidfuzz.distance import Indel
from rapidfuzz.fuzz import partial_ratio

from ..data import FOLDER
from ..lexicon import Lexicon
from ..lexicon.sounds import english_sound, hepburn, japanese_sound, romanisation_key
from .conventions import CONVENTIONS

_KANA = re.compile("[\u3041-\u3096ー]+|[\u30a1-\u30f4ー]+")
_VOWELS = str.maketrans("", "", "aiueo")
_VOICED = {"k": "g", "s": "zj", "t": "dz", "h": "bp", "c": "j"}
_LETTERS = """e bi shi di i efu ji eichi ai je ke eru emu enu o pi kyu aru esu ti yu bui daburyu
ekkusu wai zetto"""
_LETTER_NAMES = str.maketrans(dict(enumerate(_LETTERS.split(), ord("a"))))
_ACRONYM = 4
_LONGEST_PIECE = 12
_SHORTEST_LOAN = 4
"""Shorter words are found by chance inside a name in katakana."""
_BY_CHANCE = 0.5
"""Two unrelated names have about this share of their sounds in common."""
_LOAN = 0.96
_CACHED = 50_000


class Piece(NamedTuple):
    """A word of a Japanese name, with its readings in Latin letters, the likeliest first."""

    text: str
    readings: tuple[str, ...]


@cache
def _proper_names() -> marisa_trie.BytesTrie:
    return marisa_trie.BytesTrie().mmap(str(FOLDER / "names" / "readings.marisa"))


class Pronunciation:
    """Reads Japanese names, from the lexicon and a table of proper names and single kanji."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.pieces = lru_cache(_CACHED)(self._pieces)
        self._readings = lru_cache(_CACHED)(self._look_up)
        self._spellings = lru_cache(_CACHED)(self._in_compounds)

    def is_read_as(self, text: str, letters: str, only: Container[str] | None = None) -> bool:
        """Whether any way to read some kanji and kana is spelt so: 中田 is Nakata or Nakada.

        With `only`, the text is cut into no other words than those.
        """
        wanted = romanisation_key(letters)
        reached: list[set[int]] = [{0}, *(set() for _ in text)]
        for start in range(len(text)):
            for piece in self._starting(text, start) if reached[start] else ():
                is_allowed = only is None or piece in only
                for spelling in self._spellings(piece, start > 0) if is_allowed else ():
                    for at in reached[start]:
                        # The key has one letter for two that are the same, and o for ou.
                        merges = at and (wanted[at - 1] + spelling[0] in ("ou", spelling[0] * 2))
                        if wanted.startswith(rest := spelling[1:] if merges else spelling, at):
                            reached[start + len(piece)].add(at + len(rest))
        return len(wanted) in reached[-1]

    def _pieces(self, word: str) -> tuple[Piece, ...]:
        """The fewest words that make up a run of Japanese."""
        if word.isascii():
            return (Piece(word, (word, *_spelt_out(word))),)
        best: list[tuple[float, tuple[str, ...]]] = [(0, ())] + [(math.inf, ())] * len(word)
        for start in range(len(word)):
            cost, parts = best[start]
            for piece in self._starting(word, start):
                end = start + len(piece)
                best[end] = min(best[end], (cost + self._cost(piece), (*parts, piece)))
        return tuple(Piece(part, self._readings(part)) for part in best[-1][1])

    def _starting(self, text: str, start: int) -> set[str]:
        rest = text[start : start + _LONGEST_PIECE]
        listed = (each for each in CONVENTIONS["translations"] if rest.startswith(each))
        known = {*self._lexicon.prefixes(rest), *_proper_names().prefixes(rest), *listed}
        if not (kana := _KANA.match(text, start)):
            return {rest[0], *filter(self._readings, known)}
        ends = range(start + 1, kana.end() + 1)
        whole = (
            text[start:end]
            for end in ends
            if not re.match("[ァィゥェォャュョーゃゅょ]", text[end:])
        )
        return {*whole, *(each for each in known if len(each) > len(kana[0]))}

    def _cost(self, piece: str) -> float:
        if piece in CONVENTIONS["translations"] and len(piece) > 1:
            return 0.4
        if not _KANA.fullmatch(piece):
            return 1 if len(piece) > 1 else 1.1
        is_known = len(piece) >= _SHORTEST_LOAN and self._lexicon.entry(piece)
        return 0.8 if is_known else 0.9 + 0.25 * len(piece)

    def _look_up(self, piece: str) -> tuple[str, ...]:
        if _KANA.fullmatch(piece):
            return (hepburn(piece),)
        entry = self._lexicon.entry(piece)
        common = list(map(hepburn, entry.readings[:3])) if entry else []
        proper = [r for each in _proper_names().get(piece, ()) for r in each.decode().split()]
        ordered = (*common, *proper) if entry and entry.common else (*proper, *common)
        return tuple(dict.fromkeys(ordered)) or {"ヶ": ("ga", "ka")}.get(piece, ())

    def _in_compounds(self, piece: str, is_inside: bool) -> set[str]:
        """A reading may be voiced after another (kawa, gawa), or cut short before one (gak-kō)."""
        found = set(map(romanisation_key, self._readings(piece)))
        if not _KANA.fullmatch(piece):
            found |= {each[:-2] for each in found if each.endswith(("ku", "tu", "ti"))}
            for each in list(filter(None, found)) if is_inside else ():
                found.update(romanisation_key(v + each[1:]) for v in _VOICED.get(each[0], ""))
        return found - {""}


def likeliest_reading(pieces: Sequence[Piece], heard: str = "") -> str:
    """Some pieces in Latin letters, each by the reading that is nearest to what was `heard`."""

    def nearness(reading: str) -> float:
        return partial_ratio(romanisation_key(reading), heard) + 3 * len(reading)

    return "".join(
        max(each.readings, key=nearness) if heard and each.readings[1:] else each.readings[0]
        for each in pieces
        if each.readings
    )


@lru_cache(4 * _CACHED)
def sounds_like(romanised: str, words: tuple[str, ...]) -> float:
    """How like some words in Latin letters romanised Japanese is, as a name or as a loan."""
    if not romanised or not words:
        return 0
    if romanisation_key(romanised) == romanisation_key("".join(words)):
        return 1
    ours = japanese_sound(romanised)
    shared = max(_shared(ours, theirs) for theirs in sounds(words))
    # Two or three sounds are alike by chance too often.
    sureness = min(1, 0.7 + 0.05 * len(ours))
    return _LOAN * sureness * max(0, shared - _BY_CHANCE) / (1 - _BY_CHANCE)


def sounds(words: Sequence[str]) -> set[str]:
    """How Japanese hears some words: as English, as romanised Japanese, or letter by letter."""
    english = list(map(english_sound, words))
    found = {"".join(english), japanese_sound("".join(words))}
    for place, word in enumerate(words):
        for spelt in map(japanese_sound, _spelt_out(word)):
            found.add("".join([*english[:place], spelt, *english[place + 1 :]]))
    if len(initials := [word for word in words if len(word) == 1]) > 1:
        rest = (sound for word, sound in zip(words, english, strict=True) if len(word) > 1)
        found.add(japanese_sound("".join(initials).translate(_LETTER_NAMES)) + "".join(rest))
    return found


def consonants(sound: str) -> str:
    return sound.translate(_VOWELS)


def _spelt_out(word: str) -> Iterator[str]:
    """NEC is エヌイーシー."""
    if len(word) <= _ACRONYM and word.isalpha():
        yield word.translate(_LETTER_NAMES)


def _shared(ours: str, theirs: str) -> float:
    """English spelling says little of its vowels, so consonants count twice."""
    whole = Indel.normalized_similarity(ours, theirs)
    return (whole + Indel.normalized_similarity(consonants(ours), consonants(theirs))) / 2
