"""What the joint choice gives: the chances of the rows' classes, and of each column's terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...data import knowledge
from ...extract.rdf.terms import SCHEMA, expand
from ..model import ASSERT
from ..runs import Array
from .candidates import CandidateSet
from .precedent_votes import TermPath
from .row_classes import RowClass
from .targets import TermIndex

_VAGUER = {expand(term): expand(vaguer) for term, vaguer in knowledge("bridges")["vaguer"].items()}
_NAMES = (SCHEMA + "name", SCHEMA + "legalName")
_STREET = SCHEMA + "streetAddress"
_STAND_FOR_THINGS = {SCHEMA + name for name in ("name", "address", "streetAddress")}
_A_SHARE = 0.08
"""The chance from which a term is one of those that a column's chance is split between."""


class ColumnChoice(NamedTuple):
    """A column's candidates, with each one's chance under each guess at the class."""

    candidates: CandidateSet
    cited: Array
    """The heading of each candidate's nearest precedent."""
    features: Array
    """`[guess, candidate, feature]`."""
    chances: Array
    is_second_name: bool = False
    """Whether it translates another column, whose choice this is."""

    def corrected(self) -> list[TermPath]:
        """Each candidate, or the term that it must be for this column."""
        paths = self.candidates.paths
        if self.is_second_name:
            paths = [TermPath(SCHEMA + "alternateName") if p.iri in _NAMES else p for p in paths]
        if self.candidates.column.values.is_whole_address:
            paths = [p._replace(iri=_VAGUER[_STREET]) if p.iri == _STREET else p for p in paths]
        return paths


class RankedTerm(NamedTuple):
    """A term for a column, with its chance over all the guesses at the class."""

    candidate: int
    """The place of the candidate whose evidence it has."""
    path: TermPath
    chance: float
    shared_by: tuple[str, ...] = ()
    """The narrower terms whose chances it includes."""


@dataclass(frozen=True, eq=False)
class TableChoice:
    """The guesses at the rows' class with their chances, and the columns under each."""

    guesses: Sequence[RowClass]
    chances: Array
    columns: Sequence[ColumnChoice]
    in_family: Sequence[bool]
    """Which guesses are of the likeliest broad class. They alone say whose a birth date is."""

    def ranked(self, place: int, target: TermIndex) -> Iterator[RankedTerm]:
        """Each of a column's terms, best first, whether it is said of the row or of another."""
        column = self.columns[place]
        if not (paths := column.corrected()):
            return iter(())
        overall, settled = self._weights.dot(column.chances).tolist()
        likeliest: dict[str, int] = {}
        totals: dict[str, float] = {}
        for each in sorted(range(len(paths)), key=settled.__getitem__, reverse=True):
            likeliest.setdefault(iri := paths[each].iri, each)
            totals[iri] = totals.get(iri, 0) + overall[each]
        order = sorted(totals, key=totals.__getitem__, reverse=True)
        terms = (RankedTerm(likeliest[iri], paths[likeliest[iri]], totals[iri]) for iri in order)
        is_split = totals[order[0]] < ASSERT <= sum(overall)
        return iter(_in_common(list(terms), target)) if is_split else terms

    @cached_property
    def _weights(self) -> Array:
        return np.array([self.chances, self.chances * self.in_family])


def _in_common(terms: list[RankedTerm], target: TermIndex) -> list[RankedTerm]:
    """Where "date" may be `issued` or `created`, it is surely `dcterms:date`."""
    implying: dict[str, list[RankedTerm]] = {}
    for term in (each for each in terms if each.chance >= _A_SHARE):
        for iri in dict.fromkeys(_implied(term.path, target)):
            implying.setdefault(iri, []).append(term)
    chances = {iri: sum(term.chance for term in each) for iri, each in implying.items()}
    likely = [iri for iri in chances if chances[iri] >= ASSERT and iri in target.vocabulary.terms]
    if not likely:
        return terms
    iri = max(likely, key=lambda each: (len(target.above(each)), -len(implying[each])))
    shares = implying[iri]
    best = next((term for term in shares if term.path.iri == iri), shares[0])
    path = TermPath(iri, None if best.path.via == iri else best.path.via)
    others = tuple(term.path.iri for term in shares if term.path.iri != iri)
    common = RankedTerm(best.candidate, path, chances[iri], others)
    rest = (term for term in terms if term.path.iri != iri)
    left = [term._replace(chance=0) if term in shares else term for term in rest]
    return [common, *sorted(left, key=lambda term: -term.chance)]


def _implied(path: TermPath, target: TermIndex) -> Iterator[str]:
    """The terms that a value may have if it has this one. A venue's address is the venue."""
    yield from target.above(path.iri)
    if path.iri in _VAGUER:
        yield _VAGUER[path.iri]
    if path.via and path.iri in _STAND_FOR_THINGS:
        yield path.via
