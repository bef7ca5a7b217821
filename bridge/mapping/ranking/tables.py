"""Reading tables in every vocabulary: from the topics' evidence to each vocabulary's choice."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...data import knowledge
from ..context.captions import CaptionReader
from ..context.table import TableContext
from ..context.topic_evidence import TopicEvidence, TopicFeatures
from ..precedents.library import Precedents
from ..precedents.topics import THING, UNTOLD
from ..runs import Batched
from .choices import TableChoice
from .joint import VocabularyRanking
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
_UNTOLD = {UNTOLD: 1.0}


class AskedTable(NamedTuple):
    """A table, and the classes that the user gave for its rows."""

    table: TableContext
    rows: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class TableReading:
    """One table's choice in each vocabulary, and the coarse kinds that its rows are of."""

    table: TableContext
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
        self.read = Batched(self._read, 300)

    @cached_property
    def network(self) -> Network:
        return Network.of(shipped_weights()["topics"], TopicFeatures._fields)

    def topics(self, tables: Sequence[TableContext]) -> list[dict[int, float]]:
        """Each table's likeliest topics, with their chances before the columns are read."""
        likely = dict.fromkeys(tables, _UNTOLD)
        if told := [table for table in likely if not table.is_bare]:
            topics, are_allowed, features = self.evidence.shortlists(told)
            scores = self.network(stacked(features, topics.shape))
            found = chances(np.where(are_allowed, scores, -np.inf))
            best = np.arange(len(told))[:, None], np.argsort(-found, kind="stable")[:, :_TOPICS]
            likely.update(
                zip(told, map(_likely, topics[best].tolist(), found[best].tolist()), strict=True)
            )
        return [likely[table] for table in tables]

    def _read(self, asked: Sequence[AskedTable]) -> list[TableReading]:
        built_in = any(ranker.target.prefix for ranker in self._rankers)
        leaders = [
            *([self._schema()] if built_in else ()),
            *(r for r in self._rankers if not r.target.prefix),
        ]
        tables = [each.table for each in asked]
        given = [self._given(each.rows, leaders) for each in asked]
        told = [{g.topic: 1.0 for g in each.values() if g.topic != UNTOLD} for each in given]
        guessed = iter(self.topics([t for t, own in zip(tables, told, strict=True) if not own]))
        topics = [each or next(guessed) for each in told]
        choices = {ranker: _led(ranker, tables, given, topics) for ranker in leaders}
        settled = list(map(_by_topic, choices[leaders[0]]))
        for ranker in set(self._rankers) - choices.keys():
            guesses = [{RowClass(topic): x for topic, x in each.items()} for each in settled]
            choices[ranker] = ranker.given(tables, guesses)
        by_table = zip(*(choices[each] for each in self._rankers), strict=True)
        return list(map(self._reading, tables, by_table, settled))

    def _given(
        self, rows: Sequence[str], leaders: Sequence[VocabularyRanking]
    ) -> dict[VocabularyRanking, RowClass]:
        return {
            ranker: ranker.classes.of_class(iri)
            for ranker in ((*leaders, self._schema()) if rows else ())
            for iri in rows
            if iri in ranker.target.vocabulary.terms
        }

    def _reading(
        self, table: TableContext, choices: Sequence[TableChoice], topics: Mapping[int, float]
    ) -> TableReading:
        pairs = list(zip(choices, self._rankers, strict=True))
        best = (class_chances(*pair)[:1] for pair in pairs)
        classes = [each[0][0] if each and each[0][1] >= TYPED else None for each in best]
        fields = [self._own[r].choose(table, c) if r in self._own else None for c, r in pairs]
        return TableReading(table, choices, classes, self._kinds(topics), fields)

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


def _likely(topics: Sequence[int], found: Sequence[float]) -> dict[int, float]:
    likely = {topic: x for topic, x in zip(topics, found, strict=True) if x > _LEAST_TOPIC}
    # What is left over is for "something else", which has no class.
    if (rest := 1 - sum(likely.values())) > _LEAST_REST:
        likely[THING] = likely.get(THING, 0) + rest
    return likely


def _led(
    ranker: VocabularyRanking,
    tables: Sequence[TableContext],
    given: Sequence[Mapping[VocabularyRanking, RowClass]],
    topics: Sequence[Mapping[int, float]],
) -> list[TableChoice]:
    """The choices of a vocabulary that finds its own class, unless there is none to find."""
    settled = {
        place: {own.get(ranker, RowClass()): 1.0}
        for place, (table, own) in enumerate(zip(tables, given, strict=True))
        if ranker in own or (table.is_bare and not own)
    }
    others = [place for place in range(len(tables)) if place not in settled]
    found: list[TableChoice] = []
    if settled:
        found += ranker.given([tables[place] for place in settled], list(settled.values()))
    if others:
        found += ranker.choose([tables[n] for n in others], [topics[n] for n in others])
    choices = dict(zip([*settled, *others], found, strict=True))
    return [choices[place] for place in range(len(tables))]


def _by_topic(choice: TableChoice) -> dict[int, float]:
    found: dict[int, float] = {}
    for guess, chance in zip(choice.guesses, choice.chances.tolist(), strict=True):
        found[guess.topic] = found.get(guess.topic, 0) + chance
    return found
