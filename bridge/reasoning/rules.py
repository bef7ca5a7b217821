"""The rule table, as read from rules.txt."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

from pyoxigraph import BlankNode, Literal, NamedNode

from ..extract.rdf.terms import RDF, TYPE, XSD, Term, expand

Variable: TypeAlias = str
Pattern: TypeAlias = tuple[Term | Variable, Term | Variable, Term | Variable]

FIRST, REST, NIL = RDF("first"), RDF("rest"), RDF("nil")
# Links a list to each of its cells. RDF has no blank predicates, so such a fact is never written.
CELL = BlankNode("kakehashi-cell")


@dataclass(frozen=True, eq=False)
class Rule:
    """If the premises match, the conclusions hold. A rule with no conclusions finds a clash."""

    name: str
    premises: tuple[Pattern, ...]
    conclusions: tuple[Pattern, ...]
    condition: str = ""
    """What must also be true of the data values, in words."""
    sequence: tuple[Variable, Variable] | None = None
    """The list and the members of a LIST premise, which `unrolled` spells out."""

    @cached_property
    def vocabulary(self) -> frozenset[NamedNode]:
        """The IRIs that the premises name. The rule cannot fire unless all of them occur."""
        return frozenset(x for premise in self.premises for x in premise if type(x) is NamedNode)

    def unrolled(self, length: int) -> "Rule":
        """The plain rule for lists of this length."""
        assert self.sequence
        head, member = self.sequence
        cells: list[Term | Variable] = [head, *(f"?cell{i}" for i in range(1, length)), NIL]
        walk: list[Pattern] = []
        for i in range(length):
            walk.append((cells[i], FIRST, _indexed(member, i + 1, length)))
            walk.append((cells[i], REST, cells[i + 1]))
        axiom, *others = _repeated(self.premises, length)
        conclusions = tuple(_repeated(self.conclusions, length))
        return replace(
            self, premises=(axiom, *walk, *others), conclusions=conclusions, sequence=None
        )


def _repeated(patterns: tuple[Pattern, ...], length: int) -> Iterator[Pattern]:
    for s, p, o in patterns:
        for i in range(1, length + 1) if "[i" in f"{s}{p}{o}" else [0]:
            yield _indexed(s, i, length), _indexed(p, i, length), _indexed(o, i, length)


def _indexed(slot: Term | Variable, i: int, length: int) -> Term | Variable:
    if isinstance(slot, str):
        for index, number in (("[i]", i), ("[i+1]", i + 1), ("[n+1]", length + 1)):
            slot = slot.replace(index, f"[{number}]")
    return slot


def _slot(word: str) -> Term | Variable:
    if word.startswith("?"):
        return word
    if word.isdigit():
        return Literal(word, datatype=XSD("nonNegativeInteger"))
    return TYPE if word == "a" else NamedNode(expand(word))


def _patterns(text: str) -> Iterator[Pattern]:
    for pattern in text.split(" . "):
        match pattern.split():
            case [] | ["false"] | ["LIST", _, _]:
                pass
            case ["ITEM", head, cell, member]:
                yield head, CELL, cell
                yield cell, FIRST, member
            case [s, p, o]:
                yield _slot(s), _slot(p), _slot(o)
            case _:
                raise ValueError(f"not a triple pattern: {pattern}")


def _rule(text: str) -> Rule:
    name, _, text = " ".join(text.split()).partition(" ")
    text, _, condition = text.partition(" where ")
    premises, conclusions = text.split("=>")
    found = re.search(r"LIST (\S+) (\S+)", premises)
    sequence = (found[1], found[2]) if found else None
    return Rule(
        name, tuple(_patterns(premises)), tuple(_patterns(conclusions)), condition, sequence
    )


_TABLE = Path(__file__).with_name("rules.txt").read_text(encoding="utf-8")
RULES: tuple[Rule, ...] = tuple(map(_rule, re.findall(r"(?m)^\w.*(?:\n +.*)*", _TABLE)))
