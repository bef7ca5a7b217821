"""What the likely matches around a pair say of it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from .joint import Floats
from .model import TermPair
from .side import Places, Side

_LIKELY = 0.05
_SURE = 0.5
_MOST_PROPOSED = 900
"""The most pairs that one match proposes among its terms' neighbours of one sort."""


class Neighbourhood(NamedTuple):
    """One way in which terms neighbour others."""

    name: str
    """The attribute of `Side`."""
    back: str
    """The attribute that leads back."""
    wording: str
    is_inherited: bool = False
    """Whether a neighbour that matches an ancestor of the other's neighbour agrees too."""


NEIGHBOURS = (
    Neighbourhood("parents", "children", "their parents match", is_inherited=True),
    Neighbourhood("children", "parents", "their children match"),
    Neighbourhood("domains", "properties", "their domains match", is_inherited=True),
    Neighbourhood("ranges", "uses", "their ranges match", is_inherited=True),
    Neighbourhood("properties", "domains", "their properties match"),
    Neighbourhood("uses", "ranges", "they are the ranges of properties that match"),
    Neighbourhood("related", "relating", "what they are related to matches"),
    Neighbourhood("relating", "related", "what is related to them matches"),
)
FEATURES = (
    *(f"{each.name}_{what}" for each in NEIGHBOURS for what in ("agree", "differ")),
    *(f"{each.name}_nest" for each in NEIGHBOURS if each.is_inherited),
    "few_share_the_place",
    "one_above_the_other",
)

Images = Mapping[int, Mapping[int, float]]


class Structure:
    """Reads a pair's neighbours in the light of the chances from the round before."""

    def __init__(self, source: Side, target: Side, chances: Mapping[TermPair, float]) -> None:
        self._source, self._target = source, target
        self._chances = {pair: chance for pair, chance in chances.items() if chance > _LIKELY}
        self._forward: dict[int, dict[int, float]] = defaultdict(dict)
        self._backward: dict[int, dict[int, float]] = defaultdict(dict)
        for (a, b), chance in self._chances.items():
            self._forward[a][b] = self._backward[b][a] = chance

    def candidates(self) -> Iterator[TermPair]:
        """The neighbours of matched terms that have no match yet, whatever their names."""
        sure = [pair for pair, chance in self._chances.items() if chance > _SURE]
        taken = {a for a, _ in sure}, {b for _, b in sure}
        for (a, b), each in product(sure, NEIGHBOURS):
            ours = [x for x in getattr(self._source, each.name)[a] if x not in taken[0]]
            theirs = [y for y in getattr(self._target, each.name)[b] if y not in taken[1]]
            if len(ours) * len(theirs) <= _MOST_PROPOSED:
                yield from product(ours, theirs)

    def features(self, pairs: Sequence[TermPair]) -> Floats:
        """A column for each of `FEATURES`.

        Some vocabularies are built alike and some are not, so each sort of neighbour counts by
        how often it agrees among the likely matches of these two.
        """
        likely = np.array([self._chances.get(pair, 0) for pair in pairs])
        columns, nesting, rarest = [], [], np.zeros(len(pairs))
        for each in NEIGHBOURS:
            applies, agree, nested, rare = self._agreement(each, pairs).T
            usual = (likely @ agree + 1) / (likely @ applies + 3)
            usually_nested = (likely @ nested + 1) / (likely @ applies + 3)
            columns += [agree * usual, (applies - nested) * -np.log(1 - usually_nested)]
            nesting += [(nested - agree) * usually_nested] * each.is_inherited
            rarest = np.maximum(rarest, rare * usual)
        return np.column_stack([*columns, *nesting, rarest, list(map(self._one_above, pairs))])

    def evidence(self, pair: TermPair) -> Iterator[str]:
        for each in NEIGHBOURS:
            theirs = getattr(self._target, each.name)[pair[1]]
            for x in getattr(self._source, each.name)[pair[0]]:
                image = self._forward.get(x, {})
                if (y := next((y for y in theirs if image.get(y, 0) > _SURE), None)) is not None:
                    labels = self._source.entities[x].label, self._target.entities[y].label
                    yield f"{each.wording} ({' and '.join(dict.fromkeys(labels))})"
                    break

    def _agreement(self, each: Neighbourhood, pairs: Sequence[TermPair]) -> Floats:
        """For each pair: whether both have such neighbours, how far those match, how far they
        match or lie above one another, and how few other terms have the same ones."""
        source, target = self._source, self._target
        ours: Places = getattr(source, each.name)
        theirs: Places = getattr(target, each.name)
        our_back, their_back = getattr(source, each.back), getattr(target, each.back)
        found = np.zeros((len(pairs), 4))
        for row, (a, b) in enumerate(pairs):
            if not ours[a] or not theirs[b]:
                continue
            total = rare = 0.0
            for x in ours[a]:
                for y, chance in self._forward.get(x, {}).items():
                    if y in theirs[b]:
                        total += chance
                        rare = max(rare, chance / max(len(our_back[x]), len(their_back[y])) ** 0.5)
            agree = nested = min(1, total / (len(ours[a]) * len(theirs[b])) ** 0.5)
            if each.is_inherited and agree < 1:
                up = _reaching(ours[a], self._forward, theirs[b], target.ancestors)
                down = _reaching(theirs[b], self._backward, ours[a], source.ancestors)
                nested = max(agree, up, down)
            found[row] = 1, agree, nested, rare
        return found

    def _one_above(self, pair: TermPair) -> float:
        """Whether either term's parent or child is what matches the other."""
        a, b = pair
        ours, theirs = self._backward.get(b, {}), self._forward.get(a, {})
        parents = self._source.parents, self._target.parents
        return min(
            1,
            sum(p for x, p in ours.items() if x in parents[0][a] or a in parents[0][x])
            + sum(p for y, p in theirs.items() if y in parents[1][b] or b in parents[1][y]),
        )


def _reaching(ours: Sequence[int], images: Images, theirs: Sequence[int], above: Places) -> float:
    """The best chance that one of ours matches one of theirs, or something above it."""
    best = 0.0
    for x in ours:
        for image, chance in images.get(x, {}).items():
            if chance > best and any(image == y or image in above[y] for y in theirs):
                best = chance
    return best
