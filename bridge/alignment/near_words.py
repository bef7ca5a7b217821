"""Which words of one vocabulary are near which words of the other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from operator import eq

from ..mapping.labels.affinity import Affinity, Thesaurus
from ..mapping.labels.analyser import Analyser
from ..mapping.labels.phrases import Slot
from ..mapping.labels.spelling import Speller
from .spellings import american, hepburn

KIND_OF = "is a kind of"

_SAME = Affinity(1, "is")
_DERIVED = Affinity(0.72, "is derived like")
_LEAST = 0.3
_BETWEEN_JAPANESE = 0.85
"""Two Japanese words that share a translation are not always synonyms."""
_STEM = 5


class NearWords:
    """For each source word, the target words that it may stand for. An index finds them."""

    def __init__(self, analyser: Analyser, source: Iterable[Slot], target: Iterable[Slot]) -> None:
        self._lexicon = analyser.lexicon
        self._thesaurus = Thesaurus(analyser)
        ours, theirs = list(dict.fromkeys(source)), list(dict.fromkeys(target))
        self.forward: dict[Slot, dict[Slot, float]] = {word: {} for word in ours}
        self.backward: dict[Slot, dict[Slot, float]] = {word: {} for word in theirs}
        self.how: dict[tuple[Slot, Slot], str] = {}
        """The tie from the word that gave it: the key's first word "is a kind of" its second."""
        for word, other, affinity in self._found(ours, theirs):
            self._keep(word, other, affinity, (word, other))
        for word, other, affinity in self._found(theirs, ours):
            self._keep(other, word, affinity, (word, other))

    def add(self, ours: Slot, theirs: Slot, affinity: Affinity) -> None:
        self._keep(ours, theirs, affinity, (ours, theirs))

    def _keep(self, ours: Slot, theirs: Slot, affinity: Affinity, key: tuple[Slot, Slot]) -> None:
        if affinity.strength > self.forward[ours].get(theirs, _LEAST):
            self.forward[ours][theirs] = self.backward[theirs][ours] = affinity.strength
            self.how.pop(key[::-1], None)
            self.how[key] = affinity.how

    def _found(
        self, words: list[Slot], others: list[Slot]
    ) -> Iterator[tuple[Slot, Slot, Affinity]]:
        by_meaning: dict[str, list[tuple[Slot, float]]] = defaultdict(list)
        by_text: dict[str, list[Slot]] = defaultdict(list)
        by_stem: dict[str, list[Slot]] = defaultdict(list)
        for other in others:
            by_text[other.text].append(other)
            by_stem[other.text[:_STEM]].append(other)
            for english, weight in other.words.items():
                by_meaning[american(english)].append((other, weight))
            for sense in other.senses[:2] if " " in other.text else ():
                by_meaning[sense.synset].append((other, sense.chance))
        speller = Speller(other.text for other in others if other.text.isascii())
        for word in words:
            yield from ((word, other, _SAME) for other in by_text.get(word.text, ()))
            for meaning, (strength, how) in self._around(word, speller).items():
                for other, weight in by_meaning.get(meaning, ()):
                    is_english = word.text.isascii() or other.text.isascii()
                    share = weight * (1 if is_english else _BETWEEN_JAPANESE)
                    yield word, other, Affinity(strength * share, how)
            for other in by_stem.get(word.text[:_STEM], ()) if word.text.isalpha() else ():
                yield word, other, self._spelt_alike(word.text, other.text)

    def _around(self, word: Slot, speller: Speller) -> dict[str, Affinity]:
        if word.text.isdecimal():
            return {word.text: _SAME}
        romanised = dict.fromkeys(self._romanised(word), Affinity(0.9, "is read as"))
        if not word.words:
            return speller.guess(word.text) | romanised
        around = {american(k): v for k, v in sorted(self._thesaurus.around(word).items(), key=_by)}
        if word.text.endswith("ing") and self._lexicon.senses(word.text):
            # Mapping is not a map.
            around |= {k: _DERIVED for k, v in around.items() if v.how == "is a form of"}
        elif word.text.isascii() and not self._lexicon.word(word.text) and len(around) == 1:
            around = {
                american(k): v for k, v in speller.guess(word.text, most=0.85).items()
            } | around
        for sense in word.senses[:3]:
            around[sense.synset] = Affinity(0.6 + 0.3 * sense.chance, "means")
        return romanised | around

    def _romanised(self, word: Slot) -> Iterator[str]:
        """English has no word for some things, and spells out the Japanese: 季語 is a kigo."""
        entry = None if word.text.isascii() else self._lexicon.entry(word.text)
        for reading in entry.readings[:2] if entry else ():
            if len(letters := hepburn(reading)) > 3 and not self._lexicon.word(letters):
                yield american(letters)

    def _spelt_alike(self, word: str, other: str) -> Affinity:
        """Technical words that no dictionary has still share a stem: epididymal, epididymis."""
        shared = sum(takewhile(bool, map(eq, word, other)))
        rest = max(len(word), len(other)) - shared
        are_known = self._lexicon.word(word) and self._lexicon.word(other)
        strength = (0.7 if are_known else 0.9) - 0.08 * rest if shared >= 2 * rest else 0
        return Affinity(strength, "is spelt like")


def _by(item: tuple[str, Affinity]) -> float:
    return item[1].strength
