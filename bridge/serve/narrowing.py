"""Leaving out what reasoning repeats. It states each value again under every broader term."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import TypeAlias

import pyoxigraph
from pyoxigraph import NamedNode

from ..extract.rdf.terms import DC, OWL, PWN30, RDFS, SENSE, Term
from ..lexicon.vocabulary import split_iri
from ..store.description import is_working_name

Row: TypeAlias = tuple[Term | None, ...]

_BELOW = (RDFS("subPropertyOf"), RDFS("subClassOf"))
_AXIOMS = {*_BELOW, OWL("equivalentClass"), OWL("equivalentProperty")}


class Narrowing:
    """Tells the names that say something from those that only follow, by a graph's own axioms."""

    def __init__(self, graphs: pyoxigraph.Store) -> None:
        self._graphs = graphs
        self.above: Callable[[NamedNode], frozenset[Term]] = cache(self._above)

    def _above(self, name: NamedNode) -> frozenset[Term]:
        quads = (
            quad for link in _BELOW for quad in self._graphs.quads_for_pattern(name, link, None)
        )
        return frozenset(q.object for q in quads if isinstance(q.object, NamedNode)) - {name}

    def narrowest(self, names: Collection[NamedNode]) -> list[NamedNode]:
        """Of the properties of one value, or the classes of one thing, each vocabulary's narrowest.

        A label is among them only if it became no term.
        """
        return [name for name in names if not any(self._hides(other, name) for other in names)]

    def _hides(self, other: NamedNode, name: NamedNode) -> bool:
        if other == name:
            return False
        is_below = name in self.above(other)
        if name.value.startswith((SENSE, PWN30)):
            return is_below or other in self.above(name)
        if not is_working_name(other.value) and other in self.above(name):
            return is_working_name(name.value)
        is_kin = split_iri(other.value)[0] == split_iri(name.value)[0] or name.value.startswith(DC)
        is_step = other.value.startswith((SENSE, PWN30)) and is_working_name(name.value)
        return is_below and (is_step or (is_kin and other not in self.above(name)))

    def rows(self, rows: Sequence[Row]) -> list[Row]:
        """The rows without axioms, WordNet, or any that only says less than another."""
        kept = [row for row in dict.fromkeys(rows) if _AXIOMS.isdisjoint(row)]
        for column in range(len(kept[0]) if kept else 0):
            kept = self._by_column(kept, column)
        return [row for row in kept if not any(map(self._is_of_wordnet, row))]

    def _by_column(self, rows: Iterable[Row], column: int) -> list[Row]:
        names: dict[Row, list[NamedNode]] = defaultdict(list)
        keyed = [(row[:column] + row[column + 1 :], row) for row in rows]
        # Only terms are compared, since the things in a column may be thousands.
        terms = {row[column] for _, row in keyed}
        related = {
            n
            for t in terms
            if isinstance(t, NamedNode) and self.above(t)
            for n in (t, *self.above(t))
        }
        for rest, row in keyed:
            if isinstance(term := row[column], NamedNode) and term in related:
                names[rest].append(term)
        narrowest = cache(lambda group: set(self.narrowest(group)))
        return [
            row
            for rest, row in keyed
            if row[column] not in related or row[column] in narrowest(tuple(names[rest]))
        ]

    def _is_of_wordnet(self, term: Term | None) -> bool:
        """Whether it is a synset, a sense, or an English word that stands for synsets."""
        if not isinstance(term, NamedNode) or not is_working_name(term.value):
            return False
        below = (quad.subject for quad in self._graphs.quads_for_pattern(None, _BELOW[1], term))
        return any(str(each)[1:].startswith((SENSE, PWN30)) for each in (term, *below))
