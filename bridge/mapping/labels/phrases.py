"""A label as the rest of the mapper sees it: English phrases, whatever its own language."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, NamedTuple

from ...data import knowledge

_HEADINGS = knowledge("headings")
GENERIC: dict[str, str] = {
    word: kind for kind, table in _HEADINGS["kinds"].items() for word in table["words"].split()
}
"""Words that only say what kind of value follows, with that kind."""
DIRECTIONS = frozenset({"by", "of", "has", "for", "in", "to", "from", "on", "as", "at", "with"})
_LIGHT = frozenset(_HEADINGS["light"].split())


def importance(word: str) -> float:
    """How much of a name's meaning is lost if this word finds no match."""
    if word in DIRECTIONS:
        return 0.3
    return 0.35 if word in _LIGHT else 0.5 if word in GENERIC else 1


class SenseGuess(NamedTuple):
    """A noun synset that a word may mean, before its surroundings are taken into account."""

    synset: str
    chance: float
    source: str
    """A `LinkSource`, or for an English word "lemma" or "derivation"."""
    glosses: tuple[str, ...] = ()


class Slot:
    """One word of a label. Equal words are one object, so identity is equality."""

    __slots__ = ("senses", "text", "weight", "word", "words")

    def __init__(
        self, text: str, words: Mapping[str, float], senses: tuple[SenseGuess, ...] = ()
    ) -> None:
        self.text: Final = text
        self.words: Final = words
        """The English words that it can stand for, the likeliest first, each from 0 to 1."""
        self.senses: Final = senses
        self.word: Final = next(iter(words), "")
        self.weight: Final = importance(self.word)


class Phrase:
    """One way to read a label, with its modifiers first, as in "birth date"."""

    __slots__ = ("content", "head", "slots", "source", "weight", "weights", "words")

    def __init__(self, slots: tuple[Slot, ...], weight: float = 1, source: str = "") -> None:
        self.slots: Final = slots
        self.weight: Final = weight
        self.source: Final = source
        """Where the wording comes from, if not from the label itself."""
        self.words: Final = tuple([slot.word for slot in slots])
        self.weights: Final = tuple([slot.weight for slot in slots])
        self.content: Final = tuple([s for s in slots if s.word not in DIRECTIONS]) or slots
        """The words without "of" and "by"."""
        self.head: Final = self.content[-1]


@dataclass(frozen=True, eq=False)
class Analysis:
    """All the ways to read a label."""

    text: str
    """Normalised, and without units, brackets and numbering."""
    phrases: tuple[Phrase, ...] = ()
    whole: Slot | None = None
    """The label as one word, if a dictionary has it."""
    parts: tuple[Slot, ...] = ()
    """Its content words, if it splits."""
    measured: bool = False
    """Whether it named a unit."""
    doer: Phrase | None = None
    """Who does what the label names: over a column of names, 作曲 is the 作曲者."""
