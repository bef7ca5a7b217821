"""Measuring a column's candidates against the rest of its table, under each guess at its class."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..context.captions import CaptionReader
from ..context.table import TableContext
from ..precedents.library import Precedents
from ..precedents.topics import STATISTICS, UNTOLD, Kinship
from .borrowing import Borrowing, TermPath
from .candidates import CandidateFinder
from .features import TableFeatures
from .heading_evidence import Measured
from .row_classes import DomainFit, RowClass, RowClasses, class_words
from .targets import Target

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
_IS_INHERITED = np.array([each <= Kinship.GENERAL for each in Kinship], float)
_FITS = np.eye(len(DomainFit))
_CLAIM_FROM = 0.1


class TableEvidence:
    """What one table says of its columns' candidates in one vocabulary."""

    def __init__(
        self, sources: "EvidenceSources", table: TableContext, guesses: Sequence[RowClass]
    ) -> None:
        self._sources = sources
        self._table = table
        self._guesses = guesses
        self._topics = np.array([guess.topic for guess in guesses])
        kinship = sources.precedents.topics.kinship[self._topics]
        self._relevance = _BY_KINSHIP[kinship]
        self._inherited = _IS_INHERITED[kinship]
        forms, captions = table.forms, tuple(caption.key for caption in table.captions)
        self._like = sources.precedents.like_tables(table.keys, captions)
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
                self.names_class[place] = self._relevance[:, list(named)].max(axis=1)
            if own := own_classes.get((form.key,)):
                self.names_class[place, [guess.iri in own for guess in guesses]] = 1
        self._domains = Counter(domains)

    def features(self, place: int, measured: Measured) -> TableFeatures:
        sources, table, found = self._sources, self._table, measured.candidates
        paths, poll, votes, key = found.paths, found.poll, measured.votes, found.column.form.key
        likeness = poll.neighbours.near.likeness * poll.speaks
        relevance = self._relevance[:, poll.neighbours.topics]
        weights = poll.weights * relevance**2
        total = weights.sum(axis=1, keepdims=True) + 1e-9
        closeness = likeness * relevance**0.3
        nearest = (closeness[:, None] * votes).max(axis=2, initial=0)
        like = self._like[poll.neighbours.groups]
        alike = poll.weights * like**2
        used = np.array([sources.borrowing.usage(path)[0] for path in paths], float).T
        terms = [path.via or path.iri for path in paths]
        fits = _FITS[[[*map(sources.classes.fits(g.iri), terms)] for g in self._guesses]]
        unsaid = [found.matches[p.iri].unsaid if p.iri in found.matches else None for p in paths]
        domains = [sources.domain_words(path.iri) for path in paths]
        claims = [self._claimed(path, key, place) for path in paths]
        start = sources.precedents.topics.called.get(found.tail.rest, [])
        others = self.names_class[np.arange(len(self.names_class)) != place]
        return TableFeatures(
            vote_in_class=weights @ votes.T / total,
            nearest_in_class=nearest,
            behind_nearest_in_class=closeness.max(axis=1, keepdims=True, initial=0) - nearest,
            exact_in_class=((relevance * (likeness == 1))[:, None] * votes).max(axis=2, initial=0),
            none_vote_in_class=(weights @ poll.none)[:, None] / total,
            nearest_none_in_class=(closeness * poll.none).max(axis=1, keepdims=True, initial=0),
            vote_in_like_tables=votes @ alike / (alike.sum() + 0.01 * poll.weights.sum() + 1e-9),
            nearest_in_like_table=(votes * (likeness * np.sqrt(like))).max(axis=1, initial=0),
            most_like_table=self._like.max(),
            used_in_class=np.log1p(self._inherited @ used) / 3,
            used_in_own_class=np.log1p(used[self._topics]) / 3 * (self._topics != UNTOLD)[:, None],
            domain_fits=fits[..., 0],
            narrow_domain_fits=fits[..., 0] * [1 - sources.target.breadth(iri) for iri in terms],
            rows_may_be_of_domain=fits[..., 1],
            domain_differs=fits[..., 2],
            class_unknown=np.array([[guess.iri is None] for guess in self._guesses]),
            class_untold=(self._topics == UNTOLD)[:, None],
            statistics=(self._topics == STATISTICS)[:, None],
            heading_names_class=self.names_class[place][:, None],
            heading_repeats_caption=self._repeats_caption(place),
            start_names_class=self._relevance[:, start].max(axis=1, keepdims=True, initial=0),
            unsaid_word_is_class=np.array(
                [[bool(each and each <= words) for each in unsaid] for words in self._class_words]
            ),
            unsaid_word_in_caption=np.array([bool(u and u & self._words) for u in unsaid]),
            domain_in_caption=np.array([not self._words.isdisjoint(each) for each in domains]),
            siblings_share_domain=np.array([self._shared_domain(path) for path in paths]),
            sibling_claims=np.array([anywhere for anywhere, _ in claims]),
            earlier_claims=np.array([earlier for _, earlier in claims]),
            sibling_names_class=others.max(axis=0, initial=0)[:, None],
            link_has_column=np.array(
                [self._claimed(TermPath(p.via), key, place)[0] if p.via else 0 for p in paths]
            ),
            first_names=place == table.first_names and len(table.columns) > 1,
            position=1 / (1 + place) if len(table.columns) > 1 else 0,
            columns=math.log(len(self.names_class)) / 2,
            one_label=len(table.columns) == 1,
            has_caption=any(caption.named for caption in table.captions),
        )

    def _claimed(self, path: TermPath, key: str, place: int) -> tuple[float, float]:
        """How strongly any other column claims a term, and any before this one."""
        anywhere = earlier = 0.0
        for other, other_key, share in self._claims.get(path, ()):
            if other_key != key:
                anywhere = max(anywhere, share)
                earlier = max(earlier, share * (other < place))
        return anywhere, earlier

    def _shared_domain(self, path: TermPath) -> float:
        target = self._sources.target
        shared = max(
            map(self._domains.__getitem__, target.vocabulary.terms[path.iri].domains), default=0
        )
        return min(shared / 4, 1) * (1 - target.breadth(path.iri))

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
        target: Target,
        precedents: Precedents,
        borrowing: Borrowing,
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
        self.domain_words = lru_cache(None)(lambda iri: class_words(tuple(terms[iri].domains)))
