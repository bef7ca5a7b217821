"""The joint choice of the rows' class and every column's term, in one vocabulary.

Each plausible class is scored by its own evidence and by its best reading of the columns. A
column's chances are then its chances under each class, weighted by that class's.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...data import word_list
from ...lexicon.vocabulary import split_iri
from ..context.captions import CaptionReader
from ..context.table import TableContext
from ..labels.analyser import Analyser
from ..labels.anchors import Anchors
from ..labels.kinds import Kinds
from ..model import ASSERT
from ..precedents.index import Array
from ..precedents.library import Precedents
from ..precedents.topics import STATISTICS
from .candidates import CandidateFinder
from .features import COLUMN_FEATURES, ClassFeatures, TableFeatures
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
_BROADER_FROM = 0.25
_NAMED_CLASSES = 2
_BY_DOMAIN_FROM = 0.5


@dataclass(frozen=True, eq=False)
class ColumnChoice:
    """A column's candidates, with each one's chance under each guess at the class."""

    measured: Measured
    table: TableFeatures | None
    """None if there is no candidate."""
    features: Array
    chances: Array


@dataclass(frozen=True, eq=False)
class TableChoice:
    """The guesses at the rows' class with their chances, and the columns under each."""

    guesses: Sequence[RowClass]
    chances: Array
    columns: Sequence[ColumnChoice]
    in_family: Sequence[bool]
    """Which guesses are of the likeliest broad class. They alone say whose a birth date is."""

    def ranked(self, place: int, target: TermIndex) -> list[tuple[int, float]]:
        """Each of a column's terms, best first: the place of its likeliest path, and its chance."""
        column = self.columns[place]
        overall, paths = (self.chances @ column.chances).tolist(), column.measured.candidates.paths
        terms: dict[str, tuple[int, float]] = {}
        settled = ((self.chances * self.in_family) @ column.chances).tolist()
        for each in sorted(range(len(paths)), key=lambda each: -settled[each]):
            best, chance = terms.get(paths[each].iri, (each, 0))
            terms[paths[each].iri] = best, chance + overall[each]
        # Where "date" may be `issued` or `created`, it is surely `dcterms:date`.
        if max((chance for _, chance in terms.values()), default=1) < ASSERT:
            for iri in [iri for iri, (_, chance) in terms.items() if chance > _BROADER_FROM]:
                below = [each for each in terms if each != iri and iri in target.above(each)]
                if (total := sum(terms[t][1] for t in (iri, *below))) >= ASSERT:
                    terms |= {each: (terms[each][0], 0) for each in below}
                    terms[iri] = terms[iri][0], total
                    break
        return sorted(terms.values(), key=lambda pair: -pair[1])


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
        guesses = self.guesses(table, topics)
        columns = self.read_columns(table, guesses)
        features = stacked(self.class_features(table, topics, guesses, columns), (len(guesses),))
        return self._choice(guesses, chances(self.class_network(features)), columns)

    def given(self, table: TableContext, guesses: Mapping[RowClass, float]) -> TableChoice:
        """The columns' terms, where the chances of the rows' classes are settled."""
        columns = self.read_columns(table, list(guesses))
        return self._choice(list(guesses), np.array(list(guesses.values())), columns)

    def guesses(self, table: TableContext, topics: Mapping[int, float]) -> list[RowClass]:
        """The topics' classes, and those that the vocabulary's own words and domains suggest."""
        found = list(map(self.classes.of_topic, topics))
        named = self._named(table) | self._headed(table)
        others = sorted(named, key=lambda iri: -named[iri])[:_NAMED_CLASSES]
        others += [] if self.target.prefix else self._by_domain(table)
        known = {guess.iri for guess in found}
        return found + [self.classes.of_class(i) for i in dict.fromkeys(others) if i not in known]

    def column_features(
        self, table: TableContext, guesses: Sequence[RowClass]
    ) -> list[tuple[Measured, TableFeatures | None, Array]]:
        """For each column, all its features as `[guess, candidate, feature]`."""
        evidence = TableEvidence(self._sources, table, guesses)
        found: list[tuple[Measured, TableFeatures | None, Array]] = []
        for place, measured in enumerate(map(self._headings.measure, table.columns)):
            shape = (len(guesses), len(measured.candidates.paths))
            features = np.empty((*shape, len(COLUMN_FEATURES)), np.float32)
            around = evidence.features(place, measured) if shape[1] else None
            if around is not None:
                features[..., : -len(around)] = measured.features
                features[..., -len(around) :] = stacked(around, shape)
            found.append((measured, around, features))
        return found

    def read_columns(self, table: TableContext, guesses: Sequence[RowClass]) -> list[ColumnChoice]:
        columns = [
            ColumnChoice(measured, around, each, chances(self.column_network(each), none=True))
            for measured, around, each in self.column_features(table, guesses)
        ]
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

    def _choice(
        self, guesses: Sequence[RowClass], likely: Array, columns: Sequence[ColumnChoice]
    ) -> TableChoice:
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
        if table.first_names is None or table.forms[table.first_names].key in _NAME_HEADINGS:
            return {}
        caption = self._captions.caption(table.columns[table.first_names].form.text)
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
        return [max(votes, key=votes.__getitem__)] if sum(votes.values()) > _BY_DOMAIN_FROM else []
