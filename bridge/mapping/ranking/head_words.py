"""A heading's head word, and what `data/senses.txt` says that it means in tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

from ...data import FOLDER
from ..labels.analyser import Analyser
from ..labels.english import tokens
from ..labels.phrases import DIRECTIONS, GENERIC, Analysis, Slot
from .short_forms import ShortForms

_LONGEST_PHRASE = 3
_PREPOSITIONS = DIRECTIONS | {"per"}
_TIME_UNITS = re.compile("(?:year|month|week|day|hour|minute|second|mo|wk|hr|min|sec)s|yrs?")
_LATIN_END = re.compile("[A-Za-z]+$")
_KANA_END = re.compile("[\u3041-\u3096]+$|[\u30a1-\u30fc]+$")
_SENTENCE_END = re.compile("(?:[てで]い[るた]|である|[まで]すか?|ください|される)$")
_SURE_LETTERS = 4
_SURE_KANA = 4
"""A shorter run of letters or kana may end a word by accident, as コード ends レコード."""


HeadMatch = Literal["word", "ending", "suffix", "last kanji", "run together", "cut short"]
"""How much of a word has a precedent. One kanji is a suffix only after two or more."""


class CuedSense(NamedTuple):
    """A sense that a word has in tables where any of the cues holds."""

    name: str
    """The synset as NLTK names it."""
    cues: frozenset[str]


@dataclass
class SensePrecedents:
    """The contents of `data/senses.txt`, which explains its format."""

    usual: dict[str, str] = field(default_factory=dict)
    """The name of each word's usual synset. It is empty for a word that has none."""
    cued: dict[str, list[CuedSense]] = field(default_factory=dict)
    qualifiers: set[str] = field(default_factory=set)
    suffixes: set[str] = field(default_factory=set)
    leading: set[str] = field(default_factory=set)
    timed: set[str] = field(default_factory=set)


@cache
def sense_precedents() -> SensePrecedents:
    found = SensePrecedents()
    lists = {
        "after": found.qualifiers,
        "suffixes": found.suffixes,
        "before": found.leading,
        "timed": found.timed,
    }
    for line in (FOLDER / "senses.txt").read_text("utf-8").splitlines():
        left, _, words = line.partition(" = ")
        name, _, cues = left.partition(" if ")
        if name in lists:
            lists[name].update(words.split())
        elif name == "-":
            found.usual |= dict.fromkeys(words.split(), "")
        elif line.startswith("#") or not words:
            continue
        elif cues:
            for word in words.split(" | "):
                found.usual.setdefault(word, "")
                found.cued.setdefault(word, []).append(CuedSense(name, frozenset(cues.split())))
        else:
            for word in words.split(" | "):
                found.usual[word] = name
    return found


class HeadWord(NamedTuple):
    """The word of a heading that says what kind of thing its values are."""

    text: str = ""
    slot: Slot | None = None
    """The word in the dictionaries."""
    precedent: str = ""
    """The word of `data/senses.txt` that it is, or ends in."""
    match: HeadMatch = "word"
    modifiers: frozenset[str] = frozenset()
    """The heading's other words, in English."""
    is_last: bool = True
    """Whether no unknown word follows it."""
    earlier: str = ""
    """If it has no precedent, the nearest word before it that has one."""


class HeadFinder:
    """Finds the head of a heading in either language."""

    def __init__(self, analyser: Analyser) -> None:
        self._analyser = analyser
        self._english, self._japanese = analyser.english, analyser.japanese
        self._lines = sense_precedents().usual
        self._cued = sense_precedents().cued
        self._suffixes = sense_precedents().suffixes
        self._leading, self._timed = sense_precedents().leading, sense_precedents().timed
        self._qualifiers = sense_precedents().qualifiers
        self._short_forms = ShortForms(self._lines, analyser.lexicon)

    def head(self, analysis: Analysis) -> HeadWord:
        if analysis.text.isascii():
            return self.of_words(analysis.text.split())
        return self._of_japanese(analysis)

    def of_words(self, written: Sequence[str]) -> HeadWord:
        """The head of some English words."""
        # A phrase's head stands before its first preposition. Later ones are about other things.
        inner = [
            place for place, word in enumerate(written[:-1]) if place and word in _PREPOSITIONS
        ]
        written = written[: inner[1]] if inner[1:] else written
        if written[1:] and written[-2] in self._timed and _TIME_UNITS.fullmatch(written[-1]):
            written = written[:-1]
        words = list(self._english.name(written))
        if words and (joined := self._run_together(words) or self._rejoined(words)):
            return joined
        if words and (full := self._spelled_out(words)):
            return full
        if self._leads(written, words):
            return self._english_head(words[0], words[:1])
        # "Date of birth" is ordered anew, but "sales" and "created at" are known as they stand.
        if _PREPOSITIONS.isdisjoint(written[:-1]) and not self._only_qualifies(written):
            for phrase in _endings(written):
                if phrase in self._lines and len(phrase.split()) >= self._known_end(words):
                    return self._english_head(phrase, words)
        ends = [words[:end] for end in range(len(words), 0, -1)]
        is_last = True
        for before in sorted(ends, key=self._only_qualifies):
            phrase = next((each for each in _endings(before) if each in self._lines), "")
            if self._has_sense(phrase) or (not phrase and self._english.slot(before[-1]).senses):
                return self._english_head(phrase or before[-1], words)._replace(is_last=is_last)
            is_last = False
        return HeadWord()

    def _run_together(self, words: Sequence[str]) -> HeadWord | None:
        """The known word that ends a last word which no dictionary has: "id", in "billingid"."""
        *before, last = words
        if self._is_known(last):
            return None
        for start in range(1, len(last) - 1):
            ending = self._english.singular(last[start:])
            is_suffix = ending in self._suffixes and (len(ending) > 2 or start > 2)
            if self._lines.get(ending) and (is_suffix or len(ending) >= _SURE_LETTERS):
                head = self._english_head(ending, [*before, last[:start]])
                return head if self._is_known(last[:start]) else head._replace(match="run together")
        return None

    def _rejoined(self, words: Sequence[str]) -> HeadWord | None:
        """A longer ending than the analyser cut off: "price" in "sprice", and not "rice"."""
        if len(words) < 2:
            return None
        is_stray = len(words[-2]) < _SURE_LETTERS and words[-1] not in self._lines
        if self._is_known(words[-2]) and not is_stray:
            return None
        head = self._run_together([*words[:-2], words[-2] + words[-1]])
        return head if head and len(head.text) > len(words[-1]) else None

    def _spelled_out(self, words: Sequence[str]) -> HeadWord | None:
        """The known word that a last word which no dictionary has is short for."""
        *before, last = words
        if self._is_known(last) or not (full := self._short_forms.spelled_out(last)):
            return None
        return self._english_head(full, before)._replace(match="cut short")

    def _is_known(self, text: str) -> bool:
        if text in self._lines or text in self._qualifiers:
            return True
        return len(text) > 2 and any(self._analyser.lexicon.lemmas(text, pos) for pos in "nva")

    def _has_sense(self, word: str) -> bool:
        return bool(self._lines.get(word)) or word in self._cued

    def _leads(self, written: Sequence[str], words: Sequence[str]) -> bool:
        """Whether the head comes first, as in "num_pages" and "Date Licence Granted"."""
        is_plain = len(words) > 1 and _PREPOSITIONS.isdisjoint(written)
        ends_in_head = is_plain and (words[-1] in GENERIC or words[-1] in self._leading)
        return is_plain and words[0] in self._leading and not ends_in_head

    def _known_end(self, words: Sequence[str]) -> int:
        return next((len(each.split()) for each in _endings(words) if each in self._lines), 0)

    def _only_qualifies(self, words: Sequence[str]) -> bool:
        """Whether the last word leaves the head to an earlier one, as in "goals scored"."""
        if not words or (len(words) > 1 and " ".join(words[-2:]) in self._lines):
            return False
        last = words[-1]
        if last in self._qualifiers or (last in self._lines and not self._has_sense(last)):
            return True
        return len(words) > 1 and self._describes(last)

    def _describes(self, word: str) -> bool:
        """Whether a word is a past participle or an adjective, as "made" and "bookable" are."""
        lexicon = self._analyser.lexicon
        if word.endswith("ed") and not lexicon.senses(word):
            return True
        if word in self._lines or not (known := lexicon.word(word)):
            return word.endswith("able") and word not in self._lines
        is_participle = not word.endswith(("ing", "s")) and {*lexicon.lemmas(word, "v")} - {word}
        return bool(is_participle or lexicon.senses(word, "a")) and not any(
            count for synset, count in known.senses.items() if synset[-1] == "n"
        )

    def _english_head(self, text: str, words: Sequence[str]) -> HeadWord:
        known = text if text in self._lines else ""
        others = frozenset(words) - {*text.split()}
        before = (word for word in reversed(words) if word in others and self._lines.get(word))
        earlier = "" if known else next(before, "")
        return HeadWord(text, self._english.slot(text), known, modifiers=others, earlier=earlier)

    def _of_japanese(self, analysis: Analysis) -> HeadWord:
        text = analysis.text
        if _SENTENCE_END.search(text):
            return HeadWord()
        if text not in self._lines and (rest := self._unqualified(analysis)):
            inner = self.head(self._analyser.analyse(rest))
            if inner.text:
                return inner
        modifiers = frozenset(part.word for part in analysis.parts[:-1])
        if latin := _LATIN_END.search(text):
            head = self.of_words(tokens(latin[0]))
            if head.precedent:
                return head._replace(modifiers=modifiers)
            return self.head(self._analyser.analyse(text[: latin.start()]))._replace(is_last=False)
        slot = analysis.whole or next(iter(analysis.parts[-1:]), None)
        if slot and not analysis.whole and self._is_accident(slot.text, analysis):
            slot = None
        # The slot is under its usual spelling, and an unknown word is no word to keep whole.
        word = slot.text if slot and slot.words else ""
        for ending in (text[start:] for start in range(len(text))):
            if len(ending) <= len(word) and word in self._lines:
                ending = word
            if ending in self._lines and not self._is_accident(ending, analysis):
                if len(ending) >= len(word):
                    return HeadWord(ending, self._japanese.slot(ending), ending, "word", modifiers)
                match: HeadMatch = (
                    "ending" if ending[1:] else "suffix" if word[2:] else "last kanji"
                )
                return HeadWord(word, slot, ending, match, modifiers)
        before = (part.text for part in analysis.parts[-2::-1] if self._lines.get(part.text))
        earlier = "" if analysis.whole else next(before, "")
        return HeadWord(word, slot, modifiers=modifiers, earlier=earlier)

    def _unqualified(self, analysis: Analysis) -> str:
        """The heading without the qualifier that ends it, if one does."""
        text = analysis.text
        for start in range(1, len(text)):
            # 会計 and 平等 are words, but 合計 after a word is not part of it.
            is_inside = start == len(text) - 1 and (
                analysis.whole or any(len(part.text) > 1 for part in analysis.parts[-1:])
            )
            if text[start:] in self._qualifiers and not is_inside:
                return text[:start].removesuffix("の")
        return ""

    def _is_accident(self, ending: str, analysis: Analysis) -> bool:
        """Whether a kanji or some kana only happen to end a longer word."""
        if len(ending) == 1 and ending != analysis.text and not _KANA_END.match(ending):
            return ending not in self._suffixes and not analysis.text.endswith("の" + ending)
        if _splits_a_word(ending, analysis):
            return True
        run = _KANA_END.search(analysis.text)
        if not run or len(ending) >= min(_SURE_KANA, len(run[0])):
            return False
        if run.start() and len(ending) > 1 and ending[-1] < "\u30a1":
            return False  # The hiragana before it inflect a kanji, as in 燃やすごみ.
        parts = analysis.parts
        is_split = len(parts) > 1 and parts[-1].text == ending
        is_after_word = is_split and (len(parts[-2].text) > 1 and parts[-2].words)
        return not (len(ending) > 2 and is_after_word) and not run[0].endswith("の" + ending)


def _splits_a_word(ending: str, analysis: Analysis) -> bool:
    """Whether an ending takes the last kanji of the word before, as 件名 does in 案件名."""
    if len(analysis.parts) < 2 or ending == analysis.text:
        return False
    before, last = (part.text for part in analysis.parts[-2:])
    return len(before) > 1 and ending == before[-1] + last


def _endings(words: Sequence[str]) -> Iterator[str]:
    """The phrases that some words end in, longest first."""
    return (" ".join(words[start:]) for start in range(len(words))[-_LONGEST_PHRASE:])
