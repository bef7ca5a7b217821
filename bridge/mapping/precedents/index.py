"""Finding the headings that are nearest to another, by their spelling and by their meaning.

Meaning is compared as English words, so EDICT and WordNet carry a precedent to wordings that it
never saw, in either language.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from ..labels.affinity import Thesaurus
from ..labels.analyser import Analyser
from ..labels.forms import HeadingForm
from ..labels.phrases import Phrase, Slot
from ..runs import Array, Runs, best_of_each, grouped, in_order, maxima, sums

Arrays: TypeAlias = Mapping[str, Array]

_AT_ONCE = 12
"""A heading reaches thousands of others, so more would outgrow the processor's cache."""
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
        self._by_gram = Runs(arrays["gram_counts"])
        self._by_word = Runs(arrays["word_counts"])
        self._like = lru_cache(20_000)(self._words_like)

    def nearest(self, forms: Sequence[HeadingForm]) -> list[Array]:
        """For each form, the rows of its `NearHeadings`, nearest first."""
        batches = (forms[start : start + _AT_ONCE] for start in range(0, len(forms), _AT_ONCE))
        return [rows for batch in batches for rows in self._nearest(batch)]

    def _nearest(self, forms: Sequence[HeadingForm]) -> list[Array]:
        size = len(self.keys)
        # A pair is one of the forms with one of the headings, as `form * size + heading`.
        spelt, spelling = self._by_spelling(forms)
        meant, meaning = self._by_meaning(forms)
        pairs = np.sort(np.concatenate([spelt[spelling > _LEAST_SPELLING], meant]))
        pairs = pairs[grouped(pairs)[0]]
        spelling, meaning = _looked_up(pairs, spelt, spelling), _looked_up(pairs, meant, meaning)
        owners, headings = np.divmod(pairs, size)
        likeness = 0.97 - 0.97 * (1 - 0.9 * meaning[0]) * (1 - 0.8 * spelling**2)
        likeness[headings == np.array([self.keys.get(form.key, -1) for form in forms])[owners]] = 1
        best = best_of_each(owners, likeness, _NEAREST)
        rows = np.vstack([headings, likeness, spelling, meaning])[:, best]
        runs = Runs(np.bincount(owners[best], minlength=len(forms)))
        return [rows[:, each].copy() for each in runs.slices()]

    def _by_spelling(self, forms: Sequence[HeadingForm]) -> tuple[Array, Array]:
        """The pairs that share letter groups, in order, and the cosine of those groups."""
        arrays, size = self._arrays, len(self.keys)
        groups = [_letter_groups(form.key) for form in forms]
        grams = np.array([self._grams.get(g, -1) for each in groups for g in each], np.intp)
        runs, is_known = Runs([*map(len, groups)]), grams >= 0
        weights = np.full(len(grams), _UNSEEN_WEIGHT**2)
        weights[is_known] = arrays["gram_weights"][grams[is_known]] ** 2
        weights = weights / runs.spread(np.sqrt(runs.sums(weights)))
        postings, places = self._by_gram.taken(grams[is_known])
        headings = arrays["gram_headings"][places]
        pairs = postings.spread(runs.owners[is_known] * size) + headings
        shares = postings.spread(weights[is_known]) * arrays["inverse_lengths"][headings]
        order = in_order(pairs)
        firsts, stretches = grouped(pairs := pairs[order])
        pairs, cosines = pairs[firsts], sums(stretches, shares[order], len(firsts))
        for number in (number for number, form in enumerate(forms) if not form.words):
            # 246 is no nearer to 245 than any other number is.
            cosines[(pairs // size == number) & (cosines < _SAME_SPELLING)] = 0
        return pairs, cosines

    def _by_meaning(self, forms: Sequence[HeadingForm]) -> tuple[Array, Array]:
        """The pairs that mean much the same, in order, and the last four rows of `NearHeadings`."""
        arrays, readings = self._arrays, [_phrases(form, self._analyser, 3) for form in forms]
        phrases = [phrase for each in readings for phrase in each]
        asked, entries, of_label, of_precedent, heads = self._overlaps(phrases)
        sureness = arrays["phrase_weights"][entries] * np.sqrt([p.weight for p in phrases])[asked]
        likeness = np.sqrt(of_label * of_precedent) * (0.8 + 0.2 * heads) * sureness
        kept = (likeness > _LEAST).nonzero()[0]
        kept = kept[best_of_each(asked[kept], likeness[kept], 4 * _NEAREST)]
        owners = Runs([*map(len, readings)]).owners[asked[kept]]
        pairs = owners * len(self.keys) + arrays["phrase_headings"][entries[kept]]
        best = best_of_each(pairs, likeness[kept], 1)
        rows = (each[kept[best]] for each in (likeness, of_label, of_precedent, heads))
        return pairs[best], np.array([*rows])

    def _overlaps(self, phrases: Sequence[Phrase]) -> tuple[Array, Array, Array, Array, Array]:
        """Each phrase with each of the index's that has a word like one of its own.

        Beside the two stand how much of each the other covers, and how alike their heads are.
        """
        arrays, size = self._arrays, len(self._arrays["phrase_headings"])
        slots = Runs([len(phrase.content) for phrase in phrases])
        weights = np.array([self._weight(slot) for each in phrases for slot in each.content])
        weights = weights / slots.spread(slots.sums(weights))
        is_last = slots.places == slots.spread(slots.lengths - 1)
        like = [self._like(slot) for each in phrases for slot in each.content]
        postings, places = self._by_word.taken(np.array([w for x in like for w in x], np.intp))
        slot = postings.spread(Runs([*map(len, like)]).owners)
        strength = postings.spread(np.array([x for each in like for x in each.values()]))
        pairs = slots.owners[slot] * size + arrays["posting_phrases"][places]
        order = in_order(pairs)
        pairs, slot, places = pairs[order], slot[order], places[order]
        strength = strength[order] * arrays["posting_strengths"][places]
        shares = arrays["posting_shares"][places]
        # A word of the label counts once in each phrase, however many words there are like it.
        firsts, stretches = grouped(pairs, slot)
        strength, covered, heads = (
            maxima(stretches, each, len(firsts))
            for each in (strength, strength * np.abs(shares), strength * (shares < 0))
        )
        pairs, slot = pairs[firsts], slot[firsts]
        firsts, stretches = grouped(pairs)
        of_label, of_precedent, heads = (
            sums(stretches, each, len(firsts))
            for each in (strength * weights[slot], covered, heads * is_last[slot])
        )
        asked = slots.owners[slot[firsts]]
        return asked, pairs[firsts] - asked * size, of_label, of_precedent.clip(max=1), heads

    def _weight(self, slot: Slot) -> float:
        word = self._words.get(slot.word or slot.text)
        return _UNSEEN_WEIGHT if word is None else float(self._arrays["word_weights"][word])

    def _words_like(self, slot: Slot) -> dict[int, float]:
        """The index's words that are like this one, by their numbers, and how like."""
        near = self._thesaurus.around(slot).items()
        offered = {word: 0.9 * x for word, (x, _) in near if 0.9 * x > 0.45} | _stands_for(slot)
        return {self._words[word]: x for word, x in offered.items() if word in self._words}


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
        "gram_counts": np.array(counts, np.int32),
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
        "word_counts": np.array([len(each) for each in postings.values()], np.int32),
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


def _looked_up(wanted: Array, keys: Array, values: Array) -> Array:
    """The values of some keys, which are in order, and zeros for those that are not there."""
    if not len(keys):
        return np.zeros((*values.shape[:-1], len(wanted)))
    places = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    found: Array = values[..., places] * (keys[places] == wanted)
    return found


def _stands_for(slot: Slot) -> dict[str, float]:
    if slot.text.isascii():
        return {slot.word or slot.text: 1}
    likeliest = list(slot.words.items())[:4]
    return {word: _TRANSLATED * x for word, x in likeliest if x > 0.5} | {slot.text: 1}


def _letter_groups(key: str) -> list[str]:
    size, padded = (3 if key.isascii() else 2), f"^{key}$"
    return list({padded[start : start + size]: None for start in range(len(padded) - size + 1)})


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
