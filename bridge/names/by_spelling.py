"""Two names compared by their words and characters, in any order."""

from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA, LCSseq

from .likeness import Agreement, WordTie
from .overlap import MATCHED, cover, join
from .parsing import ParsedName
from .rarity import Rarity, units
from .spelling import Spelling

SAME_NAME = Agreement(1, 1, "is another way to write")
_REORDERED = Agreement(0.98, 0.98, "has the same words as")
_CEILING = 0.97
_LONE_KANJI = 0.45
"""A kanji that the other name has too, but beside other characters."""
_ABRIDGED = 0.8
_ACRONYM = 0.8
_MIDDLE_NAME = 0.6
"""How far a middle name or an initial counts as matched where the other name has none."""


class BySpelling:
    """Knows misspellings, abbreviations, initials, and words that are run together."""

    def __init__(self, spelling: Spelling, rarity: Rarity) -> None:
        self._tie, self._rarity = spelling.tie, rarity
        self._weighed = lru_cache(50_000)(self._weighed_units)

    def agreement(self, ours: ParsedName, theirs: ParsedName) -> Agreement:
        if ours.key == theirs.key:
            return SAME_NAME
        if len(ours.key) == len(theirs.key) and ours.unordered_key == theirs.unordered_key:
            return _REORDERED
        (words, weights), (others, other_weights) = self._weighed(ours), self._weighed(theirs)
        found, other_found = _found_in(words, theirs, others), _found_in(others, ours, words)
        ties = self._tied(words, others, found, other_found)
        if len(words) != len(others) and min(found) < 1 and min(other_found) < 1:
            join(words, others, theirs.text.replace(".", ""), found, other_found)
            join(others, words, ours.text.replace(".", ""), other_found, found)
        if ours.kind == "person" and min(len(words), len(others)) > 1:
            _forgive_middle_names(found, other_found)
        by_words = Agreement(
            _CEILING * cover(weights, found),
            _CEILING * cover(other_weights, other_found),
            "is written like",
            ties,
            _strays(words, found),
            _strays(others, other_found),
        )
        whole = _as_wholes(ours, theirs)
        if whole > by_words.score and not (by_words.ties and ours.key.isascii()):
            return by_words._replace(ours=whole, theirs=whole)
        return by_words

    def _weighed_units(self, name: ParsedName) -> tuple[Sequence[str], list[float]]:
        found = units(name)
        return found, list(map(self._rarity.of_unit, found))

    def _tied(
        self, words: Sequence[str], others: Sequence[str], ours: list[float], theirs: list[float]
    ) -> tuple[WordTie, ...]:
        """Pair off the words that are left, each with at most one."""
        free = [j for j, other in enumerate(others) if not theirs[j] and other < "\u3000"]
        pairs = [
            (tie.strength, -i, -j, tie.how)
            for i, word in enumerate(words if free else ())
            if not ours[i] and word < "\u3000"
            for j in free
            if (tie := self._tie(word, others[j])).strength
        ]
        ties = []
        for strength, i, j, how in sorted(pairs, reverse=True):
            if not ours[-i] and not theirs[-j]:
                ours[-i] = theirs[-j] = strength
                ties.append((words[-i], how, others[-j]))
        return tuple(ties)


def _found_in(words: Sequence[str], name: ParsedName, others: Sequence[str]) -> list[float]:
    """Which words the other name has. A character needs a neighbour to count in full."""
    if name.key.isascii():
        return [float(word in others) for word in words]
    key, last, found = name.key, len(words) - 1, []
    for n, word in enumerate(words):
        if word < "\u3000":
            found.append(float(word in others))
        elif (n and words[n - 1] + word in key) or (n < last and word + words[n + 1] in key):
            found.append(1)
        else:
            found.append(_LONE_KANJI * (word >= "\u3400" and word in key))
    return found


def _strays(words: Sequence[str], found: list[float]) -> tuple[str, ...]:
    least = _LONE_KANJI if max(words) >= "\u3400" else MATCHED
    return tuple(word for word, match in zip(words, found, strict=True) if match < least)


def _forgive_middle_names(ours: list[float], theirs: list[float]) -> None:
    for full, other in ((ours, theirs), (theirs, ours)):
        if min(other) >= MATCHED:
            full[:] = [match or _MIDDLE_NAME for match in full]


def _as_wholes(ours: ParsedName, theirs: ParsedName) -> float:
    """For slips that cross words, and for short names made of a long one's letters: 東大, UCLA."""
    short, long = (ours, theirs) if len(ours.key) <= len(theirs.key) else (theirs, ours)
    size = len(long.key)
    if size > 4 and (slips := OSA.distance(short.key, long.key, score_cutoff=2)) <= 1 + (size > 9):
        is_kanji = any(each >= "\u3400" for each in {*short.key} ^ {*long.key})
        if not is_kanji and (len(short.words) != len(long.words) or not long.key.isascii()):
            return 1 - 1.2 * slips / size
    if len(short.key) < 2 or short.key[0] != long.key[0]:
        return 0
    if short.key.isascii():
        initials = "".join(word[0] for word in long.words)
        return _ACRONYM * (len(initials) > 2 and short.key == initials)
    is_picked = LCSseq.similarity(short.key, long.key) == len(short.key) <= min(5, size - 2)
    return _ABRIDGED * (is_picked and short.key not in long.key)
