"""The RDF lists in a graph's axioms: which cells each one has, and how long it is."""

from collections import defaultdict

import numpy as np

from ..extract.rdf.terms import OWL
from .arrays import EMPTY, Ints
from .dictionary import constant
from .facts import Facts
from .join import encoded
from .model import Model
from .rules import CELL, FIRST, NIL, REST, Rule
from .transitivity import successors

_CELL = constant(CELL)
_STRUCTURE = [constant(FIRST), constant(REST), constant(NIL)]
_TAKING_LISTS = [
    constant(OWL("intersectionOf")),
    constant(OWL("unionOf")),
    constant(OWL("oneOf")),
    constant(OWL("members")),
    constant(OWL("distinctMembers")),
    constant(OWL("propertyChainAxiom")),
    constant(OWL("hasKey")),
]


class Lists:
    """A list counts only if it ends in rdf:nil. Rules can add to lists, so they are read again."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._lengths: defaultdict[object, set[int]] = defaultdict(set)

    def lengths(self, rule: Rule) -> list[int]:
        """The lengths of the lists that a rule with a LIST can meet."""
        _, predicate, _ = encoded(rule).body[0]
        return sorted(self._lengths[predicate])

    def walk(self, news: Facts) -> Ints:
        """The keys that link each list to its cells, or none if the news changes no list."""
        facts = self._model.facts
        if not self._model.vocabulary.issuperset(_STRUCTURE):
            return EMPTY
        first, rest, nil, *properties = self._model.canonical(_STRUCTURE + _TAKING_LISTS)
        if not any(news.size(None, p, None) for p in (first, rest, *properties)):
            return EMPTY
        cells, tails = facts.pairs(None, rest, None)
        filled = set(facts.pairs(None, first, None)[0].tolist())
        sound = _leading_to(nil, successors(tails, cells), filled - {nil})
        following = successors(cells, tails)
        rows = []
        for name, p in zip(_TAKING_LISTS, properties, strict=True):
            for head in sorted(sound.intersection(facts.pairs(None, p, None)[1].tolist())):
                members, lengths = _follow(head, following, sound, nil)
                rows += [(head, _CELL, cell) for cell in members]
                self._lengths[name] |= lengths
        return facts.packing.pack(*np.array(rows).T) if rows else EMPTY


def _leading_to(end: int, preceding: dict[int, list[int]], allowed: set[int]) -> set[int]:
    reached: set[int] = set()
    frontier = {end}
    while frontier:
        before = {cell for tail in frontier for cell in preceding.get(tail, ())}
        frontier = (before & allowed) - reached
        reached |= frontier
    return reached


def _follow(
    head: int, following: dict[int, list[int]], sound: set[int], nil: int
) -> tuple[set[int], set[int]]:
    """A list's cells and its lengths: it has several if rdf:rest branches."""
    cells: set[int] = set()
    lengths = set()
    frontier, length = {head}, 0
    # A path that is longer than the number of cells is going round a cycle.
    while frontier and length <= len(cells):
        cells |= frontier
        length += 1
        frontier = {tail for cell in frontier for tail in following[cell]}
        if nil in frontier:
            lengths.add(length)
        frontier &= sound
    return cells, lengths
