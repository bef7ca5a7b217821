"""One column against every field of a target: the features of each pair, whatever its table."""

import re
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from ..context.table import ColumnContext
from ..precedents.index import Array
from .base import WORDS
from .fields import FieldIndex, grams, spelling
from .filing import PrecedentFiling
from .likeness import OPPOSITES
from .pairing import WordPairing, definition_cover, word_pairing
from .paraphrases import NameMeaning
from .values import ValueComparer, ValueFit

CANDIDATES = 14
_KINDS = WORDS["kinds"]
_NUMBER = re.compile(r"\d+")


class FieldFeatures(NamedTuple):
    """What a heading and a field have in common as wholes, and what each is like alone."""

    spelt: Array
    """Whether it is the only field that is spelt as the heading is, or has that as its own name."""
    spelt_like_others: Array
    meaning: Array
    """How surely the whole heading and the whole name have one meaning."""
    topical_meaning: Array
    """The same, times how much the target is about that meaning's subject."""
    part: Array
    """How surely some part of each has one meaning, which few other fields have."""
    long_part: Array
    precedents: Array
    """How often both have meant one built-in term."""
    other_meaning: Array
    """How surely each has a meaning, and not the same."""
    heading_has_meaning: Array | float
    heading_is_known: Array | float
    heading_weight: Array | float
    initials: Array
    letters: Array
    opposed: Array
    numbers_agree: Array
    numbers_differ: Array
    name_cosine: Array
    has_definition: Array
    definition_cosine: Array
    definition_cover: Array
    early_definition_cover: Array
    rare_definition_word: Array
    kinds_agree: Array
    kinds_differ: Array
    fields: Array | float
    field_weight: Array
    field_has_meaning: Array
    group_mentions: Array
    """How much the rest of the target speaks of the thing that the field describes."""
    group_size: Array
    """Against that of the largest group of fields."""


_RELATIVE = (
    "fit",
    "rare_fit",
    "precedents",
    "part",
    "rare_heading_cover",
    "early_definition_cover",
    "known_fit",
    "meaning",
    "name_cosine",
    "definition_cosine",
    "letters",
)
PAIR_FEATURES = (
    *WordPairing._fields,
    *FieldFeatures._fields,
    *ValueFit._fields,
    "rough",
    *(f"{name}_lead" for name in (*_RELATIVE, "rough")),
)
"""A lead is how far a feature is ahead of its best value for any other field."""


@dataclass(frozen=True, eq=False)
class ColumnComparison:
    """The fields that a column is most like, with `PAIR_FEATURES` for each."""

    column: ColumnContext
    wording: NameMeaning
    fields: Array
    features: Array

    def __getitem__(self, feature: str) -> Array:
        return self.features[:, PAIR_FEATURES.index(feature)]


class FieldComparer:
    """Compares columns with the fields of one target."""

    def __init__(self, index: FieldIndex, filing: PrecedentFiling) -> None:
        self.index = index
        self._filing = filing
        self._filed = filing.postings(each.names for each in index.fields)
        fields = index.fields
        self._kinds = np.array([each.kind for each in fields])
        self._defined = np.array([bool(each.definition) for each in fields])
        self._senses = [set().union(*(w.senses for w in each.wordings)) for each in fields]
        self._numbers = [_numbers(each.names[0]) for each in fields]
        self._weights = np.log1p(
            [sum(word.weight for word in each.wordings[-1].phrases[0].words) for each in fields]
        )
        self._values = ValueComparer(index)
        self._names = lru_cache(100)(partial(word_pairing, index))
        self.compare = lru_cache(2_000)(self._compare)

    def _compare(self, column: ColumnContext) -> ColumnComparison:
        wording = self.index.reader.read(column.form.text)
        names, rest = self._names(wording), self._pair_features(column, wording)
        values = self._values.compare(column)
        # Only to choose the candidates: the networks do the weighing.
        rough = (
            (names.fit + names.rare_fit) / 2
            + 2 * rest.spelt
            + 0.4 * rest.precedents
            + 0.5 * (rest.part + names.rare_heading_cover + values.values_typical)
            + 0.5 * (rest.meaning + rest.name_cosine + values.values_listed + rest.initials)
            + 0.3 * (rest.definition_cosine + rest.early_definition_cover + values.values_tell)
            + 0.2 * (rest.letters + values.values_name_cosine - values.values_defy)
        )
        kept = np.argsort(-rough, kind="stable")[:CANDIDATES]
        found = names._asdict() | rest._asdict() | values._asdict() | {"rough": rough}
        features = np.empty((len(kept), len(PAIR_FEATURES)), np.float32)
        for place, each in enumerate(found.values()):
            features[:, place] = each[kept] if np.ndim(each) else each
        for place, name in enumerate((*_RELATIVE, "rough"), len(found)):
            features[:, place] = _lead(found[name])[kept]
        return ColumnComparison(column, wording, kept, features)

    def _pair_features(self, column: ColumnContext, wording: NameMeaning) -> FieldFeatures:
        index, text = self.index, column.form.text
        spelt, alike = self._spelt(text)
        meaning, topical, part, long_part = self._shared_meanings(wording)
        initials, shared = np.zeros((2, len(index.fields)))
        typed = wording.phrases[0].words
        for word in typed:
            initials[index.initials.get(word.text, [])] = (1 - word.is_known / 2) / len(typed)
        for gram in (own := grams(text)):
            shared[index.grams.get(gram, [])] += 1
        has_meaning = max(wording.meanings.values(), default=0)
        numbers = _numbers(text)
        cover, early, rare = np.max(
            [definition_cover(index, each) for each in wording.phrases], axis=0
        )
        said = (self._kinds != "") & bool(wording.kind)
        akin = np.isin(self._kinds, [wording.kind, *_KINDS.get(wording.kind, {}).get("akin", ())])
        return FieldFeatures(
            spelt=spelt,
            spelt_like_others=alike,
            meaning=meaning,
            topical_meaning=topical,
            part=part,
            long_part=long_part,
            precedents=self._filed_alike(column),
            other_meaning=(has_meaning * index.has_meaning - 1.5 * meaning).clip(0),
            heading_has_meaning=has_meaning,
            heading_is_known=sum(word.is_known for word in typed) / len(typed),
            heading_weight=np.log1p(sum(word.weight for word in typed)),
            initials=initials,
            letters=2 * shared / (len(own) + index.gram_counts + 1e-6),
            opposed=self._opposed(wording.senses),
            numbers_agree=np.array([bool(each & numbers) for each in self._numbers]),
            numbers_differ=np.array([_differ(numbers, each) for each in self._numbers]),
            name_cosine=index.name_vectors @ wording.vector,
            has_definition=self._defined,
            definition_cosine=index.definition_vectors @ wording.vector,
            definition_cover=cover,
            early_definition_cover=early,
            rare_definition_word=rare,
            kinds_agree=said & (self._kinds == wording.kind),
            kinds_differ=said & ~akin,
            fields=np.log(min(len(index.fields), 400)) / 3,
            field_has_meaning=index.has_meaning,
            group_mentions=index.group_mentions,
            field_weight=self._weights,
            group_size=index.group_sizes / max(1, index.group_sizes.max()),
        )

    def _spelt(self, text: str) -> tuple[Array, Array]:
        """The field that a heading is spelt as, and those that only share such a label."""
        fields, key = self.index.fields, spelling(text)
        named = self.index.spelt.get(key, [])
        own = [n for n in named if spelling(fields[n].names[-1]) == key]
        exact = [n for n in own or named if text in fields[n].names]
        best = exact or own or named
        spelt, alike = np.zeros((2, len(fields)))
        spelt[best if own or len(best) == 1 else []] = 1
        alike[named] = 1
        return spelt, alike - spelt

    def _shared_meanings(self, wording: NameMeaning) -> Array:
        index = self.index
        meaning, topical, part, long_part = found = np.zeros((4, len(index.fields)))
        for name, strength in wording.meanings.items():
            for place, other in index.meanings.get(name, ()):
                meaning[place] = max(meaning[place], strength * other)
                topical[place] = max(topical[place], strength * other * index.topicality(name))
        for name, strength in wording.parts.items():
            having = index.parts.get(name, ())
            for place, other in having:
                part[place] = max(part[place], strength * other / len(having) ** 0.2)
                long_part[place] = max(long_part[place], strength * other * (" " in name))
        return found

    def _filed_alike(self, column: ColumnContext) -> Array:
        found = np.zeros(len(self.index.fields))
        for term, share in self._filing.of_heading(column.form).items():
            for place, other in self._filed.get(term, ()):
                found[place] = max(found[place], (share * other) ** 0.5)
        return found

    def _opposed(self, senses: set[str]) -> Array:
        """Whether the field says "end" where the heading says "start", or the like."""
        pairs = [(each, OPPOSITES[each] - senses) for each in senses & OPPOSITES.keys()]
        return np.array(
            [
                any(word not in theirs and not others.isdisjoint(theirs) for word, others in pairs)
                for theirs in self._senses
            ]
        )


def _lead(values: Array) -> Array:
    """How far each value is above the best of the others."""
    second, first = np.partition(np.append(values, [0, 0]), -2)[-2:]
    ahead: Array = values - np.where(values >= first, second, first)
    return ahead


def _numbers(text: str) -> set[int]:
    return {int(each[:9]) for each in _NUMBER.findall(text)}


def _differ(own: set[int], theirs: set[int]) -> bool:
    """A heading without a number is taken for the first."""
    return bool(theirs) and theirs.isdisjoint(own or {1})
