"""What a column's values say for and against each field."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from ..context.table import ColumnContext
from ..precedents.index import Array
from .base import WORDS
from .fields import FieldIndex, spelling

_KINDS = WORDS["kinds"]
_TELLING = {kind: row["values"][0] for kind, row in _KINDS.items() if row.get("telling")}
_SLIGHT = 0.4
"""What a number or a single letter counts for, since it may be any field's."""


class ValueFit(NamedTuple):
    """One column's values against each field."""

    has_values: Array | float
    values_suit: Array
    """Whether they have the look that is usual for the field's kind."""
    values_tell: Array
    values_defy: Array
    values_defy_type: Array
    values_listed: Array
    """The share that the field allows or gives as examples."""
    values_not_allowed: Array
    values_typical: Array
    """The share that the base knows as values of the field's meaning."""
    values_not_typical: Array
    values_in_definition: Array
    values_name_cosine: Array
    values_definition_cosine: Array
    values_listed_cosine: Array


class ValueComparer:
    """Compares columns' values with what the fields of one target expect."""

    def __init__(self, index: FieldIndex) -> None:
        self._index = index
        fields = index.fields
        self._kinds = np.array([each.kind for each in fields])
        self._declared = np.array([each.declared_kind for each in fields])
        self._is_closed = np.array([bool(each.term.allowed) for each in fields])
        self._has_typical = np.array([bool(each.typical) for each in fields])
        self._listed = _postings(each.listed for each in fields)
        self._typical = _postings(each.typical for each in fields)
        self._defining = _postings({word.text for word in each.definition} for each in fields)

    def compare(self, column: ColumnContext) -> ValueFit:
        index, look, keys = self._index, column.values.kind, set(map(spelling, column.sample))
        suit, defy = _suits(look, self._kinds)
        listed, typical = self._having(self._listed, keys), self._having(self._typical, keys)
        vector = index.vector_of_values(column.sample)
        return ValueFit(
            has_values=bool(look),
            values_suit=suit,
            values_tell=suit * np.isin(self._kinds, list(_TELLING)) * (look in _TELLING.values()),
            values_defy=defy,
            values_defy_type=_suits(look, self._declared)[1],
            values_listed=listed,
            values_not_allowed=self._is_closed * bool(keys) * (listed == 0),
            values_typical=typical,
            values_not_typical=self._has_typical * bool(keys) * (typical == 0),
            values_in_definition=self._having(self._defining, keys),
            values_name_cosine=index.name_vectors @ vector,
            values_definition_cosine=index.definition_vectors @ vector,
            values_listed_cosine=index.listed_vectors @ vector,
        )

    def _having(self, postings: Mapping[str, list[int]], keys: set[str]) -> Array:
        found = np.zeros(len(self._index.fields))
        for key in keys & postings.keys():
            is_slight = key.isdigit() or (len(key) == 1 and key.isascii())
            found[postings[key]] += (_SLIGHT if is_slight else 1) / len(keys)
        return found


def _postings(rows: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for place, keys in enumerate(rows):
        for key in keys:
            found[key].append(place)
    return found


def _suits(look: str, kinds: Array) -> tuple[Array, Array]:
    """Whether values of this look are usual for each kind, and whether they are impossible."""
    usual = [kind for kind, row in _KINDS.items() if look in row["values"]]
    possible = [kind for kind, row in _KINDS.items() if look in row.get("possible", ())]
    return np.isin(kinds, usual), ~np.isin(kinds, ["", *usual, *possible]) & bool(look)
