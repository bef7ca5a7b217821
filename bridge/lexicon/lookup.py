"""Look-ups in a compiled lexicon."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from itertools import starmap
from pathlib import Path

from ..data import FOLDER
from ..extract.errors import UsageError
from . import container
from .credits import credit, licence_of
from .morphology import bases
from .record_table import RecordTable
from .records import Entry, Link, Sense, Synset, Word
from .vocabulary import Vocabulary
from .walking import distances

_CACHED = 50_000
_SHIPPED = FOLDER / "lexicon.bin"


class Lexicon:
    """WordNet, EDICT, the Japanese WordNet's links and the target vocabularies, memory-mapped."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.header, self._sections = container.unpack(path)
        # The terms on which a source is offered can change after a lexicon is built.
        for name, source in self.header["sources"].items():
            source |= credit(name, source["version"])
        self._synsets, self._english, self._japanese, self._readings = (
            RecordTable(name, self._sections, path)
            for name in ("synsets", "english", "japanese", "readings")
        )
        self.synset = lru_cache(_CACHED)(self._synset)
        self.word = lru_cache(_CACHED)(self._word)
        self.entry = lru_cache(_CACHED)(self._entry)
        self.ancestors = lru_cache(_CACHED)(self._ancestors)
        self.lemmas = lru_cache(_CACHED)(self._lemmas)
        self.definition = lru_cache(_CACHED)(self._definition)
        self.vocabulary = cache(self._vocabulary)

    @staticmethod
    def open(path: str | os.PathLike[str] | None = None) -> Lexicon:
        """The lexicon at `path`, else the one in `KAKEHASHI_LEXICON`, else the one that ships."""
        chosen = Path(path or os.environ.get("KAKEHASHI_LEXICON") or _SHIPPED)
        return _opened(chosen, chosen.stat().st_mtime_ns if chosen.exists() else 0)

    @property
    def version(self) -> str:
        """A digest of the contents."""
        return str(self.header["version"])

    @property
    def licence(self) -> str:
        """The IRI of the licence that the lexicon, and so any large extract of it, is under."""
        return licence_of(self.header["sources"]["edict"]["version"])

    def senses(self, word: str, pos: str = "n") -> list[str]:
        """The synsets of an English lemma, commonest first. `pos` is "n", "v" or "a"."""
        found = self.word(word.lower().replace("_", " "))
        return [synset for synset in found.senses if synset[-1] == pos] if found else []

    def named(self, name: str) -> Synset:
        """The synset that NLTK calls `name`, as "location.n.01"."""
        try:
            lemma, pos, number = name.rsplit(".", 2)
            return self.synset(dict(enumerate(self.senses(lemma, pos), 1))[int(number)])
        except (ValueError, KeyError):
            raise UsageError(f"WordNet 3.0 has no synset {name}") from None

    def ids(self, names: str) -> list[str]:
        """The ids of some named synsets, leaving out any that a cut-down WordNet lacks."""
        found = []
        for name in names.split():
            with suppress(UsageError):
                found.append(self.named(name).id)
        return found

    def name(self, synset: str) -> str:
        """What NLTK calls a synset."""
        lemma = self.synset(synset).lemmas[0].lower()
        number = self.senses(lemma, synset[-1]).index(synset) + 1
        return f"{lemma.replace(' ', '_')}.{synset[-1]}.{number:02}"

    def broader(self, synset: str) -> list[str]:
        """A word for each of the two nearest synsets above, to tell like senses apart."""
        return [self.synset(key).lemmas[0] for key in [*self.ancestors(synset)][1:3]]

    def spellings(self, kana: str) -> list[str]:
        """The headwords that are read this way, commonest first."""
        return list(self._readings.get(kana) or ())

    def prefixes(self, text: str) -> list[str]:
        """The Japanese headwords that `text` begins with."""
        return list(self._japanese.keys.prefixes(text))

    def headwords(self) -> Iterator[str]:
        """Every Japanese headword, in no particular order."""
        yield from self._japanese.keys.iterkeys()

    def synset_ids(self) -> Iterator[str]:
        """Every synset's id, in no particular order."""
        yield from self._synsets.keys.iterkeys()

    def english_words(self) -> Iterator[str]:
        """Every English word and phrase, in no particular order."""
        yield from self._english.keys.iterkeys()

    def _synset(self, id: str) -> Synset:
        """Raises `KeyError` for an id that WordNet 3.0 does not have."""
        record = self._synsets.get(id)
        if record is None:
            raise KeyError(id)
        return Synset(id, *record)

    def _definition(self, synset: str) -> str:
        """WordNet's definition of a noun synset, without its examples, or ""."""
        record = self._definitions.get(synset)
        return str(record[0]) if record else ""

    @cached_property
    def _definitions(self) -> RecordTable:
        """A lexicon from before definitions has the same WordNet as the one that ships."""
        holder = self if "definitions.keys" in self._sections else self.open(_SHIPPED)
        return RecordTable("definitions", holder._sections, holder.path)

    def _word(self, text: str) -> Word | None:
        record = self._english.get(text)
        return Word(*record) if record else None

    def _entry(self, text: str) -> Entry | None:
        record = self._japanese.get(text)
        if record is None:
            return None
        readings, senses, links, common, variants = Entry(*record)
        return Entry(readings, [*starmap(Sense, senses)], [*starmap(Link, links)], common, variants)

    def _ancestors(self, synset: str) -> dict[str, int]:
        """The synset and everything above it, each with its distance, nearest first."""
        return distances(synset, lambda below: self.synset(below).hypernyms)

    def _lemmas(self, form: str, pos: str) -> list[str]:
        """The lemmas that an English form may be inflected from, itself first if it is one."""
        known = self.word(form)
        guesses = [*(known.bases if known else ()), *bases(form, pos)]
        lemmas = dict.fromkeys((form, *guesses)) if guesses else (form,)
        return [lemma for lemma in lemmas if self.senses(lemma, pos)]

    def _vocabulary(self, name: str) -> Vocabulary:
        """The built-in vocabulary "dc" or "schema"."""
        return Vocabulary.from_json(name, bytes(self._sections[name]))


@lru_cache(4)
def _opened(path: Path, changed: int) -> Lexicon:
    return Lexicon(path)
