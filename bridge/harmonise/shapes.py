"""Where schema.org lets a property stand, and what class a node should have."""

from collections.abc import Iterable, Sequence
from functools import cache

from ..data import knowledge
from ..extract.rdf.terms import SCHEMA
from .target import Target, leaves, listed


def _names(iris: Iterable[str]) -> list[str]:
    return [iri.removeprefix(SCHEMA) for iri in iris if iri.startswith(SCHEMA)]


class Shapes:
    """schema.org's domains and ranges, by the terms' local names."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self.above = cache(self._above)
        self.ranges = cache(self._ranges)
        self.things = cache(self._things)
        self.allows = cache(self._allows)
        self._structures: Sequence[str] = list(knowledge("records")["structures"])
        self._structured = {each for name in self._structures for each in self.ranges(name)}
        self.route = cache(self._route)
        self.best_class = cache(self._best_class)
        self.narrowed = cache(self._narrowed)

    def _above(self, name: str) -> list[str]:
        return _names(self._target.above(SCHEMA + name))

    def _ranges(self, term: str) -> list[str]:
        definition = self._target.definition(SCHEMA + term)
        return _names(definition.ranges) if definition else []

    def domains(self, term: str) -> list[str]:
        definition = self._target.definition(SCHEMA + term)
        return _names(definition.domains) if definition else []

    def _things(self, term: str) -> tuple[str, ...]:
        """Those of a term's ranges that are nodes, and not text, dates, quantities or members."""
        above = {each: self.above(each) for each in self.ranges(term)}
        closed = {"Quantity", "Enumeration"}
        return tuple(c for c, each in above.items() if "Thing" in each and closed.isdisjoint(each))

    def _allows(self, classes: tuple[str, ...], term: str) -> bool:
        domains = set(self.domains(term))
        return any(not domains.isdisjoint(self.above(each)) for each in classes)

    def _route(self, classes: tuple[str, ...], term: str) -> tuple[str, ...] | None:
        """The properties that lead from a node to a term's value: `geo`, then `latitude`."""
        if near := self._near(classes, term):
            return near
        for place in listed("places"):
            if self.allows(classes, place) and (there := self._near(("Place",), term)):
                return (place, *there)
        broader = next((each for each in self.above(term) if self.allows(classes, each)), None)
        return (broader,) if broader else None

    def _near(self, classes: tuple[str, ...], term: str) -> tuple[str, ...] | None:
        is_allowed = self.allows(classes, term)
        if not (is_allowed and self._structured.intersection(classes)):
            for structure in self._structures:
                if term in leaves(structure) and self.allows(classes, structure):
                    return structure, term
        return (term,) if is_allowed else None

    def _fit(self, name: str, terms: Iterable[str]) -> int:
        return sum(self._near((name,), term) is not None for term in terms)

    def _best_class(self, classes: tuple[str, ...], terms: tuple[str, ...]) -> str:
        """The class that can have the most of some properties. With no classes, any may be it."""
        usual = listed("usual-classes")
        if not classes:
            found = (each for term in terms for each in self.domains(term))
            classes = (*usual, *found)
            classes = tuple(each for each in classes if "Intangible" not in self.above(each))
        ranked = sorted(classes, key=lambda c: usual.index(c) if c in usual else len(usual))
        return max(ranked, key=lambda each: self._fit(each, terms))

    def _narrowed(self, name: str, terms: tuple[str, ...]) -> str:
        """A creative work with an ISBN is a book. One with a duration could be several things."""
        homeless = [term for term in terms if not self.route((name,), term)]
        below = {each for t in homeless for each in self.domains(t) if name in self.above(each)}
        fits = {each: self._fit(each, terms) for each in below}
        best = [each for each, fit in fits.items() if fit == max(fits.values())]
        return best[0] if len(best) == 1 else name
