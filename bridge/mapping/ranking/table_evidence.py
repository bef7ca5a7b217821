"""Measuring a column's candidates against the rest of its table, under each guess at its class."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..context.captions import CaptionReader
from ..context.table import ColumnContext, TableContext
from ..precedents.index import Array
from ..precedents.library import Precedents
from ..precedents.topics import STATISTICS, UNTOLD, Kinship
from .candidates import CandidateFinder
from .features import TableFeatures
from .heading_evidence import Measured
from .precedent_votes import PrecedentVotes, TermPath
from .row_classes import DomainFit, RowClass, RowClasses, class_words
from .targets import TermIndex

_RELEVANCE = {
    Kinship.SAME: 1,
    Kinship.ABOVE: 0.8,
    Kinship.GENERAL: 0.5,
    Kinship.BELOW: 0.4,
    Kinship.COUSIN: 0.2,
    Kinship.UNRELATED: 0.02,
    Kinship.UNTOLD: 0.25,
}
"""How much a precedent counts, by how its rows are related to the table's."""
_BY_KINSHIP = np.array([_RELEVANCE[each] for each in Kinship])
_AS_WEIGHT, _AS_CLOSENESS = _BY_KINSHIP**2, _BY_KINSHIP**0.3
_IS_INHERITED = np.array([each <= Kinship.GENERAL for each in Kinship], float)
_FITS = np.eye(len(DomainFit))
_CLAIM_FROM = 0.1
_A_FAINT_VOTE = 0.003


class _Paths(NamedTuple):
    """What a column's candidates are like in any table."""

    terms: list[str]
    """What each says of the row itself: the term, or the property that leads to a related thing."""
    narrowness: Array
    used: Array
    """`used[topic, candidate]`: how many precedents there are."""
    unsaid: list[tuple[int, frozenset[str]]]
    """The candidates whose names have words that the heading lacks, with those words."""
    domain_words: list[frozenset[str]]
    likeness: Array
    """Each neighbour's, or 0 if it says nothing of this vocabulary."""


class TableEvidence:
    """What one table says of its columns' candidates in one vocabulary."""

    def __init__(
        self, sources: "EvidenceSources", table: TableContext, guesses: Sequence[RowClass]
    ) -> None:
        self._sources = sources
        self._table = table
        self._guesses = guesses
        self._topics = np.array([guess.topic for guess in guesses])
        self._kinship = kinship = sources.precedents.topics.kinship[self._topics]
        self._inherited = _IS_INHERITED.take(kinship)
        self._fits = [sources.classes.fits(guess.iri) for guess in guesses]
        self._is_untold = (self._topics == UNTOLD)[:, None]
        self._is_statistics = (self._topics == STATISTICS)[:, None]
        self._is_unknown = np.array([[guess.iri is None] for guess in guesses])
        forms, captions = table.forms, tuple(caption.key for caption in table.captions)
        self._like = sources.precedents.like_tables(table.keys, captions)
        self._most_like = self._like.max()
        self._words = table.caption_words
        self._class_words = [class_words((guess.iri or "",)) for guess in guesses]
        self._claims: dict[TermPath, list[tuple[int, str, float]]] = defaultdict(list)
        domains: list[str] = []
        self.names_class = np.zeros((len(forms), len(guesses)))
        """`names_class[column, guess]`: whether the heading is a word for such things."""
        own_classes = {} if sources.target.prefix else sources.target.classes
        for place, form in enumerate(forms):
            for path, share in sources.finder.claims(form, place < len(table.columns)).items():
                if share <= _CLAIM_FROM:
                    break
                self._claims[path].append((place, form.key, share))
                domains += sources.target.vocabulary.terms[path.iri].domains if share > 0.5 else ()
            if named := sources.captions.named_by(form):
                self.names_class[place] = self._most_relevant(list(named))
            if own := own_classes.get((form.key,)):
                self.names_class[place, [guess.iri in own for guess in guesses]] = 1
        self._domains = Counter(domains)

    def features(self, place: int, measured: Measured) -> TableFeatures:
        sources, table, found = self._sources, self._table, measured.candidates
        paths, poll, votes, key = found.paths, found.poll, measured.votes, found.column.form.key
        terms, narrowness, used, unsaid, domains, likeness = sources.paths(measured)
        kinship = self._kinship.take(poll.neighbours.topics, axis=1)
        weights = poll.weights * _AS_WEIGHT.take(kinship)
        total = weights.sum(axis=1, keepdims=True) + 1e-9
        closeness = likeness * _AS_CLOSENESS.take(kinship)
        nearest = _largest(closeness[:, None] * votes)
        exact = (likeness == 1).nonzero()[0]
        like = self._like[poll.neighbours.groups]
        alike = poll.weights * like**2
        fits = _FITS.take([[*map(fit, terms)] for fit in self._fits], axis=0)
        unsaid_is_class = np.zeros((len(self._guesses), len(paths)))
        unsaid_in_caption = np.zeros(len(paths))
        for candidate, words in unsaid:
            unsaid_in_caption[candidate] = not words.isdisjoint(self._words)
            for guess, class_name in enumerate(self._class_words):
                if words <= class_name:
                    unsaid_is_class[guess, candidate] = 1
        claims = np.array([self._claimed(path, key, place) for path in paths])
        start = sources.precedents.topics.called.get(found.tail.rest)
        others = self.names_class.copy()
        others[place] = 0
        return TableFeatures(
            vote_in_class=weights @ votes.T / total,
            nearest_in_class=nearest,
            behind_nearest_in_class=_largest(closeness)[:, None] - nearest,
            exact_in_class=_largest(_BY_KINSHIP[kinship[:, None, exact]] * votes[:, exact]),
            none_vote_in_class=(weights @ poll.none)[:, None] / total,
            nearest_none_in_class=_largest(closeness * poll.none)[:, None],
            vote_in_like_tables=votes @ alike / (alike.sum() + 0.01 * poll.weights.sum() + 1e-9),
            nearest_in_like_table=_largest(votes * (likeness * np.sqrt(like))),
            most_like_table=self._most_like,
            used_in_class=np.log1p(self._inherited @ used) / 3,
            used_in_own_class=np.log1p(used[self._topics]) / 3 * ~self._is_untold,
            domain_fits=fits[..., 0],
            narrow_domain_fits=fits[..., 0] * narrowness,
            rows_may_be_of_domain=fits[..., 1],
            domain_differs=fits[..., 2],
            class_unknown=self._is_unknown,
            class_untold=self._is_untold,
            statistics=self._is_statistics,
            heading_names_class=self.names_class[place][:, None],
            heading_repeats_caption=self._repeats_caption(place),
            start_names_class=self._most_relevant(start)[:, None] if start else 0,
            unsaid_word_is_class=unsaid_is_class,
            unsaid_word_in_caption=unsaid_in_caption,
            domain_in_caption=np.array([not self._words.isdisjoint(each) for each in domains]),
            siblings_share_domain=np.array([self._shared_domain(path.iri) for path in paths]),
            sibling_claims=claims[:, 0],
            earlier_claims=claims[:, 1],
            sibling_names_class=_largest(others.T)[:, None],
            link_has_column=np.array(
                [self._claimed(TermPath(p.via), key, place)[0] if p.via else 0 for p in paths]
            ),
            likeliest_names=place == table.names and len(table.columns) > 1,
            first_names=place == table.first_names and len(table.columns) > 1,
            position=1 / (1 + place) if len(table.columns) > 1 else 0,
            columns=math.log(len(self.names_class)) / 2,
            one_label=len(table.columns) == 1,
            has_caption=any(caption.named for caption in table.captions),
        )

    def _most_relevant(self, topics: list[int]) -> Array:
        """For each guess, how much a precedent of the nearest of some topics would count."""
        return _largest(_BY_KINSHIP[self._kinship[:, topics]])

    def _claimed(self, path: TermPath, key: str, place: int) -> tuple[float, float]:
        """How strongly any other column claims a term, and any before this one."""
        anywhere = earlier = 0.0
        for other, other_key, share in self._claims.get(path, ()):
            if other_key != key:
                anywhere = max(anywhere, share)
                earlier = max(earlier, share * (other < place))
        return anywhere, earlier

    def _shared_domain(self, iri: str) -> float:
        target, shared = self._sources.target, 0
        for domain in target.vocabulary.terms[iri].domains:
            if domain in self._domains:
                shared = max(shared, self._domains[domain])
        return min(shared / 4, 1) * (1 - target.breadth(iri)) if shared else 0

    def _repeats_caption(self, place: int) -> bool:
        key = self._table.columns[place].form.key
        nouns = (caption.noun for caption in self._table.captions if caption.noun)
        return any(
            key in (noun.text, noun.word, noun.text + "名", noun.word + "name") for noun in nouns
        )


class EvidenceSources:
    """What every table is measured with, in one vocabulary."""

    def __init__(
        self,
        target: TermIndex,
        precedents: Precedents,
        borrowing: PrecedentVotes,
        finder: CandidateFinder,
        classes: RowClasses,
        captions: CaptionReader,
    ) -> None:
        self.target = target
        self.precedents = precedents
        self.borrowing = borrowing
        self.finder = finder
        self.classes = classes
        self.captions = captions
        terms = target.vocabulary.terms
        self._domain_words = lru_cache(None)(lambda iri: class_words(tuple(terms[iri].domains)))
        self.paths = lru_cache(500)(self._paths)

    def support(self, column: ColumnContext, topics: Array) -> float:
        """The largest share of a column's precedents, under any of some topics, that has a term."""
        poll = self.finder.poll(self.finder.telling(column.form))
        if not poll.shares:
            return 0
        kinship = self.precedents.topics.kinship[topics[:, None], poll.neighbours.topics]
        weights = poll.weights * _AS_WEIGHT.take(kinship)
        return float((weights @ (1 - poll.none) / (weights.sum(axis=1) + _A_FAINT_VOTE)).max())

    def _paths(self, measured: Measured) -> _Paths:
        paths, matches, poll = (found := measured.candidates).paths, found.matches, found.poll
        terms = [path.via or path.iri for path in paths]
        matched = ((place, matches.get(path.iri)) for place, path in enumerate(paths))
        return _Paths(
            terms,
            np.array([1 - self.target.breadth(iri) for iri in terms]),
            np.array([self.borrowing.usage(path)[0] for path in paths], float).T,
            [(place, match.unsaid) for place, match in matched if match and match.unsaid],
            [self._domain_words(path.iri) for path in paths],
            poll.neighbours.near.likeness * poll.speaks,
        )


def _largest(values: Array) -> Array:
    """The largest along the last axis, or 0 if there are none."""
    found: Array = np.maximum.reduce(values, axis=-1, initial=0)
    return found
