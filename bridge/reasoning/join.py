"""The one evaluator: all the ways in which some patterns match some facts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from .arrays import Ints, Mask, spread
from .dictionary import constant
from .facts import Column, Facts
from .rules import Pattern, Rule, Variable

Atom: TypeAlias = tuple[int | Variable, int | Variable, int | Variable]
"""A pattern with numbers for its constants."""

_SAMPLE = 64


@dataclass(frozen=True, slots=True)
class Bindings:
    """A table of solutions, with a column for each variable."""

    columns: dict[Variable, Ints]
    length: int

    def get(self, slot: int | Variable) -> Column | None:
        return self.columns.get(slot) if isinstance(slot, str) else slot

    def fill(self, atom: Atom) -> tuple[Column, Column, Column]:
        s, p, o = (self.columns[slot] if isinstance(slot, str) else slot for slot in atom)
        return s, p, o

    def take(self, rows: Ints) -> "Bindings":
        return Bindings({name: column[rows] for name, column in self.columns.items()}, len(rows))

    def where(self, mask: Mask) -> "Bindings":
        return self.take(mask.nonzero()[0])

    def row(self, index: int) -> dict[Variable, int]:
        return {name: int(column[index]) for name, column in self.columns.items()}


@dataclass(frozen=True, slots=True)
class Clause:
    """A rule, encoded."""

    name: str
    body: tuple[Atom, ...]
    head: tuple[Atom, ...]

    def renamed(self, names: Ints) -> "Clause":
        """The clause with `names[c]` for each constant c."""

        def rename(atom: Atom) -> Atom:
            s, p, o = (slot if isinstance(slot, str) else int(names[slot]) for slot in atom)
            return s, p, o

        return Clause(self.name, tuple(map(rename, self.body)), tuple(map(rename, self.head)))


@lru_cache(maxsize=1024)
def encoded(rule: Rule, length: int = 0) -> Clause:
    """The rule as a clause, for lists of the given length if it has a LIST."""

    def encode(pattern: Pattern) -> Atom:
        s, p, o = (slot if isinstance(slot, str) else constant(slot) for slot in pattern)
        return s, p, o

    rule = rule.unrolled(length) if length else rule
    return Clause(
        rule.name, tuple(map(encode, rule.premises)), tuple(map(encode, rule.conclusions))
    )


def size(atom: Atom, facts: Facts) -> int | None:
    """How many facts match the atom's constants, or None if its predicate is a variable."""
    s, p, o = atom
    if isinstance(p, str):
        return None
    return facts.size(None if isinstance(s, str) else s, p, None if isinstance(o, str) else o)


def solutions(atoms: Sequence[Atom], sources: Sequence[Facts]) -> Iterator[Bindings]:
    """The bindings under which each atom is in its source, in blocks of bounded size."""
    goals = list(zip(atoms, sources, strict=True))
    if any(size(*goal) == 0 for goal in goals):
        return
    stack = [(iter([Bindings({}, 1)]), goals)]
    while stack:
        parts, goals = stack[-1]
        bindings = next(parts, None)
        if bindings is None:
            stack.pop()
        elif bindings.length and not goals:
            yield bindings
        elif bindings.length:
            best = _narrowest(bindings, goals)
            stack.append((_extended(bindings, *goals[best]), goals[:best] + goals[best + 1 :]))


def _narrowest(bindings: Bindings, goals: list[tuple[Atom, Facts]]) -> int:
    """Which goal to match next: the one that gives the fewest rows, judging by a sample.

    No fixed order will do. A key may be selective or not, and a class large or small.
    """
    if len(goals) == 1:
        return 0
    bound = bindings.columns.keys()
    linked = []
    for place, ((s, p, o), _) in enumerate(goals):
        unknown = [slot for slot in (s, p, o) if isinstance(slot, str) and slot not in bound]
        if not unknown:
            return place
        if p not in unknown and (s in bound or p in bound or o in bound):
            linked.append(place)
    if not linked:
        sizes = ((size(*goal), place) for place, goal in enumerate(goals))
        return min((count, place) for count, place in sizes if count is not None)[1]
    if len(linked) == 1:
        return linked[0]
    sample = bindings.take(np.arange(0, bindings.length, 1 + bindings.length // _SAMPLE))
    counts = []
    for place in linked:
        (s, p, o), facts = goals[place]
        predicate = sample.columns[p] if isinstance(p, str) else p
        count = facts.count(sample.get(s), predicate, sample.get(o))
        if count <= sample.length:
            return place
        counts.append((count, place))
    return min(counts)[1]


def _extended(bindings: Bindings, atom: Atom, facts: Facts) -> Iterator[Bindings]:
    s, p, o = map(bindings.get, atom)
    assert p is not None
    if bindings.length > 1 and not any(slot in bindings.columns for slot in atom):
        yield from _product(bindings, atom, facts)
    elif s is not None and o is not None:
        yield bindings.where(facts.holds(facts.packing.key(s, p, o).reshape(-1)))
    else:
        for rows, subjects, objects in facts.matches(s, p, o):
            found = bindings.take(rows)
            for slot, known, column in ((atom[0], s, subjects), (atom[2], o, objects)):
                if known is None:
                    found.columns[str(slot)] = column
            yield found.where(subjects == objects) if atom[0] == atom[2] else found


def _product(left: Bindings, atom: Atom, facts: Facts) -> Iterator[Bindings]:
    """Every row with every match of an atom that shares no variable with them."""
    for right in _extended(Bindings({}, 1), atom, facts):
        starts = np.zeros(left.length, np.int64)
        for rows, places in spread(starts, starts + right.length):
            yield Bindings(left.take(rows).columns | right.take(places).columns, len(rows))
