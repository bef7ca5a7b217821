"""The joint choice of the rows' class and every column's term, in one vocabulary.

Each plausible class is scored by its own evidence and by its best reading of the columns. A
column's chances are then its chances under each class, weighted by that class's.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...data import word_list
from ...lexicon.vocabulary import split_iri
from ..context.captions import CaptionReader
from ..context.table import TableContext
from ..labels.analyser import Analyser
from ..labels.anchors import Anchors
from ..labels.kinds import Kinds
from ..precedents.index import Array
from ..precedents.library import Precedents
from ..precedents.topics import STATISTICS
from .candidates import CandidateFinder
from .choices import ColumnChoice
from .choices import TableChoice as TableChoice
from .features import BY_ORDER, COLUMN_FEATURES, ClassFeatures, TableFeatures
from .heading_evidence import HeadingEvidence, Measured
from .network import Network, chances, shipped_weights, stacked
from .precedent_votes import PrecedentVotes, TermPath
from .row_classes import RowClass, RowClasses
from .table_evidence import EvidenceSources, TableEvidence
from .targets import TermIndex, is_root

_ONCE = word_list("single-valued")
_NAME_HEADINGS = word_list("name-words") - {"名"}
_SECOND_NAME = 0.4
"""How much of its chance to name the rows a column keeps beside one headed "Name"."""
_REPEATED_NAME = 0.3
"""What a column of repeated values counts for against another that may name the rows."""
_SUPPORTED_FROM = 0.1
_NARROWED_FROM, _NARROWED_SHARE = 0.2, 0.75
_NAMED_CLASSES = 2
_BY_DOMAIN_FROM = 0.5


Evidence = tuple[Measured, TableFeatures | None, Array]
"""A column's candidates, what its table says of them, and all that as `[guess, candidate, :]`."""


class VocabularyRanking:
    """Reads tables in one vocabulary."""

    def __init__(
        self,
        target: TermIndex,
        precedents: Precedents,
        captions: CaptionReader,
        analyser: Analyser,
        anchors: Anchors,
        kinds: Kinds,
    ) -> None:
        self.target = target
        self.borrowing = PrecedentVotes(target, precedents)
        self.finder = CandidateFinder(target, self.borrowing, precedents, analyser, anchors)
        self.classes = RowClasses(target, precedents.topics, analyser)
        self._headings = HeadingEvidence(target, self.borrowing, self.finder, precedents, kinds)
        self._captions = captions
        self._sources = EvidenceSources(
            target, precedents, self.borrowing, self.finder, self.classes, captions
        )

    @cached_property
    def column_network(self) -> Network:
        return Network.of(shipped_weights()["columns"], COLUMN_FEATURES)

    @cached_property
    def class_network(self) -> Network:
        return Network.of(shipped_weights()["classes"], ClassFeatures._fields)

    def choose(self, table: TableContext, topics: Mapping[int, float]) -> TableChoice:
        """The joint choice, starting from the chances of the likeliest topics."""
        read = self._as_read(table)
        guesses = self.guesses(read, topics)
        evidence = self.column_features(read, guesses)
        columns = self.scored(read, evidence, in_order=False)
        features = stacked(self.class_features(read, topics, guesses, columns), (len(guesses),))
        columns = self.scored(read, evidence) if len(columns) > 1 else columns
        likely = self._narrowed(read, guesses, chances(self.class_network(features)))
        return self._choice(table, guesses, likely, columns)

    def given(self, table: TableContext, guesses: Mapping[RowClass, float]) -> TableChoice:
        """The columns' terms, where the chances of the rows' classes are settled."""
        read = self._as_read(table)
        columns = self.scored(read, self.column_features(read, list(guesses)))
        return self._choice(table, list(guesses), np.array(list(guesses.values())), columns)

    def guesses(self, table: TableContext, topics: Mapping[int, float]) -> list[RowClass]:
        """The topics' classes, and those that the vocabulary's own words and domains suggest."""
        found = list(map(self.classes.of_topic, topics))
        named = self._named(table) | self._headed(table)
        others = sorted(named, key=lambda iri: -named[iri])[:_NAMED_CLASSES]
        others += [] if self.target.prefix else self._by_domain(table)
        known = {guess.iri for guess in found}
        return found + [self.classes.of_class(i) for i in dict.fromkeys(others) if i not in known]

    def column_features(self, table: TableContext, guesses: Sequence[RowClass]) -> list[Evidence]:
        evidence = None
        found: list[Evidence] = []
        for place, measured in enumerate(self._measured(table, guesses)):
            shape = (len(guesses), len(measured.candidates.paths))
            features = np.empty((*shape, len(COLUMN_FEATURES)), np.float32)
            around = None
            if shape[1]:
                evidence = evidence or TableEvidence(self._sources, table, guesses)
                around = evidence.features(place, measured)
                features[..., : -len(around)] = measured.features
                features[..., -len(around) :] = stacked(around, shape)
            found.append((measured, around, features))
        return found

    def scored(
        self, table: TableContext, evidence: Sequence[Evidence], *, in_order: bool = True
    ) -> list[ColumnChoice]:
        """Every column's chances, from one pass of the network."""
        features = np.concatenate([each for *_, each in evidence], axis=1)
        if not in_order:
            features[..., BY_ORDER] = 0
        scores, start, columns = self.column_network(features), 0, []
        for measured, around, each in evidence:
            own = scores[:, start : (start := start + each.shape[1])]
            columns.append(ColumnChoice(measured, around, each, chances(own, none=True)))
        self._take_once(columns)
        if not _NAME_HEADINGS.isdisjoint(form.key for form in table.siblings):
            self._leave_name_to_sibling(columns)
        return columns

    def class_features(
        self,
        table: TableContext,
        topics: Mapping[int, float],
        guesses: Sequence[RowClass],
        columns: Sequence[ColumnChoice],
    ) -> ClassFeatures:
        read, name, apt, agree, differ = np.zeros((5, len(guesses)))
        for column in columns:
            if column.table is not None:
                # What the heading may mean under any class is what speaks for or against each.
                likely = column.chances.max(axis=0)
                read += column.chances.max(axis=1)
                agree += (column.table.narrow_domain_fits * likely).max(axis=1)
                differ += (column.table.domain_differs * likely).max(axis=1)
                for place, path in enumerate(column.measured.candidates.paths):
                    if path.iri in self.finder.name_terms:
                        name = np.maximum(name, column.chances[:, place])
                        said = column.chances[:, place] * np.ravel(column.table.heading_names_class)
                        apt = np.maximum(apt, said)
        named, headed = self._named(table), self._headed(table)
        chance = np.array([topics.get(guess.topic, 0) for guess in guesses])
        by_caption = np.array([named.get(guess.iri or "", 0) for guess in guesses])
        return ClassFeatures(
            topic_chance=chance,
            topic_log_chance=np.log(chance + 0.003) / 2,
            vocabulary_only=np.arange(len(guesses)) >= len(topics),
            has_class=np.array([guess.iri is not None for guess in guesses]),
            statistics=np.array([guess.topic == STATISTICS for guess in guesses]),
            caption_names_class=by_caption,
            caption_names_another=by_caption.max() - by_caption,
            heading_names_class=np.array([headed.get(guess.iri or "", 0) for guess in guesses]),
            columns_read=np.tanh((read - read.max()) / 2),
            share_read=read / len(columns),
            has_name_column=name,
            names_class=apt,
            one_label=len(columns) == 1,
            name_column=name - name.max(),
            domains_agree=np.log1p(agree),
            domains_differ=np.log1p(differ - differ.min()),
            best_topic_chance=chance.max(),
            own_vocabulary=not self.target.prefix,
        )

    def _narrowed(self, table: TableContext, guesses: Sequence[RowClass], likely: Array) -> Array:
        """Places that may well be libraries, and whose names all end in 図書館, are libraries."""
        named = {topic for topic, share in table.endings if share == 1}
        places = [n for n, guess in enumerate(guesses) if guess.topic in named and guess.iri]
        best = max(places, key=likely.__getitem__, default=None)
        if best is None or likely[best] < _NARROWED_FROM:
            return likely
        above = self.target.above(guesses[best].iri or "")
        moved: Array = likely * [guess.iri in above for guess in guesses] * _NARROWED_SHARE
        likely = likely - moved
        likely[best] += moved.sum()
        return likely

    def _measured(self, table: TableContext, guesses: Sequence[RowClass]) -> Iterator[Measured]:
        """Dublin Core says little of most rows, so it is asked only where precedents use it."""
        is_asked = self.target.prefix != "dcterms" or len(table.columns) == 1
        topics = np.array([guess.topic for guess in guesses])
        for column in table.columns:
            if is_asked or self._sources.support(column, topics) > _SUPPORTED_FROM:
                yield self._headings.measure(column)
            else:
                yield self._headings.passed_over(column)

    def _as_read(self, table: TableContext) -> TableContext:
        """A user's own vocabulary may have a term for each twin, such as 名称 and 名称_英字."""
        return table.without_twins if self.borrowing.is_named else table

    def _choice(
        self,
        table: TableContext,
        guesses: Sequence[RowClass],
        likely: Array,
        columns: Sequence[ColumnChoice],
    ) -> TableChoice:
        if len(columns) < len(table.columns):
            read = dict(zip(table.leaders, columns, strict=True))
            columns = [
                replace(read[t.leader], is_second_name=t.is_second_name) for t in table.twins
            ]
        families = [self.classes.family(guess.iri) for guess in guesses]
        totals = dict.fromkeys(families, 0.0)
        for family, chance in zip(families, likely.tolist(), strict=True):
            totals[family] += chance
        best = max(totals, key=totals.__getitem__)
        return TableChoice(guesses, likely, columns, [family == best for family in families])

    def _take_once(self, columns: Sequence[ColumnChoice]) -> None:
        """A term such as `name` is left to the likeliest column, and to others with its heading."""
        claims: dict[TermPath, list[tuple[ColumnChoice, int]]] = {}
        for column in columns:
            for place, path in enumerate(column.measured.candidates.paths):
                if path.iri in self.finder.name_terms or split_iri(path.iri)[1] in _ONCE:
                    claims.setdefault(path, []).append((column, place))
        for path, rivals in (each for each in claims.items() if len(each[1]) > 1):
            table = np.array([column.chances[:, place] for column, place in rivals])
            keys = np.array([column.measured.candidates.column.form.key for column, _ in rivals])
            repeats = [[each.measured.candidates.column.values.repeats] for each, _ in rivals]
            is_name = path.iri in self.finder.name_terms
            winners = (table * np.where(repeats, _REPEATED_NAME if is_name else 1, 1)).argmax(
                axis=0
            )
            taken = (keys[:, None] != keys[winners]) * table[winners, np.arange(len(winners))]
            for (column, place), own, share in zip(rivals, table, taken, strict=True):
                column.chances[:, place] *= 1 - share
                column.chances[:] /= (1 - own * share).clip(min=0.2)[:, None]

    def _leave_name_to_sibling(self, columns: Sequence[ColumnChoice]) -> None:
        for column in columns:
            found = column.measured.candidates
            if found.form.key not in _NAME_HEADINGS:
                column.chances[:, [p.iri in self.finder.name_terms for p in found.paths]] *= (
                    _SECOND_NAME
                )

    def _named(self, table: TableContext) -> dict[str, float]:
        found: dict[str, float] = {}
        for caption in table.captions:
            for iri, (score, _) in self.classes.named(caption).items():
                found[iri] = max(score, found.get(iri, 0))
        return found

    def _headed(self, table: TableContext) -> dict[str, float]:
        """The classes that the heading of the first column of names is a word for."""
        if table.names is None or table.forms[table.names].key in _NAME_HEADINGS:
            return {}
        caption = self._captions.caption(table.columns[table.names].form.text)
        return {iri: score for iri, (score, _) in self.classes.named(caption).items()}

    def _by_domain(self, table: TableContext) -> list[str]:
        """The class that is the domain of most of the terms that the headings plainly name."""
        votes: dict[str, float] = {}
        for column in table.columns:
            for iri, match in self.finder.find(column).matches.items():
                for domain in self.target.vocabulary.terms[iri].domains:
                    if (
                        match.fit > 0.8
                        and domain in self.target.vocabulary.terms
                        and not is_root(domain)
                    ):
                        votes[domain] = votes.get(domain, 0) + match.fit
        best = max(sorted(votes), key=votes.__getitem__, default=None)
        return [best] if best and sum(votes.values()) > _BY_DOMAIN_FROM else []
