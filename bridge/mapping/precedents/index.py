"""Finding the headings that are nearest to another, by their spelling and by their meaning.

Meaning is compared as English words, so EDICT and WordNet carry a precedent to wordings that it
never saw, in either language.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..labels.affinity import Thesaurus
from ..labels.analyser import Analyser
from ..labels.forms import HeadingForm
from ..labels.phrases import Phrase, Slot

Array: TypeAlias = NDArray[Any]
Arrays: TypeAlias = Mapping[str, Array]

_NEAREST = 24
_LEAST = 0.3
_LEAST_SPELLING = 0.4
_SAME_SPELLING = 0.999
_TRANSLATED = 0.92
"""How well a word is matched by its translation, where the word itself is worth 1."""
_UNSEEN_WEIGHT = 1.4


class NearHeadings(NamedTuple):
    """Some headings of an index, and how near each is to another, from 0 to 1."""

    headings: Array
    likeness: Array
    spelling: Array
    meaning: Array
    label_covered: Array
    """How much of the asked heading's meaning each one has."""
    precedent_covered: Array
    same_head: Array


class HeadingIndex:
    """Headings under their letters and under their words. `build_index` makes its arrays."""

    def __init__(self, arrays: Arrays, analyser: Analyser, thesaurus: Thesaurus) -> None:
        self._arrays = arrays
        self._analyser = analyser
        self._thesaurus = thesaurus
        self.keys = numbered(arrays["keys"])
        self._grams = numbered(arrays["grams"])
        self._words = numbered(arrays["words"])
        self._matches = lru_cache(20_000)(self._phrases_with)

    def nearest(self, form: HeadingForm) -> NearHeadings:
        spelling = self._by_spelling(form.key)
        if not form.words:  # 246 is no nearer to 245 than any other number is.
            spelling[spelling < _SAME_SPELLING] = 0
        phrases = _phrases(form, self._analyser, 3)
        compared = [self._by_meaning(phrase) for phrase in phrases]
        found = np.concatenate(compared, axis=1) if compared else np.zeros((5, 0))
        found = found[:, np.argsort(found[1], kind="stable")]
        owners = found[0].astype(np.intp)
        spelt = (spelling > _LEAST_SPELLING).nonzero()[0]
        # Of a heading's several matches the last is the best, and one that has none gets zeros.
        matches = dict.fromkeys(spelt.tolist(), -1) | dict(zip(owners.tolist(), count()))
        headings = np.array(list(matches), np.intp)
        details = np.append(found[1:], np.zeros((4, 1)), axis=1)[:, list(matches.values())]
        spelling = spelling[headings]
        likeness = 0.97 - 0.97 * (1 - 0.9 * details[0]) * (1 - 0.8 * spelling**2)
        likeness[headings == self.keys.get(form.key, -1)] = 1
        best = (-likeness).argsort(kind="stable")[:_NEAREST]
        return NearHeadings(headings[best], likeness[best], spelling[best], *details[:, best])

    def _by_spelling(self, key: str) -> Array:
        """The cosine of each heading's letter groups with the key's."""
        grams, arrays = _letter_groups(key), self._arrays
        known = [self._grams[gram] for gram in grams if gram in self._grams]
        if not known:
            return np.zeros(len(self.keys), np.float32)
        starts, weights = arrays["gram_starts"], arrays["gram_weights"][known] ** 2
        postings = [arrays["gram_headings"][starts[each] : starts[each + 1]] for each in known]
        length = math.sqrt(weights.sum() + (len(grams) - len(known)) * _UNSEEN_WEIGHT**2)
        headings = np.concatenate(postings)
        shares = (weights / length).repeat([*map(len, postings)])
        shares *= arrays["inverse_lengths"].take(headings)
        return np.bincount(headings, shares, len(self.keys))

    def _by_meaning(self, phrase: Phrase) -> Array:
        """Rows of: heading, likeness, label covered, precedent covered, same head."""
        arrays, slots = self._arrays, phrase.content
        weights = [self._weight(slot) for slot in slots]
        matches = [self._matches(slot) for slot in slots]
        if len(slots) == 1:
            entries, of_label, of_precedent, heads = matches[0]
        else:
            joined = np.concatenate([m[0] for m in matches])
            entries = np.sort(joined)
            entries = entries[_are_first(entries)]
            places = entries.searchsorted(joined)
            shares = [m[1] * (w / sum(weights)) for m, w in zip(matches, weights, strict=True)]
            of_label = np.bincount(places, np.concatenate(shares))
            of_precedent = np.bincount(places, np.concatenate([m[2] for m in matches])).clip(max=1)
            heads = np.zeros(len(entries))
            heads[places[len(places) - len(matches[-1][0]) :]] = matches[-1][3]
        sureness = arrays["phrase_weights"][entries] * math.sqrt(phrase.weight)
        likeness = np.sqrt(of_label * of_precedent) * (0.8 + 0.2 * heads) * sureness
        kept = np.flatnonzero(likeness > _LEAST)
        if len(kept) > 4 * _NEAREST:
            kept = kept[np.argsort(-likeness[kept], kind="stable")[: 4 * _NEAREST]]
        owners = arrays["phrase_headings"][entries[kept]]
        return np.array([owners, likeness[kept], of_label[kept], of_precedent[kept], heads[kept]])

    def _weight(self, slot: Slot) -> float:
        word = self._words.get(slot.word or slot.text)
        return _UNSEEN_WEIGHT if word is None else float(self._arrays["word_weights"][word])

    def _phrases_with(self, slot: Slot) -> tuple[Array, Array, Array, Array]:
        """The phrases with a word like this: how like, its share of each, and if it is the head."""
        near = self._thesaurus.around(slot).items()
        offered = {word: 0.9 * x for word, (x, _) in near if 0.9 * x > 0.45} | _stands_for(slot)
        known = [(self._words[word], x) for word, x in offered.items() if word in self._words]
        starts, arrays = self._arrays["word_starts"], self._arrays
        words = np.array([word for word, _ in known], np.intp)
        postings = spans(starts, words)
        strength = np.repeat([x for _, x in known], starts[words + 1] - starts[words])
        strength = strength * arrays["posting_strengths"][postings]
        entries = arrays["posting_phrases"][postings]
        order = np.lexsort((-strength, entries))
        best = order[_are_first(entries[order])]
        entries, postings, strength = entries[best], postings[best], strength[best]
        shares = arrays["posting_shares"][postings]
        return entries, strength, strength * np.abs(shares), strength * (shares < 0)


def build_index(forms: Sequence[HeadingForm], analyser: Analyser) -> dict[str, Array]:
    """The arrays of an index of some headings, no two of which have the same key."""
    return {"keys": packed([form.key for form in forms])} | (
        _spelling_arrays(forms) | _meaning_arrays(forms, analyser)
    )


def _spelling_arrays(forms: Sequence[HeadingForm]) -> dict[str, Array]:
    grams: dict[str, list[int]] = defaultdict(list)
    for number, form in enumerate(forms):
        for gram in _letter_groups(form.key):
            grams[gram].append(number)
    weights = np.array([_rarity(len(each), len(forms)) for each in grams.values()], np.float32)
    counts = [len(each) for each in grams.values()]
    headings = np.array([number for each in grams.values() for number in each], np.int32)
    lengths = np.sqrt(np.bincount(headings, (weights**2).repeat(counts), len(forms)))
    return {
        "grams": packed(list(grams)),
        "gram_weights": weights,
        "gram_starts": starts_of(counts),
        "gram_headings": headings,
        "inverse_lengths": (1 / lengths.clip(min=1e-3)).astype(np.float32),
    }


def _meaning_arrays(forms: Sequence[HeadingForm], analyser: Analyser) -> dict[str, Array]:
    phrases = [
        (n, phrase) for n, form in enumerate(forms) for phrase in _phrases(form, analyser, 2)
    ]
    users: dict[str, set[int]] = defaultdict(set)
    for number, phrase in phrases:
        for slot in phrase.content:
            users[slot.word or slot.text].add(number)
    postings: dict[str, list[tuple[int, float, float]]] = defaultdict(list)
    for entry, (_, phrase) in enumerate(phrases):
        weights = [_rarity(len(users[s.word or s.text]), len(forms)) for s in phrase.content]
        for slot, weight in zip(phrase.content, weights, strict=True):
            # The sign marks the head, which saves an array.
            share = weight / sum(weights) * (-1 if slot is phrase.head else 1)
            for word, strength in _stands_for(slot).items():
                postings[word].append((entry, strength, share))
    table = np.array([row for each in postings.values() for row in each]).reshape(-1, 3)
    rarities = [_rarity(len(users[word]), len(forms)) for word in postings]
    return {
        "words": packed(list(postings)),
        "word_weights": np.array(rarities, np.float32),
        "word_starts": starts_of([len(each) for each in postings.values()]),
        "posting_phrases": table[:, 0].astype(np.int32),
        "posting_strengths": table[:, 1].astype(np.float32),
        "posting_shares": table[:, 2].astype(np.float32),
        "phrase_headings": np.array([number for number, _ in phrases], np.int32),
        "phrase_weights": np.sqrt(np.array([each.weight for _, each in phrases], np.float32)),
    }


def _phrases(form: HeadingForm, analyser: Analyser, most: int) -> list[Phrase]:
    """The likeliest ways to read a heading, with its own split among them."""
    phrases = [each for each in analyser.analyse(" ".join(form.words)).phrases if each.slots]
    own = [each for each in phrases if not each.source][:1]
    return list({id(each): each for each in (*phrases[:1], *own, *phrases)}.values())[:most]


def _are_first(numbers: Array) -> Array:
    """Which of some sorted numbers differ from the one before."""
    firsts = np.ones(len(numbers), bool)
    firsts[1:] = numbers[1:] != numbers[:-1]
    return firsts


def _stands_for(slot: Slot) -> dict[str, float]:
    if slot.text.isascii():
        return {slot.word or slot.text: 1}
    likeliest = list(slot.words.items())[:4]
    return {word: _TRANSLATED * x for word, x in likeliest if x > 0.5} | {slot.text: 1}


def _letter_groups(key: str) -> list[str]:
    size, padded = (3 if key.isascii() else 2), f"^{key}$"
    return list(dict.fromkeys(_windows(padded, size)))


def _windows(text: str, size: int) -> Iterator[str]:
    return (text[start : start + size] for start in range(len(text) - size + 1))


def _rarity(count: int, total: int) -> float:
    """About 0.6 for the commonest words, and 1.4 for one that a single heading has."""
    return 0.4 + math.log((total + 20) / (count + 1)) / math.log(total + 20)


def packed(texts: Sequence[str]) -> Array:
    return np.frombuffer("\n".join(texts).encode(), np.uint8)


def unpacked(array: Array) -> list[str]:
    return array.tobytes().decode().split("\n") if len(array) else []


def numbered(array: Array) -> dict[str, int]:
    texts = unpacked(array)
    return dict(zip(texts, range(len(texts)), strict=True))


def starts_of(counts: Sequence[int] | Array) -> Array:
    """Where each of some runs begins, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)


def spans(starts: Array, runs: Array) -> Array:
    """Every place in some of the runs."""
    counts = starts[runs + 1] - starts[runs]
    places: Array = np.repeat(starts[runs] - counts.cumsum() + counts, counts)
    return places + np.arange(len(places))
