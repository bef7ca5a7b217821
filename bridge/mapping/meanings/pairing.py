"""Pairing off the words of a heading with those of each field's names and definition."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..runs import Array
from .fields import NAMED, FieldIndex
from .paraphrases import NameMeaning
from .words import NameWord

_MET = 0.8
_IN_DEFINITION = 0.7
"""What a word counts for if only the definition has it."""
_UNREACHED = 0.2
"""The weight of a word of the heading that no field has."""


class WordPairing(NamedTuple):
    """How the words of a heading pair off with those of a field's name, in their best phrases."""

    known_fit: Array
    """By the base and the dictionaries alone. The others also go by vectors and spelling."""
    fit: Array
    rare_fit: Array
    """With the words that many fields share counting for less."""
    heading_cover: Array
    field_cover: Array
    rare_field_cover: Array
    heading_gap: Array
    """The weight of the heaviest word that finds no match."""
    field_gap: Array
    heading_head: Array
    field_head: Array
    heads_meet: Array
    best_pair: Array
    heading_gap_elsewhere: Array
    """How well the unmatched words of the heading match another field's name."""
    heading_gap_in_subject: Array
    """How much they are what the whole target is about, as "school" is in "school name"."""
    cover_with_definition: Array
    typed_fit: Array
    short_fit: Array
    """With the field's shorthands."""
    own_name_cover: Array
    """Of the field's own name, which may say more than its labels."""
    heading_party_gap: Array
    """Whether the heading says whose the value is, and the field does not say the same."""
    field_party_gap: Array
    parties_meet: Array


class WordCover(NamedTuple):
    """How much of a heading each field has anywhere."""

    rough_fit: Array
    rare_heading_cover: Array
    """By the name or the definition, and mostly of those words that some field has."""
    definition_cover: Array
    early_definition_cover: Array
    rare_definition_word: Array


class _Reach(NamedTuple):
    """How well each field has one word."""

    named: Array
    defined: Array
    defined_early: Array


class _Heading(NamedTuple):
    """A heading's phrases as arrays. The axes are its phrases, their words, and the fields."""

    words: list[NameWord]
    places: Array
    """In `words`. A short phrase starts with its first word again, at no weight."""
    weights: Array
    rare_weights: Array
    sure: Array
    reach: _Reach


class WordPairer:
    """Pairs headings with the fields of one target."""

    def __init__(self, index: FieldIndex) -> None:
        self._index = index
        self._lateness = 1 + np.arange(index.defining_words.shape[1], dtype=np.float32) / 10
        self.reach = lru_cache(500)(self._reach)
        self._heading = lru_cache(1)(self._laid_out)

    def cover(self, wording: NameMeaning) -> WordCover:
        """A heading against every field."""
        index, heading = self._index, self._heading(wording)
        named, defined, early = heading.reach
        own, sure = heading.weights, heading.sure
        likeness = np.max([index.words.likeness(word)[1] for word in heading.words], axis=0)
        covers = _share(likeness[index.phrase_words], index.words.weights[index.phrase_words], 1)
        field_cover = np.maximum.reduceat(covers * index.phrase_weights, index.starts)
        anywhere, defined = np.maximum(named, _IN_DEFINITION * defined), defined**2
        alone = defined * own / np.maximum(1, defined.sum(axis=2, keepdims=True)) ** 0.5
        each = (
            _harmonic(_share(named, own, 1), field_cover),
            _share(anywhere, heading.rare_weights, 1),
            _share(defined, own, 1),
            _share(early, own, 1),
            alone.max(axis=1),
        )
        return WordCover(*(np.array(each) * sure).max(axis=1))

    def pairing(self, wording: NameMeaning, fields: Array) -> WordPairing:
        """A heading against some fields."""
        index, heading = self._index, self._heading(wording)
        rows, places = np.unique(index.phrases_of[fields], return_inverse=True)
        places = places.reshape(len(fields), -1)
        each = self._paired(heading, rows)
        by_field = np.array(each)[:, :, places]
        named = by_field[..., :NAMED].transpose(0, 2, 1, 3).reshape(len(each), len(fields), -1)
        best, whole = WordPairing(*named.max(axis=2)), WordPairing(*by_field[:, 0, :, -1])
        chosen = WordPairing(*named).fit.argmax(axis=1)
        return WordPairing(*named[:, np.arange(len(fields)), chosen])._replace(
            known_fit=best.known_fit,
            rare_fit=best.rare_fit,
            typed_fit=each.fit[0, places[:, 0]],
            short_fit=each.fit[:, places[:, NAMED:]].max(axis=(0, 2)),
            own_name_cover=each.field_cover[:, places[:, -1]].max(axis=0),
            heading_party_gap=np.minimum(whole.heading_party_gap, best.heading_party_gap),
            field_party_gap=each.field_party_gap[:, places[:, -1]].min(axis=0),
            parties_meet=np.maximum(whole.parties_meet, best.parties_meet),
        )

    def _paired(self, heading: _Heading, rows: Array) -> WordPairing:
        """Each phrase of a heading against some phrases of the fields."""
        index, own, rare_own = self._index, heading.weights, heading.rare_weights
        lengths = index.lengths[rows]
        words = index.phrase_words[rows, : lengths.max()].T
        theirs, their_parties = index.words.weights[words], index.words.parties[words]
        rare = theirs * index.rarities[words]
        likeness = np.array([index.words.likeness(word)[:, words] for word in heading.words])
        # The axes are the heading's phrases and words, and the fields' words and phrases.
        known, pairs = likeness[heading.places, 0], likeness[heading.places, 1]
        met, meeting = pairs.max(axis=2), pairs.max(axis=1)
        heading_cover, field_cover = _share(met, own, 1), _share(meeting, theirs[None], 1)
        known_cover = _share(known.max(axis=1), theirs[None], 1)
        rare_cover = _share(meeting, rare[None], 1)
        named, defined, _ = heading.reach
        spread = (np.maximum(defined, named) > _MET).sum(axis=2, keepdims=True)
        subject = (spread - 1).clip(0) / (len(index.fields) + 2)
        gaps = (1 - met) * own / own.max(axis=1, keepdims=True)
        at_all = np.maximum(met, defined[:, :, index.owners[rows]])
        parties = np.array([word.is_party for word in heading.words])[heading.places, None]
        sure, heads = heading.sure * index.phrase_weights[rows], (lengths - 1, np.arange(len(rows)))
        fit = sure * _harmonic(heading_cover, field_cover)
        return WordPairing(
            known_fit=sure * _harmonic(_share(known.max(axis=2), own, 1), known_cover),
            fit=fit,
            rare_fit=sure * _harmonic(_share(met, rare_own, 1), rare_cover),
            heading_cover=heading_cover,
            field_cover=field_cover,
            rare_field_cover=rare_cover,
            heading_gap=gaps.max(axis=1),
            field_gap=((1 - meeting) * theirs).max(axis=1),
            heading_head=met[:, -1],
            field_head=meeting[:, heads[0], heads[1]],
            heads_meet=pairs[:, -1, heads[0], heads[1]],
            best_pair=(pairs * np.minimum(own[..., None], rare)).max(axis=(1, 2)),
            heading_gap_elsewhere=((named.max(axis=2, keepdims=True) - met) * own).max(axis=1),
            heading_gap_in_subject=(gaps * np.sqrt(subject)).max(axis=1),
            cover_with_definition=_share(at_all, own, 1),
            typed_fit=fit,
            short_fit=fit,
            own_name_cover=field_cover,
            heading_party_gap=((1 - at_all) * parties).max(axis=1),
            field_party_gap=((1 - meeting) * their_parties).max(axis=1),
            parties_meet=((pairs * their_parties).max(axis=2) * parties).max(axis=1),
        )

    def _laid_out(self, wording: NameMeaning) -> _Heading:
        phrases = wording.phrases
        words = list(dict.fromkeys(word for phrase in phrases for word in phrase.words))
        width = max(len(phrase.words) for phrase in phrases)
        places = np.empty((len(phrases), width), int)
        weights = np.zeros((len(phrases), width, 1), np.float32)
        for row, (own, _) in enumerate(phrases):
            places[row] = words.index(own[0])
            places[row, -len(own) :] = list(map(words.index, own))
            weights[row, -len(own) :, 0] = [word.weight for word in own]
        reach = _Reach(*np.array(list(map(self.reach, words)))[places].transpose(2, 0, 1, 3))
        best = np.maximum(reach.named, _IN_DEFINITION * reach.defined).max(axis=2, keepdims=True)
        commonness = 1 + np.log1p((reach.named**4).sum(axis=2, keepdims=True))
        sure = np.array([[phrase.weight] for phrase in phrases], np.float32)
        rare = weights * (_UNREACHED + best) / commonness
        return _Heading(words, places, weights, rare, sure, reach)

    def _reach(self, word: NameWord) -> _Reach:
        index = self._index
        likeness = index.words.likeness(word)[1]
        named = np.maximum.reduceat(likeness[index.phrase_words].max(axis=1), index.starts)
        defined = likeness[index.defining_words]
        return _Reach(named, defined.max(axis=1), (defined**2 / self._lateness).max(axis=1))


def _share(met: Array, weights: Array, axis: int) -> Array:
    share: Array = (met * weights).sum(axis=axis) / weights.sum(axis=axis)
    return share


def _harmonic(one: Array, other: Array) -> Array:
    mean: Array = 2 * one * other / (one + other + 1e-6)
    return mean
