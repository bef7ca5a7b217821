"""The joint choice of the rows' class and every column's term, in one vocabulary.

Each plausible class is scored by its own evidence and by its best reading of the columns. A
column's chances are then its chances under each class, weighted by that class's.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from ..context.captions import CaptionReader
from ..context.table import TableContext
from ..labels.analyser import Analyser
from ..labels.anchors import Anchors
from ..labels.kinds import Kinds
from ..precedents.library import Precedents
from ..precedents.topics import STATISTICS
from ..runs import Array, maxima, sums
from .candidates import CandidateFinder
from .choices import ColumnChoice, TableChoice
from .column_chances import NAME_HEADINGS, ColumnScorer
from .features import ClassFeatures
from .heading_evidence import HeadingEvidence
from .network import Network, chances_within, shipped_weights, stacked
from .precedent_votes import PrecedentVotes
from .row_classes import RowClass, RowClasses
from .table_evidence import TableEvidence, TriedTerms
from .table_words import TableWordReader
from .targets import TermIndex, is_root
from .trials import Trials

_SUPPORTED_FROM = 0.1
_NARROWED_FROM, _NARROWED_SHARE = 0.2, 0.75
_NAMED_CLASSES = 2
_BY_DOMAIN_FROM = 0.5


class VocabularyRanking:
    """Reads tables in one vocabulary, many at once."""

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
        words = TableWordReader(
            target, precedents.topics, self.borrowing, self.finder, self.classes, captions
        )
        self._tables = TableEvidence(precedents, self.borrowing, words)
        self.scorer = ColumnScorer(self.finder.name_terms)

    @cached_property
    def class_network(self) -> Network:
        return Network.of(shipped_weights()["classes"], ClassFeatures._fields)

    def choose(
        self, tables: Sequence[TableContext], topics: Sequence[Mapping[int, float]]
    ) -> list[TableChoice]:
        """The joint choices, starting from the chances of each table's likeliest topics."""
        read = list(map(self._as_read, tables))
        options = self.options(read, list(map(self.guesses, read, topics)))
        chances = self.scorer.chances(options, in_order=False)
        guesses = options.trials.table_guesses
        features = stacked(self.class_features(options, topics, chances), guesses.owners.shape)
        likely = chances_within(guesses, self.class_network(features))
        if any(len(table.columns) > 1 for table in read):
            chances = self.scorer.chances(options)
        own = (likely[each] for each in guesses.slices())
        settled = list(map(self._narrowed, read, options.trials.guesses, own))
        return self._choices(tables, options, settled, chances)

    def given(
        self, tables: Sequence[TableContext], guesses: Sequence[Mapping[RowClass, float]]
    ) -> list[TableChoice]:
        """The columns' terms, where the chances of the rows' classes are settled."""
        options = self.options([*map(self._as_read, tables)], [list(each) for each in guesses])
        settled = [np.array(list(each.values())) for each in guesses]
        return self._choices(tables, options, settled, self.scorer.chances(options))

    def guesses(self, table: TableContext, topics: Mapping[int, float]) -> list[RowClass]:
        """The topics' classes, and those that the vocabulary's own words and domains suggest."""
        found = list(map(self.classes.of_topic, topics))
        named = self._named(table) | self._headed(table)
        others = sorted(named, key=lambda iri: -named[iri])[:_NAMED_CLASSES]
        others += [] if self.target.prefix else self._by_domain(table)
        known = {guess.iri for guess in found}
        return found + [self.classes.of_class(i) for i in dict.fromkeys(others) if i not in known]

    def options(
        self, tables: Sequence[TableContext], guesses: Sequence[Sequence[RowClass]]
    ) -> TriedTerms:
        """The evidence on each column's candidates, under each guess at its table's class."""
        trials = Trials(tables, guesses)
        poll = self.borrowing.poll([self.finder.telling(each.form) for each in trials.columns])
        are_asked = np.ones(len(trials.columns), bool)
        if self.target.prefix == "dcterms":
            # Dublin Core says little of most rows, so it is asked only where precedents use it.
            is_alone = trials.table_columns.spread(trials.table_columns.lengths == 1)
            are_asked = is_alone | (self._tables.support(trials, poll) > _SUPPORTED_FROM)
        measured = self._headings.measure(trials.columns, poll, are_asked.tolist())
        return self._tables.options(trials, measured)

    def class_features(
        self, options: TriedTerms, topics: Sequence[Mapping[int, float]], chances: Array
    ) -> ClassFeatures:
        trials, runs = options.trials, options.trials.table_guesses
        guess, size = options.runs.spread(trials.guess), len(runs.owners)
        # What the heading may mean under any class is what speaks for or against each.
        likely = maxima(options.candidates, chances, len(options.measured.numbers))
        likely = likely[options.candidates]
        read, agree, differ = (
            sums(trials.guess, options.runs.maxima(each), size)
            for each in (
                chances,
                likely * options.feature("narrow_domain_fits"),
                likely * options.feature("domain_differs"),
            )
        )
        naming = chances * options.feature("is_name")
        name = maxima(guess, naming, size)
        said = [
            (
                own.get(each.topic, 0),
                named.get(iri, 0),
                headed.get(iri, 0),
                bool(iri),
                n >= len(own),
            )
            for table, guesses, own in zip(trials.tables, trials.guesses, topics, strict=True)
            for named, headed in [(self._named(table), self._headed(table))]
            for n, each in enumerate(guesses)
            for iri in [each.iri or ""]
        ]
        chance, by_caption, by_heading, has_class, is_no_topic = np.array(said).T
        columns = runs.spread(trials.table_columns.lengths)

        def best(values: Array) -> Array:
            return runs.spread(runs.maxima(values))

        shortfall = best(differ) - differ
        return ClassFeatures(
            topic_chance=chance,
            topic_log_chance=np.log(chance + 0.003) / 2,
            vocabulary_only=is_no_topic,
            has_class=has_class,
            statistics=trials.topics == STATISTICS,
            caption_names_class=by_caption,
            caption_names_another=best(by_caption) - by_caption,
            heading_names_class=by_heading,
            columns_read=np.tanh((read - best(read)) / 2),
            share_read=read / columns,
            has_name_column=name,
            names_class=maxima(guess, naming * options.feature("heading_names_class"), size),
            one_label=columns == 1,
            name_column=name - best(name),
            domains_agree=np.log1p(agree),
            domains_differ=np.log1p(best(shortfall) - shortfall),
            best_topic_chance=best(chance),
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

    def _as_read(self, table: TableContext) -> TableContext:
        """A user's own vocabulary may have a term for each twin, such as 名称 and 名称_英字."""
        return table.without_twins if self.borrowing.is_named else table

    def _choices(
        self,
        tables: Sequence[TableContext],
        options: TriedTerms,
        likely: Sequence[Array],
        chances: Array,
    ) -> list[TableChoice]:
        trials, measured = options.trials, options.measured
        shapes = zip(
            trials.column_trials.lengths.tolist(), measured.candidates.slices(), strict=True
        )
        columns, end = [], 0
        for found, (guesses, candidates) in zip(measured.found, shapes, strict=True):
            shape = guesses, len(found.paths)
            own = slice(end, end := end + guesses * len(found.paths))
            features = options.features[own].reshape(*shape, options.features.shape[1])
            cited = measured.cited[candidates]
            columns.append(ColumnChoice(found, cited, features, chances[own].reshape(shape)))
        by_table = (columns[each] for each in trials.table_columns.slices())
        return list(map(self._choice, tables, trials.guesses, likely, by_table))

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
                read[t.leader]._replace(is_second_name=t.is_second_name) for t in table.twins
            ]
        families = [self.classes.family(guess.iri) for guess in guesses]
        totals = dict.fromkeys(families, 0.0)
        for family, chance in zip(families, likely.tolist(), strict=True):
            totals[family] += chance
        best = max(totals, key=totals.__getitem__)
        return TableChoice(guesses, likely, columns, [family == best for family in families])

    def _named(self, table: TableContext) -> dict[str, float]:
        found: dict[str, float] = {}
        for caption in table.captions:
            for iri, (score, _) in self.classes.named(caption).items():
                found[iri] = max(score, found.get(iri, 0))
        return found

    def _headed(self, table: TableContext) -> dict[str, float]:
        """The classes that the heading of the first column of names is a word for."""
        if table.names is None or table.forms[table.names].key in NAME_HEADINGS:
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
