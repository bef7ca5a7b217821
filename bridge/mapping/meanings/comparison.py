"""One column against the fields of a target: the features of each pair, whatever its table."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..context.table import ColumnContext
from ..runs import Array
from .base import WORDS
from .fields import FieldIndex, grams, spelling
from .filing import PrecedentFiling
from .likeness import OPPOSITES
from .pairing import WordCover, WordPairer, WordPairing
from .paraphrases import NameMeaning
from .values import LOOKS, ValueComparer, ValueFit

CANDIDATES = 20
_KINDS = WORDS["kinds"]
_FORMS = tuple(WORDS["forms"])
_VAGUE = frozenset(WORDS["vague_terms"].split())
_NUMBER = re.compile(r"\d+")


class NameLikeness(NamedTuple):
    """What a heading and each field's names have in common as wholes."""

    spelt: Array
    """Whether it is the only field that is spelt as the heading is, or has that as its own name."""
    spelt_like_others: Array
    meaning: Array
    """How surely the whole heading and the whole name have one meaning."""
    topical_meaning: Array
    """The same, times how much the target is about that meaning's subject."""
    short_meaning: Array
    """The same as `meaning`, with a shorthand of the field."""
    part: Array
    """How surely some part of each has one meaning, which few other fields have."""
    long_part: Array
    precedents: Array
    """How often both have meant one built-in term."""
    vague_precedents: Array
    """The same of the terms that fit many columns, such as `schema:name`."""
    initials: Array
    letters: Array
    name_cosine: Array
    definition_cosine: Array


class NameContrast(NamedTuple):
    """What may set a heading apart from a field that it is like."""

    other_meaning: Array
    """How surely each has a meaning, and not the same."""
    opposed: Array
    numbers_agree: Array
    numbers_differ: Array
    kinds_agree: Array
    kinds_differ: Array
    forms_agree: Array
    forms_differ: Array


class HeadingTraits(NamedTuple):
    """What a heading is like alone."""

    heading_has_meaning: float
    heading_has_precedent: float
    heading_has_form: float
    heading_is_known: float
    heading_is_plain: float
    heading_weight: float
    fields: float


class FieldTraits(NamedTuple):
    """What each field is like alone."""

    has_definition: Array
    field_weight: Array
    field_has_meaning: Array
    field_is_plain: Array
    field_is_itself: Array
    field_is_foreign_key: Array
    group_mentions: Array
    """How much the rest of the target speaks of the thing that the field describes."""
    group_size: Array
    """Against that of the largest group of fields."""


_COMPARED = (
    *WordCover._fields,
    *NameLikeness._fields,
    *ValueFit._fields,
    "rough",
    *WordPairing._fields,
    *NameContrast._fields,
    "brief_fit",
)
_RELATIVE = (
    *("fit", "rare_fit", "short_fit", "known_fit", "own_name_cover", "precedents", "part"),
    *("rare_heading_cover", "early_definition_cover", "meaning", "name_cosine"),
    *("definition_cosine", "letters", "values_listed", "rough", "brief_fit"),
)
PAIR_FEATURES = (
    *_COMPARED,
    *(f"{name}_lead" for name in _RELATIVE),
    *FieldTraits._fields,
    *(f"field_is_{form}" for form in _FORMS),
    *HeadingTraits._fields,
    *(f"values_are_{look}" for look in LOOKS),
)
"""A lead is how far a feature is ahead of its best value for any other candidate."""
_PLACES = {name: place for place, name in enumerate(PAIR_FEATURES)}


@dataclass(frozen=True, eq=False)
class ColumnComparison:
    """The fields that a column is most like, with `PAIR_FEATURES` for each."""

    column: ColumnContext
    wording: NameMeaning
    values_vector: Array
    fields: Array
    features: Array

    def __getitem__(self, feature: str) -> Array:
        return self.features[:, _PLACES[feature]]


class FieldComparer:
    """Compares columns with the fields of one target."""

    def __init__(self, index: FieldIndex, filing: PrecedentFiling | None) -> None:
        """Without `filing`, no precedent is known."""
        self.index = index
        self._filing = filing
        fields, structure = index.fields, index.structure
        self._filed = filing.postings(each.names for each in fields) if filing else {}
        self._kinds = [each.kind for each in fields]
        self._forms = [each.wordings[-1].form or each.wordings[0].form for each in fields]
        self._senses = [set().union(*(w.senses for w in each.wordings)) for each in fields]
        self._numbers = [_numbers(each.names[0]) for each in fields]
        self._lengths = np.array([len(index.reader.words.stems(each.names[-1])) for each in fields])
        self._is_short = self._lengths < 3
        traits = FieldTraits(
            has_definition=np.array([bool(each.definition) for each in fields]),
            field_weight=np.log1p([each.wordings[-1].weight for each in fields]),
            field_has_meaning=index.has_meaning,
            field_is_plain=np.array([each.wordings[-1].is_plain for each in fields]),
            field_is_itself=structure.is_itself,
            field_is_foreign_key=structure.is_foreign_key,
            group_mentions=index.group_mentions,
            group_size=structure.sizes / max(1, structure.sizes.max()),
        )
        self._traits = np.vstack([traits, np.array(_FORMS)[:, None] == self._forms])
        self._words = WordPairer(index)
        self._values = ValueComparer(index, self._words)
        self.compare = lru_cache(2_000)(self._compare)

    def _compare(self, column: ColumnContext) -> ColumnComparison:
        wording = self.index.reader.read(column.form.text)
        filed = self._filing.of_heading(column.form) if self._filing else {}
        vector = self.index.vector_of_values(column.sample)
        cover, names = self._words.cover(wording), self._likeness(column.form.text, wording, filed)
        values = self._values.compare(column, vector)
        # Only to choose the candidates: the networks do the weighing.
        rough = (
            cover.rough_fit
            + 2 * names.spelt
            + 0.4 * np.maximum(names.precedents, names.vague_precedents * self._is_short)
            + 0.5 * (names.part + cover.rare_heading_cover + values.values_typical)
            + 0.5 * (names.meaning + names.name_cosine + values.values_listed + names.initials)
            + 0.3 * (names.definition_cosine + cover.early_definition_cover + values.values_tell)
            + 0.2 * (names.letters + names.short_meaning + values.values_name_cosine)
            - 0.2 * values.values_defy
        )
        kept = np.argsort(-rough, kind="stable")[:CANDIDATES]
        pairing = self._words.pairing(wording, kept)
        compared = np.vstack(
            [
                np.array([*cover, *names, *values, rough])[:, kept],
                pairing,
                self._contrast(column.form.text, wording, kept, names.meaning[kept]),
                # Of fields that fit as well, the one with the fewest other words is the usual one.
                np.maximum(pairing.fit, pairing.short_fit) - self._lengths[kept] / 10,
            ]
        )
        leads = _leads(compared[[_PLACES[name] for name in _RELATIVE]])
        alone = [*self._heading_traits(wording, filed), *self._values.looks(column)]
        rows = compared, leads, self._traits[:, kept], np.outer(alone, np.ones(len(kept)))
        return ColumnComparison(column, wording, vector, kept, np.vstack(rows, dtype=np.float32).T)

    def _likeness(
        self, text: str, wording: NameMeaning, filed: Mapping[str, float]
    ) -> NameLikeness:
        index = self.index
        spelt, alike = self._spelt(text)
        meaning, topical, part, long_part = self._shared_meanings(wording)
        initials, shared = np.zeros((2, len(index.fields)))
        typed = wording.phrases[0].words
        for word in typed:
            initials[index.initials.get(word.text, [])] = (1 - word.is_known / 2) / len(typed)
        for gram in (own := grams(text)):
            shared[index.grams.get(gram, [])] += 1
        vague = {term: filed[term] for term in filed.keys() & _VAGUE}
        telling = {term: filed[term] for term in filed.keys() - _VAGUE}
        return NameLikeness(
            spelt=spelt,
            spelt_like_others=alike,
            meaning=meaning,
            topical_meaning=topical,
            short_meaning=self._shared(wording.meanings, index.short_meanings),
            part=part,
            long_part=long_part,
            precedents=self._shared(telling, self._filed) ** 0.5,
            vague_precedents=self._shared(vague, self._filed),
            initials=initials,
            letters=2 * shared / (len(own) + index.gram_counts + 1e-6),
            name_cosine=index.name_vectors @ wording.vector,
            definition_cosine=index.definition_vectors @ wording.vector,
        )

    def _contrast(self, text: str, wording: NameMeaning, kept: Array, same: Array) -> NameContrast:
        numbers, kind, form, senses = _numbers(text), wording.kind, wording.form, wording.senses
        akin = {"", kind, *_KINDS.get(kind, {}).get("akin", ())}
        opposites = [(each, OPPOSITES[each] - senses) for each in senses & OPPOSITES.keys()]
        rows = [
            (
                any(
                    word not in self._senses[n] and not others.isdisjoint(self._senses[n])
                    for word, others in opposites
                ),
                bool(numbers & self._numbers[n]),
                # A heading without a number is taken for the first.
                bool(self._numbers[n]) and self._numbers[n].isdisjoint(numbers or {1}),
                bool(kind) and self._kinds[n] == kind,
                bool(kind) and self._kinds[n] not in akin,
                bool(form) and self._forms[n] == form,
                bool(form) and self._forms[n] not in ("", form),
            )
            for n in kept.tolist()
        ]
        both = max(wording.meanings.values(), default=0) * self.index.has_meaning[kept]
        return NameContrast((both - 1.5 * same).clip(0), *np.array(rows).T)

    def _heading_traits(self, wording: NameMeaning, filed: Mapping[str, float]) -> HeadingTraits:
        typed = wording.phrases[0].words
        return HeadingTraits(
            heading_has_meaning=max(wording.meanings.values(), default=0),
            heading_has_precedent=max(filed.values(), default=0),
            heading_has_form=bool(wording.form),
            heading_is_known=sum(word.is_known for word in typed) / len(typed),
            heading_is_plain=wording.is_plain,
            heading_weight=np.log1p(wording.weight),
            fields=np.log(min(len(self.index.fields), 400)) / 3,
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

    def _shared(
        self, own: Mapping[str, float], postings: Mapping[str, Sequence[tuple[int, float]]]
    ) -> Array:
        """For each field, how surely it has one of the heading's keys."""
        found = np.zeros(len(self.index.fields))
        for key, strength in own.items():
            for place, other in postings.get(key, ()):
                found[place] = max(found[place], strength * other)
        return found


def _leads(rows: Array) -> Array:
    """How far each value is above the best of the others in its row."""
    ranked = np.sort(np.hstack([rows, np.zeros((len(rows), 2))]), axis=1)
    second, first = ranked[:, -2:-1], ranked[:, -1:]
    ahead: Array = rows - np.where(rows >= first, second, first)
    return ahead


def _numbers(text: str) -> set[int]:
    return {int(each[:9]) for each in _NUMBER.findall(text)}
