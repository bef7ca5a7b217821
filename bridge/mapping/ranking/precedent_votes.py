"""Which terms of one vocabulary each precedent stands for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ...extract.rdf.terms import DCTERMS, SCHEMA
from ..labels.forms import HeadingForm, form_of
from ..precedents.library import Neighbours, Precedents
from ..precedents.topics import DBPEDIA
from ..runs import Array, Batched, Runs, best_first, grouped, in_order, sums
from .targets import TermIndex, squeezed

NAMESPACES = {"schema": SCHEMA, "dcterms": DCTERMS, "dbo": DBPEDIA}
DIRECT, BY_NAME, BY_ALIAS = 1.0, 0.7, 0.5
"""How surely a precedent stands for a term: it names it, or a term so called, or a synonym."""
_STEEPNESS = 8
"""The power of a neighbour's likeness that is its weight in a vote."""
_LOOSE = 0.25
"""What a vote counts for if the precedent is only related to the term."""


class TermPath(NamedTuple):
    """A term, and for a related thing the property that leads to it."""

    iri: str
    via: str | None = None


class Vote(NamedTuple):
    """What one meaning of the precedents says in this vocabulary."""

    paths: dict[TermPath, float]
    loose: tuple[TermPath, ...] = ()
    """The terms that it is only related to."""
    none: float = 0
    """How surely it says that the vocabulary has no term."""


_SILENCE = Vote({})


@dataclass(frozen=True, eq=False)
class Poll:
    """What the nearest precedents of some headings say in one vocabulary."""

    neighbours: Neighbours
    likeness: Array
    """Each neighbour's, or 0 if it says nothing of this vocabulary."""
    weights: Array
    none: Array
    voters: Array
    """The neighbour that casts each vote. The next two are over the votes as well."""
    paths: Array
    strengths: Array
    """0 if the precedent is only related to the term."""


class _Ballots(NamedTuple):
    """Every meaning's `Vote`, as arrays."""

    numbers: dict[TermPath, int]
    runs: Runs
    paths: Array
    strengths: Array
    none: Array


class PrecedentVotes:
    """Precedents name some vocabularies' terms. Any other's are reached by names and aliases."""

    def __init__(self, target: TermIndex, precedents: Precedents) -> None:
        self._target = target
        self._precedents = precedents
        self._terms = target.vocabulary.terms
        self.is_named = any(iri.startswith(tuple(NAMESPACES.values())) for iri in self._terms)
        """Whether precedents name the vocabulary's terms themselves."""
        named = sum(term.iri.startswith(tuple(NAMESPACES.values())) for term in target.properties)
        is_layout = target.vocabulary.is_layout
        self.is_own_target = bool(target.properties) and (
            is_layout or 2 * named <= len(target.properties)
        )
        """Whether the precedents know too few of its properties, so that meanings must serve."""
        self._direct = lru_cache(None)(self._named_by)
        self.suggested = lru_cache(None)(self._suggested)
        self.exact_shares = lru_cache(20_000)(self._exact_shares)
        self.shares = Batched(self._shares, 5_000)
        """For each heading, each term's share of the vote, largest first."""

    def number(self, path: TermPath) -> int:
        """A term's place in the arrays. The last is for all that no precedent has."""
        return self._ballots.numbers.get(path, len(self._paths))

    def poll(self, forms: Sequence[HeadingForm]) -> Poll:
        near, ballots = self._precedents.neighbours(forms), self._ballots
        votes, places = ballots.runs.taken(near.meanings)
        none = ballots.none[near.meanings]
        likeness = near.near.likeness * (votes.lengths + none > 0)
        weights = near.weights * likeness**_STEEPNESS
        paths, strengths = ballots.paths[places], ballots.strengths[places]
        return Poll(near, likeness, weights, none, votes.owners, paths, strengths)

    @cached_property
    def usage(self) -> tuple[Array, Array]:
        """How many precedents have each term, as `[term, topic]` and as `[term, kind of value]`."""
        ballots, (topics, meanings, kinds) = self._ballots, self._precedents.all
        votes, places = ballots.runs.taken(meanings)
        is_direct = ballots.strengths[places] > 0
        rows, paths = votes.owners[is_direct], ballots.paths[places[is_direct]]
        by_topic = np.zeros((len(self._paths) + 1, len(self._precedents.topics)), np.float32)
        by_kind = np.zeros((len(by_topic), 1 + len(self._precedents.kinds)), np.float32)
        for counts, columns in ((by_topic, topics[rows]), (by_kind, kinds[rows] + 1)):
            np.add.at(counts.ravel(), paths * counts.shape[1] + columns, np.float32(1))
        return by_topic, by_kind[:, 1:]

    @cached_property
    def uses(self) -> list[float]:
        """How many precedents have each term."""
        found: list[float] = self.usage[0].sum(axis=1).tolist()
        return found

    @cached_property
    def links(self) -> dict[str, list[TermPath]]:
        """For each term, how precedents say it of a related thing, commonest first."""
        found = defaultdict(list)
        for uses, path in zip(self.uses, self._paths, strict=False):
            if path.via and uses:
                found[path.iri].append((-uses, path))
        return {iri: [path for _, path in sorted(ways)] for iri, ways in found.items()}

    def _shares(self, forms: Sequence[HeadingForm]) -> list[dict[TermPath, float]]:
        """They are scaled by the nearest voter's likeness."""
        poll = self.poll(forms)
        runs = poll.neighbours.runs
        scale = runs.maxima(poll.likeness) / (runs.sums(poll.weights) + 1e-9)
        owners = runs.owners[poll.voters]
        votes = poll.weights[poll.voters] * np.where(poll.strengths, 1, _LOOSE) * scale[owners]
        order = in_order(owners * len(self._paths) + poll.paths)
        firsts, stretches = grouped(owners[order], poll.paths[order])
        # Of terms with equal shares, the nearer precedent's comes first.
        nearest = np.argsort(order[firsts])
        firsts, totals = order[firsts][nearest], sums(stretches, votes[order], len(firsts))[nearest]
        best = best_first(owners[firsts], totals)
        paths = map(self._paths.__getitem__, poll.paths[firsts[best]].tolist())
        pairs = list(zip(paths, totals[best].tolist(), strict=True))
        counts = np.bincount(owners[firsts], minlength=len(forms))
        return [dict(pairs[each]) for each in Runs(counts).slices()]

    def _exact_shares(self, key: str) -> dict[TermPath, float] | None:
        """Each term's share of the precedents with exactly this heading, if there are any."""
        if not self._precedents.has(key):
            return None
        votes = map(self._votes.__getitem__, self._precedents.with_heading(key)[1].tolist())
        voters = [vote for vote in votes if vote is not _SILENCE]
        counts: dict[TermPath, int] = {}
        for vote in voters:
            for path in vote.paths:
                counts[path] = counts.get(path, 0) + 1
        paths = sorted(counts, key=counts.__getitem__, reverse=True)
        return {path: counts[path] / len(voters) for path in paths} if voters else None

    @cached_property
    def _votes(self) -> list[Vote]:
        """Each meaning's. Those that say the same of a built-in vocabulary share one."""
        if not (prefix := self._target.prefix):
            return [self._vote(each.split()) for each in self._precedents.meanings]
        said = re.compile(f"~?{prefix}:[^ ]*").findall
        vote = cache(self._vote)
        return [vote(tuple(said(each))) for each in self._precedents.meanings]

    @cached_property
    def _ballots(self) -> _Ballots:
        distinct = {id(vote): vote for vote in self._votes}
        said = [vote.paths | dict.fromkeys(vote.loose, 0.0) for vote in distinct.values()]
        numbers: dict[TermPath, int] = {}
        paths = [numbers.setdefault(path, len(numbers)) for each in said for path in each]
        places = {key: place for place, key in enumerate(distinct)}
        chosen = np.array([places[id(vote)] for vote in self._votes])
        runs, votes = Runs([*map(len, said)]).taken(chosen)
        return _Ballots(
            numbers,
            runs,
            np.array(paths, np.intp)[votes],
            np.array([strength for each in said for strength in each.values()])[votes],
            np.array([vote.none for vote in distinct.values()], float)[chosen],
        )

    @cached_property
    def _paths(self) -> list[TermPath]:
        return list(self._ballots.numbers)

    def _vote(self, tokens: Sequence[str]) -> Vote:
        paths: dict[TermPath, float] = {}
        loose: list[TermPath] = []
        for token in tokens:
            if path := self._direct(token):
                if token[0] == "~":
                    loose.append(path)
                else:
                    paths[path] = DIRECT
        if paths or loose:
            return Vote(paths, tuple(path for path in loose if path not in paths))
        if prefix := self._target.prefix:
            return Vote({}, none=1) if f"{prefix}:-" in tokens else _SILENCE
        found: dict[TermPath, float] = {}
        for token in tokens:
            for path, strength in self._borrowed(token):
                found[path] = max(strength, found.get(path, 0))
        best = max(found.values(), default=0)
        return Vote({path: x for path, x in found.items() if x == best}, none=0 if found else 0.5)

    def _named_by(self, token: str) -> TermPath | None:
        prefix, _, names = token.lstrip("~").partition(":")
        namespace = NAMESPACES.get(prefix, prefix)
        *via, iri = [namespace + name.rpartition(":")[2] for name in names.split("/")]
        is_known = all(each in self._terms for each in (iri, *via[:1]))
        return TermPath(iri, *via[:1]) if is_known else None

    def _borrowed(self, token: str) -> Iterator[tuple[TermPath, float]]:
        if token[0] == "~" or token.endswith(":-"):
            return
        *via, name = token.partition(":")[2].split("/")
        links = [
            term.iri for each in via[:1] for term in self._target.spelt.get(squeezed(each), ())
        ]
        if len(links) < len(via):
            return
        for term in self._target.spelt.get(squeezed(name), ()):
            yield TermPath(term.iri, *links[:1]), BY_NAME
        for iri in self._aliases.get(f"schema:{name}", ()) if token.startswith("schema") else ():
            yield TermPath(iri, *links[:1]), BY_ALIAS

    @cached_property
    def _aliases(self) -> dict[str, list[str]]:
        """The terms whose name, as a heading, usually means a term of schema.org."""
        found: dict[str, list[str]] = defaultdict(list)
        for name, terms in self._target.spelt.items():
            _, meanings = self._precedents.with_heading(form_of(name).key)
            firsts = (
                self._precedents.meanings[each].partition(" ")[0] for each in meanings.tolist()
            )
            counts = Counter(first for first in firsts if "schema:" in first)
            for first, count in counts.most_common(1):
                found[first] += [term.iri for term in terms if 2 * count > counts.total()]
        return found

    def _suggested(self, kind: str) -> dict[TermPath, float]:
        """The terms that values of a kind have had, each with its share."""
        if (number := self._precedents.kinds.get(kind)) is None:
            return {}
        counts = self.usage[1][:, number]
        total = int(np.count_nonzero(self._precedents.all[2] == number)) + 2
        return {self._paths[n]: float(counts[n]) / total for n in counts.nonzero()[0].tolist()}
