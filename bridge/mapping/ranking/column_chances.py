"""From the evidence on each option to its chance, once columns have given way to each other."""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from ...data import word_list
from ...lexicon.vocabulary import split_iri
from ..runs import Array, best_of_each
from .features import BY_ORDER, COLUMN_FEATURES
from .network import Network, chances_within, shipped_weights
from .precedent_votes import TermPath
from .table_evidence import TriedTerms

NAME_HEADINGS = word_list("name-words") - {"名"}
_ONCE = word_list("single-valued")
_SECOND_NAME = 0.4
"""How much of its chance to name the rows a column keeps beside one headed "Name"."""
_REPEATED_NAME = 0.3
"""What a column of repeated values counts for against another that may name the rows."""


class ColumnScorer:
    """Scores the options of one vocabulary."""

    def __init__(self, name_terms: frozenset[str]) -> None:
        self._name_terms = name_terms
        self._singles: dict[TermPath, int] = {}
        self._single = lru_cache(None)(self._number_if_single)

    @cached_property
    def network(self) -> Network:
        return Network.of(shipped_weights()["columns"], COLUMN_FEATURES)

    def chances(self, options: TriedTerms, *, in_order: bool = True) -> Array:
        """Each option's chance in its trial."""
        network = self.network
        if not in_order:
            hidden = network.hidden.copy()
            hidden[BY_ORDER] = 0
            network = replace(network, hidden=hidden)
        chances = chances_within(options.runs, network(options.features), none=True)
        if len(options.trials.columns) > len(options.trials.tables):
            self._take_once(options, chances)
        _leave_name_to_sibling(options, chances)
        return chances

    def _take_once(self, options: TriedTerms, chances: Array) -> None:
        """A term such as `name` is left to the likeliest column, and to others with its heading."""
        found, trials = options.measured.found, options.trials
        terms = np.array([self._single(path) for each in found for path in each.paths], np.intp)
        rivals = (terms[options.candidates] >= 0).nonzero()[0]
        trial, own = options.runs.owners[rivals], chances[rivals]
        contests = trials.guess[trial] * len(self._singles) + terms[options.candidates[rivals]]
        repeats = options.feature("values_repeat")[rivals] * options.feature("is_name")[rivals]
        winners = best_of_each(contests, own * np.where(repeats, _REPEATED_NAME, 1), 1)
        winner = winners[contests[winners].searchsorted(contests)]
        firsts: dict[str, int] = {}
        headings = [firsts.setdefault(each.column.form.key, n) for n, each in enumerate(found)]
        heading = np.array(headings)[trials.column[trial]]
        lost = np.zeros(len(chances))
        lost[rivals] = own * own[winner] * (heading != heading[winner])
        chances -= lost
        chances /= options.runs.spread((1 - options.runs.sums(lost)).clip(min=0.2))

    def _number_if_single(self, path: TermPath) -> int:
        is_single = path.iri in self._name_terms or split_iri(path.iri)[1] in _ONCE
        return self._singles.setdefault(path, len(self._singles)) if is_single else -1


def _leave_name_to_sibling(options: TriedTerms, chances: Array) -> None:
    trials, found = options.trials, options.measured.found
    has_name = [not NAME_HEADINGS.isdisjoint([f.key for f in t.siblings]) for t in trials.tables]
    is_other = [each.form.key not in NAME_HEADINGS for each in found]
    is_second = trials.table_columns.spread(np.array(has_name)) & is_other
    gives_way = options.runs.spread(is_second[trials.column]) & (options.feature("is_name") > 0)
    chances[gives_way] *= _SECOND_NAME
