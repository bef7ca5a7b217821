"""Measuring columns' candidates against their tables, under each guess at the rows' class."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from ..precedents.library import Precedents
from ..precedents.topics import STATISTICS, UNTOLD, Kinship
from ..runs import Array, Runs, maxima, sums
from .features import COLUMN_FEATURE, COLUMN_FEATURES, TableFeatures
from .heading_evidence import Measured
from .precedent_votes import Poll, PrecedentVotes
from .row_classes import DomainFit
from .table_words import RELEVANCE, TableWordReader, TableWords
from .trials import Trials

_BY_KINSHIP = np.array(RELEVANCE)
_AS_WEIGHT, _AS_CLOSENESS = _BY_KINSHIP**2, _BY_KINSHIP**0.3
_A_FAINT_VOTE = 0.003


class TriedTerms(NamedTuple):
    """The options, which are every candidate in every trial, with all the evidence on each."""

    trials: Trials
    measured: Measured
    runs: Runs
    """Which options are each trial's."""
    candidates: Array
    """Each option's."""
    features: Array
    """`[option, feature]`."""

    def feature(self, name: str) -> Array:
        return self.features[:, COLUMN_FEATURE[name]]


class TableEvidence:
    """What tables say of their columns' candidates in one vocabulary."""

    def __init__(
        self, precedents: Precedents, borrowing: PrecedentVotes, words: TableWordReader
    ) -> None:
        self._precedents = precedents
        self._borrowing = borrowing
        self._words = words

    def support(self, trials: Trials, poll: Poll) -> Array:
        """The largest share of each column's precedents, under any guess, that has a term."""
        runs, neighbours, kinship = self._polled(trials, poll)
        weights = poll.weights[neighbours] * _AS_WEIGHT[kinship]
        shares = runs.sums(weights * (1 - poll.none[neighbours]))
        return trials.column_trials.maxima(shares / (runs.sums(weights) + _A_FAINT_VOTE))

    def options(self, trials: Trials, measured: Measured) -> TriedTerms:
        runs, candidates = measured.candidates.taken(trials.column)
        own = measured.features.shape[1]
        features = np.empty((len(candidates), len(COLUMN_FEATURES)), np.float32)
        if len(candidates):
            features[:, :own] = measured.features[candidates]
            around = self._features(trials, measured, runs, candidates)
            features[:, own:] = np.array(around, np.float32).T
        return TriedTerms(trials, measured, runs, candidates, features)

    def _polled(self, trials: Trials, poll: Poll) -> tuple[Runs, Array, Array]:
        """Each trial's neighbours, and how their rows are related to those that it guesses."""
        runs, neighbours = poll.neighbours.runs.taken(trials.column)
        topics = runs.spread(trials.topics[trials.guess]), poll.neighbours.topics[neighbours]
        return runs, neighbours, self._precedents.topics.kinship[topics].astype(np.intp)

    def _features(
        self, trials: Trials, measured: Measured, options: Runs, candidates: Array
    ) -> TableFeatures:
        poll, votes, size = measured.poll, measured.votes, len(candidates)
        polled, neighbours, kinship = self._polled(trials, poll)
        likeness, none = poll.likeness[neighbours], poll.none[neighbours]
        weights = poll.weights[neighbours] * _AS_WEIGHT[kinship]
        closeness = likeness * _AS_CLOSENESS[kinship]
        total = polled.sums(weights) + 1e-9
        # Each vote is cast again in each trial of its column.
        cast, again = votes.runs.taken(trials.column)
        voted = votes.candidates[again]
        voted += cast.spread(options.starts - measured.candidates.starts[trials.column])
        voters = votes.voters[again]
        voters += cast.spread(polled.starts - poll.neighbours.runs.starts[trials.column])
        nearest = maxima(voted, closeness[voters], size)
        exact = _BY_KINSHIP[kinship[voters]] * (likeness[voters] == 1)
        like_vote, like_nearest, most_like = self._like_tables(trials, measured)
        guess, column = options.spread(trials.guess), options.spread(trials.column)
        topic = trials.topics[guess]
        used_in_class, used_in_own_class = self._used(topic, measured.numbers[candidates])
        words = self._read_words(trials, measured)
        repeats_caption, likeliest, first, position, is_alone, count, has_caption = _spread(
            words.of_columns, column
        )
        names_class, start_names_class, sibling_names_class = _spread(
            words.of_trials, options.owners
        )
        unsaid_in_caption, in_caption, shared, claims, earlier, link_claims, narrowness = _spread(
            words.of_candidates, candidates
        )
        fits, unsaid_is_class = np.array(words.fits), np.zeros(size)
        unsaid_is_class[words.unsaid_is_class] = 1
        has_no_class = np.array([guess.iri is None for each in trials.guesses for guess in each])
        return TableFeatures(
            vote_in_class=sums(voted, weights[voters], size) / options.spread(total),
            nearest_in_class=nearest,
            behind_nearest_in_class=options.spread(polled.maxima(closeness)) - nearest,
            exact_in_class=maxima(voted, exact, size),
            none_vote_in_class=options.spread(polled.sums(weights * none) / total),
            nearest_none_in_class=options.spread(polled.maxima(closeness * none)),
            vote_in_like_tables=like_vote[candidates],
            nearest_in_like_table=like_nearest[candidates],
            most_like_table=most_like[trials.table_columns.owners[column]],
            used_in_class=np.log1p(used_in_class) / 3,
            used_in_own_class=np.log1p(used_in_own_class) / 3 * (topic != UNTOLD),
            domain_fits=fits == DomainFit.FITS,
            narrow_domain_fits=(fits == DomainFit.FITS) * narrowness,
            rows_may_be_of_domain=fits == DomainFit.BELOW,
            domain_differs=fits == DomainFit.DIFFERS,
            class_unknown=has_no_class[guess],
            class_untold=topic == UNTOLD,
            statistics=topic == STATISTICS,
            heading_names_class=names_class,
            heading_repeats_caption=repeats_caption,
            start_names_class=start_names_class,
            unsaid_word_is_class=unsaid_is_class,
            unsaid_word_in_caption=unsaid_in_caption,
            domain_in_caption=in_caption,
            siblings_share_domain=shared,
            sibling_claims=claims,
            sibling_names_class=sibling_names_class,
            link_has_column=link_claims,
            likeliest_names=likeliest,
            columns=count,
            one_label=is_alone,
            has_caption=has_caption,
            earlier_claims=earlier,
            first_names=first,
            position=position,
        )

    def _read_words(self, trials: Trials, measured: Measured) -> TableWords:
        words = TableWords([], [], [], [], [])
        tables = zip(trials.tables, trials.guesses, trials.table_columns.slices(), strict=True)
        for table, guesses, columns in tables:
            self._words.read(table, guesses, measured.found[columns], words)
        return words

    def _like_tables(self, trials: Trials, measured: Measured) -> tuple[Array, Array, Array]:
        """Each candidate's vote and nearest voter in like tables, and each table's most like."""
        poll, votes, size = measured.poll, measured.votes, len(measured.numbers)
        runs, captions = poll.neighbours.runs, [[c.key for c in t.captions] for t in trials.tables]
        tables = self._precedents.like_tables([table.keys for table in trials.tables], captions)
        like = tables[runs.spread(trials.table_columns.owners), poll.neighbours.groups]
        alike = poll.weights * like**2
        total = measured.candidates.spread(runs.sums(alike + 0.01 * poll.weights) + 1e-9)
        nearest = maxima(votes.candidates, (poll.likeness * np.sqrt(like))[votes.voters], size)
        return (
            sums(votes.candidates, alike[votes.voters], size) / total,
            nearest,
            tables.max(axis=1),
        )

    def _used(self, topics: Array, terms: Array) -> tuple[Array, Array]:
        """How many precedents of each topic have each term, with those above it, and without."""
        usage = self._borrowing.usage[0]
        (rows, topic), (columns, term) = map(_numbered, (topics, terms))
        inherited = (self._precedents.topics.kinship[rows] <= Kinship.GENERAL).astype(np.float32)
        return (inherited @ usage[columns].T)[topic, term], usage[terms, topics]


def _numbered(values: Array) -> tuple[Array, Array]:
    """The distinct ones of some small numbers, and the place of each among those."""
    is_there = np.bincount(values) > 0
    return is_there.nonzero()[0], (is_there.cumsum() - 1)[values]


def _spread(rows: list[tuple[float, ...]], chosen: Array) -> Array:
    """Some of the rows, as columns."""
    numbers = np.fromiter(chain.from_iterable(rows), np.float32)
    return numbers.reshape(len(rows), -1)[chosen].T
