"""Two names compared by what their words mean, in one language or across the two."""

import re
from functools import lru_cache

from ..lexicon.sounds import hepburn
from ..mapping.labels.affinity import Affinity
from ..mapping.labels.phrases import Slot
from .conventions import are_opposed
from .folding import plain
from .glossary import Gloss, Glossary
from .likeness import NO_AGREEMENT, Agreement, WordTie
from .overlap import MATCHED, cover, harmonic, join, matches
from .parsing import LONGEST, ParsedName
from .rarity import Rarity
from .readings import sounds_like
from .spelling import STEM, UNRELATED, Spelling

_KATAKANA = re.compile("[\u30a1-\u30fc]{2,}")
_LEAST = 0.3
_DERIVED = 1.3
"""A translation does not tell a noun from its adjective, so a shared stem says more of it."""
_MOST_GLOSSES = 8
_CEILING = 0.96
_Compared = tuple[Gloss, Gloss, list[float], tuple[list[float], list[float]]]


def loan_tie(word: str, other: str) -> Affinity:
    """A word in katakana against the English word that it may be borrowed from."""
    kana, english = (word, other) if other.isascii() else (other, word)
    if not english.isascii() or not english.isalpha() or not _KATAKANA.fullmatch(kana):
        return UNRELATED
    heard = sounds_like(hepburn(kana), (english,))
    return Affinity(0.5 + 0.45 * heard, "sounds like") if heard >= MATCHED else UNRELATED


def worded(word: Slot, how: str, other: Slot) -> WordTie:
    """A tie as a person would put it."""
    is_literal = how in ("is", "is a form of", "is derived like")
    if is_literal and not (word.text + other.text).isascii():
        first, second = (other, word) if word.text.isascii() else (word, other)
        return first.text, "translates as", second.text if second.text.isascii() else second.word
    return word.text, how, other.text


class ByMeaning:
    """Knows translations, synonyms, derived words and kinds."""

    def __init__(self, glossary: Glossary, spelling: Spelling, rarity: Rarity) -> None:
        self._glossary, self._spelling, self._rarity = glossary, spelling, rarity
        self.glosses = lru_cache(50_000)(self._glosses)
        self._strength = lru_cache(400_000)(self._strength_of)

    def agreement(self, ours: ParsedName, theirs: ParsedName) -> Agreement:
        best: tuple[float, _Compared | None] = 0, None
        for one in self.glosses(ours):
            for other in self.glosses(theirs):
                found = matches(one.words, other.words, self._strength)
                if len(one.words) != len(other.words):
                    english = [[word.word or word.text for word in x.words] for x in (one, other)]
                    join(english[0], english[1], "", *found)
                    join(english[1], english[0], "", *found[::-1])
                if any(found[0]):
                    weight = _CEILING * one.weight * other.weight
                    covers = [
                        weight * cover(map(self.weight, gloss.words), matched)
                        for gloss, matched in zip((one, other), found, strict=True)
                    ]
                    if (score := harmonic(*covers)) > best[0]:
                        best = score, (one, other, covers, found)
        if best[1] is None:
            return NO_AGREEMENT
        one, other, covers, found = best[1]
        strays = [
            tuple(w.text for w, match in zip(gloss.words, matched, strict=True) if not match)
            for gloss, matched in zip((one, other), found, strict=True)
        ]
        how = "means" if ours.is_japanese == theirs.is_japanese else "translates as"
        return Agreement(covers[0], covers[1], how, self._ties(one, other), strays[0], strays[1])

    def weight(self, word: Slot) -> float:
        return word.weight * self._rarity[word.text if word.text.isascii() else word.word]

    def _glosses(self, name: ParsedName) -> list[Gloss]:
        """With the qualifier's words, and without."""
        texts = {" ".join(name.words): 0.97 if name.qualifier else 1.0}
        if (name.qualifier or not name.is_japanese) and not re.search("[+#&]", name.text):
            texts[plain(name.text[:LONGEST]).lower()] = 1.0
        found: dict[tuple[Slot, ...], Gloss] = {}
        for text, share in reversed(texts.items()):
            for gloss in self._glossary.glosses(text):
                found.setdefault(gloss.words, gloss._replace(weight=gloss.weight * share))
        found.pop((), None)
        return sorted(found.values(), key=lambda gloss: -gloss.weight)[:_MOST_GLOSSES]

    def _tie(self, word: Slot, other: Slot) -> tuple[Affinity, Slot, Slot]:
        """The strongest tie, and its words in the order that it reads in."""
        if are_opposed(word.word, other.word):
            return UNRELATED, word, other
        if word.text.isascii() and other.text.isascii():
            by_letters = self._spelling.tie(word.text, other.text)
        else:
            by_letters = loan_tie(word.text, other.text)
        if word.text.isascii() != other.text.isascii():
            by_letters = max(by_letters, self._derived(word, other))
        ways = (
            (self._glossary.tie(word, other), word, other),
            (self._glossary.tie(other, word), other, word),
            (by_letters, word, other),
        )
        return max(ways, key=lambda way: way[0].strength)

    def _derived(self, word: Slot, other: Slot) -> Affinity:
        """観測 is an observation, and so observational."""
        strength = max(
            (
                weight * share * self._spelling.shared_stem(english, another).strength
                for english, weight in word.words.items()
                for another, share in other.words.items()
                if english != another and english[:STEM] == another[:STEM]
            ),
            default=0,
        )
        return Affinity(min(1, _DERIVED * strength), "is derived like")

    def _strength_of(self, word: Slot, other: Slot) -> float:
        strength = self._tie(word, other)[0].strength
        return strength if strength > _LEAST else 0

    def _ties(self, ours: Gloss, theirs: Gloss) -> tuple[WordTie, ...]:
        found = []
        for word in ours.words:
            other = max(theirs.words, key=lambda each: self._strength(word, each))
            if self._strength(word, other) and word.text != other.text:
                tie, first, second = self._tie(word, other)
                found.append(worded(first, tie.how, second))
        return tuple(found)
