"""The terms of one vocabulary that a heading may mean, whatever its table turns out to be."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...data import word_list
from ...extract.rdf.terms import DCTERMS, SCHEMA
from ..context.table import ColumnContext
from ..context.values import VAGUE, ValueProfile
from ..labels.analyser import Analyser
from ..labels.anchors import Anchors
from ..labels.forms import HeadingForm, form_of
from ..labels.phrases import Analysis
from ..precedents.index import Array
from ..precedents.library import Neighbours, Precedents
from .name_matching import NameMatch, align, identical
from .precedent_votes import PrecedentVotes, TermPath
from .targets import TermIndex, squeezed

_BY_PRECEDENT = 8
_BY_NAME = 8
_BY_BUILT_IN_NAME = 4
_BY_PART = 2
_BY_KIND_FROM = 0.25
_LINKS = 4
_DEPENDENT = word_list("dependent-levels")
_TAKEN_FOR = {
    "address": (*VAGUE, "postal code", "facility", "organization", "hours", "code"),
    "telephone": (*VAGUE, "postal code", "hours", "code", "integer", "organization"),
    "postal code": (*VAGUE, "code", "integer"),
    "hours": (*VAGUE, "time"),
    "coordinates": VAGUE,
    "price": VAGUE,
    "date": VAGUE,
}
"""What values of each kind are taken for when they come with notes, or without their hyphens."""
_UNTIDY = frozenset().union(*_TAKEN_FOR.values())
_STEEPNESS = 8
"""The power of a neighbour's likeness that is its weight in a vote."""


class KnownAffix(NamedTuple):
    """The longest end, or start, of a heading that is a precedent by itself."""

    key: str = ""
    rest: str = ""
    shares: dict[TermPath, float] = {}  # noqa: RUF012 - it is never changed.


@dataclass(frozen=True, eq=False)
class Poll:
    """What the nearest precedents say in one vocabulary. The arrays are over the neighbours."""

    neighbours: Neighbours
    weights: Array
    none: Array
    speaks: Array
    """Whether each says anything of this vocabulary."""
    meanings: list[int]
    places: Array
    """The place of each neighbour's meaning among `meanings`."""
    shares: dict[TermPath, float]
    """Each term's share of the vote, largest first, scaled by the nearest voter's likeness."""


@dataclass(frozen=True, eq=False)
class CandidateSet:
    """The candidates for one column, and where each came from."""

    column: ColumnContext
    form: HeadingForm
    """What was looked up, which may be only the heading's last level."""
    label: Analysis
    paths: list[TermPath]
    poll: Poll
    matches: dict[str, NameMatch]
    """The terms whose own names are like the heading."""
    spelt: frozenset[str]
    inherited: dict[str, tuple[str, float]]
    """The terms with an anchor above the heading's senses: its synset, and how surely."""
    tail: KnownAffix
    front: KnownAffix
    leads: frozenset[str]
    """The properties that the start of the heading names, as "author" in "author URL"."""


class CandidateFinder:
    """Gathers candidates from precedents, the terms' names, anchors and the look of the values."""

    def __init__(
        self,
        target: TermIndex,
        borrowing: PrecedentVotes,
        precedents: Precedents,
        analyser: Analyser,
        anchors: Anchors,
    ) -> None:
        self._target = target
        self._borrowing = borrowing
        self._precedents = precedents
        self._analyser = analyser
        self._anchors = anchors
        terms = target.vocabulary.terms
        own = (term.iri for term in target.spelt.get("name", ()) if not target.prefix)
        built_in = (iri for iri in (SCHEMA + "name", DCTERMS + "title") if iri in terms)
        self.name_terms = frozenset((*own, *built_in))
        """The terms for the rows' own names."""
        self.telling = lru_cache(5_000)(self._telling)
        self.find = lru_cache(2_000)(self._find)
        self.claims = lru_cache(20_000)(self._claims)
        self.poll = lru_cache(5_000)(self._poll)
        self.exact_shares = lru_cache(20_000)(self._exact_shares)

    def nothing(self, column: ColumnContext) -> CandidateSet:
        """A column's place among the candidate sets, without the work of finding any."""
        form, affix = self.telling(column.form), KnownAffix()
        label, poll, none = Analysis(form.text), self.poll(form), frozenset[str]()
        return CandidateSet(column, form, label, [], poll, {}, none, {}, affix, affix, none)

    def _find(self, column: ColumnContext) -> CandidateSet:
        form, target = self.telling(column.form), self._target
        column = replace(column, values=self._tidied(column.values, form))
        is_settled = bool(target.prefix) and self._precedents.is_well_known(form.key)
        label, poll = self._analyser.analyse(form.text), self.poll(form)
        spelt = [term.iri for term in target.spelt.get(squeezed(label.text), ())]
        most = _BY_BUILT_IN_NAME if target.prefix else _BY_NAME
        matches = {} if is_settled else align(label.phrases, target, most)
        for iri in spelt if label.phrases else ():
            matches[iri] = identical(label.phrases[0], target.names[iri][0])
        splits = [] if is_settled else list(form.splits())
        tail = self._part((back, front) for front, back in splits)
        front = self._part(reversed(splits))
        inherited = {} if is_settled else self._inherited(label)
        suggested = (
            self._borrowing.suggested(column.values.kind)
            if column.values.kind in self._precedents.kinds
            else {}
        )
        paths = [
            *list(poll.shares)[:_BY_PRECEDENT],
            *(TermPath(iri) for iri in (*matches, *inherited)),
            *(path for part in (tail, front) for path in list(part.shares)[:_BY_PART]),
            *(path for path, share in suggested.items() if share > _BY_KIND_FROM),
            *(TermPath(iri) for iri in sorted(self.name_terms) if column.values.may_be_names),
        ]
        leads = self._leads(tail.rest)
        paths += (TermPath(p.iri, via) for via in sorted(leads) for p in list(tail.shares)[:1])
        for best in list(poll.shares)[:1]:
            ways = self._borrowing.links.get(best.iri, ())
            paths += sorted(ways, key=lambda way: -self._borrowing.usage(way)[0].sum())[:_LINKS]
        paths = [p for p in dict.fromkeys(paths) if not (p.via and p.iri in self.name_terms)]
        return CandidateSet(
            column,
            form,
            label,
            paths,
            poll,
            matches,
            frozenset(spelt),
            inherited,
            tail,
            front,
            leads,
        )

    def _tidied(self, values: ValueProfile, form: HeadingForm) -> ValueProfile:
        """Under 所在地, an address with the telephone number after it is still an address."""
        if values.digits and values.kind in _UNTIDY:
            usual = self._precedents.usual_kind(form.key)
            if values.kind in _TAKEN_FOR.get(usual, ()):
                return replace(values, kind=usual)
        return values

    def _claims(self, form: HeadingForm, is_asked: bool) -> dict[TermPath, float]:
        """What a heading is likely to mean, by its precedents or else by its spelling."""
        form = self.telling(form)
        spelt = self._target.spelt.get(squeezed(form.key), ())
        shares = self.poll(form).shares if is_asked else self.exact_shares(form.key)
        return shares or {TermPath(term.iri): 1 for term in spelt}

    def _telling(self, form: HeadingForm) -> HeadingForm:
        """A heading, in its usual spelling, and without a level that only groups columns."""
        usual = self._precedents.usual(form)
        if not form.levels or len(self._precedents.exact(usual.key)):
            # A user's vocabulary may have a term for the very words that were typed.
            return usual if self._target.prefix else form
        upper, last = map(form_of, form.levels)
        is_whole = last.key in _DEPENDENT or not last.words or self._leads(upper.key)
        return form if is_whole else self.telling(last)

    def _poll(self, form: HeadingForm) -> Poll:
        neighbours = self._precedents.neighbours(form)
        numbers: dict[int, int] = {}
        each = neighbours.meanings.tolist()
        places = np.array([numbers.setdefault(one, len(numbers)) for one in each], np.intp)
        meanings = list(numbers)
        votes = [self._borrowing.vote(meaning) for meaning in meanings]
        none = np.array([vote.none for vote in votes], float)[places]
        speaks = np.array([bool(vote.paths or vote.loose or vote.none) for vote in votes], bool)[
            places
        ]
        likeness = neighbours.near.likeness * speaks
        weights = neighbours.weights * likeness**_STEEPNESS
        totals = np.bincount(places, weights) * likeness.max(initial=0) / (weights.sum() + 1e-9)
        shares: dict[TermPath, float] = defaultdict(float)
        for vote, total in zip(votes, totals.tolist(), strict=True):
            for path in vote.paths:
                shares[path] += total
            for path in vote.loose:
                shares[path] += total / 4
        return Poll(neighbours, weights, none, speaks, meanings, places, _descending(shares))

    def _exact_shares(self, key: str) -> dict[TermPath, float] | None:
        """Each term's share of the precedents with exactly this heading, if there are any."""
        if not len(self._precedents.exact(key)):
            return None
        votes = map(self._borrowing.vote, self._precedents.with_heading(key)[1].tolist())
        voters = [vote for vote in votes if vote.paths or vote.loose or vote.none]
        shares: dict[TermPath, float] = defaultdict(float)
        for path in (path for vote in voters for path in vote.paths):
            shares[path] += 1 / len(voters)
        return _descending(shares) if voters else None

    def _part(self, cuts: Iterable[tuple[str, str]]) -> KnownAffix:
        for key, rest in cuts:
            if len(key) > key.isascii() and (shares := self.exact_shares(key)) is not None:
                return KnownAffix(key, rest, shares)
        return KnownAffix()

    def _leads(self, key: str) -> frozenset[str]:
        shares = (self.exact_shares(key) if key else None) or {}
        likely = [path.iri for path, share in shares.items() if share > 0.2 and not path.via]
        return frozenset(iri for iri in likely[:2] if self._target.leads_to_things(iri))

    def _inherited(self, label: Analysis) -> dict[str, tuple[str, float]]:
        word = label.whole or next(iter(label.parts[-1:]), None)
        found: dict[str, tuple[str, float]] = {}
        for sense in word.senses[:8] if word else ():
            if sense.chance > 0.04 and (above := self._anchors.above(sense.synset)):
                distance = above.distance + (sense.source == "gloss head") + (word != label.whole)
                for iri in self._target.anchored.get(above.anchor, ()):
                    synset, strength = found.get(iri, (above.synset, 0))
                    found[iri] = synset, strength + sense.chance * 0.85**distance
        return {iri: each for iri, each in found.items() if each[1] > 0.15}


def _descending(shares: dict[TermPath, float]) -> dict[TermPath, float]:
    return dict(sorted(shares.items(), key=lambda pair: -pair[1]))
