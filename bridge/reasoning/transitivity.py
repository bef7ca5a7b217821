"""The transitive closure of a relation, in time that is close to the size of the result.

Run as a rule, transitivity finds each pair of a deep hierarchy once for every term in between.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

import numpy as np

from .arrays import BLOCK, Ints, union
from .facts import Facts
from .join import Clause, solutions


def relations(clause: Clause, facts: Facts) -> list[int]:
    """The predicates that a rule of transitivity is about."""
    p = clause.head[0][1]
    if isinstance(p, int):
        return [p]
    declared = solutions(clause.body[:1], [facts])
    return [each for bindings in declared for each in bindings.columns[p].tolist()]


def edges(p: int, facts: Facts, news: Facts | None) -> dict[int, list[int]]:
    """The part of a relation that must be closed, if it was closed until the news came."""
    if news is None:
        return successors(*facts.pairs(None, p, None))
    if not news.size(None, p, None):
        return {}
    s, o = news.pairs(None, p, None)
    s, o = s[s != o], o[s != o]
    # Any run of old pairs on a path is itself a pair, so the neighbours are enough.
    near = (s, o), facts.pairs(None, p, union([s])), facts.pairs(union([o]), p, None)
    return successors(*facts.packing.ends(union([facts.packing.key(x, p, y) for x, y in near])))


def successors(sources: Ints, targets: Ints) -> dict[int, list[int]]:
    """The edges, by their source."""
    graph = defaultdict(list)
    for source, target in zip(sources.tolist(), targets.tolist(), strict=True):
        graph[source].append(target)
    return dict(graph)


def reachable(graph: Mapping[int, Sequence[int]]) -> Iterator[tuple[Ints, Ints]]:
    """Each pair that a path joins, in blocks."""
    beyond: dict[int, tuple[int, ...]] = {}
    height: dict[int, int] = {}
    waiting: list[int] = []
    pairs = 0
    for component in _components(graph):
        targets = [target for node in component for target in graph[node]]
        # The highest target comes first, as what it reaches need not be visited again.
        targets.sort(key=lambda target: height.get(target, 0), reverse=True)
        reached: set[int] = set()
        for target in targets:
            if target not in reached:
                reached.add(target)
                reached.update(beyond.get(target, ()))
        shared = tuple(reached)
        for node in component:
            beyond[node], height[node] = shared, len(height) + 1
            waiting.append(node)
            pairs += len(shared)
            if pairs >= BLOCK:
                yield _columns(waiting, beyond)
                waiting, pairs = [], 0
    if waiting:
        yield _columns(waiting, beyond)


def _columns(nodes: list[int], beyond: Mapping[int, Sequence[int]]) -> tuple[Ints, Ints]:
    targets = [beyond[node] for node in nodes]
    sources = np.array(nodes, np.int64).repeat(list(map(len, targets)))
    return sources, np.fromiter(chain.from_iterable(targets), np.int64, len(sources))


def _components(graph: Mapping[int, Sequence[int]]) -> Iterator[list[int]]:
    """Tarjan's strongly connected components of the sources, each after all that it reaches."""
    finished = len(graph)
    low: dict[int, int] = {}
    unplaced: list[int] = []
    for root in graph:
        if root in low:
            continue
        low[root] = 0
        unplaced.append(root)
        path = [(root, 0, iter(graph[root]))]
        while path:
            node, place, targets = path[-1]
            for target in targets:
                if target in low:
                    low[node] = min(low[node], low[target])
                elif target in graph:
                    low[target] = len(unplaced)
                    path.append((target, len(unplaced), iter(graph[target])))
                    unplaced.append(target)
                    break
            else:
                path.pop()
                if low[node] < place:
                    parent = path[-1][0]
                    low[parent] = min(low[parent], low[node])
                    continue
                component = unplaced[place:]
                del unplaced[place:]
                for member in component:
                    low[member] = finished
                yield component
