"""Japanese labels: split over the lexicon, and translated word by word."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter, itemgetter

from ...data import knowledge
from ...extract.rdf.names import JAPANESE_RUN, unless_padding
from ...lexicon import Entry, Lexicon
from ...lexicon.records import Link
from .english import UNITS, English, tokens
from .phrases import DIRECTIONS, GENERIC, Analysis, Phrase, SenseGuess, Slot

_HEADINGS = knowledge("headings")
_PREFIXES: dict[str, str] = _HEADINGS["prefixes"]
_SUFFIXES: dict[str, str] = _HEADINGS["suffixes"]
_SUFFIX_READINGS: dict[str, str] = _HEADINGS["readings"]
_GRAMMAR = {form: word for word, forms in _HEADINGS["grammar"].items() for form in forms.split()}
_MODERN = str.maketrans(dict(_HEADINGS["variants"]["kanji"].split()))
_OLD_KANJI = frozenset(map(chr, _MODERN))
_HIRAGANA = str.maketrans({chr(code + 0x60): chr(code) for code in range(0x3041, 0x3097)})
_KATAKANA = {ord(hiragana): chr(code) for code, hiragana in _HIRAGANA.items()}
_LATIN = re.compile("[A-Za-z]+")
_BEFORE_A_LETTER = re.compile(r"(?<=(.)) (?=(.)(?: |$))")
_ONLY_KANA = re.compile("[\u3041-\u30ff]+")
_LOANWORD = re.compile("(?<![\u30a1-\u30fc])[\u30a1-\u30fa\u30fc]{2,}")
_LOAN_SPELLINGS = {"ヴァ": "バ", "ヴィ": "ビ", "ヴェ": "ベ", "ヴォ": "ボ", "ヴ": "ブ"}
_LOAN_SPELLINGS |= {"ウェ": "ウエ", "ウィ": "ウイ"}
_COUNTER = re.compile("[ヶヵケカ](?=[月所国])")
_INFLECTIONS = [
    *[(ending, "る") for ending in ("た", "て", "ている", "った", "っている", "り", "")],
    *[("した", "す"), ("し", "す"), ("いた", "く"), ("き", "く"), ("んだ", "む"), ("み", "む")],
    *[("った", "う"), ("い", "う"), ("った", "つ"), ("ち", "つ")],
]
_PARTICLES = DIRECTIONS | {"up", "down", "out", "off", "being", "under", "into", "something"}
_LAST_KANJI = 0.55
_DOER = 0.72
_LONGEST_WORD = 14
_UNKNOWN = 2.5
"""The cost of a character that begins no word. A common word costs 1."""


class Japanese:
    """Splits Japanese labels into words, and translates them."""

    def __init__(self, lexicon: Lexicon, english: English, *, wnja: bool) -> None:
        self._lexicon = lexicon
        self._english = english
        self._wnja = wnja
        self.slot = lru_cache(50_000)(self._slot)
        self.headword = lru_cache(50_000)(self._headword)
        self._affix = lru_cache(None)(self._affix_slot)

    def analyse(self, text: str) -> Analysis:
        text = _BEFORE_A_LETTER.sub(unless_padding, text)
        runs: list[str] = []
        for place, run in enumerate(JAPANESE_RUN.split(text)):
            runs += [run] if place % 2 else _LATIN.findall(run)
        measured = False
        while len(runs) > 1 and runs[-1].lower() in UNITS:
            measured = bool(runs.pop())
        joined = "".join(runs)
        headword = self.headword(text) or self.headword(joined)
        whole = self.slot(headword) if headword else None
        phrases = list(self._translations(whole)) if whole else []
        parts: tuple[Slot, ...] = ()
        coarse = [piece for run in runs for piece in self._split(run, whole=run != joined)]
        fine = [part for piece in coarse for part in self._refined(piece)]
        for pieces, weight in ((coarse, 1), (fine, 0.9))[: 1 + (fine != coarse)]:
            slots = self._slots(pieces)
            if slots and (whole is None or self._is_transparent(pieces)):
                weight *= 1 if whole is None else 0.85 if len(joined) > 2 else 0.7
                phrases.append(Phrase(slots, weight))
                parts = parts or phrases[-1].content
        # A gloss that is only the head ("name", once its note is gone) has lost the rest.
        if (
            whole
            and len(joined) > 2
            and len(parts) > 1
            and phrases[0].words == (parts[-1].word,)
            and parts[-1].word in GENERIC
        ):
            phrases[0] = Phrase(phrases[0].slots, 0.45)
        doer = self._doer(headword or joined)
        phrases += [Phrase(doer.slots, _DOER, doer.source)] if doer else []
        if joined in _SUFFIXES:
            phrases.append(Phrase((self._affix(joined, _SUFFIXES[joined]),), 0.8))
        if whole is None and len(parts) == 1 and parts[0].words:
            whole, parts = parts[0], ()
            phrases = [*self._translations(whole)] if len(phrases[0].slots) == 1 else phrases
        return Analysis(joined, tuple(phrases), whole, parts, measured, doer)

    def _headword(self, text: str) -> str | None:
        """The spelling under which the lexicon has this word."""
        return next(filter(self.entry, self._spellings(text)), None)

    def entry(self, headword: str) -> Entry | None:
        entry = self._lexicon.entry(headword)
        return entry if entry and (entry.senses or entry.readings or self.senses(entry)) else None

    def constituents(self, word: str) -> list[str]:
        """The words that a compound is made of, or else the word alone."""
        # A loanword's look-alike halves (タイ and トル) say nothing about it.
        shortest = 4 if _ONLY_KANA.fullmatch(word) and self.entry(word) else 1
        if not word.isalpha() or len(word) < max(3, 2 * shortest):
            return [word]
        pieces = self._split(word, whole=False)
        plain = self._is_transparent(pieces) and min(map(len, pieces)) >= shortest
        return (
            pieces if plain and pieces[-1] not in _GRAMMAR and self.headword(pieces[-1]) else [word]
        )

    def reading(self, pieces: list[str]) -> str:
        """How a compound that no dictionary has is read, or "" unless each piece has one way."""
        readings = []
        for piece in pieces:
            entry = self.entry(piece)
            if _ONLY_KANA.fullmatch(piece):
                readings.append(piece)
            elif piece in _SUFFIX_READINGS and readings:
                readings.append(_SUFFIX_READINGS[piece])
            elif entry and len(piece) > 1 and (entry.common or len(entry.readings) == 1):
                readings += entry.readings[:1] or [""]
            else:
                return ""
        return "".join(readings) if all(readings) else ""

    def _spellings(self, text: str) -> Iterator[str]:
        is_kana = _ONLY_KANA.fullmatch(text)
        if is_kana and text == text.translate(_HIRAGANA):
            yield from self._lexicon.spellings(text)[:1]
        yield text
        yield text.translate(_MODERN)
        if re.search("[\u30a1-\u30fc]", text):
            yield text[:-1] if text.endswith("ー") else text + "ー"
            yield from (text.replace(*pair) for pair in _LOAN_SPELLINGS.items() if pair[0] in text)
            yield _COUNTER.sub("か", text)
        if is_kana:
            yield from self._lexicon.spellings(text.translate(_HIRAGANA))[:1]
            yield text.translate(_KATAKANA)

    def _split(self, run: str, *, whole: bool = True) -> list[str]:
        """The cheapest split into words. Without `whole`, the run may not stay in one piece."""
        if run.isascii():
            return [run]
        best: list[tuple[float, list[str]]] = [(0, [])] + [(math.inf, [])] * len(run)
        for start in range(len(run)):
            cost, pieces = best[start]
            for piece, price in self._pieces(run, start):
                end = start + len(piece)
                if (whole or len(piece) < len(run)) and cost + price < best[end][0]:
                    best[end] = (cost + price, [*pieces, piece])
        return best[-1][1] or [run]

    def _pieces(self, run: str, start: int) -> Iterator[tuple[str, float]]:
        rest = run[start : start + _LONGEST_WORD]
        listed = self._lexicon.prefixes(rest)
        may_vary = _ONLY_KANA.search(rest) or not _OLD_KANJI.isdisjoint(rest)
        yield rest[0], _UNKNOWN
        # A name in katakana is one unknown word, not a row of short known ones.
        if loan := _LOANWORD.match(run, start):
            yield loan[0], 1.3 + 0.22 * len(loan[0])
        for length in range(1, len(rest) + 1):
            piece, last = rest[:length], start + length == len(run)
            if piece in _GRAMMAR:
                yield piece, 0.6
            elif piece in _SUFFIXES and start:
                yield piece, 0.8 if last else 1.1
            elif piece in _PREFIXES and not last:
                yield piece, 1.1 if start else 0.9
            elif (
                found := piece
                if piece in listed
                else may_vary and self._variant(piece, rest[length:])
            ):
                entry = self.entry(found)
                if entry and not _is_syllable(piece):
                    price = 1 + 0.2 * (not entry.common) + 0.3 * (not entry.senses)
                    short = length == 1 or (length == 2 and _ONLY_KANA.fullmatch(piece))
                    yield piece, price + 0.4 * bool(short) + 0.3 * (found != piece)

    def _variant(self, piece: str, following: str) -> str | None:
        """The headword of a variant spelling or an inflected verb."""
        if _LOANWORD.match(following) and _LOANWORD.fullmatch(piece):
            return None  # Trying each spelling of each stretch of a loanword would be slow.
        if not _OLD_KANJI.isdisjoint(piece) or (len(piece) > 2 and _ONLY_KANA.fullmatch(piece)):
            return self.headword(piece)
        if 1 < len(piece) <= 6 and "\u3041" <= piece[-1] <= "\u3096":
            for ending, plain in _INFLECTIONS:
                if piece.endswith(ending) and self.entry(
                    verb := piece.removesuffix(ending) + plain
                ):
                    return verb
        return None

    def _refined(self, piece: str) -> list[str]:
        """発売日 as 発売 and 日, where a dictionary word is itself a plain compound."""
        if len(piece) < 3 or piece in _SUFFIXES or piece in _GRAMMAR:
            return [piece]
        parts = self._split(piece, whole=False)
        return parts if self._is_transparent(parts) else [piece]

    def _is_transparent(self, pieces: list[str]) -> bool:
        """Whether a word means what its pieces do, as 出版社 does and 出版 does not."""
        if any(_ONLY_KANA.fullmatch(p) and len(p) < 3 and p not in _GRAMMAR for p in pieces):
            return False
        single = [p for p in pieces if len(p) == 1 and p not in _GRAMMAR]
        loose = [p for p in single if p not in _PREFIXES and p not in _SUFFIXES]
        if len(pieces) == 2 == len(single):
            return pieces[0] in _PREFIXES or (pieces[1] in _SUFFIXES and len(loose) < 2)
        return len(pieces) > 1 and not loose

    def _slots(self, pieces: list[str]) -> tuple[Slot, ...]:
        slots: list[Slot] = []
        # の翻訳 is "translation of".
        marks = ["of"] if pieces[:1] == ["の"] else []
        for place, piece in enumerate(pieces):
            last = all(later in _GRAMMAR for later in pieces[place + 1 :])
            if piece.isascii():
                slots += map(self._english.slot, self._english.name(tokens(piece)))
            elif piece in _GRAMMAR:
                marks += [_GRAMMAR[piece]] if _GRAMMAR[piece] and (last or not place) else []
            elif piece in _PREFIXES and not last and not (slots and piece in _SUFFIXES):
                slots.append(self._affix(piece, _PREFIXES[piece]))
            elif piece in _SUFFIXES and slots:
                slots.append(self._affix(piece, _SUFFIXES[piece]))
            elif not _is_syllable(piece) and (
                headword := self.headword(piece) or self._variant(piece, "")
            ):
                slots.append(self.slot(headword))
            elif not slots or slots[-1].words:
                slots.append(self.slot(piece))
        return (*slots, *map(self._english.slot, marks[-1:])) if slots else ()

    def _affix_slot(self, text: str, meanings: str) -> Slot:
        words = meanings.split(", ")
        return Slot(
            text,
            {word: 1 if word == words[0] else 0.85 for word in words},
            tuple(s._replace(source="affix") for s in self._english.slot(words[0]).senses),
        )

    def _slot(self, headword: str) -> Slot:
        entry = self.entry(headword) or Entry()
        words: dict[str, float] = {}
        for gloss, weight in self._glosses(entry):
            content = [word for word in self._english.wording(gloss) if word not in _PARTICLES]
            for word in content:
                share = 1 if len(content) == 1 else 0.8 if word == content[-1] else 0.72
                if weight * share > words.setdefault(word, 0):
                    words[word] = weight * share
        senses = self.senses(entry)
        for sense in senses[:3]:
            for word in words.keys() & sense.glosses[:1]:
                words[word] = max(words[word], min(1, 0.75 + 0.5 * sense.chance))
        # Glosses often leave out what the last kanji says: 受賞 is only "winning".
        if len(headword) == 2 and not _ONLY_KANA.search(headword) and words:
            last = _SUFFIXES.get(headword[1], "").partition(",")[0] or self.slot(headword[1]).word
            words.setdefault(last, _LAST_KANJI)
            words.pop("", None)
        ranked = sorted(words.items(), key=itemgetter(1), reverse=True)[:16]
        return Slot(headword, dict(ranked), senses)

    def _translations(self, whole: Slot) -> Iterator[Phrase]:
        """The word's one-word glosses together, and each of its longer ones."""
        glosses = self._glosses(self.entry(whole.text) or Entry())
        single = {self._english.singular(g.lower().removeprefix("to ")) for g, _ in glosses}
        words = {
            word: weight
            for word, weight in whole.words.items()
            if word in single or weight == _LAST_KANJI
        }
        yield Phrase((Slot(whole.text, words, whole.senses),))
        for gloss, weight in [pair for pair in glosses if not pair[0].isalpha()][:6]:
            if phrase := self._english.phrase(gloss, weight, f"EDICT translates it as “{gloss}”"):
                yield phrase

    def _doer(self, word: str) -> Phrase | None:
        entry = self.entry(word)
        is_deed = entry and (len(word) == 1 or any("v" in s.parts for s in entry.senses[:1]))
        doer = next(filter(self.entry, (word + "者", word + "家")), None) if is_deed else None
        if doer is None:
            return None
        slots = next(self._translations(self.slot(doer))).slots
        return Phrase(slots, source=f"“{word}” can stand for “{doer}”")

    def _glosses(self, entry: Entry) -> list[tuple[str, float]]:
        senses = entry.senses[:6]
        found = [
            (gloss, (sense.weight / senses[0].weight) ** 0.25 / (1 + 0.07 * place))
            for sense in senses
            for place, gloss in enumerate(sense.glosses[:8])
        ]
        if not found:
            guesses = self.senses(entry)[:3]
            found = [(self._lexicon.synset(each.synset).lemmas[0], 0.85) for each in guesses]
        return sorted(found, key=itemgetter(1), reverse=True)

    def senses(self, entry: Entry) -> tuple[SenseGuess, ...]:
        """An entry's noun senses, likeliest first."""
        links = [link for link in entry.links if self._wnja or link.source != "wnja"]
        if self._wnja and any(link.source in ("both", "wnja") for link in links):
            weights = [*map(self._link_weight, links)]
            total = sum(weights)
            chances = [0.97 * weight / total for weight in weights]
        else:
            chances = [
                0.5 if link.source == "gloss head" else max(link.score, 1) / 100 for link in links
            ]
            total = max(1, sum(chances))
            chances = [chance / total for chance in chances]
        guesses = (
            SenseGuess(
                link.synset,
                chance,
                "gloss" if link.source == "both" and not self._wnja else link.source,
                tuple(link.glosses),
            )
            for link, chance in zip(links, chances, strict=True)
        )
        return tuple(sorted(guesses, key=attrgetter("chance"), reverse=True))

    def _link_weight(self, link: Link) -> float:
        """The Japanese WordNet is mostly right but has no order; EDICT's scores supply one."""
        if link.source == "wnja":
            return 1 + 4 * self._usual(link.synset)
        return 4 * link.score + 12 if link.source == "both" else link.score

    def _usual(self, synset: str) -> float:
        """Whether a synset is the commonest sense of its first lemma."""
        return self._lexicon.senses(self._lexicon.synset(synset).lemmas[0])[0] == synset


def _is_syllable(piece: str) -> bool:
    return len(piece) == 1 and bool(_ONLY_KANA.match(piece))
