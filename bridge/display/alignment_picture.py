"""The layout of an alignment's picture: two hierarchies side by side, and the links between."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import mean

from ..alignment.model import Correspondence, Entity, Terminology
from ..alignment.result import Correspondences
from ..drawing.rendering import render

MOST_LINKS = 60
_WHOLE = 30
"""A vocabulary of at most this many terms is drawn with its unmatched ones."""
_DEEPEST = 5


@dataclass(frozen=True)
class Branch:
    """One line of a hierarchy."""

    entity: Entity
    depth: int
    line: int
    parent_line: int | None
    is_linked: bool


@dataclass(frozen=True)
class Bridge:
    """What the picture shows."""

    source: Mapping[Entity, Branch]
    target: Mapping[Entity, Branch]
    links: Sequence[Correspondence]
    withdrawn: Sequence[Correspondence]
    left_out: int

    @staticmethod
    def of(alignment: Correspondences) -> "Bridge":
        links, withdrawn = alignment[:MOST_LINKS], alignment.withdrawn[: MOST_LINKS // 10]
        drawn = [*links, *withdrawn]
        source = _Tree(alignment.source, {link.source: [0] for link in drawn}).branches()
        heights: dict[Entity, list[int]] = defaultdict(list)
        for link in drawn:
            heights[link.target].append(source[link.source].line)
        target = _Tree(alignment.target, heights).branches()
        return Bridge(source, target, links, withdrawn, len(alignment) - len(links))

    @property
    def lines(self) -> int:
        return max(len(self.source), len(self.target))


def alignment_html(alignment: Correspondences) -> str:
    """The picture and its counts. There is no script and no style sheet."""
    return render(
        __package__, "alignment/view.html", alignment=alignment, bridge=Bridge.of(alignment)
    )


class _Tree:
    """The linked terms under their first parents, in the order that crosses fewest links."""

    def __init__(self, side: Terminology, heights: Mapping[Entity, list[int]]) -> None:
        self._linked = heights
        self._parents: dict[Entity, Entity | None] = {}
        self._heights: dict[Entity, list[int]] = defaultdict(list)
        for entity in side.entities if len(side.entities) <= _WHOLE else heights:
            lineage = [entity]
            for each in lineage:
                above = (side.entities[side.places[i]] for i in each.parents if i in side.places)
                parent = next((p for p in above if p not in lineage), None)
                parent = self._parents.setdefault(each, parent)
                self._heights[each] += heights.get(entity, ())
                lineage += [parent] if parent else []

    def branches(self) -> dict[Entity, Branch]:
        children: dict[Entity | None, list[Entity]] = defaultdict(list)
        for entity in sorted(self._parents, key=self._order, reverse=True):
            children[self._parents[entity]].append(entity)
        found: dict[Entity, Branch] = {}
        for entity, parent in _walk(children):
            above = found[parent] if parent else None
            depth = min(above.depth + 1, _DEEPEST) if above else 0
            line = above.line if above else None
            found[entity] = Branch(entity, depth, len(found), line, entity in self._linked)
        return found

    def _order(self, entity: Entity) -> tuple[bool, float, str]:
        return entity.is_property, mean(self._heights[entity] or [float("inf")]), entity.iri


def _walk(children: Mapping[Entity | None, list[Entity]]) -> Iterator[tuple[Entity, Entity | None]]:
    stack: list[tuple[Entity, Entity | None]] = [(root, None) for root in children.get(None, ())]
    while stack:
        yield (visit := stack.pop())
        stack += [(child, visit[0]) for child in children.get(visit[0], ())]
