"""What the rest of a table says of each column's fields, once each column has been read alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..precedents.index import Array
from .comparison import ColumnComparison
from .fields import FieldIndex
from .words import NameWord

_MET = 0.6


class RivalFeatures(NamedTuple):
    """One column's candidates in the light of the other columns."""

    log_odds: Array
    """Of the column alone, as is `chance`."""
    chance: Array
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
    columns_matched: Array | float
    """The share of the other columns that have a field."""
    fields_matched: Array | float
    columns: Array | float
    heading_gap_in_table: Array
    """How far the words that the field lacks are the caption's, or many headings' prefix."""
    field_gap_in_table: Array
    """The same for the words that the heading lacks."""


def rival_features(
    index: FieldIndex,
    columns: Sequence[ColumnComparison],
    scores: Sequence[Array],
    chances: Sequence[Array],
    caption: Sequence[NameWord],
) -> Iterator[RivalFeatures]:
    """The features of each column, from the scores and chances that each has alone."""
    shape = (len(columns) + 1, len(index.fields))
    chance, spelt, odds = np.zeros(shape), np.zeros(shape), np.full(shape, -6.0)
    for place, column in enumerate(columns):
        chance[place, column.fields] = chances[place]
        odds[place, column.fields] = scores[place].clip(-6, 8)
        spelt[place, column.fields] = column["spelt"]
    first, second = np.argsort(-(chance + 1e-3 * odds), axis=0, kind="stable")[:2]
    keys = np.array([*(each.column.form.key for each in columns), ""])
    matched = chance.max(axis=1)
    by_group = np.array([np.bincount(index.groups, row) for row in chance])
    group_totals = by_group.sum(axis=0)
    subject = _subject(columns, caption)
    for place, column in enumerate(columns):
        fields = column.fields
        rivals = np.where(first[fields] == place, second[fields], first[fields])
        rival = chance[rivals, fields]
        free = np.exp(odds[place, fields]) * (1 - rival)
        others = matched.sum() - matched[place]
        groups, is_grouped = index.groups[fields], index.group_sizes[fields] > 0
        heading_gap, field_gap = _gaps_in(subject, index, column)
        yield RivalFeatures(
            log_odds=odds[place, fields] / 3,
            chance=chances[place],
            rival_chance=rival,
            rival_lead=np.tanh((odds[rivals, fields] - odds[place, fields]) / 3) * rival,
            rival_is_spelt=spelt[rivals, fields],
            rival_is_twin=(keys[rivals] == keys[place]) * rival,
            free_share=free / (free.sum() + 0.3),
            group_support=is_grouped * (group_totals - by_group[place])[groups] / (others + 1),
            neighbour_support=is_grouped * (by_group[place - 1] + by_group[place + 1])[groups] / 2,
            columns_matched=(others + 0.5) / len(columns),
            fields_matched=min(1, others / len(index.fields)),
            columns=np.log(min(len(columns), 40)) / 2,
            heading_gap_in_table=heading_gap,
            field_gap_in_table=field_gap,
        )


def _subject(columns: Sequence[ColumnComparison], caption: Sequence[NameWord]) -> dict[str, float]:
    """What the table is about: the caption's words, and those that several headings have."""
    counts: dict[str, int] = {}
    for column in columns:
        for name in column.wording.senses:
            counts[name] = counts.get(name, 0) + 1
    found = {name: min(1, (count - 1) / 3) for name, count in counts.items()}
    return found | {name: 1 for word in caption for name, x in word.senses.items() if x > _MET}


def _gaps_in(subject: dict[str, float], index: FieldIndex, column: ColumnComparison) -> Array:
    own = column.wording
    found = np.zeros((2, len(column.fields)))
    for place, number in enumerate(column.fields.tolist()):
        theirs = index.fields[number].wordings[0]
        for row, (one, other) in enumerate(((own, theirs), (theirs, own))):
            left = [w for w in one.phrases[0].words if other.senses.isdisjoint(w.senses)]
            shares = (w.weight * max(subject.get(name, 0) for name in w.senses) for w in left)
            found[row, place] = sum(shares) / (sum(w.weight for w in left) + 0.2)
    return found
