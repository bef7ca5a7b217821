"""From a text in either language to its words, each with what it can stand for."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Indel

from ...lexicon import Synset
from ..labels.analyser import Analyser
from ..runs import Array
from .base import LOOSE, SILENT, WORDS, MeaningBase, stem, stems, tokens
from .vectors import WordVectors, normalised

_WEIGHTS = {word: float(weight) for weight, row in WORDS["weights"].items() for word in row.split()}
_NUMBER_WEIGHT, _LETTER_WEIGHT = 0.3, 0.5
_GLOSSED, _INFLECTED, _DERIVED = 0.85, 0.9, 0.75
"""How surely a word stands for its translation, for its verb, and for a word derived from it."""
_GUESSED = 0.88
"""The same for a word of the base that an unknown word may be a clipping or a misspelling of."""
_TRANSLATED, _SYNONYM = 0.75, 0.6
"""And for a meaning of its first translation, and for another word of its commonest synsets."""
_BROADER = (0.6, 0.5)
"""And for what it is a kind of, one step up and two."""
_PLAIN_SUBJECTS = frozenset(WORDS["plain_subjects"].split())
_PARTIES = frozenset(WORDS["parties"].split())
_PARTY_ENDINGS = tuple(WORDS["party_endings"])
_MOST_GUESSES = 4
_MISSPELT_FROM = 0.87
_GLOSSES = 6
_LONGEST_PIECE = 18
_LONGEST_RUN = 60
_COMMON = 22_000
"""The rank below which an English word may be part of a run such as "streetname"."""
_VOWELS, _DOUBLE = re.compile("[aeiou]"), re.compile(r"(.)(?=\1)")
_KANA = re.compile("[\u3041-\u3096]{1,2}")
_LOANWORD = re.compile("[\u30a1-\u30fa\u30fc]{2,}")

Pieces = Callable[[str, int], Iterator[tuple[str, float]]]


@dataclass(frozen=True, eq=False)
class NameWord:
    """One word of a heading, a field or a definition."""

    text: str
    senses: Mapping[str, float]
    """The stems and meanings that it can stand for, itself among them, each with how surely."""
    weight: float
    """How much of a name is lost if this word finds no match."""
    vector: Array
    is_known: bool
    """Whether the base or a dictionary has it. If not, it may be a clipping or a misspelling."""
    is_party: bool
    """Whether it is someone, such as an owner, and so says whose a phone or an address is."""
    is_plain: bool
    """Whether tables on any subject have it."""


class WordSplitter:
    """Splits runs of letters by the base and the dictionaries, and looks each word up."""

    def __init__(self, base: MeaningBase, vectors: WordVectors, analyser: Analyser) -> None:
        self.base = base
        self.vectors = vectors
        self._lexicon = analyser.lexicon
        self._japanese = analyser.japanese
        self.word = lru_cache(50_000)(self._word)
        self.meanings = lru_cache(50_000)(self._meanings)
        self._split = lru_cache(50_000)(self._split_run)

    def stems(self, text: str) -> list[str]:
        """A text's stems in their order, with the words that say nothing still among them."""
        return [stem(piece) for run in tokens(text) for piece in self._split(run[:_LONGEST_RUN])]

    def _word(self, text: str) -> NameWord:
        meanings = self.meanings(text)
        senses = self._english(text) if text.isascii() else self._glosses(text)
        vector = self.vectors[text] if text.isascii() else self._mean(senses)
        sure = {name: 1.0 for name, strength in meanings.items() if strength > LOOSE}
        # The base knows better than the model what "qty" or 方書 is.
        if sure and text not in sure:
            is_word = len(text) > 3 and (bool(senses) or text in self.vectors.ranks)
            vector = normalised(self._mean(sure) + vector * is_word)
        for name, strength in meanings.items():
            senses[name] = max(strength, senses.get(name, 0))
        is_known = text in self.base or (self._is_english(text) if text.isascii() else bool(senses))
        weight = self._weight(text, sure)
        is_plain = weight < 1 or any(self.base.subjects[name] & _PLAIN_SUBJECTS for name in sure)
        is_party = weight == 1 and self._is_party(text, sure)
        return NameWord(text, senses | {text: 1}, weight, vector, is_known, is_party, is_plain)

    def broader(self, word: NameWord) -> dict[str, float]:
        """The words for what a word is a kind of, as a painter is a creator."""
        english = [name for name, x in word.senses.items() if x >= _GLOSSED and name.isascii()]
        found: dict[str, float] = {}
        synsets = [each for name in english[:2] for each in self._nouns(name)[:2]]
        for strength in _BROADER:
            synsets = [self._lexicon.synset(n) for each in synsets for n in each.hypernyms[:1]]
            lemmas = (lemma.lower() for each in synsets for lemma in each.lemmas[:3])
            found = dict.fromkeys(lemmas, strength) | found
        return found

    def _nouns(self, word: str) -> list[Synset]:
        return [self._lexicon.synset(n) for n in self._lexicon.senses(word)[:3] if n.endswith("n")]

    def _is_party(self, word: str, meanings: Mapping[str, float]) -> bool:
        if word in _PARTIES or not _PARTIES.isdisjoint(meanings):
            return True
        if kinds := {self.base.kinds.get(name, "") for name in meanings} - {"", "name"}:
            return kinds <= {"person", "organization"}
        if not word.isascii():
            return len(word) > 1 and word.endswith(_PARTY_ENDINGS)
        return len(word) > 3 and any(each.category == "person" for each in self._nouns(word)[:1])

    def _meanings(self, word: str) -> dict[str, float]:
        """A word's meanings, or else those of the words that it may be short for or translate."""
        if word not in self.base and not word.isascii():
            return self._translated(word)
        if word in self.base or len(word) < 3 or not word.isalpha():
            return self.base.of([word])
        if self._is_english(word) and word not in self.base.stems:
            return {}
        guesses = self._shortened.get(word) or self._misspelt(word)
        found = {
            name: x for each in guesses for name, x in self.base.of([each]).items() if x > LOOSE
        }
        return {name: x * _GUESSED for name, x in found.items() if len(found) <= _MOST_GUESSES}

    def _translated(self, word: str) -> dict[str, float]:
        entry = self._lexicon.entry(self._japanese.headword(word) or word)
        found: dict[str, float] = {}
        for sense in entry.senses[:1] if entry and len(word) > 1 else ():
            for place, gloss in enumerate(sense.glosses[:_MOST_GUESSES]):
                for name, x in self.base.of(stems(gloss)).items():
                    found.setdefault(name, x * _TRANSLATED * 0.9**place)
        return found

    def _misspelt(self, word: str) -> list[str]:
        if len(word) < 5 or word in self.base.stems:
            return []
        likeness = Indel.normalized_similarity
        found = process.extractOne(word, self._plain, scorer=likeness, score_cutoff=_MISSPELT_FROM)
        return [found[0]] if found and abs(len(found[0]) - len(word)) < 2 else []

    def _weight(self, text: str, meanings: Mapping[str, float]) -> float:
        if text.isdigit():
            return _NUMBER_WEIGHT
        if text in _WEIGHTS:
            return _WEIGHTS[text]
        if len(text) == 1 and text.isascii():
            return _LETTER_WEIGHT
        weights = [_WEIGHTS.get(name, 1) for name in meanings]
        return sum(weights) / len(weights) if weights else 1

    def _english(self, word: str) -> dict[str, float]:
        if len(word) < 3:
            return {}
        lemmas = [lemma for pos in "nva" for lemma in self._lexicon.lemmas(word, pos)]
        known = filter(None, map(self._lexicon.word, dict.fromkeys(lemmas)))
        derived = {stem(other): _DERIVED for each in known for other in each.relatives}
        synsets = map(self._lexicon.synset, self._lexicon.senses(word)[:2])
        synonyms = {each.lower(): _SYNONYM for synset in synsets for each in synset.lemmas[:4]}
        return synonyms | derived | dict.fromkeys(map(stem, lemmas), _INFLECTED)

    def _glosses(self, word: str) -> dict[str, float]:
        headword = self._japanese.headword(word)
        glosses = list(self._japanese.slot(headword).words.items()) if headword else []
        return {stem(gloss): _GLOSSED * weight for gloss, weight in glosses[:_GLOSSES][::-1]}

    def _mean(self, senses: Mapping[str, float]) -> Array:
        total = self.vectors.zero
        for name, strength in senses.items():
            for part in name.split():
                total = total + self.vectors[part] * (strength**4 * _WEIGHTS.get(part, 1))
        return normalised(total)

    def _split_run(self, run: str) -> list[str]:
        if not run.isascii():
            return _cheapest(run, self._japanese_pieces)[1]
        if len(run) < 4 or run.isdigit() or self._is_english(run):
            return [run]
        if run not in self.base and len(run) > 5 and self.meanings(run):
            return [run]
        cost, pieces = _cheapest(run, self._english_pieces)
        is_plain = cost <= 0.5 * len(run) + 0.3 and len(pieces) > 1
        return pieces if is_plain else [run]

    def _is_english(self, word: str) -> bool:
        return (
            stem(word) in self.base.stems
            or (len(word) > 4 and word in self.vectors.ranks)
            or any(self._lexicon.lemmas(word, pos) for pos in "nva")
        )

    def _english_pieces(self, run: str, start: int) -> Iterator[tuple[str, float]]:
        for end in range(start + 1, min(len(run), start + _LONGEST_PIECE) + 1):
            piece = run[start:end]
            rank = self.vectors.ranks.get(piece, math.inf)
            if len(piece) == 1:
                yield piece, 1.7 if start == 0 or end == len(run) else 2.5
            elif piece in SILENT or (stem(piece) in self.base and stem(piece) in self.base.stems):
                yield piece, 1.3 if len(piece) == 2 else 1.1 if len(piece) == 3 else 0.95
            elif len(piece) > 3 and (rank < _COMMON or stem(piece) in self.base.stems):
                yield piece, 1.25
            elif len(piece) > 5 and rank < math.inf:
                yield piece, 1.5
            elif start and end == len(run) and piece in self._shortened:
                yield piece, 1.6

    @cached_property
    def _plain(self) -> list[str]:
        """The English words that are wordings by themselves."""
        words = (word for word in self.base.stems if word in self.vectors.ranks)
        return sorted(word for word in words if len(word) > 3 and word in self.base)

    @cached_property
    def _shortened(self) -> dict[str, list[str]]:
        """Those words under their beginnings, and under their consonants: "addre" and "bldng"."""
        found: dict[str, list[str]] = defaultdict(list)
        for word in self._plain:
            bare = word[0] + _VOWELS.sub("", word[1:])
            for short in {
                *(word[:end] for end in range(3, len(word))),
                bare,
                _DOUBLE.sub("", bare),
            }:
                found[short] += [word] * (len(short) > 2)
        return {short: words for short, words in found.items() if words}

    def _japanese_pieces(self, run: str, start: int) -> Iterator[tuple[str, float]]:
        rest = run[start : start + _LONGEST_PIECE]
        listed = set(self._lexicon.prefixes(rest))
        yield rest[0], 2
        if loan := _LOANWORD.match(rest):
            yield loan[0], 1.3 + 0.25 * len(loan[0])
        for end in range(1, len(rest) + 1):
            piece = rest[:end]
            if piece in SILENT:
                yield piece, 0.6
            elif stem(piece) in self.base:
                yield piece, 0.9 if end > 1 else 1.05
            elif piece in listed and not _KANA.fullmatch(piece):
                # A dictionary's compound gives way to two words of the base.
                yield piece, (1.5, 1.1, 1.4, 1.9)[min(end, 4) - 1]


def _cheapest(run: str, pieces: Pieces) -> tuple[float, list[str]]:
    best: list[tuple[float, list[str]]] = [(0, [])] + [(math.inf, [])] * len(run)
    for start in range(len(run)):
        cost, before = best[start]
        for piece, price in pieces(run, start):
            if cost + price < best[start + len(piece)][0]:
                best[start + len(piece)] = cost + price, [*before, piece]
    return best[-1]
