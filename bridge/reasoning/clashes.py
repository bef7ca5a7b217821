"""Finding what makes a closure inconsistent."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from pyoxigraph import Literal

from ..extract.rdf.terms import abbreviate
from .datatypes import contains
from .dictionary import constant
from .engine import live_rules
from .facts import Numbered
from .join import Clause, encoded, solutions
from .model import DATATYPE_OF, A, Model
from .proof import Clash
from .rules import CELL, Variable

# One wrong axiom can clash with every row of a large graph.
MOST_PER_RULE = 1000

_CELL = constant(CELL)


@dataclass(frozen=True)
class Match:
    """A solution of a clause, in the numbers of representatives."""

    clause: Clause
    as_run: Clause
    values: dict[Variable, int]

    def premises(self) -> Iterator[tuple[int, Numbered]]:
        """Each premise that is a triple, with its place in the clause."""
        for place, atom in enumerate(self.as_run.body):
            if atom[1] != _CELL:
                s, p, o = (self.values[slot] if isinstance(slot, str) else slot for slot in atom)
                yield place, (s, p, o)


def contradictions(model: Model) -> Iterator[Match]:
    """The matches of the rules that conclude `false`, leaving out mirror images."""
    for rule in live_rules(frozenset(model.vocabulary)):
        if not rule.conclusions:
            yield from islice(_distinct(_matches(model, encoded(rule))), MOST_PER_RULE)


def _matches(model: Model, clause: Clause) -> Iterator[Match]:
    as_run = model.resolved(clause)
    cells = [str(cell) for _, p, cell in clause.body if p == _CELL]
    for found in solutions(as_run.body, [model.facts] * len(as_run.body)):
        if len(cells) == 2:
            found = found.where(found.columns[cells[0]] < found.columns[cells[1]])
        yield from (Match(clause, as_run, found.row(row)) for row in range(found.length))


def _distinct(matches: Iterator[Match]) -> Iterator[Match]:
    seen = set()
    for match in matches:
        if (terms := tuple(sorted(match.values.values()))) not in seen:
            seen.add(terms)
            yield match


def mistyped(model: Model) -> Iterator[Clash]:
    """The literals that are given a datatype which lacks their value."""
    dictionary = model.dictionary
    for number in model.named_datatypes:
        datatype = DATATYPE_OF[number]
        values = model.groups.value[model.facts.pairs(None, *model.canonical((A, number)))[0]]
        for value in values[values >= 0].tolist():
            if not contains(datatype, dictionary.value(value)):
                triple = dictionary.fact((value, A, number))
                yield Clash("dt-not-type", (triple,), "the datatype has no such value")


def ill_typed(model: Model) -> Iterator[Clash]:
    """The stated triples whose literal is not valid for its own datatype."""
    if model.dictionary.ill_typed:
        rows = model.stated_rows()
        for row in rows[np.isin(rows[:, 2], model.dictionary.ill_typed)].tolist():
            fact = model.dictionary.fact(row)
            assert isinstance(fact[2], Literal)
            detail = f"not a valid {abbreviate(fact[2].datatype.value)}"
            yield Clash("dt-not-type", (fact,), detail)
