"""What the lexicon knows of a synset, an English word and a Japanese word.

Each record is stored as a JSON array of its fields in order, so a new field goes last, with a
default, and older lexicons stay readable.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from ..extract.rdf.terms import PWN30

LinkSource = Literal["both", "wnja", "gloss", "gloss head", "compound head"]


class Synset(NamedTuple):
    """One meaning in WordNet, with the English words that have it."""

    id: str
    """WordNet 3.0's offset and part of speech, as "10794014-n"."""
    category: str
    """The lexicographer file without its part of speech, as "person"."""
    lemmas: Sequence[str]
    hypernyms: Sequence[str] = ()
    topics: Sequence[str] = ()
    """The synsets of the fields in which this sense is used."""
    instance: bool = False
    """Whether it is one named thing, such as London, and not a kind of thing."""

    @property
    def iri(self) -> str:
        return PWN30 + self.id


class Word(NamedTuple):
    """A lower-case English word or phrase."""

    senses: Mapping[str, int]
    """Its synsets in WordNet's order, each with its count in the tagged corpus."""
    relatives: Sequence[str] = ()
    """The words derived from it or it from them: publish, publisher, publication."""
    bases: Sequence[str] = ()
    """What it is an irregular form of: bear, for born."""


class Sense(NamedTuple):
    """One of EDICT's numbered meanings."""

    glosses: Sequence[str]
    """Translations, without their notes."""
    parts: str
    """Some of n(oun), v(erb), a(djective), p(refix) and s(uffix)."""
    weight: int
    """How likely the word is to mean this, in percent, from EDICT's order and usage notes."""


class Link(NamedTuple):
    """A noun synset that a Japanese word may mean."""

    synset: str
    score: int
    """The chance in percent that it is the word's meaning, judged without the Japanese WordNet."""
    source: LinkSource
    """Who says so. "both" is EDICT and the Japanese WordNet; a "gloss head" is a broader synset."""
    glosses: Sequence[str] = ()


class Entry(NamedTuple):
    """A Japanese spelling, with all that EDICT and the Japanese WordNet have under it."""

    readings: Sequence[str] = ()
    senses: Sequence[Sense] = ()
    links: Sequence[Link] = ()
    common: bool = False
    variants: Sequence[str] = ()
    """Other spellings of the same word."""

    @property
    def is_noun(self) -> bool:
        return bool(self.links) or any("n" in sense.parts for sense in self.senses)
