"""Terms as integers, and literals as values."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from enum import IntEnum
from itertools import chain, count

import numpy as np
from pyoxigraph import BlankNode, Literal, NamedNode

from ..extract.rdf.terms import OWL, RDF, Term
from .arrays import Ints, Mask, ints
from .datatypes import DATATYPES, STRING, DataValue, plain_spelling, value_of
from .proof import Fact
from .rules import NIL, REST, RULES


class Kind(IntEnum):
    """What sort of term a number stands for."""

    IRI = 0
    BLANK = 1
    OPAQUE = 2
    """A literal whose value is unknown."""
    LITERAL = 3
    """The only spelling of its value in this graph."""
    VARIANT = 4
    """One of several spellings."""
    VALUE = 5
    """What several spellings stand for."""


def _meaning(term: Term) -> Term | DataValue:
    return (isinstance(term, Literal) and value_of(term)) or term


_IN_RULES = [
    slot
    for rule in RULES
    for pattern in rule.premises + rule.conclusions
    for slot in pattern
    if not isinstance(slot, str)
]
# These have the same low numbers in every graph, so the rules are encoded once. owl:sameAs is
# first because the lowest number represents a group of equal terms.
VOCABULARY: dict[Term | DataValue, int] = {
    term: number
    for number, term in enumerate(
        dict.fromkeys([OWL("sameAs"), REST, NIL, *map(_meaning, _IN_RULES), *DATATYPES])
    )
}
_PLAIN_TYPES = (STRING, RDF("langString"))
_KINDS: dict[type, int] = {
    NamedNode: Kind.IRI,
    BlankNode: Kind.BLANK,
    Literal: Kind.LITERAL,
    DataValue: Kind.VALUE,
}


def constant(term: Term) -> int:
    """The number of a term that the rules name."""
    return VOCABULARY[_meaning(term)]


class Dictionary:
    """The numbering of one graph's terms.

    Where a graph spells a value in several ways, the value gets a number of its own and each
    triple is also stated with that. Rules then join on the value and copy each spelling as it is.
    """

    def __init__(self, triples: Iterable[Fact]) -> None:
        numbers = defaultdict(count(len(VOCABULARY)).__next__, VOCABULARY)
        flat = np.fromiter(map(numbers.__getitem__, chain.from_iterable(triples)), np.int64)
        self.rows: Ints = flat.reshape(-1, 3)
        """The triples, in the order given."""
        self.ill_typed: list[int] = []
        self._numbers: dict[Term | DataValue, int] = numbers
        self._by_value: dict[DataValue, int] = {}
        self._spelling: dict[int, int] = {}

        opaque, spellings = self._read_literals()
        for value, alike in spellings.items():
            several = len(alike) > 1 or value in numbers
            self._by_value[value] = numbers[value] if several else alike[0]
        self._terms = list(numbers)

        self.kinds = np.fromiter(map(_KINDS.__getitem__, map(type, self._terms)), np.int8)
        self.kinds[opaque] = Kind.OPAQUE
        self.meaning: Ints = np.arange(len(self), dtype=np.int64)
        """For a variant, the number of its value. For any other term, its own."""
        for value, alike in spellings.items():
            if (number := self._by_value[value]) != alike[0]:
                self.meaning[alike] = number
                self.kinds[alike] = Kind.VARIANT
                self._spelling[number] = min(alike, key=lambda each: str(self._terms[each]))
        self.valued: Mask = (self.kinds == Kind.LITERAL) | (self.kinds == Kind.VALUE)
        """The terms that stand for a known value, each for a different one."""

    def __len__(self) -> int:
        return len(self._terms)

    def find(self, term: Term) -> int | None:
        """The number of the term or, failing that, of another spelling of its value."""
        if (number := self._numbers.get(term)) is None and isinstance(term, Literal):
            with suppress(ValueError):
                if value := value_of(term):
                    plain = plain_spelling(value)
                    number = self._by_value.get(value, self._numbers.get(plain or term))
        return number

    def spelt(self, number: int) -> int:
        """For a value, the number of one of its spellings. For any other term, its own."""
        return self._spelling.get(number, number)

    def term(self, number: int) -> Term:
        term = self._terms[self.spelt(number)]
        # Only a cardinality in the rules is a value without a spelling.
        return Literal(str(term.key)) if isinstance(term, DataValue) else term

    def terms(self) -> list[Term]:
        terms = self._terms.copy()
        for number in np.flatnonzero(self.kinds == Kind.VALUE).tolist():
            terms[number] = self.term(number)
        return terms  # type: ignore[return-value]

    def fact(self, numbers: Iterable[int]) -> Fact:
        s, p, o = map(self.term, numbers)
        return s, p, o

    def value(self, number: int) -> DataValue:
        """The value of a term that is `valued`."""
        term = self._terms[number]
        value = value_of(term) if isinstance(term, Literal) else term
        assert isinstance(value, DataValue)
        return value

    def _read_literals(self) -> tuple[Ints, dict[DataValue, list[int]]]:
        """The literals with no known value, and the spellings of each typed literal's value."""
        opaque: list[int] = []
        spellings: defaultdict[DataValue, list[int]] = defaultdict(list)
        for term, number in self._numbers.items():
            if type(term) is not Literal or term.datatype in _PLAIN_TYPES:
                continue
            try:
                value = value_of(term)
            except ValueError:
                self.ill_typed.append(number)
                value = None
            (spellings[value] if value else opaque).append(number)
        for value, alike in spellings.items():
            if (plain := plain_spelling(value)) is not None and plain in self._numbers:
                alike.append(self._numbers[plain])
        return ints(opaque), spellings
