"""What the rest of a table says of each column's fields, once each column has been read alone."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..runs import Array
from .comparison import ColumnComparison
from .fields import FieldIndex

_LEAST_ODDS, _MOST_ODDS = -6, 8


class RivalFeatures(NamedTuple):
    """Each column's candidates in the light of the other columns. Those are the two axes."""

    log_odds: Array
    """Of the column alone, as is `chance`."""
    chance: Array
    any_chance: Array
    """That the column has some field."""
    behind: Array
    """How far the field is from the column's best."""
    rival_chance: Array
    """The best chance that another column has of the field."""
    rival_lead: Array
    """How much better than this one that column fits it."""
    rival_is_spelt: Array
    rival_is_twin: Array
    """Whether that column has the same heading but for its number."""
    free_share: Array
    """The field's share of the column's chances, among those that no other column takes."""
    group_support: Array
    """The share of the other columns' fields that describe the same thing as this one."""
    neighbour_support: Array
    """The same of the columns on either side."""
    prefix_support: Array
    """The same of the columns whose headings start with the same word."""
    prefix_matched: Array
    """The share of those columns that have a field."""
    has_prefix: Array
    group_taken: Array
    """How much that thing is the one that headings with another first word describe."""
    columns_matched: Array
    """The share of the other columns that have a field."""
    telling_matched: Array
    """The same, without those that any table may have."""
    telling_unmatched: Array
    """How many of them have none."""
    fields_matched: Array
    columns: float


def rival_features(
    index: FieldIndex, columns: Sequence[ColumnComparison], scores: Array, likely: Array
) -> RivalFeatures:
    """`scores` has the log of the odds that each column has alone, and `likely` the chances."""
    fields = np.array([each.fields for each in columns])
    odds = scores.clip(_LEAST_ODDS, _MOST_ODDS)
    rivals, has_rival = _rivals(fields, likely)
    rival, rival_odds = likely.ravel()[rivals] * has_rival, odds.ravel()[rivals]
    spelt = np.array([each["spelt"] for each in columns])
    keys = _numbered([each.column.form.key for each in columns])
    free = np.exp(odds) * (1 - rival)
    matched = likely.sum(axis=1, keepdims=True)
    others = matched.sum() - matched
    telling = np.array([[not each.wording.is_plain] for each in columns])
    told, tellers = (matched * telling).sum() - matched * telling, telling.sum() - telling

    groups, is_grouped = index.structure.groups[fields], index.structure.sizes[fields] > 0
    prefixes, span = _prefixes(columns), groups.max() + 1
    own = _totals(np.arange(len(columns))[:, None] * span + groups, likely)
    by_prefix = _totals(prefixes * span + groups, likely * (prefixes > 0))
    kin = (_totals(prefixes, np.ones_like(matched)) - 1) * (prefixes > 0)
    return RivalFeatures(
        log_odds=odds / 3,
        chance=likely,
        any_chance=matched,
        behind=(odds.max(axis=1, keepdims=True) - odds).clip(max=3),
        rival_chance=rival,
        rival_lead=np.tanh((rival_odds - odds) / 3) * rival,
        rival_is_spelt=spelt.ravel()[rivals] * has_rival,
        rival_is_twin=rival * (keys[rivals // fields.shape[1], 0] == keys),
        free_share=free / (free.sum(axis=1, keepdims=True) + 0.3),
        group_support=is_grouped * (_totals(groups, likely) - own) / (others + 1),
        neighbour_support=is_grouped * _beside(groups, likely) / 2,
        prefix_support=is_grouped * (by_prefix - own) * (kin > 0) / (kin + 0.5),
        prefix_matched=(_totals(prefixes, matched) - matched) * (kin > 0) / (kin + 0.5),
        has_prefix=np.tanh(kin / 2),
        group_taken=is_grouped * np.tanh(_totals(groups, likely * (prefixes > 0)) - by_prefix),
        columns_matched=(others + 0.5) / len(columns),
        telling_matched=(told + 0.5) / (tellers + 1),
        telling_unmatched=np.log1p((tellers - told).clip(0, 20)) / 2,
        fields_matched=(others / len(index.fields)).clip(max=1),
        columns=np.log(min(len(columns), 40)) / 2,
    )


def _rivals(fields: Array, likely: Array) -> tuple[Array, Array]:
    """For each claim, the flat place of the best other claim to its field, and whether any is."""
    flat = fields.ravel()
    order = np.lexsort((-likely.ravel(), flat))
    first = np.searchsorted(flat[order], flat)
    is_best = order[first] == np.arange(len(flat))
    rivals = order[(first + is_best).clip(max=len(flat) - 1)]
    exists = (flat[rivals] == flat) & (rivals != np.arange(len(flat)))
    return rivals.reshape(fields.shape), exists.reshape(fields.shape)


def _totals(keys: Array, amounts: Array) -> Array:
    """For each place, the sum of the amounts that have its key."""
    places = np.unique(keys.ravel(), return_inverse=True)[1]
    return np.bincount(places, amounts.ravel())[places].reshape(keys.shape)


def _beside(groups: Array, likely: Array) -> Array:
    """The chances that the columns on either side have of each candidate's group."""
    same = groups[1:, :, None] == groups[:-1, None, :]
    found = np.zeros_like(likely)
    found[1:] += (same * likely[:-1, None, :]).sum(axis=2)
    found[:-1] += (same * likely[1:, :, None]).sum(axis=1)
    return found


def _prefixes(columns: Sequence[ColumnComparison]) -> Array:
    """A number for each first word that several longer headings have, and 0 for the others."""
    typed = (each.wording.phrases[0].words for each in columns)
    firsts = [words[0].text if words[1:] else "" for words in typed]
    counts = Counter(firsts)
    return _numbered(["", *(each * (counts[each] > 1) for each in firsts)])[1:]


def _numbered(texts: Sequence[str]) -> Array:
    return np.unique(texts, return_inverse=True)[1][:, None]
