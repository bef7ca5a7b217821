"""How nearly a word of a label means an English word."""

import math
from functools import lru_cache
from typing import NamedTuple

from .analyser import Analyser
from .english import ALIKE
from .phrases import DIRECTIONS, Slot

_LEAST_CHANCE = 0.06


class Affinity(NamedTuple):
    """How strongly, and in what way, a word is tied to an English word."""

    strength: float
    how: str
    """One of "is", "is a form of", "is derived like", "can mean", "means" and "is a kind of"."""


_TOO_WEAK = Affinity(0.25, "")


class Thesaurus:
    """Finds the English words that are near a word in meaning."""

    def __init__(self, analyser: Analyser) -> None:
        self._lexicon = analyser.lexicon
        self._english = analyser.english
        self.around = lru_cache(20_000)(self._around)
        self._forms = lru_cache(50_000)(self._related_forms)
        self._lemmas = lru_cache(50_000)(self._usual_lemmas)

    def _around(self, slot: Slot) -> dict[str, Affinity]:
        found: dict[str, Affinity] = {}

        def offer(word: str, strength: float, how: str) -> None:
            if strength > found.get(word, _TOO_WEAK)[0]:
                found[word] = Affinity(strength, how)

        for word, weight in slot.words.items():
            for other, (strength, how) in self._forms(word).items():
                offer(other, weight * strength, how)
        for sense in slot.senses[:8] if slot.word not in DIRECTIONS else ():
            if sense.chance < _LEAST_CHANCE:
                break
            start = sense.source == "gloss head"
            for synset, distance in self._just_above(sense.synset).items():
                ceiling = (0.85, 0.62, 0.5, 0.4)[distance + start]
                for lemma, share in self._lemmas(synset):
                    strength = ceiling * (0.35 + 0.65 * math.sqrt(sense.chance * share))
                    offer(lemma, strength, "is a kind of" if distance + start else "means")
        return found

    def _just_above(self, synset: str) -> dict[str, int]:
        """A synset, its hypernyms and theirs, each with its distance. No others are read."""
        parents = self._lexicon.synset(synset).hypernyms
        found = {synset: 0} | dict.fromkeys(parents, 1)
        for parent in parents:
            for above in self._lexicon.synset(parent).hypernyms:
                found.setdefault(above, 2)
        return found

    def _related_forms(self, word: str) -> dict[str, Affinity]:
        if word in DIRECTIONS:
            return {word: Affinity(1, "is")}
        verbs = self._lexicon.lemmas(word, "v")
        # The weakest come first, so that a closer tie to the same word replaces them.
        near = [other for each in (word, *verbs) for other in self._relatives(each)]
        found = {far: Affinity(0.58, "is derived like") for e in near for far in self._relatives(e)}
        found |= dict.fromkeys(near, Affinity(0.72, "is derived like"))
        for each in (word, *verbs):
            found |= dict.fromkeys(ALIKE.get(each, ()), Affinity(0.75, "can mean"))
        found |= dict.fromkeys(verbs, Affinity(0.92, "is a form of"))
        return found | {word: Affinity(1, "is")}

    def _relatives(self, word: str) -> list[str]:
        known = self._lexicon.word(word)
        return list(known.relatives) if known else []

    def _usual_lemmas(self, synset: str) -> list[tuple[str, float]]:
        lemmas = self._lexicon.synset(synset).lemmas[:6]
        return [(w.lower(), self._english.share(w, synset)) for w in lemmas if " " not in w]
