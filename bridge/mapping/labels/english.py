"""English labels: into words, and from each word to its noun senses."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

from ...data import knowledge
from ...lexicon import Lexicon
from ...lexicon.morphology import may_be_inflected
from .phrases import DIRECTIONS, GENERIC, Analysis, Phrase, SenseGuess, Slot

_HEADINGS = knowledge("headings")
_ABBREVIATIONS: dict[str, str] = _HEADINGS["abbreviations"]
UNITS = frozenset(_HEADINGS["units"].split())
ALIKE: dict[str, list[str]] = {}
for _group in map(str.split, _HEADINGS["alike"]):
    for _word in _group:
        ALIKE.setdefault(_word, []).extend(other for other in _group if other != _word)

_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_A-Za-z]+")
_INSIDE_WORD = re.compile(r"(?<=\b[Ee])-(?=[Mm]ail)|(?<=\b[A-Za-z])\.(?=[A-Za-z]\b)")
_ARTICLES = frozenset({"a", "an", "the", "is", "was", "and", "or", "s", "one", "etc"})
_REWORDED = _ARTICLES.union(_ABBREVIATIONS)
_LINKING = DIRECTIONS | {"per"}
_PLURAL_ENDINGS = ("s", "men", "dren", "ia", "ta", "ora", "era", "ae", "i")
_LONGEST_WORD = 40


def tokens(text: str) -> list[str]:
    """The lower-case words of camelCase, snake_case or plain text, without digits."""
    if text.isascii() and text.isalpha() and text[1:].islower():
        return [text.lower()]
    if "." in text or "-" in text:
        text = _INSIDE_WORD.sub("", text)
    return " ".join(_WORD.findall(text)).lower().split()


class English:
    """Splits English labels into words, and finds their senses."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.slot = lru_cache(50_000)(self._slot)
        self.singular = lru_cache(50_000)(self._singular)
        self.wording = lru_cache(50_000)(self._wording)
        self._frequencies = lru_cache(50_000)(self._noun_frequencies)
        self._split = lru_cache(50_000)(self._run_together)

    def analyse(self, text: str) -> Analysis:
        words = tokens(text)
        measured = False
        while len(words) > 1 and words[-1] in UNITS:
            measured = bool(words.pop())
        words = [part for word in words for part in self._split(word)]
        ordered = self.name(words)
        if not ordered:
            return Analysis(text)
        phrases = [Phrase(tuple(map(self.slot, ordered)))]
        whole = self.slot(" ".join(words))
        if len(ordered) == 1:
            whole = phrases[0].head
            phrases += self._compound(whole.word)
        elif whole.senses:
            phrases.append(Phrase((whole,), 0.9))
        parts = phrases[0].content if len(ordered) > 1 else ()
        return Analysis(
            " ".join(words), tuple(phrases), whole if whole.senses else None, parts, measured
        )

    def name(self, words: Sequence[str]) -> tuple[str, ...]:
        """The words in the form and order that names are compared in: "birth date"."""
        if len(words) == 1 and words[0] not in _ABBREVIATIONS:
            return (self.singular(words[0]),)
        kept = list(words)
        if not _REWORDED.isdisjoint(words):
            full = (word for word in words if word not in _ARTICLES or len(words) == 1)
            kept = [part for word in full for part in _ABBREVIATIONS.get(word, word).split()]
        if len(kept) > 1 and 1 in map(len, kept):
            kept = [word for word in kept if len(word) > 1] or kept
        if len(kept) == 2 and GENERIC.get(kept[0]) in ("date", "place") and kept[1].endswith("ed"):
            kept.reverse()  # "Year awarded" is a year.
        for place in range(len(kept) - 2, 0, -1):
            if kept[place] in _LINKING:
                counted = kept[place - 1 : place + 1] == ["number", "of"]
                kept = [
                    *kept[place + 1 :],
                    *kept[: place - 1],
                    "count" if counted else kept[place - 1],
                ]
        return tuple(map(self.singular, kept))

    def phrase(self, gloss: str, weight: float, source: str) -> Phrase | None:
        """A translation as a phrase. Its words keep their forms but not their senses."""
        words = self.wording(gloss)
        return Phrase(tuple(map(_bare, words)), weight, source) if words else None

    def share(self, lemma: str, synset: str) -> float:
        """How often the lemma means this synset."""
        weights = self._frequencies(lemma.lower())
        return weights[synset] / sum(weights.values()) if synset in weights else 0

    def _wording(self, gloss: str) -> tuple[str, ...]:
        """A translation's words, as `name` has them."""
        return self.name(tokens(gloss.removeprefix("to ").removeprefix("be ")))

    def _noun_frequencies(self, lemma: str) -> dict[str, float]:
        """The counts come from running text, so they are flattened for headings."""
        word = self._lexicon.word(lemma)
        weights: dict[str, float] = {}
        for key, count in word.senses.items() if word else ():
            if key[-1] == "n":
                weights[key] = (count + 1 / (1 + len(weights))) ** 0.7
        return weights

    def _slot(self, word: str) -> Slot:
        if len(word) == 1:  # WordNet would make a chemical element of it.
            return _bare(word)
        lemmas = [word] if self._lexicon.senses(word) else [self.singular(word)]
        senses = self._senses(lemmas, "lemma")
        if all(self._lexicon.synset(sense.synset).instance for sense in senses):
            # "Published" and "Born" mean what "publication" and "birth" do.
            verbs = [verb for verb in self._lexicon.lemmas(word, "v") if verb != word]
            known = filter(None, map(self._lexicon.word, verbs or [word]))
            nouns = [noun for each in known for noun in each.relatives] + ALIKE.get(word, [])[:1]
            senses = self._senses(nouns, "derivation") or senses
        return Slot(word, {word: 1}, senses)

    def _senses(self, lemmas: Sequence[str], source: str) -> tuple[SenseGuess, ...]:
        weights: dict[str, float] = {}
        glosses: dict[str, tuple[str, ...]] = {}
        for lemma in lemmas:
            for key, weight in self._frequencies(lemma).items():
                synset = self._lexicon.synset(key)
                if source == "derivation" and synset.category == "person":
                    continue
                weight *= 0.1 if synset.instance else 1
                weight *= 3 if source == "derivation" and synset.category in ("act", "event") else 1
                weights[key] = weights.get(key, 0) + weight
                glosses[key] = (*glosses.get(key, ()), lemma)
        total = sum(weights.values())
        ranked = sorted(weights.items(), key=itemgetter(1), reverse=True)
        return tuple([SenseGuess(key, x / total, source, glosses[key]) for key, x in ranked])

    def _singular(self, word: str) -> str:
        if len(word) < 4 or not word.endswith(_PLURAL_ENDINGS):
            return word
        lemmas = self._lexicon.lemmas(word, "n")
        # WordNet also lists many plurals ("years", "rights") as words of their own.
        return max(lemmas, key=self._count) if lemmas else word

    def _count(self, word: str) -> int:
        known = self._lexicon.word(word)
        return sum(known.senses.values()) if known else 0

    def _run_together(self, word: str) -> tuple[str, ...]:
        """The words in "dateofbirth". A word that is known, or has no good split, stays whole."""
        if not 5 <= len(word) <= _LONGEST_WORD or self._is_known(word):
            return (word,)
        best: list[tuple[float, tuple[str, ...]]] = [(0, ())]
        for end in range(1, len(word) + 1):
            ways = (
                (cost + self._cost(word[start:end]), (*parts, word[start:end]))
                for start, (cost, parts) in enumerate(best)
                if cost < math.inf
            )
            best.append(min(ways))
        cost, parts = best[-1]
        if cost <= 0.42 * len(word):
            return parts
        # A known word after an unknown one, as in "arielaward".
        endings = (word[start:] for start in range(2, len(word) - 3))
        ending = next((each for each in endings if self._count(self.singular(each)) > 2), "")
        return (word.removesuffix(ending), ending) if ending else (word,)

    def _is_known(self, word: str) -> bool:
        known = self._lexicon.word(word)
        return bool(known and known.senses) or self._cost(word) < math.inf

    def _cost(self, word: str) -> float:
        if word in ("of", "by", "in", "to", "per", "the") or word in _ABBREVIATIONS:
            return 1 if len(word) > 2 or word in ("of", "by") else 1.6
        if len(word) < 3 or not (self._lexicon.word(word) or may_be_inflected(word)):
            return math.inf
        lemmas = [lemma for pos in "nva" for lemma in self._lexicon.lemmas(word, pos)]
        if not lemmas:
            return math.inf
        count = max(map(self._count, lemmas))
        return 1 + 1 / (1 + count) + (0.6 if len(word) < 4 and count < 10 else 0)

    def _compound(self, word: str) -> list[Phrase]:
        """A closed compound as its two words: "birthplace" is also "birth place"."""
        for cut in range(4, len(word) - 3):
            if self._count(word[:cut]) > 3 and self._count(word[cut:]) > 3:
                return [Phrase((self.slot(word[:cut]), self.slot(word[cut:])), 0.9)]
        return []


@lru_cache(50_000)
def _bare(word: str) -> Slot:
    return Slot(word, {word: 1})
