"""Pairing off the words of a heading with those of each field's names and definition."""

from typing import NamedTuple

import numpy as np

from ..precedents.index import Array
from .fields import FieldIndex
from .paraphrases import NameMeaning, Paraphrase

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
    rare_heading_cover: Array
    """By the name or the definition, and mostly of those words that some field has."""
    heading_gap: Array
    """The weight of the heaviest word that finds no match."""
    field_gap: Array
    heading_head: Array
    field_head: Array
    heads_meet: Array
    best_pair: Array
    typed_fit: Array
    heading_gap_elsewhere: Array
    """How well the unmatched words of the heading match another field's name."""
    heading_gap_in_subject: Array
    """How much they are what the whole target is about, as "school" is in "school name"."""
    cover_with_definition: Array


def word_pairing(index: FieldIndex, wording: NameMeaning) -> WordPairing:
    """A heading against each field."""
    pairings = np.array([_paired(index, phrase) for phrase in wording.phrases])
    each = WordPairing(*pairings.transpose(1, 0, 2))
    chosen = np.lexsort((-each.fit.max(axis=0), index.owners))[index.starts]
    found = WordPairing(*pairings[each.fit.argmax(axis=0)[chosen], :, chosen].T)
    return found._replace(
        known_fit=np.maximum.reduceat(each.known_fit.max(axis=0), index.starts),
        rare_fit=np.maximum.reduceat(each.rare_fit.max(axis=0), index.starts),
        typed_fit=each.fit[0, index.starts],
    )


def _paired(index: FieldIndex, phrase: Paraphrase) -> WordPairing:
    """One phrase of a heading against each phrase of each field."""
    likeness = np.array([index.words.likeness(word) for word in phrase.words])
    own = np.array([word.weight for word in phrase.words], np.float32)[:, None]
    theirs = index.words.weights[index.phrase_words]
    rare = theirs * index.rarities[index.phrase_words]
    # The axes are the heading's words, the fields' phrases, and those phrases' words.
    known, pairs = likeness[:, 0][:, index.phrase_words], likeness[:, 1][:, index.phrase_words]
    met, meeting = pairs.max(axis=2), pairs.max(axis=0)
    heading_cover, field_cover = _share(met, own, 0), _share(meeting, theirs, 1)
    known_covers = _share(known.max(axis=2), own, 0), _share(known.max(axis=0), theirs, 1)
    sure = phrase.weight * index.phrase_weights
    rows, heads = np.arange(len(sure)), index.lengths - 1
    defined = likeness[:, 1][:, index.defining_words].max(axis=2)
    met_at_all = np.maximum(met, _IN_DEFINITION * defined[:, index.owners])
    in_names = np.maximum.reduceat(met, index.starts, axis=1)
    spread = np.maximum(defined, in_names) > _MET
    subject = (spread.sum(axis=1, keepdims=True) - 1).clip(0) / (spread.shape[1] + 2)
    gaps = (1 - met) * own / own.max()
    reach = np.maximum(in_names, _IN_DEFINITION * defined)
    rare_own = own * (_UNREACHED + reach.max(axis=1, keepdims=True))
    rare_own /= 1 + np.log1p((in_names**4).sum(axis=1, keepdims=True))
    fit = sure * _harmonic(heading_cover, field_cover)
    return WordPairing(
        known_fit=sure * _harmonic(*known_covers),
        fit=fit,
        rare_fit=sure * _harmonic(_share(met, rare_own, 0), _share(meeting, rare, 1)),
        heading_cover=heading_cover,
        field_cover=field_cover,
        rare_field_cover=_share(meeting, rare, 1),
        rare_heading_cover=sure * _share(met_at_all, rare_own, 0),
        heading_gap=gaps.max(axis=0),
        field_gap=((1 - meeting) * theirs).max(axis=1),
        heading_head=met[-1],
        field_head=meeting[rows, heads],
        heads_meet=pairs[-1, rows, heads],
        best_pair=(pairs * np.minimum(own[:, :, None], rare)).max(axis=(0, 2)),
        typed_fit=fit,
        heading_gap_elsewhere=((met.max(axis=1, keepdims=True) - met) * own).max(axis=0),
        heading_gap_in_subject=(gaps * np.sqrt(subject)).max(axis=0),
        cover_with_definition=_share(np.maximum(met, defined[:, index.owners]), own, 0),
    )


def definition_cover(index: FieldIndex, phrase: Paraphrase) -> tuple[Array, Array, Array]:
    """How much of a phrase each definition has: anywhere, near its start, and alone."""
    likeness = np.array([index.words.likeness(word)[1] for word in phrase.words])
    weights = np.array([word.weight for word in phrase.words])[:, None]
    pairs = likeness[:, index.defining_words] ** 2 * phrase.weight
    met = pairs.max(axis=2)
    early = (pairs / (1 + np.arange(pairs.shape[2]) / 10)).max(axis=2)
    alone = met * weights / np.maximum(1, met.sum(axis=1, keepdims=True)) ** 0.5
    return _share(met, weights, 0), _share(early, weights, 0), alone.max(axis=0)


def _share(met: Array, weights: Array, axis: int) -> Array:
    share: Array = (met * weights).sum(axis=axis) / weights.sum(axis=axis)
    return share


def _harmonic(one: Array, other: Array) -> Array:
    mean: Array = 2 * one * other / (one + other + 1e-6)
    return mean
