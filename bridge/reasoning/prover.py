"""Proofs, read back from a journal of the engine's work.

The engine knows each fact only by the representatives of its terms. A proof is about the terms
that the user asked about and that the graph states, so each step here has two sides: the goal, in
those terms, and its origin, the engine's fact. Where they differ, the eq- rules join them.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from .arrays import among, ints
from .clashes import Match
from .engine import Engine
from .facts import Numbered
from .journal import Chained, Derived, Given, Journal, JournalEntry, Renamed
from .model import SAME_AS, Model
from .proof import Proof
from .rules import Variable

_ANY_TIME = sys.maxsize


class _Task(NamedTuple):
    """A fact to prove, using only what was known before a point in the journal."""

    goal: Numbered
    origin: Numbered
    before: int = _ANY_TIME
    """The proof may use only facts from before this time, so it cannot go round in a circle."""
    equal_before: int = _ANY_TIME
    """The same for the equalities between the goal's terms and the origin's."""


# A step yields the tasks that it needs and is sent their proofs, since proofs can be too deep
# for recursion.
_Step: TypeAlias = Generator[_Task, Proof, Proof]


class Prover:
    """Runs the engine again with a journal, so that a closure with no proofs pays nothing."""

    def __init__(self, model: Model, limit: int, assumed: Numbered | None = None) -> None:
        self.model = model
        self._journal = Journal()
        self._assumed = assumed
        for _ in Engine(model, limit, self._journal).run():
            pass

    def prove(self, goal: Numbered) -> Proof | None:
        s, p, o = self.model.canonical(goal)
        if not self.model.facts.size(s, p, o):
            return None
        return _Search(self).run(_Task(goal, (s, p, o)))

    def premises(
        self, match: Match, chosen: dict[Variable, int]
    ) -> list[tuple[Numbered, Numbered]]:
        """The goal and origin of each premise. Variables not yet chosen get the stated terms."""
        spelt = self.model.dictionary.spelt
        origins = dict(match.premises())
        goals = {}
        # An equality says least about which members of a group are meant, so it goes last.
        for place in sorted(origins, key=lambda place: origins[place][1] == SAME_AS):
            terms = []
            for slot, term in zip(
                match.clause.body[place], self.root(origins[place])[0], strict=True
            ):
                if isinstance(slot, str):
                    terms.append(chosen.setdefault(slot, spelt(term)))
                else:
                    terms.append(
                        spelt(term if self.model.dictionary.meaning[term] == slot else slot)
                    )
            goals[place] = terms[0], terms[1], terms[2]
        return [(goals[place], origin) for place, origin in origins.items()]

    def entry(self, fact: Numbered) -> JournalEntry | None:
        return self._journal.entry(int(self.model.packing.key(*fact)))

    def root(self, fact: Numbered) -> tuple[Numbered, JournalEntry]:
        """The fact as it was before any of its terms were renamed."""
        while (entry := self.entry(fact)) and isinstance(entry.cause, Renamed):
            fact = self.model.packing.triple(int(entry.cause.earlier[entry.row]))
        assert entry
        return fact, entry

    def leaf(self, fact: Numbered) -> Proof | None:
        """The proof of a stated fact."""
        if not among(ints([int(self.model.packing.key(*fact))]), self.model.stated)[0]:
            return None
        return Proof(self.model.dictionary.fact(fact), "assumed" if fact == self._assumed else None)

    @cached_property
    def equalities(self) -> dict[int, dict[int, tuple[int, bool]]]:
        """For each owl:sameAs fact, from either end: its time, and whether that is its subject."""
        packing, meaning = self.model.packing, self.model.dictionary.meaning
        lowest = int(packing.key(0, SAME_AS, 0))
        keys, times = self._journal.between(lowest, lowest + (1 << 2 * packing.bits))
        s, o = packing.ends(keys)
        wanted = ((s != o) & (meaning[s] == s) & (meaning[o] == o)).nonzero()[0]
        wanted = wanted[times[wanted].argsort()]
        links: defaultdict[int, dict[int, tuple[int, bool]]] = defaultdict(dict)
        for a, b, time in zip(*(column[wanted].tolist() for column in (s, o, times)), strict=True):
            links[a].setdefault(b, (time, True))
            links[b].setdefault(a, (time, False))
        return links


class _Search:
    """The work on one proof, in which each triple is proved once."""

    def __init__(self, prover: Prover) -> None:
        self._prover = prover
        self._dictionary = prover.model.dictionary
        self._proofs: dict[Numbered, Proof] = {}

    def run(self, task: _Task) -> Proof:
        stack = [self._step(task)]
        answer: Proof | None = None
        while stack:
            try:
                stack.append(self._step(stack[-1].send(answer)))  # type: ignore[arg-type]
                answer = None
            except StopIteration as done:
                stack.pop()
                answer = done.value
        assert answer
        return answer

    def _known(self, fact: Numbered) -> Proof | None:
        return self._proofs.get(fact) or self._prover.leaf(fact)

    def _conclude(self, fact: Numbered, rule: str | None, *premises: Proof) -> Proof:
        proof = self._known(fact) or Proof(self._dictionary.fact(fact), rule, premises)
        self._proofs[fact] = proof
        return proof

    def _step(self, task: _Task) -> _Step:
        goal, origin, before, equal_before = task
        if known := self._known(goal):
            return known
        own = self._prover.entry(goal)
        if own and own.time < before:
            origin, equal_before = goal, min(equal_before, own.time)
        if origin[1] == SAME_AS and origin[0] == origin[2]:
            fact = goal[0], SAME_AS, goal[2]
            proof = yield from self._equal(goal[0], goal[2], equal_before)
            return (yield from self._bridge(fact, proof, goal, equal_before))

        root, entry = self._prover.root(origin)
        fact = self._spelt(root)
        match entry.cause:
            case Given(rule):
                if rule and self._meanings(goal) == self._meanings(root):
                    fact = goal
                proof = self._conclude(fact, rule)
            case Derived() as cause:
                fact, proof = yield from self._derive(goal, cause, entry, equal_before)
            case Chained() as cause:
                fact, proof = yield from self._chain(root, cause, entry.time)
        return (yield from self._bridge(fact, proof, goal, equal_before))

    def _derive(
        self, goal: Numbered, cause: Derived, entry: JournalEntry, equal_before: int
    ) -> Generator[_Task, Proof, tuple[Numbered, Proof]]:
        chosen: dict[Variable, int] = {}
        s, p, o = (
            chosen.setdefault(slot, term) if isinstance(slot, str) else slot
            for slot, term in zip(cause.clause.head[cause.conclusion], goal, strict=True)
        )
        match = Match(cause.clause, cause.as_run, cause.bindings.row(entry.row))
        premises = []
        for premise, origin in self._prover.premises(match, chosen):
            premises.append((yield _Task(premise, origin, entry.time, equal_before)))
        return (s, p, o), self._conclude((s, p, o), cause.clause.name, *premises)

    def _chain(
        self, root: Numbered, cause: Chained, time: int
    ) -> Generator[_Task, Proof, tuple[Numbered, Proof]]:
        start, as_run, end = root
        p = cause.clause.head[0][1]
        declaration = []
        if isinstance(p, str):
            p = as_run
            _, type_, class_ = cause.clause.body[0]
            _, type_as_run, class_as_run = cause.as_run.body[0]
            goal, origin = (p, int(type_), int(class_)), (p, int(type_as_run), int(class_as_run))
            declaration.append((yield _Task(goal, origin, time, time)))
        path = _shortest_path(start, end, lambda node: cause.edges.get(node, ()))
        links = []
        for a, b in pairwise(path):
            links.append((yield _Task(self._spelt((a, p, b)), (a, as_run, b), time, time)))
        nodes = list(map(self._dictionary.spelt, path))
        return (nodes[0], p, nodes[-1]), self._fold(nodes, p, links, cause.clause.name, declaration)

    def _equal(self, a: int, b: int, before: int) -> _Step:
        """Prove `a owl:sameAs b`."""
        if known := self._known((a, SAME_AS, b)):
            return known
        start, end = self._meanings((a, b))
        if start == end:
            return self._conclude((a, SAME_AS, b), "eq-ref" if a == b else "dt-eq")
        equalities = self._prover.equalities

        def equals(node: int) -> Iterable[int]:
            return (other for other, (time, _) in equalities[node].items() if time < before)

        path = _shortest_path(start, end, equals)
        nodes = [a, *map(self._dictionary.spelt, path[1:-1]), b]
        links = []
        for (x, y), (left, right) in zip(pairwise(path), pairwise(nodes), strict=True):
            time, forwards = equalities[x][y]
            if forwards:
                links.append((yield _Task((left, SAME_AS, right), (x, SAME_AS, y), time, time)))
            else:
                mirror = yield _Task((right, SAME_AS, left), (y, SAME_AS, x), time, time)
                links.append(self._conclude((left, SAME_AS, right), "eq-sym", mirror))
        return self._fold(nodes, SAME_AS, links, "eq-trans", [])

    def _bridge(self, fact: Numbered, proof: Proof, goal: Numbered, before: int) -> _Step:
        """From a proved fact to the goal, one equal term at a time."""
        terms = list(fact)
        for place, rule in enumerate(("eq-rep-s", "eq-rep-p", "eq-rep-o")):
            if terms[place] != goal[place]:
                equality = yield from self._equal(terms[place], goal[place], before)
                terms[place] = goal[place]
                proof = self._conclude((terms[0], terms[1], terms[2]), rule, equality, proof)
        return proof

    def _fold(
        self, nodes: list[int], p: int, links: list[Proof], rule: str, shared: Sequence[Proof]
    ) -> Proof:
        """Join the links of a path by halves, which keeps the tree shallow."""

        def span(start: int, end: int) -> Proof:
            if end - start == 1:
                return links[start]
            middle = (start + end) // 2
            halves = span(start, middle), span(middle, end)
            return self._conclude((nodes[start], p, nodes[end]), rule, *shared, *halves)

        return span(0, len(links))

    def _spelt(self, fact: Numbered) -> Numbered:
        s, p, o = map(self._dictionary.spelt, fact)
        return s, p, o

    def _meanings(self, terms: Sequence[int]) -> list[int]:
        return [int(self._dictionary.meaning[term]) for term in terms]


def _shortest_path(start: int, end: int, following: Callable[[int], Iterable[int]]) -> list[int]:
    """A path of at least one step, which must exist."""
    previous: dict[int, int] = {}
    queue = [start]
    for node in queue:
        for target in following(node):
            if target not in previous:
                previous[target] = node
                queue.append(target)
        if end in previous:
            break
    path = [end, previous[end]]
    while path[-1] != start:
        path.append(previous[path[-1]])
    return path[::-1]
