"""What the other headings and the caption of one table say of a column's candidates."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..context.captions import CaptionReader
from ..context.table import TableContext
from ..labels.forms import HeadingForm
from ..precedents.topics import Kinship, Topics
from .candidates import CandidateFinder, CandidateSet
from .precedent_votes import PrecedentVotes, TermPath
from .row_classes import RowClass, RowClasses, class_words
from .targets import TermIndex, squeezed

RELEVANCE = [
    {
        Kinship.SAME: 1,
        Kinship.ABOVE: 0.8,
        Kinship.GENERAL: 0.5,
        Kinship.BELOW: 0.4,
        Kinship.COUSIN: 0.2,
        Kinship.UNRELATED: 0.02,
        Kinship.UNTOLD: 0.25,
    }[each]
    for each in Kinship
]
"""How much a precedent counts, by how its rows are related to the table's."""
_CLAIM_FROM, _SURE_CLAIM = 0.1, 0.5
_NOTHING_OF_COLUMN = (0,) * 7


class TableWords(NamedTuple):
    """The numbers that need the words themselves, row after row, in the order of `Trials`."""

    of_columns: list[tuple[float, ...]]
    of_trials: list[tuple[float, ...]]
    of_candidates: list[tuple[float, ...]]
    fits: list[int]
    """The `DomainFit` of each candidate in each trial."""
    unsaid_is_class: list[int]
    """The places, among those, where the words that the heading lacks are the class's name."""


class _Claims(NamedTuple):
    """What a heading is likely to mean, and the domains of the terms that it surely does."""

    shares: list[tuple[TermPath, float]]
    domains: list[str]


class _TermWords(NamedTuple):
    """What a candidate is like in any table."""

    domains: Sequence[str]
    domain_words: frozenset[str]
    narrowness: float
    link: TermPath | None
    """The property that leads to a related thing."""
    in_row: str
    """What it says of the row itself: the term, or that property."""
    narrowness_in_row: float


class TableWordReader:
    """Reads the words of tables in one vocabulary."""

    def __init__(
        self,
        target: TermIndex,
        topics: Topics,
        borrowing: PrecedentVotes,
        finder: CandidateFinder,
        classes: RowClasses,
        captions: CaptionReader,
    ) -> None:
        self._target = target
        self._topics = topics
        self._borrowing = borrowing
        self._finder = finder
        self._classes = classes
        self._captions = captions
        self._sibling = lru_cache(20_000)(self._claims_of_sibling)
        self._term = lru_cache(None)(self._of_term)
        self._kinship = lru_cache(None)(lambda topic: topics.kinship[topic].tobytes())

    def read(
        self,
        table: TableContext,
        guesses: Sequence[RowClass],
        columns: Sequence[CandidateSet],
        into: TableWords,
    ) -> None:
        if not any(each.paths for each in columns):
            into.of_columns.extend([_NOTHING_OF_COLUMN] * len(columns))
            into.of_trials.extend([(0, 0, 0)] * len(columns) * len(guesses))
            return
        claims, domains = self._claims(table, columns)
        naming = self._naming(table, guesses)
        words, nothing = table.caption_words, [0.0] * len(guesses)
        fits = [self._classes.fits(guess.iri) for guess in guesses]
        names = [class_words((guess.iri or "",)) for guess in guesses]
        of_table = math.log(len(table.forms)) / 2, any(each.named for each in table.captions)
        called = _words_for_rows(table)
        for place, found in enumerate(columns):
            key = found.column.form.key
            into.of_columns.append((key in called, *_by_place(table, place), *of_table))
            others = [each for other, each in naming.items() if other != place]
            start = self._topics.called.get(found.tail.rest)
            own = naming.get(place, nothing)
            by_start = self._relevance(guesses, start) if start else nothing
            by_others = map(max, nothing, *others) if others else nothing
            into.of_trials.extend(zip(own, by_start, by_others, strict=True))
            terms, first = list(map(self._term, found.paths)), len(into.fits)
            for number, (path, term) in enumerate(zip(found.paths, terms, strict=True)):
                unsaid = match.unsaid if (match := found.matches.get(path.iri)) else ()
                for guess, name in enumerate(names) if unsaid else ():
                    if name.issuperset(unsaid):
                        into.unsaid_is_class.append(first + guess * len(terms) + number)
                shared = max([domains[each] for each in term.domains if each in domains] or [0])
                into.of_candidates.append((
                    not words.isdisjoint(unsaid),
                    not words.isdisjoint(term.domain_words),
                    min(shared / 4, 1) * term.narrowness,
                    *(_claimed(claims[path], key, place) if path in claims else (0, 0)),
                    _claimed(claims[term.link], key, place)[0] if term.link in claims else 0,
                    term.narrowness_in_row,
                ))  # fmt: skip
            in_row = [term.in_row for term in terms]
            for fit in fits:
                into.fits.extend(map(fit, in_row))

    def _claims(
        self, table: TableContext, columns: Sequence[CandidateSet]
    ) -> tuple[dict[TermPath, list[tuple[int, str, float]]], Counter[str]]:
        """For each term, the place and key of each heading that claims it, and how strongly."""
        claims = defaultdict(list)
        domains: list[str] = []
        own = [self._claims_of(each.form, each.shares) for each in columns]
        for place, each in enumerate([*own, *map(self._sibling, table.siblings)]):
            for path, share in each.shares:
                claims[path].append((place, table.forms[place].key, share))
            domains += each.domains
        return claims, Counter(domains)

    def _claims_of_sibling(self, form: HeadingForm) -> _Claims:
        form = self._finder.telling(form)
        return self._claims_of(form, self._borrowing.exact_shares(form.key))

    def _claims_of(self, form: HeadingForm, shares: dict[TermPath, float] | None) -> _Claims:
        """By its precedents, or else by its spelling."""
        terms = self._target.vocabulary.terms
        if not shares:
            spelt = self._target.spelt.get(squeezed(form.key), ())
            shares = {TermPath(term.iri): 1 for term in spelt}
        likely = [(path, share) for path, share in shares.items() if share > _CLAIM_FROM]
        return _Claims(
            likely, [d for p, x in likely if x > _SURE_CLAIM for d in terms[p.iri].domains]
        )

    def _naming(self, table: TableContext, guesses: Sequence[RowClass]) -> dict[int, list[float]]:
        """By their places, how far some headings are words for the things of each guess."""
        found: dict[int, list[float]] = {}
        own_classes = {} if self._target.prefix else self._target.classes
        for place, form in enumerate(table.forms):
            if named := self._captions.named_by(form):
                found[place] = self._relevance(guesses, named)
            if own := own_classes.get((form.key,)):
                known = zip(guesses, found.get(place, [0.0] * len(guesses)), strict=True)
                found[place] = [1 if guess.iri in own else x for guess, x in known]
        return found

    def _relevance(self, guesses: Sequence[RowClass], topics: Iterable[int]) -> list[float]:
        """For each guess, how much a precedent of the nearest of some topics would count."""
        rows = (self._kinship(guess.topic) for guess in guesses)
        return [max([RELEVANCE[row[topic]] for topic in topics]) for row in rows]

    def _of_term(self, path: TermPath) -> _TermWords:
        target, in_row = self._target, path.via or path.iri
        domains = target.vocabulary.terms[path.iri].domains
        return _TermWords(
            domains,
            class_words(tuple(domains)),
            1 - target.breadth(path.iri),
            TermPath(path.via) if path.via else None,
            in_row,
            1 - target.breadth(in_row),
        )


def _words_for_rows(table: TableContext) -> set[str]:
    """The headings that would only repeat a caption."""
    nouns = (caption.noun for caption in table.captions if caption.noun)
    return {key for n in nouns for key in (n.text, n.word, n.text + "名", n.word + "name")}


def _by_place(table: TableContext, place: int) -> tuple[float, ...]:
    if len(table.columns) == 1:
        return 0, 0, 0, 1
    return place == table.names, place == table.first_names, 1 / (1 + place), 0


def _claimed(claims: Iterable[tuple[int, str, float]], key: str, place: int) -> tuple[float, float]:
    """How strongly any other column claims a term, and any before this one."""
    anywhere = earlier = 0.0
    for other, other_key, share in claims:
        if other_key != key:
            anywhere = max(anywhere, share)
            earlier = max(earlier, share * (other < place))
    return anywhere, earlier
