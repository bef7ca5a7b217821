"""What a column's values say for and against each field."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...data import knowledge
from ..context.table import ColumnContext
from ..runs import Array
from .base import LOOSE, WORDS
from .fields import FieldIndex, spelling
from .pairing import WordPairer

_KINDS = WORDS["kinds"]
_TELLING = {kind: row["values"][0] for kind, row in _KINDS.items() if row.get("telling")}
_LOOKS: dict[str, list[str]] = WORDS["looks"]
LOOKS = ("given", "repeated", *_LOOKS)
_SLIGHT = 0.4
"""What a number or a single letter counts for, since it may be any field's."""


class ValueFit(NamedTuple):
    """One column's values against each field."""

    values_suit: Array
    """Whether they have the look that is usual for the field's kind."""
    values_tell: Array
    values_defy: Array
    values_defy_type: Array
    values_listed: Array
    """The share that the field allows or gives as examples."""
    values_not_allowed: Array
    values_typical: Array
    """The share that the base knows as values of the field's meaning, or by their shape."""
    values_not_typical: Array
    values_in_definition: Array
    values_name_cosine: Array
    values_definition_cosine: Array
    values_listed_cosine: Array
    look_in_name: Array
    """How well the name has a word for their look, as "school" is one for an organization."""
    look_in_definition: Array


class ValueComparer:
    """Compares columns' values with what the fields of one target expect."""

    def __init__(self, index: FieldIndex, words: WordPairer) -> None:
        self._index = index
        self._words = words
        self._of_look = lru_cache(None)(self._by_look)
        fields = index.fields
        self._kinds = np.array([each.kind for each in fields])
        self._declared = np.array([each.declared_kind for each in fields])
        self._is_closed = np.array([bool(each.term.allowed) for each in fields])
        self._has_typical = np.array([bool(each.typical) for each in fields])
        self._patterns = [
            (re.compile(pattern), places)
            for name, pattern in knowledge("meanings/patterns").items()
            if (places := _with_meaning(index, name))
        ]
        for _, places in self._patterns:
            self._has_typical[places] = True
        self._listed = _postings(each.listed for each in fields)
        self._typical = _postings(each.typical for each in fields)
        self._defining = _postings({word.text for word in each.definition} for each in fields)

    def compare(self, column: ColumnContext, vector: Array) -> ValueFit:
        """`vector` is that of the column's values."""
        index, keys = self._index, set(map(spelling, column.sample))
        suit, tell, defy, defy_type, in_name, in_definition = self._of_look(column.values.kind)
        listed, typical = self._having(self._listed, keys), self._having(self._typical, keys)
        for pattern, fields in self._patterns:
            share = sum(bool(pattern.fullmatch(each)) for each in column.sample) / max(1, len(keys))
            typical[fields] = np.maximum(typical[fields], min(1, share))
        return ValueFit(
            values_suit=suit,
            values_tell=tell,
            values_defy=defy,
            values_defy_type=defy_type,
            values_listed=listed,
            values_not_allowed=self._is_closed * bool(keys) * (listed == 0),
            values_typical=typical,
            values_not_typical=self._has_typical * bool(keys) * (typical == 0),
            values_in_definition=self._having(self._defining, keys),
            values_name_cosine=index.name_vectors @ vector,
            values_definition_cosine=index.definition_vectors @ vector,
            values_listed_cosine=index.listed_vectors @ vector,
            look_in_name=in_name,
            look_in_definition=in_definition,
        )

    @staticmethod
    def looks(column: ColumnContext) -> list[bool]:
        """Which of the `LOOKS` a column has."""
        values = column.values
        return [bool(values.kind), values.repeats, *(values.kind in row for row in _LOOKS.values())]

    def _by_look(self, look: str) -> tuple[Array, ...]:
        suit, defy = _suits(look, self._kinds)
        tell = suit * np.isin(self._kinds, list(_TELLING)) * (look in _TELLING.values())
        words = map(self._index.reader.words.word, WORDS["look_words"].get(look, "").split())
        reaches = np.reshape(list(map(self._words.reach, words)), (-1, 3, len(suit)))
        in_name, _, in_definition = reaches.max(axis=0, initial=0)
        return suit, tell, defy, _suits(look, self._declared)[1], in_name, in_definition

    def _having(self, postings: Mapping[str, list[int]], keys: set[str]) -> Array:
        found = np.zeros(len(self._index.fields))
        for key in keys & postings.keys():
            is_slight = key.isdigit() or (len(key) == 1 and key.isascii())
            found[postings[key]] += (_SLIGHT if is_slight else 1) / len(keys)
        return found


def _with_meaning(index: FieldIndex, name: str) -> list[int]:
    having = (*index.meanings.get(name, ()), *index.short_meanings.get(name, ()))
    return [place for place, strength in having if strength > LOOSE]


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
