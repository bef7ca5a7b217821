"""What the rest of a table says of each column's fields, once each column has been read alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..precedents.index import Array
from .comparison import ColumnComparison
from .fields import FieldIndex
from .words import NameWord

_MET = 0.6
_LEAST_ODDS, _MOST_ODDS = -6, 8


class _Claim(NamedTuple):
    """One column's claim to a field."""

    chance: float
    log_odds: float
    is_spelt: float
    place: int


_UNCLAIMED = _Claim(0, _LEAST_ODDS, 0, 0)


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
    odds = [each.clip(_LEAST_ODDS, _MOST_ODDS) for each in scores]
    claims: dict[int, list[_Claim]] = defaultdict(list)
    for place, column in enumerate(columns):
        rows = zip(chances[place], odds[place], column["spelt"], strict=True)
        for field, row in zip(column.fields.tolist(), rows, strict=True):
            claims[field] = sorted([*claims[field], _Claim(*row, place)], reverse=True)[:2]
    matched = [float(each.max()) for each in chances]
    all_matched, subject = sum(matched), _subject(columns, caption)

    def by_group(places: Iterable[int]) -> Array:
        found = np.zeros(index.groups.max() + 1)
        for place in (each for each in places if 0 <= each < len(columns)):
            np.add.at(found, index.groups[columns[place].fields], chances[place])
        return found

    in_table = by_group(range(len(columns)))
    for place, column in enumerate(columns):
        fields, key = column.fields, column.column.form.key
        rivals = [next((c for c in claims[n] if c.place != place), _UNCLAIMED) for n in fields]
        rival, rival_odds, rival_is_spelt, _ = np.array(rivals).T
        is_twin = [columns[each.place].column.form.key == key for each in rivals]
        free = np.exp(odds[place]) * (1 - rival)
        others = all_matched - matched[place]
        groups, is_grouped = index.groups[fields], index.group_sizes[fields] > 0
        heading_gap, field_gap = _gaps_in(subject, index, column)
        yield RivalFeatures(
            log_odds=odds[place] / 3,
            chance=chances[place],
            rival_chance=rival,
            rival_lead=np.tanh((rival_odds - odds[place]) / 3) * rival,
            rival_is_spelt=rival_is_spelt,
            rival_is_twin=rival * is_twin,
            free_share=free / (free.sum() + 0.3),
            group_support=is_grouped * (in_table - by_group([place]))[groups] / (others + 1),
            neighbour_support=is_grouped * by_group([place - 1, place + 1])[groups] / 2,
            columns_matched=(others + 0.5) / len(columns),
            fields_matched=min(1, others / len(index.fields)),
            columns=np.log(min(len(columns), 40)) / 2,
            heading_gap_in_table=heading_gap,
            field_gap_in_table=field_gap,
        )


def _subject(columns: Sequence[ColumnComparison], caption: Sequence[NameWord]) -> dict[str, float]:
    """What the table is about: the caption's words, and those that several headings have."""
    counts = Counter(name for column in columns for name in column.wording.senses)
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
