"""A graph and its consequences, as numbers."""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from ..extract.errors import LimitError
from ..extract.rdf.terms import OWL, TYPE
from .arrays import Ints, union
from .datatypes import DATATYPES, contains
from .dictionary import VOCABULARY, Dictionary, constant
from .equality import Groups
from .facts import Facts, Packing
from .join import Clause

A = constant(TYPE)
SAME_AS = constant(OWL("sameAs"))
DIFFERENT_FROM = constant(OWL("differentFrom"))
DATATYPE_OF = {constant(datatype): datatype for datatype in DATATYPES}


def too_many(limit: int) -> LimitError:
    return LimitError(
        f"the closure has more than the limit of {limit:,} triples; --limit raises it"
    )


class Model:
    """What an engine fills in. Its facts are about representatives and about values."""

    def __init__(self, dictionary: Dictionary, rows: Ints) -> None:
        self.dictionary = dictionary
        self.packing = Packing(len(dictionary))
        self.stated = union([self.packing.pack(*rows.T)])
        self.facts = Facts(self.packing)
        self.groups = Groups(dictionary)
        self.vocabulary: set[int] = set()
        """The terms of the rules that occur in the facts."""
        self.named_datatypes: list[int] = []
        """The datatypes that the graph names. Literals are typed with no others."""

    def stated_rows(self) -> Ints:
        return np.column_stack(self.packing.unpack(self.stated))

    def renamed(self, keys: Ints, names: Ints) -> Ints:
        """The keys with `names[t]` for each term t."""
        s, p, o = self.packing.unpack(keys)
        return self.packing.pack(names[s], names[p], names[o])

    def by_value(self, keys: Ints) -> tuple[Ints, Ints]:
        """The keys whose object is one of several spellings, and the same keys with its value."""
        s, p, o = self.packing.unpack(keys)
        values = self.dictionary.meaning[o]
        spelt = values != o
        return keys[spelt], self.packing.key(s[spelt], p[spelt], values[spelt])

    def typings(self, terms: Ints, datatypes: Iterable[int]) -> Ints:
        """The keys that type each literal among the terms with each datatype that has its value."""
        dictionary = self.dictionary
        literals = terms[dictionary.valued[terms]]
        values = list(map(dictionary.value, literals.tolist()))
        keys = []
        for number in datatypes:
            inside = np.fromiter(map(partial(contains, DATATYPE_OF[number]), values), np.bool_)
            keys.append(self.packing.pack(literals[inside], A, number))
        return union(keys)

    def canonical(self, numbers: Iterable[int]) -> Iterator[int]:
        """The numbers under which facts about these terms are kept."""
        return (int(self.groups.representative[self.dictionary.meaning[n]]) for n in numbers)

    def resolved(self, clause: Clause) -> Clause:
        """The clause as it must be run, for a graph can make even OWL's own terms equal."""
        names = self.groups.representative[: len(VOCABULARY)]
        if self.groups.merged and (names != np.arange(len(names))).any():
            return clause.renamed(names)
        return clause

    def size(self) -> float:
        """How many facts there are once each group is spelt out."""
        if not self.groups.merged:
            return len(self.facts)
        sizes = self.groups.sizes().astype(np.float64)
        parts = map(self.packing.unpack, self.facts.blocks())
        return sum(float((sizes[s] * sizes[p] * sizes[o]).sum()) for s, p, o in parts)
