"""What the reasoner says for itself: proofs and clashes, and how they are written."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from pyoxigraph import Literal, NamedNode

from ..extract.rdf.terms import Term, Triple, abbreviate

# The rules also reason over triples that RDF cannot state, such as the type of a literal.
Fact: TypeAlias = tuple[Term, Term, Term]

# Past this depth a proof stops indenting, so that its size stays in proportion to its steps.
_DEEPEST_INDENT = 40
_DEEPEST_NESTING = 100


def written(fact: Fact) -> str:
    """A triple on one line, with the usual prefixes."""
    return " ".join(map(_short, fact))


def _short(term: Term) -> str:
    if isinstance(term, NamedNode):
        return abbreviate(term.value)
    text = str(term)
    if isinstance(term, Literal) and text.endswith(">"):
        return text.removesuffix(str(term.datatype)) + abbreviate(term.datatype.value)
    return text


@dataclass(frozen=True)
class Clash:
    """Triples that cannot all be true, and the W3C's name for the rule that says so."""

    rule: str
    triples: tuple[Fact, ...]
    detail: str = ""

    def __str__(self) -> str:
        triples = "; ".join(map(written, self.triples))
        return ": ".join(filter(None, (self.rule, triples, self.detail)))


@dataclass(frozen=True)
class Proof:
    """Why a triple holds: `rule` gives it from `premises`. A stated triple has no rule."""

    triple: Fact
    rule: str | None
    premises: tuple["Proof", ...] = field(default=(), repr=False)
    notes: tuple[str, ...] = ()

    def annotated(self, notes_for: Callable[[Triple], Sequence[str]]) -> "Proof":
        """The same proof, with notes on its stated triples."""
        copies: dict[int, Proof] = {}
        for step in self._upwards():
            s, p, o = step.triple
            notes = step.notes
            if step.rule is None and not isinstance(s, Literal) and isinstance(p, NamedNode):
                notes += tuple(notes_for((s, p, o)))
            premises = tuple(copies[id(premise)] for premise in step.premises)
            copies[id(step)] = replace(step, premises=premises, notes=notes)
        return copies[id(self)]

    def as_json(self) -> dict[str, Any]:
        """The tree as plain data, with terms as in N-Triples.

        A derived triple that is used twice has its premises once, and `"repeated": true` after.
        JSON libraries recurse, so every 100 levels a step has `"continued": N` and no premises.
        It goes on as item N of the root's `"continuations"`.
        """
        levels: list[list[dict[str, Any]]] = [[]]
        continuations: list[dict[str, Any]] = []
        for depth, step, repeated in self._downwards():
            node: dict[str, Any] = {
                "triple": [str(term) for term in step.triple],
                "rule": step.rule,
                "notes": list(step.notes),
                "premises": [],
            }
            if repeated:
                levels[depth].append(node | {"repeated": True})
            elif step.premises and depth and not depth % _DEEPEST_NESTING:
                levels[depth].append(node | {"premises": [], "continued": len(continuations)})
                continuations.append(node)
            else:
                levels[depth].append(node)
            levels[depth + 1 :] = [node["premises"]]
        return levels[0][0] | ({"continuations": continuations} if continuations else {})

    def __str__(self) -> str:
        lines = []
        for depth, step, repeated in self._downwards():
            indent = "  " * min(depth, _DEEPEST_INDENT)
            if depth > _DEEPEST_INDENT:
                indent += f"({depth}) "
            reason = f"{step.rule}, as above" if repeated else step.rule or "stated"
            lines.append(f"{indent}{written(step.triple)}  [{reason}]")
            lines.extend(f"{indent}  # {note}" for note in step.notes)
        return "\n".join(lines)

    # Proofs can be thousands of steps deep, so nothing below recurses.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Proof) and self._outline() == other._outline()

    def __hash__(self) -> int:
        return hash((self.triple, self.rule))

    def _outline(self) -> list[tuple[int, Fact, str | None, tuple[str, ...]]]:
        return [(depth, step.triple, step.rule, step.notes) for depth, step, _ in self._downwards()]

    def _downwards(self) -> Iterator[tuple[int, "Proof", bool]]:
        """Each step in reading order, with its depth and whether it was proved further up."""
        shown: set[Fact] = set()
        stack = [(0, self)]
        while stack:
            depth, step = stack.pop()
            repeated = bool(step.premises) and step.triple in shown
            yield depth, step, repeated
            if not repeated:
                shown.add(step.triple)
                stack.extend((depth + 1, premise) for premise in reversed(step.premises))

    def _upwards(self) -> Iterator["Proof"]:
        """Each step once, after its premises."""
        done: set[int] = set()
        stack = [self]
        while stack:
            step = stack[-1]
            if waiting := [premise for premise in step.premises if id(premise) not in done]:
                stack.extend(waiting)
            elif id(stack.pop()) not in done:
                done.add(id(step))
                yield step
