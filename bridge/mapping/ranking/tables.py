"""Reading one table in every vocabulary: from the topics' evidence to each vocabulary's choice."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from ...data import knowledge
from ..context.captions import CaptionReader
from ..context.table import TableContext
from ..context.topic_evidence import TopicEvidence, TopicFeatures
from ..precedents.library import Precedents
from ..precedents.topics import THING, UNTOLD
from .joint import TableChoice, VocabularyRanking
from .network import Network, chances, shipped_weights, stacked
from .row_classes import RowClass
from .targets import is_root

if TYPE_CHECKING:
    from .own_fields import FieldChoice, FieldRanking

TYPED = 0.6
"""The chance from which the rows are said to be of a class."""

_KINDS: dict[str, str] = knowledge("classes")["kinds"]
_TOPICS = 5
_LEAST_TOPIC = 0.025
_LEAST_REST = 0.08


@dataclass(frozen=True, eq=False)
class TableReading:
    """One table's choice in each vocabulary, and the coarse kinds that its rows are of."""

    choices: Sequence[TableChoice]
    classes: Sequence[str | None]
    """The class that each vocabulary asserts, if any."""
    kinds: tuple[str, ...]
    fields: Sequence[FieldChoice | None]
    """For a user's own target, the columns' fields. Its choice then only says what the rows are."""


class TableRanking:
    """Makes the joint choice for each vocabulary. Dublin Core takes schema.org's class."""

    def __init__(
        self,
        precedents: Precedents,
        captions: CaptionReader,
        rankers: Sequence[VocabularyRanking],
        schema: Callable[[], VocabularyRanking],
    ) -> None:
        self._precedents = precedents
        self._rankers = rankers
        self._schema = schema
        self._own: dict[VocabularyRanking, FieldRanking] = {}
        if own := [each for each in rankers if each.borrowing.is_own_target]:
            from . import own_fields  # The built-in vocabularies need not wait for it.

            self._own = {each: own_fields.FieldRanking(each.target, precedents) for each in own}
        self.reads_values = bool(self._own)
        """Whether it needs some of each column's values, and not only their look."""
        self.evidence = TopicEvidence(precedents, captions)
        self._kinds_of = lru_cache(None)(self._kinds_of_topic)
        self.read = lru_cache(200)(self._read)

    @cached_property
    def network(self) -> Network:
        return Network.of(shipped_weights()["topics"], TopicFeatures._fields)

    def topics(self, table: TableContext) -> dict[int, float]:
        """The likeliest topics, each with its chance before the columns are read."""
        if table.is_bare:
            return {UNTOLD: 1}
        topics, features = self.evidence.shortlist(table)
        found = chances(self.network(stacked(features, topics.shape)))
        best = np.argsort(-found, kind="stable")[:_TOPICS]
        likely = {int(topics[n]): float(found[n]) for n in best if found[n] > _LEAST_TOPIC}
        # What is left over is for "something else", which has no class.
        if (rest := 1 - sum(likely.values())) > _LEAST_REST:
            likely[THING] = likely.get(THING, 0) + rest
        return likely

    def _read(self, table: TableContext, rows: tuple[str, ...]) -> TableReading:
        """`rows` has the classes that the user gave."""
        built_in = any(ranker.target.prefix for ranker in self._rankers)
        rankers = [
            *([self._schema()] if built_in else ()),
            *(r for r in self._rankers if not r.target.prefix),
        ]
        given = {
            ranker: ranker.classes.of_class(iri)
            for ranker in (*rankers, *([self._schema()] if rows else ()))
            for iri in rows
            if iri in ranker.target.vocabulary.terms
        }
        topics = {guess.topic: 1.0 for guess in given.values() if guess.topic != UNTOLD}
        topics = topics or self.topics(table)
        choices = {
            ranker: ranker.given(table, {given.get(ranker, RowClass()): 1})
            if ranker in given or (table.is_bare and not given)
            else ranker.choose(table, topics)
            for ranker in rankers
        }
        settled = _by_topic(choices[rankers[0]])
        for ranker in set(self._rankers) - choices.keys():
            choices[ranker] = ranker.given(table, {RowClass(t): x for t, x in settled.items()})
        best = (class_chances(choices[ranker], ranker)[:1] for ranker in self._rankers)
        classes = [each[0][0] if each and each[0][1] >= TYPED else None for each in best]
        fields = {r: own.choose(table, choices[r]) for r, own in self._own.items()}
        return TableReading(
            [choices[each] for each in self._rankers],
            classes,
            self._kinds(settled),
            list(map(fields.get, self._rankers)),
        )

    def _kinds(self, topics: Mapping[int, float]) -> tuple[str, ...]:
        shares = dict.fromkeys(_KINDS, 0.0)
        for topic, chance in topics.items():
            for kind in self._kinds_of(topic):
                shares[kind] += chance
        return tuple(kind for kind, share in shares.items() if share > 0.5)

    def _kinds_of_topic(self, topic: int) -> list[str]:
        known = self._precedents.topics
        names = {known.all[each].schema for each in known.line(topic)}
        return [kind for kind, name in _KINDS.items() if name in names]


def class_chances(
    choice: TableChoice, ranker: VocabularyRanking
) -> list[tuple[str, float, RowClass]]:
    """The narrowest class that is likely enough, then the others that are neither above nor below.

    Each has its chance, and the likeliest guess that lies under it.
    """
    target = ranker.target
    totals: dict[str, float] = {}
    likeliest: dict[str, RowClass] = {}
    guesses = sorted(zip(choice.guesses, choice.chances.tolist(), strict=True), key=lambda g: -g[1])
    for guess, chance in guesses:
        for iri in target.above(guess.iri) if guess.iri else ():
            if not is_root(iri) and iri in target.vocabulary.terms:
                totals[iri] = totals.get(iri, 0) + chance
                likeliest.setdefault(iri, guess)
    likely = [iri for iri, total in totals.items() if total >= TYPED]
    best = max(likely, key=lambda iri: (len(target.above(iri)), totals[iri]), default=None)
    others: dict[str, float] = {}
    for guess, chance in guesses:
        if guess.iri in totals and not (best and best in target.above(guess.iri)):
            others[guess.iri] = others.get(guess.iri, 0) + chance
    ranked = ({best: totals[best]} if best else {}) | others
    return [(iri, chance, likeliest[iri]) for iri, chance in ranked.items()]


def _by_topic(choice: TableChoice) -> dict[int, float]:
    found: dict[int, float] = {}
    for guess, chance in zip(choice.guesses, choice.chances.tolist(), strict=True):
        found[guess.topic] = found.get(guess.topic, 0) + chance
    return found
