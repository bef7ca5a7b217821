"""A term's names as words to compare, by way of the mapper's analysis."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import dropwhile

from ..data import knowledge
from ..extract.rdf.names import JAPANESE, language
from ..mapping.labels.analyser import Analyser
from ..mapping.labels.english import tokens
from ..mapping.labels.phrases import Slot
from .model import READ, Entity, TermName
from .spellings import american

_NAMING = knowledge("alignment")
_GRAMMAR = frozenset(_NAMING["grammar"].split())
_BACKWARDS = frozenset(_NAMING["backwards"].split())
_NUMBERS = {word: words[-1] for words in map(str.split, _NAMING["numbers"]) for word in words}
_ENDING = re.compile(f"(?<=.)(?:{'|'.join(_NAMING['endings'].split())})$")
_ASIDE = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_CODE = re.compile(r"^[A-Z]{1,4}\d+[a-z]?[\s_.]+(?=\D)")
_DIGITS = re.compile(r"(\d+)(?:st|nd|rd|th)?")
_ACCENT = re.compile("[\u0300-\u036f]")
_JAPANESE_RUN = re.compile(f"[{JAPANESE}]+")
_KATAKANA = re.compile("[\u30a1-\u30fc]{4,}")
_CHOICE = re.compile(r"\s*/\s*|(?<![\u30a1-\u30fc])・|・(?![\u30a1-\u30fc])|または|又は")
_JOINER = re.compile("|".join([*_NAMING["joiners"].split(), r"[()\[\]]"]))
_SYLLABLE = re.compile("[\u3041-\u3096]")
_ONE_CHOICE = 0.9
_WITHOUT_ASIDE = 0.97
_REWORDED = 0.95
_LONGEST = 200
_MOST = 24
"""The most wordings that are kept of one term."""


@dataclass(frozen=True, slots=True, eq=False)
class Wording:
    """One way to read a name: its content words, with the head last."""

    name: TermName
    words: tuple[Slot, ...]
    weight: float
    is_japanese: bool
    is_literal: bool
    """Whether these are the name's own words, and not a synonym or a translation of it."""
    backwards: bool = False
    """Whether it is a property's name that reads from the value to the subject."""

    @property
    def spelling(self) -> str:
        """The same for "Post code" and "postcode"."""
        return "".join(word.text for word in self.words)


def other_languages(entities: Iterable[Entity]) -> set[str]:
    """The languages of the terms that have no English or Japanese label."""
    return {entity.names[0].language for entity in entities}.difference(READ)


class WordReader:
    """Reads names and definitions in English and Japanese."""

    def __init__(self, analyser: Analyser, others: Container[str]) -> None:
        """Labels in the `others` languages are read too, untranslated."""
        self._others = others
        self._analyser = analyser
        self._english = analyser.english
        self._word = cache(self._english_word)
        self._own = cache(self._own_words)
        self._translated = cache(self._japanese_words)

    def wordings(self, entities: Sequence[Entity]) -> list[list[Wording]]:
        """Each term's wordings. A code before most names, as in "E21 Person", is left out."""
        is_coded = sum(bool(_CODE.match(each.label)) for each in entities) > len(entities) / 2
        return [self._of_entity(entity, is_coded) for entity in entities]

    def prose(self, text: str) -> list[Slot]:
        """The content words of a definition."""
        text = _plain(text)
        runs = _JAPANESE_RUN.findall(text)
        words = [word for run in runs for word in self._prose_run(run[:80])]
        return words + list(self._own(_JAPANESE_RUN.sub(" ", text))[0])

    def _prose_run(self, run: str) -> Iterable[Slot]:
        analysis = self._analyser.japanese.analyse(run)
        return analysis.parts or ([analysis.whole] if analysis.whole else ())

    def _of_entity(self, entity: Entity, is_coded: bool) -> list[Wording]:
        found: dict[tuple[Slot, ...], Wording] = {}
        for name in entity.names:
            if name.language not in READ and name.language not in self._others:
                continue
            text = _plain(name.text)[:_LONGEST]
            for wording in self._of_name(name, _CODE.sub("", text) if is_coded else text, entity):
                known = found.get(wording.words)
                if wording.words and (known is None or known.weight < wording.weight):
                    found[wording.words] = wording
        return sorted(found.values(), key=lambda wording: -wording.weight)[:_MOST]

    def _of_name(self, name: TermName, text: str, entity: Entity) -> Iterator[Wording]:
        forms = {text: 1.0}
        forms.setdefault(_ASIDE.sub("", text), _WITHOUT_ASIDE)
        if len(choices := _CHOICE.split(_ASIDE.sub("", text))) > 1:
            forms |= dict.fromkeys(filter(None, choices), _ONE_CHOICE)
        if not entity.is_property:
            forms = {_ENDING.sub("", form): weight for form, weight in forms.items()} | {
                form: weight * _REWORDED for form, weight in forms.items() if _ENDING.search(form)
            }
        for form, share in forms.items():
            weight = name.weight * share
            if language(form) == "ja":
                for words, sure, is_literal, backwards in self._translated(form):
                    yield Wording(name, words, weight * sure, True, is_literal, backwards)
                continue
            words, backwards = self._own(form)
            backwards &= entity.is_property
            yield Wording(name, words, weight, False, True, backwards)
            for words, sure in self._reworded(form):
                yield Wording(name, words, weight * sure * _REWORDED, False, False, backwards)

    def _own_words(self, text: str) -> tuple[tuple[Slot, ...], bool]:
        """Unlike a heading's, a term's digits and letters matter: vertebra 1, vitamin A."""
        parts = _DIGITS.split(text)
        words = [w for n, part in enumerate(parts) for w in ([part] if n % 2 else tokens(part))]
        if "of" in words[1:-1] and words[0] not in _GRAMMAR:
            cut = words.index("of")
            words = words[cut + 1 :] + words[:cut]
        content = [w for w in words if w not in _GRAMMAR or (w == "a" and w == words[-1])] or words
        slots = tuple(slot for word in content for slot in self._word(word))
        return slots, len(words) > 1 and self._reads_backwards(*words[-2:])

    def _reads_backwards(self, word: str, last: str) -> bool:
        """As "author of" and "held in" do."""
        verbs = self._analyser.lexicon.lemmas(word, "v")
        is_passive = bool(verbs) and word not in verbs and not word.endswith(("s", "ing"))
        return last in _BACKWARDS or (is_passive and last in _GRAMMAR)

    def _english_word(self, word: str) -> tuple[Slot, ...]:
        if word.isdecimal() or word in _NUMBERS:
            return (self._english.slot(_NUMBERS.get(word) or word.lstrip("0") or "0"),)
        lexicon = self._analyser.lexicon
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
        if len(words) > 1 and not self._analyser.lexicon.word(" ".join(words)):
            return
        analysis = self._analyser.analyse(" ".join(words))
        for phrase in () if analysis.measured else analysis.phrases:
            yield self._shared(phrase.content), phrase.weight

    def _japanese_words(self, text: str) -> list[tuple[tuple[Slot, ...], float, bool, bool]]:
        numbers = tuple(word for digits in _DIGITS.findall(text) for word in self._word(digits))
        found = []
        for phrase in self._analyser.analyse(_JOINER.sub("・", text).strip("・")).phrases:
            words = [part for word in self._shared(phrase.content) for part in self._loans(word)]
            words = [word for word in words if not _SYLLABLE.fullmatch(word.text)]
            backwards = phrase.words[-1] in _BACKWARDS
            found.append(((*numbers, *words), phrase.weight, not phrase.source, backwards))
        if not found or (_KATAKANA.fullmatch(text) and not self._analyser.japanese.headword(text)):
            found.append(((self._analyser.japanese.slot(text),), 1, True, False))
        return found

    def _shared(self, words: Iterable[Slot]) -> tuple[Slot, ...]:
        """The same object for an English word, whether it is a name's or a translation's."""
        return tuple(self._english.slot(w.text) if w.text == w.word else w for w in words)

    def _loans(self, word: Slot) -> list[Slot]:
        """A row of loanwords that no dictionary has as one, such as メールアカウントタイプ."""
        if word.words or not _KATAKANA.fullmatch(word.text):
            return [word]
        japanese, rest, parts = self._analyser.japanese, word.text, []
        while rest:
            starts = (rest[:length] for length in range(len(rest), 1, -1))
            start = next((s for s in starts if len(rest) - len(s) != 1 and japanese.entry(s)), "")
            if not start:
                return [word]
            parts.append(japanese.slot(start))
            rest = rest.removeprefix(start)
        return parts if len(parts) <= len(word.text) / 3 else [word]


def _plain(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))


def folded(text: str, *, asides: bool = False) -> str:
    """A name in any language, without its case, accents and spaces, or what is in brackets."""
    kept = text if asides else _ASIDE.sub("", text) or text
    return "".join(filter(str.isalnum, _plain(kept).casefold()))
