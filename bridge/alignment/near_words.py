"""Which words of one vocabulary are near which words of the other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..mapping.labels.affinity import Affinity
from ..mapping.labels.phrases import Slot
from ..names.by_meaning import loan_tie
from ..names.index import CosineIndex, sound_keys, spelling_keys
from ..names.matcher import NameMatcher
from ..names.parsing import parse_name
from ..names.spelling import SAME, STEM

_LEAST = 0.3
_GUESSED = 0.9
"""How far the letters or the sound of a word that no dictionary has can tie it."""
_NEAREST = 5


class NearWords:
    """For each source word, the target words that it may stand for. An index finds them."""

    def __init__(
        self, matcher: NameMatcher, source: Iterable[Slot], target: Iterable[Slot]
    ) -> None:
        self._matcher = matcher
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
        glossary, spelling = self._matcher.glossary, self._matcher.spelling
        by_meaning: dict[str, list[tuple[Slot, float]]] = defaultdict(list)
        by_text: dict[str, list[Slot]] = defaultdict(list)
        by_stem: dict[str, list[Slot]] = defaultdict(list)
        for other in others:
            by_text[other.text].append(other)
            by_stem[other.text[:STEM]].append(other)
            for meaning, weight in glossary.meanings(other).items():
                by_meaning[meaning].append((other, weight))
        for word in words:
            yield from ((word, other, SAME) for other in by_text.get(word.text, ()))
            for meaning, (strength, how) in glossary.around(word).items():
                for other, weight in by_meaning.get(meaning, ()):
                    share = weight * glossary.share(word, other)
                    yield word, other, Affinity(strength * share, how)
            for other in by_stem.get(word.text[:STEM], ()) if word.text.isalpha() else ():
                yield word, other, spelling.shared_stem(word.text, other.text)
        yield from self._guessed(words, others)

    def _guessed(
        self, words: list[Slot], others: list[Slot]
    ) -> Iterator[tuple[Slot, Slot, Affinity]]:
        """For the words that no dictionary has: misspellings, clippings and loanwords."""
        matcher = self._matcher
        english = [other for other in others if other.text.isascii() and other.text.isalpha()]
        names = [parse_name(other.text) for other in english]
        unknown = [w for w in words if len(w.text) > 1 and w.text.isalpha() and not w.senses]
        spelt = [w for w in unknown if w.text.isascii() and not matcher.spelling.is_word(w.text)]
        index = CosineIndex(list(map(spelling_keys, names)))
        for word in spelt:
            for n in index.nearest(spelling_keys(parse_name(word.text)), _NEAREST):
                strength, how = matcher.spelling.tie(word.text, english[n].text)
                yield word, english[n], Affinity(_GUESSED * strength, how)
        if loans := [word for word in unknown if not word.words]:
            index = CosineIndex([sound_keys(name, matcher) for name in names])
            for word in loans:
                for n in index.nearest(sound_keys(parse_name(word.text), matcher), _NEAREST):
                    yield word, english[n], loan_tie(word.text, english[n].text)
