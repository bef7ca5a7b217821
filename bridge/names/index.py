"""The names that are worth comparing with one, found through indexes and never by trying all."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import TypeVar

import numpy as np

from ..lexicon.sounds import japanese_sound
from .matcher import NameMatcher, script
from .parsing import ParsedName
from .readings import consonants, likeliest_reading, sounds
from .spelling import american

Key = TypeVar("Key", bound=Hashable)

_COMMON = 2000
"""A key that more items have than this finds none of them by itself."""
_LEAST = 0.1


class Index:
    """Finds the items that share the most weight with a query."""

    def __init__(self, items: Iterable[Mapping[Key, float]]) -> None:
        numbers: dict[Hashable, array[int]] = defaultdict(lambda: array("i"))
        weights: dict[Hashable, array[float]] = defaultdict(lambda: array("f"))
        for number, item in enumerate(items):
            for key, weight in item.items():
                numbers[key].append(number)
                weights[key].append(weight)
        self._postings = {
            key: (np.frombuffer(each, np.int32), np.frombuffer(weights[key], np.float32))
            for key, each in numbers.items()
            if len(each) <= _COMMON
        }

    def nearest(self, query: Mapping[Key, float], most: int, least: float) -> dict[int, float]:
        """The items with the largest inner product, if it reaches `least`, the largest first."""
        found = [(self._postings[key], w) for key, w in query.items() if key in self._postings]
        if not found:
            return {}
        items, places = np.unique(np.concatenate([p[0] for p, _ in found]), return_inverse=True)
        sums = np.bincount(places, np.concatenate([p[1] * weight for p, weight in found]))
        best = np.argsort(-sums, kind="stable")[:most]
        best = best[sums[best] >= least]
        return dict(zip(items[best].tolist(), sums[best].tolist(), strict=True))


class CosineIndex:
    """Finds the sets of keys that are nearest to one, with rare keys counting for more."""

    def __init__(self, items: Sequence[Iterable[str]]) -> None:
        self._counts = Counter(key for item in items for key in item)
        self._size = len(items) + 1
        self._index = Index(map(self.vector, items))

    def vector(self, keys: Iterable[str]) -> dict[str, float]:
        weights = {key: math.log(1 + self._size / (self._counts[key] + 1)) for key in keys}
        length = math.hypot(*weights.values())
        return {key: weight / length for key, weight in weights.items()}

    def nearest(self, keys: Iterable[str], most: int) -> dict[int, float]:
        return self._index.nearest(self.vector(keys), most, _LEAST)


def spelling_keys(name: ParsedName) -> list[str]:
    """Three letters at a time of each word, or two characters at a time of Japanese."""
    if name.is_japanese:
        kanji = (each for each in name.key if each >= "\u3400")
        return list(dict.fromkeys([*_runs(f" {name.key} ", 2), *kanji]))
    return list(dict.fromkeys(key for word in name.words for key in _runs(f" {word} ", 3)))


def sound_keys(name: ParsedName, matcher: NameMatcher) -> list[str]:
    """Keys that a Japanese name shares with its reading, its romanisation and its English name."""
    if name.is_japanese:
        pieces = matcher.by_sound.pieces(name)
        others = [
            piece._replace(readings=piece.readings[1:2] or piece.readings) for piece in pieces
        ]
        heard = {japanese_sound(likeliest_reading(each)) for each in (pieces, others)}
        words = [word for piece in pieces for word in matcher.by_sound.translations(piece)[:2]]
        words += [piece.text for piece in pieces if piece.text.isascii()]
    else:
        heard, words = sounds(name.words), list(name.words)
        heard |= {japanese_sound("".join(words[::-1]))} if len(words) == 2 else set()
    keys = [f"={word}" for word in words]
    for sound in sorted(heard):
        keys += [*_runs(f" {sound} ", 3), *_runs(f" {consonants(sound).upper()} ", 3)]
    return list(dict.fromkeys(keys))


class NameIndex:
    """Finds, among many names, those that a matcher may find alike to one.

    Each kind of index is built when it is first needed.
    """

    def __init__(self, names: Sequence[ParsedName], matcher: NameMatcher) -> None:
        self._names, self._matcher = names, matcher
        self._by_sound = cache(self._sound_index)
        self._scripts: dict[int, list[int]] = defaultdict(list)
        self._whole: dict[str, list[int]] = defaultdict(list)
        for place, name in enumerate(names):
            self._scripts[script(name)].append(place)
            for key in _whole_keys(name):
                self._whole[key].append(place)

    def same(self, name: ParsedName) -> list[int]:
        """The places of the names that have this one's key."""
        return self._whole.get(name.key or name.text.strip(), [])

    def candidates(self, name: ParsedName, most: int = 10, *, by_meaning: bool = True) -> list[int]:
        """The places of up to `most` names by each of spelling, sound and meaning."""
        keys = [*_whole_keys(name), f"^{name.key}", _initials(name)[1:]]
        found = [place for key in keys for place in self._whole.get(key, ())[: 5 * most]]
        found += self.by_spelling.nearest(spelling_keys(name), most)
        found += self.other_names(name, most)
        if by_meaning and self._matcher.by_meaning:
            found += self._by_meaning.nearest(self._meanings(name, widely=True), most, _LEAST)
        return list(dict.fromkeys(found))

    def other_names(self, name: ParsedName, most: int) -> Iterator[int]:
        """The places of this name's aliases, and of those that sound like it in another script."""
        for other in sorted(self._scripts.keys() - {script(name)}):
            found = self._by_sound(other).nearest(sound_keys(name, self._matcher), most)
            yield from map(self._scripts[other].__getitem__, found)
        if aliases := self._matcher.aliases:
            yield from self._by_alias.nearest(aliases.things(name), most, _LEAST)

    @cached_property
    def by_spelling(self) -> CosineIndex:
        return CosineIndex(list(map(spelling_keys, self._names)))

    def _sound_index(self, of_script: int) -> CosineIndex:
        names = map(self._names.__getitem__, self._scripts[of_script])
        return CosineIndex([sound_keys(name, self._matcher) for name in names])

    @cached_property
    def _by_alias(self) -> Index:
        aliases = self._matcher.aliases
        return Index(map(aliases.things, self._names) if aliases else ())

    @cached_property
    def _by_meaning(self) -> Index:
        return Index(self._meanings(name, widely=False) for name in self._names)

    def _meanings(self, name: ParsedName, *, widely: bool) -> dict[str, float]:
        """What a name's words stand for, and if `widely` all that is near to that."""
        by_meaning, glossary = self._matcher.by_meaning, self._matcher.glossary
        found: dict[str, float] = {}
        if by_meaning is None:
            return found
        for gloss in by_meaning.glosses(name):
            total = sum(map(by_meaning.weight, gloss.words))
            for word in gloss.words:
                weight = gloss.weight * (by_meaning.weight(word) / total) ** 0.5
                near = {k: v.strength for k, v in glossary.around(word).items()} if widely else {}
                senses = {sense.synset: sense.chance / 2 for sense in word.senses[:2]}
                own = {american(word.text): 1.0} | senses | glossary.meanings(word)
                for key, strength in (near | own).items():
                    found[key] = max(found.get(key, 0), weight * strength)
        return found


def _whole_keys(name: ParsedName) -> set[str]:
    return {name.key or name.text.strip(), f"~{name.unordered_key}", _initials(name)} - {"", "~"}


def _initials(name: ParsedName) -> str:
    return "^" + "".join(word[0] for word in name.words) if len(name.words) > 1 else ""


def _runs(text: str, length: int) -> Iterator[str]:
    return (text[n : n + length] for n in range(len(text) - length + 1))
