"""A label as the rest of the mapper sees it: English phrases, whatever its own language."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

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


@dataclass(frozen=True, eq=False)
class Slot:
    """One word of a label. Equal words are one object, so identity is equality."""

    text: str
    words: Mapping[str, float]
    """The English words that it can stand for, the likeliest first, each from 0 to 1."""
    senses: tuple[SenseGuess, ...] = ()
    word: str = field(init=False)
    weight: float = field(init=False)

    def __post_init__(self) -> None:
        word = next(iter(self.words), "")
        object.__setattr__(self, "word", word)
        object.__setattr__(self, "weight", importance(word))


@dataclass(frozen=True, slots=True)
class Phrase:
    """One way to read a label, with its modifiers first, as in "birth date"."""

    slots: tuple[Slot, ...]
    weight: float = 1
    source: str = ""
    """Where the wording comes from, if not from the label itself."""
    content: tuple[Slot, ...] = field(init=False, compare=False)
    """The words without "of" and "by"."""
    words: tuple[str, ...] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        content = tuple(slot for slot in self.slots if slot.word not in DIRECTIONS)
        object.__setattr__(self, "content", content or self.slots)
        object.__setattr__(self, "words", tuple(slot.word for slot in self.slots))

    @property
    def head(self) -> Slot:
        return self.content[-1]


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
