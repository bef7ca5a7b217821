"""One column against every field of a target: the features of each pair, whatever its table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..context.table import ColumnContext
from ..precedents.index import Array
from .base import WORDS
from .fields import FieldIndex, grams, spelling
from .filing import PrecedentFiling
from .likeness import OPPOSITES
from .paraphrases import Paraphrase, NameMeaning

CANDIDATES = 14
_SLIGHT = 0.4
_KINDS = WORDS["kinds"]
_TELLING = frozenset(kind for kind, row in _KINDS.items() if row.get("telling"))
_NUMBER = re.compile(r"\d+")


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


class FieldFeatures(NamedTuple):
    """The rest of what a column and a field have in common."""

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
    has_values: Array | float
    values_suit: Array
    values_tell: Array
    values_defy: Array
    values_defy_type: Array
    values_listed: Array
    values_typical: Array
    values_not_typical: Array
    values_in_definition: Array
    values_not_allowed: Array
    values_name_cosine: Array
    values_definition_cosine: Array
    values_listed_cosine: Array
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
        self._declared = np.array([each.declared_kind for each in fields])
        self._defined = np.array([bool(each.definition) for each in fields])
        self._limited = np.array([bool(each.term.allowed) for each in fields])
        self._senses = [set().union(*(w.senses for w in each.wordings)) for each in fields]
        self._numbers = [_numbers(each.names[0]) for each in fields]
        self._typed = np.array([bool(each.typical) for each in fields])
        self._weights = np.log1p(
            [sum(word.weight for word in each.wordings[-1].phrases[0].words) for each in fields]
        )
        self._listing = _postings(each.listed for each in fields)
        self._typical = _postings(each.typical for each in fields)
        self._defining_stems = _postings({w.text for w in each.definition} for each in fields)
        self._names = lru_cache(500)(self._name_features)
        self.compare = lru_cache(2_000)(self._compare)

    def _compare(self, column: ColumnContext) -> ColumnComparison:
        wording = self.index.reader.read(column.form.text)
        names, rest = self._names(wording), self._pair_features(column, wording)
        rough = (
            (names.fit + names.rare_fit) / 2
            + 2 * rest.spelt
            + 0.4 * rest.precedents
            + 0.5 * (rest.part + names.rare_heading_cover + rest.values_typical)
            + 0.5 * (rest.meaning + rest.name_cosine + rest.values_listed + rest.initials)
            + 0.3 * (rest.definition_cosine + rest.early_definition_cover + rest.values_tell)
            + 0.2 * (rest.letters + rest.values_name_cosine - rest.values_defy)
        )
        kept = np.argsort(-rough, kind="stable")[:CANDIDATES]
        found = names._asdict() | rest._asdict() | {"rough": rough}
        features = np.empty((len(kept), len(PAIR_FEATURES)), np.float32)
        for place, each in enumerate(found.values()):
            features[:, place] = each[kept] if np.ndim(each) else each
        for place, name in enumerate((*_RELATIVE, "rough"), len(found)):
            features[:, place] = lead(found[name])[kept]
        return ColumnComparison(column, wording, kept, features)

    def _name_features(self, wording: NameMeaning) -> WordPairing:
        index = self.index
        each = np.array([self._paired(phrase) for phrase in wording.phrases])
        rows = np.arange(len(index.phrases))
        best = each[each[:, 1].argmax(axis=0), :, rows]
        chosen = np.lexsort((-best[:, 1], index.owners))[index.starts]
        found = WordPairing(*best[chosen].T)
        return found._replace(
            known_fit=np.maximum.reduceat(each[:, 0].max(axis=0), index.starts),
            rare_fit=np.maximum.reduceat(each[:, 2].max(axis=0), index.starts),
            typed_fit=each[0, 1, index.starts],
        )

    def _paired(self, phrase: Paraphrase) -> WordPairing:
        """One phrase of a heading against each phrase of each field."""
        index = self.index
        likeness = np.array([index.words.likeness(word) for word in phrase.words])
        own = np.array([word.weight for word in phrase.words], np.float32)[:, None]
        theirs = index.words.weights[index.phrase_words]
        rare = theirs * index.rarities[index.phrase_words]
        known, pairs = likeness[:, 0][:, index.phrase_words], likeness[:, 1][:, index.phrase_words]
        met, meeting = pairs.max(axis=2), pairs.max(axis=0)
        heading_cover, field_cover = _share(met, own, 0), _share(meeting, theirs, 1)
        known_covers = _share(known.max(axis=2), own, 0), _share(known.max(axis=0), theirs, 1)
        sure = phrase.weight * index.phrase_weights
        rows, heads = np.arange(len(sure)), index.lengths - 1
        defined = likeness[:, 1][:, index.defining_words].max(axis=2)
        in_names = np.maximum.reduceat(met, index.starts, axis=1)
        spread = np.maximum(defined, in_names) > 0.8
        subject = (spread.sum(axis=1, keepdims=True) - 1).clip(0) / (spread.shape[1] + 2)
        gaps = (1 - met) * own / own.max()
        reach = np.maximum(in_names, 0.7 * defined)
        rare_own = own * (0.2 + reach.max(axis=1, keepdims=True))
        rare_own /= 1 + np.log1p((in_names**4).sum(axis=1, keepdims=True))
        fit = sure * _harmonic(heading_cover, field_cover)
        return WordPairing(
            known_fit=sure * _harmonic(*known_covers),
            fit=fit,
            rare_fit=sure * _harmonic(_share(met, rare_own, 0), _share(meeting, rare, 1)),
            heading_cover=heading_cover,
            field_cover=field_cover,
            rare_field_cover=_share(meeting, rare, 1),
            rare_heading_cover=sure
            * _share(np.maximum(met, 0.7 * defined[:, index.owners]), rare_own, 0),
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

    def _pair_features(self, column: ColumnContext, wording: NameMeaning) -> FieldFeatures:
        index, text = self.index, column.form.text
        alike, meaning, topical, part, long_part, initials, shared = np.zeros(
            (7, len(index.fields))
        )
        key = spelling(text)
        alike[named := index.spelt.get(key, [])] = 1
        spelt = np.zeros_like(alike)
        spelt[[n for n in named if spelling(index.fields[n].names[-1]) == key or not named[1:]]] = 1
        for name, strength in wording.meanings.items():
            for place, other in index.meanings.get(name, ()):
                meaning[place] = max(meaning[place], strength * other)
                topical[place] = max(topical[place], strength * other * index.topicality(name))
        for name, strength in wording.parts.items():
            having = index.parts.get(name, ())
            for place, other in having:
                part[place] = max(part[place], strength * other / len(having) ** 0.2)
                long_part[place] = max(long_part[place], strength * other * (" " in name))
        typed = wording.phrases[0].words
        for word in typed:
            initials[index.initials.get(word.text, [])] = (1 - word.is_known / 2) / len(typed)
        for gram in (own := grams(text)):
            shared[index.grams.get(gram, [])] += 1
        has_meaning = max(wording.meanings.values(), default=0)
        numbers = _numbers(text)
        cover, early, rare = np.max([self._defining(each) for each in wording.phrases], axis=0)
        kind, sample = column.values.kind, column.sample
        suit, defy = _suits(kind, self._kinds)
        keys = set(map(spelling, sample))
        listed, typical = self._having(self._listing, keys), self._having(self._typical, keys)
        values = index.vector_of_values(sample)
        said = (self._kinds != "") & bool(wording.kind)
        akin = np.isin(self._kinds, [wording.kind, *_KINDS.get(wording.kind, {}).get("akin", ())])
        return FieldFeatures(
            spelt=spelt,
            spelt_like_others=alike - spelt,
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
            has_values=bool(kind),
            values_suit=suit,
            values_tell=suit * np.isin(self._kinds, list(_TELLING)) * _tells(kind),
            values_defy=defy,
            values_defy_type=_suits(kind, self._declared)[1],
            values_listed=listed,
            values_typical=typical,
            values_not_typical=self._typed * bool(sample) * (typical == 0),
            values_in_definition=self._having(self._defining_stems, keys),
            values_not_allowed=self._limited * bool(sample) * (listed == 0),
            values_name_cosine=index.name_vectors @ values,
            values_definition_cosine=index.definition_vectors @ values,
            values_listed_cosine=index.listed_vectors @ values,
            fields=np.log(min(len(index.fields), 400)) / 3,
            field_has_meaning=index.has_meaning,
            group_mentions=index.group_mentions,
            field_weight=self._weights,
            group_size=index.group_sizes / max(1, index.group_sizes.max()),
        )

    def _filed_alike(self, column: ColumnContext) -> Array:
        found = np.zeros(len(self.index.fields))
        for term, share in self._filing.of_heading(column.form).items():
            for place, other in self._filed.get(term, ()):
                found[place] = max(found[place], (share * other) ** 0.5)
        return found

    def _defining(self, phrase: Paraphrase) -> tuple[Array, Array, Array]:
        """How much of a phrase each definition has: anywhere, near its start, and alone."""
        index = self.index
        likeness = np.array([index.words.likeness(word)[1] for word in phrase.words])
        weights = np.array([word.weight for word in phrase.words])[:, None]
        pairs = likeness[:, index.defining_words] ** 2 * phrase.weight
        met = pairs.max(axis=2)
        early = (pairs / (1 + np.arange(pairs.shape[2]) / 10)).max(axis=2)
        alone = met * weights / np.maximum(1, met.sum(axis=1, keepdims=True)) ** 0.5
        return _share(met, weights, 0), _share(early, weights, 0), alone.max(axis=0)

    def _opposed(self, senses: set[str]) -> Array:
        """Whether the field says "end" where the heading says "start", or the like."""
        pairs = [(each, OPPOSITES[each] - senses) for each in senses & OPPOSITES.keys()]
        return np.array(
            [
                any(word not in theirs and not others.isdisjoint(theirs) for word, others in pairs)
                for theirs in self._senses
            ]
        )

    def _having(self, postings: Mapping[str, list[int]], values: set[str]) -> Array:
        """The share of the values that each field has. A number or a letter may be anyone's."""
        found = np.zeros(len(self.index.fields))
        for key in values & postings.keys():
            is_slight = key.isdigit() or (len(key) == 1 and key.isascii())
            found[postings[key]] += (_SLIGHT if is_slight else 1) / len(values)
        return found


def _postings(rows: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for place, keys in enumerate(rows):
        for key in keys:
            found[key].append(place)
    return found


def lead(values: Array) -> Array:
    """How far each value is above the best of the others."""
    second, first = np.partition(np.append(values, [0, 0]), -2)[-2:]
    ahead: Array = values - np.where(values >= first, second, first)
    return ahead


def _share(met: Array, weights: Array, axis: int) -> Array:
    share: Array = (met * weights).sum(axis=axis) / weights.sum(axis=axis)
    return share


def _harmonic(one: Array, other: Array) -> Array:
    mean: Array = 2 * one * other / (one + other + 1e-6)
    return mean


def _numbers(text: str) -> set[int]:
    return {int(each[:9]) for each in _NUMBER.findall(text)}


def _differ(own: set[int], theirs: set[int]) -> bool:
    """A heading without a number is taken for the first."""
    return bool(theirs) and theirs.isdisjoint(own or {1})


def _tells(values: str) -> bool:
    return any(values == _KINDS[kind]["values"][0] for kind in _TELLING)


def _suits(values: str, kinds: Array) -> tuple[Array, Array]:
    """Whether values of this look are usual for each kind, and whether they are impossible."""
    usual = [kind for kind, row in _KINDS.items() if values in row["values"]]
    possible = [kind for kind, row in _KINDS.items() if values in row.get("possible", ())]
    return np.isin(kinds, usual), ~np.isin(kinds, ["", *usual, *possible]) & bool(values)
