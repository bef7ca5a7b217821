"""OWL 2 RL: the closure of a graph, its inconsistencies, and proofs."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ..extract.terms import OWL, RDFS, TYPE, Triple
from .proof import Clash, Proof

if TYPE_CHECKING:
    import rdflib

__all__ = ["DEFAULT_LIMIT", "ENGINES", "Clash", "Closure", "Proof", "materialise", "reason"]

ENGINES = ("native", "owlrl")
DEFAULT_LIMIT = 50_000_000


class Closure:
    """A graph and all that follows from it."""

    def __init__(self, stated: set[Triple], derived: set[Triple]) -> None:
        self._stated, self._derived = stated, derived
        self.clashes: tuple[Clash, ...] = ()

    def inferred(self, *, full: bool = False) -> Iterator[Triple]:
        for s, p, o in sorted(self._derived, key=str):
            noise = s == o or OWL("Thing") in (s, o) or OWL("Nothing") in (s, o)
            declared = p == TYPE and o in (RDFS("Datatype"), OWL("AnnotationProperty"))
            if full or not (noise or declared or p == OWL("disjointWith")):
                yield s, p, o

    def entails(self, triples: Iterable[Triple]) -> bool:
        return all(triple in self._stated or triple in self._derived for triple in triples)

    def prove(self, triple: Triple) -> Proof | None:
        if not self.entails([triple]):
            return None
        return Proof(triple, None if triple in self._stated else "owlrl")


def materialise(
    triples: Iterable[Triple],
    *,
    engine: str = "native",
    limit: int = DEFAULT_LIMIT,
    progress: bool = False,
) -> Closure:
    """The OWL 2 RL closure of the triples. For now both engines are owlrl."""
    import owlrl
    import rdflib

    from ..extract.graphs import from_graph, to_graph

    stated = set(triples)
    graph = to_graph(stated)
    owlrl.OWLRL_Semantics(graph, False, False).closure()
    for triple in [triple for triple in graph if isinstance(triple[0], rdflib.Literal)]:
        graph.remove(triple)
    return Closure(stated, set(from_graph(graph)) - stated)


def reason(
    graph: "rdflib.Graph",
    *,
    engine: str = "native",
    inferred_only: bool = False,
    full: bool = False,
    limit: int = DEFAULT_LIMIT,
) -> "rdflib.Graph":
    """A new graph with the OWL 2 RL consequences of this one."""
    from ..extract.graphs import from_graph, to_graph

    stated = list(from_graph(graph))
    inferred = materialise(stated, engine=engine, limit=limit).inferred(full=full)
    return to_graph(inferred if inferred_only else [*stated, *inferred])
