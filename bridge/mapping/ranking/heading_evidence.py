"""Measuring columns' candidates against their headings, precedents and values."""

import math
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ...extract.rdf.terms import XSD
from ..context.table import ColumnContext
from ..labels.kinds import Kinds
from ..labels.phrases import DIRECTIONS
from ..precedents.library import Precedents
from ..runs import Array, Runs, best_of_each, maxima, sums
from .candidates import CandidateFinder, CandidateSet
from .features import (
    CandidateFeatures,
    HeadingFeatures,
    NameFeatures,
    PrecedentFeatures,
    TermFeatures,
)
from .name_matching import NameMatch
from .precedent_votes import Poll, PrecedentVotes, TermPath
from .row_classes import class_words
from .targets import TermIndex

_OWN = len(NameFeatures._fields) + len(TermFeatures._fields) + len(CandidateFeatures._fields)
_NO_FEATURES = np.zeros((0, _OWN + len(HeadingFeatures._fields)), np.float32)
_NO_MATCH = NameFeatures()
_ALSO_SUITS = {
    "event": {"date": 0.6, "place": 0.3},
    "name": {"agent": 0.6, "place": 0.6},
    "number": {"code": 0.5, "date": 0.3},
    "date": {"number": 0.4},
    "code": {"number": 0.5},
    "image": {"url": 0.6},
    "agent": {"name": 0.5},
    "place": {"name": 0.3, "agent": 0.3},
}
"""How well a word of one kind suits a term of another: an event's column holds its date."""


class Votes(NamedTuple):
    """The votes of a poll that are for a candidate outright."""

    runs: Runs
    """Which are each column's."""
    candidates: Array
    voters: Array


class Measured(NamedTuple):
    """Some columns' candidates, with the features that do not depend on their tables."""

    found: Sequence[CandidateSet]
    candidates: Runs
    """Which candidates are each column's."""
    numbers: Array
    """Each candidate's `PrecedentVotes.number`."""
    poll: Poll
    votes: Votes
    cited: Array
    """The heading of each candidate's nearest precedent."""
    features: Array
    """`[candidate, feature]`."""


class _Term(NamedTuple):
    """What the evidence needs of a term, whatever the heading."""

    features: TermFeatures
    leaf: TermPath
    takes: frozenset[str]
    odds: list[float]
    """The log of the odds of each kind of value under it."""
    known: float
    """How well those are known."""


class HeadingEvidence:
    """Measures columns apart from their tables."""

    def __init__(
        self,
        target: TermIndex,
        borrowing: PrecedentVotes,
        finder: CandidateFinder,
        precedents: Precedents,
        kinds: Kinds,
    ) -> None:
        self._target = target
        self._borrowing = borrowing
        self._finder = finder
        self._precedents = precedents
        self._kinds = kinds
        self._own = lru_cache(2_000)(self._of_column)
        self._term = lru_cache(None)(self._of_term)
        self._hints = lru_cache(None)(self._words_around)

    def measure(
        self, columns: Sequence[ColumnContext], poll: Poll, are_asked: Sequence[bool]
    ) -> Measured:
        """A column that is not asked gets no candidates."""
        found = self._finder.find_each(columns, are_asked)
        own = (self._own(column) for column, each in zip(columns, found, strict=True) if each.paths)
        candidates = Runs([len(each.paths) for each in found])
        numbers = np.array([self._borrowing.number(p) for c in found for p in c.paths], np.intp)
        kinds = [self._precedents.kinds.get(each.column.values.kind, -2) for each in found]
        places = np.full((len(found), len(self._borrowing.uses)), -1, np.int32)
        places[candidates.owners, numbers] = np.arange(len(numbers))
        chosen = places[poll.neighbours.runs.owners[poll.voters], poll.paths].astype(np.intp)
        votes, cited, said = _of_precedents(poll, candidates, chosen, np.array(kinds))
        features = np.hstack([np.concatenate([_NO_FEATURES, *own]), np.array(said, np.float32).T])
        return Measured(found, candidates, numbers, poll, votes, cited, features)

    def _of_column(self, column: ColumnContext) -> Array:
        """The features of a column's candidates, up to `PrecedentFeatures`."""
        found = self._finder.find(column)
        values, label, tail, front = found.column.values, found.label, found.tail, found.front
        best_fit = max((match.fit for match in found.matches.values()), default=0)
        kind = self._precedents.kinds.get(values.kind)
        suggested, word_kinds = self._borrowing.suggested(values.kind), self._kinds.of_label(label)
        terms = list(map(self._term, found.paths))
        suits = {each: _suits(word_kinds, each) for each in {term.takes for term in terms}}
        numbers: list[float] = []
        for path, term in zip(found.paths, terms, strict=True):
            match = None if path.via else found.matches.get(path.iri)
            numbers += (name := self._of_name(match, found) if match else _NO_MATCH)
            numbers += term.features
            numbers += CandidateFeatures(
                leaf_vote=found.shares.get(term.leaf, 0) if path.via else 0,
                tail_share=tail.shares.get(term.leaf, 0),
                front_share=front.shares.get(path, 0),
                heading_names_link=path.via in found.leads,
                anchored_sense=found.inherited.get(path.iri, ("", 0))[1],
                behind_best_fit=best_fit - name.fit,
                another_is_spelt_so=len(found.spelt) > (path.iri in found.spelt),
                word_suits_range=suits[term.takes],
                unit_suits_range=label.measured and "number" in term.takes,
                values_usual=0 if kind is None else term.odds[kind],
                values_known=term.known,
                values_suggest=suggested.get(term.leaf, 0),
                values_suit_range=values.sort in term.takes,
                values_defy_range=values.rules_out(term.takes),
            )
        features = np.empty((len(terms), _NO_FEATURES.shape[1]), np.float32)
        features[:, :_OWN] = np.fromiter(numbers, np.float32).reshape(-1, _OWN)
        features[:, _OWN:] = self._of_heading(found, best_fit)
        return features

    def _of_heading(self, found: CandidateSet, best_fit: float) -> HeadingFeatures:
        target, values, key, label = self._target, found.column.values, found.form.key, found.label
        return HeadingFeatures(
            well_known=self._precedents.is_well_known(self._precedents.usual(found.form).key),
            tail_none=1 - min(1, sum(found.tail.shares.values())) if found.tail.key else 0,
            last_level_alone=bool(found.column.form.levels and not found.form.levels),
            tail_length=len(found.tail.key) / max(1, len(key)),
            front_length=len(found.front.key) / max(1, len(key)),
            heading_starts_with_link=bool(found.leads),
            best_fit=best_fit,
            has_values=values.kind in self._precedents.kinds,
            values_numeric=values.sort == "number",
            values_flags=values.kind == "flag",
            values_names=bool(values.kind) and values.may_be_names,
            values_text=values.kind == "text",
            values_repeat=values.repeats,
            is_japanese=not key.isascii(),
            label_words=math.log(max(1, len(label.parts))),
            label_senses=math.log1p(len(label.whole.senses)) / 2 if label.whole else 0,
            short_label=key.isascii() and len(key) < 4,
            dublin_core=target.prefix == "dcterms",
            own_vocabulary=not target.prefix,
            named_by_precedents=self._borrowing.is_named,
            vocabulary_size=math.log10(len(target.names) + 60) / 3,
        )

    @cached_property
    def _kinds_under(self) -> tuple[Array, list[float]]:
        """`_Term.odds` and `_Term.known`, for every term."""
        counts, shares = self._borrowing.usage[1], self._precedents.kind_shares
        totals = counts.sum(axis=1)
        odds = np.log((counts + 2 * shares) / (totals[:, None] + 2) / shares) / 3
        return odds, (np.log1p(totals) / 4).tolist()

    def _of_term(self, path: TermPath) -> _Term:
        target, borrowing, leaf = self._target, self._borrowing, TermPath(path.iri)
        term = target.vocabulary.terms[path.iri]
        features = TermFeatures(
            is_name=path.iri in self._finder.name_terms,
            is_related_thing=bool(path.via),
            used=math.log1p(borrowing.uses[borrowing.number(path)]) / 4,
            takes_only_strings=term.ranges == [XSD + "string"],
            in_hierarchy=term.iri in target.related,
            superseded=term.status == "superseded",
            extension=term.status == "extension",
            breadth=target.breadth(term.iri),
            no_domain=not term.domains,
        )
        (odds, known), number = self._kinds_under, borrowing.number(leaf)
        takes = target.value_kinds(path.iri)
        return _Term(features, leaf, takes, odds[number].tolist(), known[number])

    def _words_around(self, iri: str) -> tuple[frozenset[str], frozenset[str]]:
        """The words of a term's comment, and those with the words of its domains and ranges."""
        term = self._target.vocabulary.terms[iri]
        keywords = frozenset((*term.keywords, *(w.removesuffix("s") for w in term.keywords)))
        return keywords, keywords | class_words((*term.domains, *term.ranges))

    def _of_name(self, match: NameMatch, found: CandidateSet) -> NameFeatures:
        phrase, term = match.phrase, match.name.term
        keywords, hints = self._hints(term.iri)
        missed = [slot for slot, met in zip(phrase.slots, match.slots, strict=True) if not met]
        explained = sum(not hints.isdisjoint(slot.words) for slot in missed)
        commented = sum(not keywords.isdisjoint(slot.words) for slot in phrase.content)
        return NameFeatures(
            spelt_the_same=term.iri in found.spelt,
            fit=match.fit,
            perfect_fit=match.fit > 0.89,
            label_covered=match.label_cover,
            name_covered=match.name_cover,
            head_matched=match.head,
            partly_translated=bool(phrase.source and missed),
            rarity_matched=sum(t.strength * self._target.rarity(w) for _, w, t in match.ties),
            label_words_missed=min(2, sum(slot.weight for slot in missed if slot.weight > 0.5)),
            name_words_missed=min(2, len(match.unsaid - DIRECTIONS)),
            direction_differs=bool(DIRECTIONS & {*match.unsaid, *(s.word for s in missed)}),
            missed_words_in_comment=explained / len(missed) if missed else 0,
            label_in_comment=commented / len(phrase.content),
            odd_label=match.name.is_odd,
        )


def _of_precedents(
    poll: Poll, candidates: Runs, chosen: Array, kinds: Array
) -> tuple[Votes, Array, PrecedentFeatures]:
    """`chosen` has the candidate that each vote is for, or -1. `kinds` is over the columns."""
    near, runs, size = poll.neighbours.near, poll.neighbours.runs, len(candidates.owners)
    is_outright, is_loose = ((chosen >= 0) & x for x in (poll.strengths > 0, poll.strengths == 0))
    voted, voters = chosen[is_outright], poll.voters[is_outright]

    def share(weights: Array, of_at_least: Array | float) -> Array:
        total = candidates.spread(runs.sums(weights) + of_at_least)
        found: Array = sums(voted, weights[voters], size) / total
        return found

    total = runs.sums(poll.weights) + 1e-9
    exact = (poll.likeness == 1) * 1.0
    exact_count = runs.sums(exact)
    best = best_of_each(voted, poll.likeness[voters], 1)
    details = np.zeros((len(near), size))
    details[:, voted[best]] = [each[voters[best]] for each in near]
    cited, nearest, spelling, meaning, label_covered, precedent_covered, same_head = details
    loose = sums(chosen[is_loose], poll.weights[poll.voters[is_loose]], size)
    alike = poll.weights * (poll.neighbours.kinds == runs.spread(kinds))
    features = PrecedentFeatures(
        nearest=nearest,
        behind_nearest=candidates.spread(runs.maxima(poll.likeness)) - nearest,
        vote=share(poll.weights, 1e-9),
        exact_share=share(exact, exact_count == 0),
        exact_count=candidates.spread(np.log1p(exact_count) / 2),
        spelling=spelling,
        meaning=meaning,
        precedent_covers_label=label_covered,
        label_covers_precedent=precedent_covered,
        same_head=same_head,
        directness=maxima(voted, poll.strengths[is_outright], size),
        loose_vote=loose / candidates.spread(total),
        none_vote=candidates.spread(runs.sums(poll.none * poll.weights) / total),
        nearest_none=candidates.spread(runs.maxima(poll.none * poll.likeness)),
        vote_with_like_values=share(alike, 0.1 * total),
    )
    by_column = Runs(np.bincount(runs.owners[voters], minlength=len(runs)))
    return Votes(by_column, voted, voters), cited.astype(np.intp), features


def _suits(word_kinds: dict[str, float], takes: frozenset[str]) -> float:
    return sum([share * _suit(kind, takes) for kind, share in word_kinds.items()])


@cache
def _suit(kind: str, takes: frozenset[str]) -> float:
    also = _ALSO_SUITS.get(kind, {})
    return max((1 if each == kind else also.get(each, 0) for each in takes), default=0)
