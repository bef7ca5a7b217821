"""What the words of a name mean, in English and Japanese, by way of the mapper's analysis."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from ..extract.rdf.names import JAPANESE, language
from ..lexicon.sounds import hepburn
from ..mapping.labels.affinity import Affinity, Thesaurus
from ..mapping.labels.analyser import Analyser
from ..mapping.labels.english import tokens
from ..mapping.labels.phrases import Phrase, Slot
from .conventions import NUMBERS, listed
from .folding import plain
from .spelling import SAME, UNRELATED, american

KIND_OF = "is a kind of"
REWORDED = 0.95
"""How much a name counts in other words than its own."""

_GRAMMAR, _BACKWARDS = listed("grammar"), listed("backwards")
_DIGITS = re.compile(r"(\d+)(?:st|nd|rd|th)?")
_JAPANESE_RUN = re.compile(f"[{JAPANESE}]+")
_KATAKANA = re.compile("[\u30a1-\u30fc]{4,}")
_JOINER = re.compile("|".join([*sorted(listed("joiners"), key=len, reverse=True), r"[()\[\]]"]))
_SYLLABLE = re.compile("[\u3041-\u3096]")
_DERIVED = Affinity(0.72, "is derived like")
_BETWEEN_JAPANESE = 0.85
"""Two Japanese words that share a translation are not always synonyms."""
_CACHED = 50_000


class Gloss(NamedTuple):
    """One way to read a name: its content words, with the head last."""

    words: tuple[Slot, ...]
    weight: float
    is_japanese: bool
    is_literal: bool
    """Whether these are the name's own words, and not a synonym or a translation of it."""
    backwards: bool
    """Whether, as a property's name, it reads from the value to the subject."""


def _unnumbered(phrases: Iterable[Phrase]) -> Iterator[Phrase]:
    """A phrase has no digits, so iron as "atomic number 26" would be every other element too."""
    return (each for each in phrases if not _DIGITS.search(each.source))


class Glossary:
    """Splits names and definitions into words, and says which words are near in meaning."""

    def __init__(self, analyser: Analyser) -> None:
        self.analyser, self.lexicon = analyser, analyser.lexicon
        self._english = analyser.english
        self._thesaurus = Thesaurus(analyser)
        self.glosses = lru_cache(_CACHED)(self._glosses)
        self.around = lru_cache(_CACHED)(self._around)
        self.meanings = lru_cache(_CACHED)(self._meanings)
        self.tie = lru_cache(4 * _CACHED)(self._tie)
        self.word = lru_cache(_CACHED)(self._english_word)
        self._own = lru_cache(_CACHED)(self._own_words)

    def prose(self, text: str) -> list[Slot]:
        """The content words of a definition."""
        text = plain(text)
        runs = _JAPANESE_RUN.findall(text)
        words = [word for run in runs for word in self._prose_run(run[:80])]
        return words + list(self._own(_JAPANESE_RUN.sub(" ", text))[0])

    @staticmethod
    def share(word: Slot, other: Slot) -> float:
        """How far a meaning in common ties two words."""
        return 1 if word.text.isascii() or other.text.isascii() else _BETWEEN_JAPANESE

    def _glosses(self, text: str) -> list[Gloss]:
        """The ways to read some plain text."""
        if language(text) == "ja":
            return self._translated(text)
        words, backwards = self._own(text)
        return [Gloss(words, 1, False, True, backwards)] + [
            Gloss(others, sure * REWORDED, False, False, backwards)
            for others, sure in self._reworded(text)
        ]

    def _meanings(self, word: Slot) -> dict[str, float]:
        """The English words that a word stands for, and a phrase's synsets."""
        found = {american(english): weight for english, weight in reversed([*word.words.items()])}
        senses = word.senses[:2] if " " in word.text else ()
        return found | {sense.synset: sense.chance for sense in senses}

    def _around(self, word: Slot) -> dict[str, Affinity]:
        """The `meanings` that are near a word's own."""
        if word.text.isdecimal():
            return {word.text: SAME}
        romanised = dict.fromkeys(self._romanised(word), Affinity(0.9, "is read as"))
        near = sorted(self._thesaurus.around(word).items(), key=lambda item: item[1].strength)
        around = {american(other): affinity for other, affinity in near}
        if word.text.endswith("ing") and self.lexicon.senses(word.text):
            # Mapping is not a map.
            around |= {k: _DERIVED for k, v in around.items() if v.how == "is a form of"}
        for sense in word.senses[:3]:
            around[sense.synset] = Affinity(0.6 + 0.3 * sense.chance, "means")
        return romanised | around

    def _tie(self, word: Slot, other: Slot) -> Affinity:
        """How nearly a word means another."""
        around, share = self.around(word), self.share(word, other)
        found = (
            Affinity(around[meaning].strength * weight * share, around[meaning].how)
            for meaning, weight in self.meanings(other).items()
            if meaning in around
        )
        return SAME if word.text == other.text else max(found, default=UNRELATED)

    def _romanised(self, word: Slot) -> Iterator[str]:
        """English has no word for some things, and spells out the Japanese: 季語 is a kigo."""
        entry = None if word.text.isascii() else self.lexicon.entry(word.text)
        for reading in entry.readings[:2] if entry else ():
            if len(letters := hepburn(reading)) > 3 and not self.lexicon.word(letters):
                yield american(letters)

    def _prose_run(self, run: str) -> Iterable[Slot]:
        analysis = self.analyser.japanese.analyse(run)
        return analysis.parts or ([analysis.whole] if analysis.whole else ())

    def _own_words(self, text: str) -> tuple[tuple[Slot, ...], bool]:
        """Unlike a heading's, a term's digits and letters matter: vertebra 1, vitamin A."""
        parts = _DIGITS.split(text)
        words = [w for n, part in enumerate(parts) for w in ([part] if n % 2 else tokens(part))]
        if "of" in words[1:-1] and words[0] not in _GRAMMAR:
            cut = words.index("of")
            words = words[cut + 1 :] + words[:cut]
        content = [w for w in words if w not in _GRAMMAR or (w == "a" and w == words[-1])] or words
        slots = tuple(slot for word in content for slot in self.word(word))
        return slots, len(words) > 1 and self._reads_backwards(*words[-2:])

    def _reads_backwards(self, word: str, last: str) -> bool:
        """As "author of" and "held in" do."""
        verbs = self.lexicon.lemmas(word, "v")
        is_passive = bool(verbs) and word not in verbs and not word.endswith(("s", "ing"))
        return last in _BACKWARDS or (is_passive and last in _GRAMMAR)

    def _english_word(self, word: str) -> tuple[Slot, ...]:
        if word.isdecimal() or word in NUMBERS:
            return (self._english.slot(NUMBERS.get(word) or word.lstrip("0") or "0"),)
        lexicon = self.lexicon
        if word.endswith("s") and not lexicon.senses(word) and lexicon.senses(word[:-1], "v"):
            word = word[:-1]  # "Writes" is no plural of "writ".
        if american(word) != word and {*lexicon.senses(word)} <= {*lexicon.senses(american(word))}:
            word = american(word) if lexicon.word(american(word)) else word
        is_short_for = self._english.name([word]) if len(word) > 2 else (word,)
        return tuple(map(self._english.slot, is_short_for))

    def _reworded(self, text: str) -> Iterator[tuple[tuple[Slot, ...], float]]:
        """As one word of WordNet's, as a synonym of several words, or with a compound split."""
        words = list(dropwhile(_GRAMMAR.__contains__, tokens(text)))
        if len(words) > 3 or _DIGITS.search(text) or any(len(word) < 2 for word in words):
            return
        if len(words) > 1 and not self.lexicon.word(" ".join(words)):
            return
        analysis = self.analyser.analyse(" ".join(words))
        for phrase in () if analysis.measured else _unnumbered(analysis.phrases):
            yield self._shared(phrase.content), phrase.weight

    def _translated(self, text: str) -> list[Gloss]:
        numbers = tuple(word for digits in _DIGITS.findall(text) for word in self.word(digits))
        found = []
        for phrase in _unnumbered(
            self.analyser.analyse(_JOINER.sub("・", text).strip("・")).phrases
        ):
            words = [part for word in self._shared(phrase.content) for part in self._loans(word)]
            words = [word for word in words if not _SYLLABLE.fullmatch(word.text)]
            backwards = phrase.words[-1] in _BACKWARDS
            is_literal = not phrase.source
            found.append(Gloss((*numbers, *words), phrase.weight, True, is_literal, backwards))
        if not found or (_KATAKANA.fullmatch(text) and not self.analyser.japanese.headword(text)):
            found.append(Gloss((self.analyser.japanese.slot(text),), 1, True, True, False))
        return found

    def _shared(self, words: Iterable[Slot]) -> tuple[Slot, ...]:
        """The same object for an English word, whether it is a name's or a translation's."""
        return tuple(self._english.slot(w.text) if w.text == w.word else w for w in words)

    def _loans(self, word: Slot) -> list[Slot]:
        """A row of loanwords that no dictionary has as one, such as メールアカウントタイプ."""
        if word.words or not _KATAKANA.fullmatch(word.text):
            return [word]
        japanese, rest, parts = self.analyser.japanese, word.text, []
        while rest:
            starts = (rest[:length] for length in range(len(rest), 1, -1))
            start = next((s for s in starts if len(rest) - len(s) != 1 and japanese.entry(s)), "")
            if not start:
                return [word]
            parts.append(japanese.slot(start))
            rest = rest.removeprefix(start)
        return parts if len(parts) <= len(word.text) / 3 else [word]
