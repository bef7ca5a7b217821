"""The part of a closure that is written out: valid RDF, without noise, in a fixed order."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from ..extract.rdf.terms import OWL, RDF, RDFS, XSD, Triple
from .arrays import EMPTY, Ints, Mask, among, blocks, ints, marked, union
from .dictionary import Kind, constant
from .model import DATATYPE_OF, SAME_AS, A, Model

# Text takes far more room than numbers, and is made fastest while it fits the processor's cache.
_ROWS = 8192
_BUILT_IN = tuple(f"<{namespace}" for namespace in (RDF, RDFS, OWL, XSD))
_THING, _NOTHING, _SUBCLASS = map(constant, (OWL("Thing"), OWL("Nothing"), RDFS("subClassOf")))
_TAKING_A_CLASS = [A, _SUBCLASS, constant(RDFS("domain")), constant(RDFS("range"))]
_REFLEXIVE = [
    SAME_AS,
    _SUBCLASS,
    constant(RDFS("subPropertyOf")),
    constant(OWL("equivalentClass")),
    constant(OWL("equivalentProperty")),
]


class Listing:
    """Triples sorted by their N-Triples terms, with each subject's types first."""

    def __init__(self, model: Model, *, stated: bool, full: bool) -> None:
        self.terms = model.dictionary.terms()
        self.texts = list(map(str, self.terms))
        """Each term as in N-Triples."""
        self._order = ints(sorted(range(len(self.texts)), key=self.texts.__getitem__))
        is_predicate = marked(model.packing.predicates, len(self.texts))
        is_predicate = is_predicate[model.groups.representative]
        is_predicate[A] = False
        self._predicates = np.concatenate([[A], self._order[is_predicate[self._order]]])
        self._shape = len(self._order), len(self._predicates), len(self._order)

        rank = self._order.argsort()
        predicate_rank = np.zeros_like(rank)
        predicate_rank[self._predicates] = np.arange(len(self._predicates))
        noise = None if full else _Noise(model, self.texts)
        parts = [EMPTY]
        for s, p, o in _statable(model):
            given = among(model.packing.key(s, p, o), model.stated)
            wanted = ~(given | noise.marks(s, p, o)) if noise else ~given
            if stated:
                wanted |= given
            ranks = rank[s[wanted]], predicate_rank[p[wanted]], rank[o[wanted]]
            parts.append(np.ravel_multi_index(ranks, self._shape))
        self._keys = np.concatenate(parts)
        self._keys.sort()

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[Triple]:
        for block in self.blocks():
            columns = (map(self.terms.__getitem__, column.tolist()) for column in block)
            yield from cast("Iterator[Triple]", zip(*columns, strict=True))

    def blocks(self) -> Iterator[tuple[Ints, Ints, Ints]]:
        """The triples as columns of term numbers."""
        for keys in blocks(self._keys, _ROWS):
            s, p, o = np.unravel_index(keys, self._shape)
            yield self._order[s], self._predicates[p], self._order[o]


def _statable(model: Model) -> Iterator[tuple[Ints, Ints, Ints]]:
    """The facts that RDF can state, for every member of each group, with literals as written."""
    kinds, packing = model.dictionary.kinds, model.packing
    values, spelt = [], []
    for s, p, o in model.groups.expanded(map(packing.unpack, model.facts.blocks())):
        valid = (kinds[s] <= Kind.BLANK) & (kinds[p] == Kind.IRI)
        kind = kinds[o]
        if (kind >= Kind.VARIANT).any():
            keys = packing.pack(s[valid], p[valid], o[valid])
            spelt.append(model.by_value(keys)[1])
            values.append(keys[kind[valid] == Kind.VALUE])
            valid &= kind != Kind.VALUE
        yield s[valid], p[valid], o[valid]
    if values:
        # A value that came in place of an equal node has no spelling of its own here.
        keys = union(values)
        s, p, o = packing.unpack(keys[~among(keys, union(spelt))])
        yield s, p, ints(list(map(model.dictionary.spelt, o.tolist())))


class _Noise:
    """What follows in every graph, or says nothing about this one."""

    def __init__(self, model: Model, texts: list[str]) -> None:
        self._built_in = np.array([text.startswith(_BUILT_IN) for text in texts])
        self._reflexive = marked(_REFLEXIVE, len(texts))
        self._taking_a_class = marked(_TAKING_A_CLASS, len(texts))
        self._datatype = marked(list(DATATYPE_OF), len(texts))
        terms, equals = model.facts.pairs(None, SAME_AS, None)
        names_a_value = marked(terms[model.groups.value[equals] >= 0], len(texts))
        self._names_a_value = names_a_value[model.groups.representative]

    def marks(self, s: Ints, p: Ints, o: Ints) -> Mask:
        marks: Mask = (
            (self._built_in[s] & self._built_in[p] & self._built_in[o])
            | ((s == o) & self._reflexive[p])
            | ((o == _THING) & self._taking_a_class[p])
            | ((s == _NOTHING) & (p == _SUBCLASS))
            | (self._names_a_value[s] & (p == A) & self._datatype[o])
        )
        return marks
