"""How nearly a word of a label means an English word."""

import math
from collections.abc import Sequence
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
_SAME = Affinity(1, "is")
_INFLECTED = Affinity(0.92, "is a form of")
_ALIKE = Affinity(0.75, "can mean")
_DERIVED = Affinity(0.72, "is derived like")
_TWICE_DERIVED = Affinity(0.58, "is derived like")
_CEILINGS = (0.85, 0.62, 0.5, 0.4)
"""The strongest tie to a word of a sense, of its hypernyms, and so on upwards."""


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
        for word, weight in slot.words.items():
            for other, tie in self._forms(word).items():
                if (strength := weight * tie.strength) > found.get(other, _TOO_WEAK).strength:
                    found[other] = tie if weight == 1 else Affinity(strength, tie.how)
        for synset, chance, source, _ in slot.senses[:8] if slot.word not in DIRECTIONS else ():
            if chance < _LEAST_CHANCE:
                break
            for above, distance in self._just_above(synset).items():
                steps = distance + (source == "gloss head")
                ceiling = _CEILINGS[steps]
                for lemma, share in self._lemmas(above):
                    strength = ceiling * (0.35 + 0.65 * math.sqrt(chance * share))
                    if strength > found.get(lemma, _TOO_WEAK).strength:
                        found[lemma] = Affinity(strength, "is a kind of" if steps else "means")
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
            return {word: _SAME}
        verbs = self._lexicon.lemmas(word, "v")
        stems = dict.fromkeys((word, *verbs))
        # The weakest come first, so that a closer tie to the same word replaces them.
        near = [other for each in stems for other in self._relatives(each)]
        found = {far: _TWICE_DERIVED for each in near for far in self._relatives(each)}
        for other in near:
            found[other] = _DERIVED
        for each in stems:
            for other in ALIKE.get(each, ()):
                found[other] = _ALIKE
        for verb in verbs:
            found[verb] = _INFLECTED
        found[word] = _SAME
        return found

    def _relatives(self, word: str) -> Sequence[str]:
        known = self._lexicon.word(word)
        return known.relatives if known else ()

    def _usual_lemmas(self, synset: str) -> list[tuple[str, float]]:
        lemmas = self._lexicon.synset(synset).lemmas[:6]
        return [(w.lower(), self._english.share(w, synset)) for w in lemmas if " " not in w]
