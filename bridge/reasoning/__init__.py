"""OWL 2 RL: the closure of a graph, its inconsistencies, and proofs.

The rules are in rules.txt. `engine` runs them to a fixed point, with `join` as the evaluator.
Importing this package is cheap: numpy, rdflib and owlrl load when they are needed.
"""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..extract.errors import KakehashiError, UsageError
from ..extract.rdf.terms import Triple
from ..lazy import lazy_names
from .proof import Clash, Proof

if TYPE_CHECKING:
    import rdflib

    from .closure import Closure

__all__ = [
    "DEFAULT_LIMIT",
    "ENGINES",
    "Clash",
    "Closure",
    "InconsistencyError",
    "Proof",
    "materialise",
    "reason",
]

ENGINES = ("native", "owlrl")
DEFAULT_LIMIT = 30_000_000


class InconsistencyError(KakehashiError):
    """The graph contradicts itself. `clashes` says how, and `graph` is the result all the same."""

    def __init__(self, clashes: tuple[Clash, ...], graph: "rdflib.Graph") -> None:
        super().__init__(clashes, graph)
        self.clashes = clashes
        self.graph = graph

    def __str__(self) -> str:
        more = f" (and {len(self.clashes) - 1:,} more)" if len(self.clashes) > 1 else ""
        return f"inconsistent: {self.clashes[0]}{more}"


def materialise(
    triples: Iterable[Triple],
    *,
    engine: str = "native",
    limit: int = DEFAULT_LIMIT,
    progress: bool = False,
) -> "Closure":
    """The OWL 2 RL closure of the triples. Raises `LimitError` if it has more than `limit`."""
    if engine not in ENGINES:
        raise UsageError(f"there is no engine {engine!r}: choose from {', '.join(ENGINES)}")
    from .closure import Closure, native_closure

    if engine == "native":
        return native_closure(triples, limit, progress)
    from .owlrl_engine import closed_by_owlrl

    model, errors = closed_by_owlrl(list(triples), limit, progress)
    return Closure(model, limit, errors)


def reason(
    graph: "rdflib.Graph | str | os.PathLike[str]",
    *,
    engine: str = "native",
    inferred_only: bool = False,
    full: bool = False,
    limit: int = DEFAULT_LIMIT,
    catalog: "str | os.PathLike[str] | None" = None,
    fetch: bool = False,
) -> "rdflib.Graph":
    """A new graph: an rdflib graph or an RDF file, with its OWL 2 RL consequences.

    Args:
        graph: An `rdflib.Graph`, which is not changed, or the path of an RDF file. A file's
            `owl:imports` are read from beside it.
        engine: "native", or "owlrl" for that library's slower reasoner.
        inferred_only: Leave out the stated triples.
        full: Keep the trivial consequences too, such as that each thing is the same as itself.
        limit: The most triples that the closure may have.
        catalog: A catalog that says where imported ontologies are.
        fetch: Fetch the imports that are not at hand.

    Raises:
        InconsistencyError: The graph contradicts itself. The error has the result all the same.
        LimitError: The closure has more than `limit` triples.
    """
    import rdflib

    from ..extract.options import Options
    from ..extract.rdf.rdflib_terms import from_graph, to_graph
    from ..extract.sources.imports import read_ontologies

    if isinstance(graph, rdflib.Graph):
        stated = list(from_graph(graph))
    else:
        stated = list(read_ontologies([graph], Options(catalog=catalog, fetch=fetch)))
    closure = materialise(stated, engine=engine, limit=limit)
    result = to_graph([*([] if inferred_only else stated), *closure.inferred(full=full)])
    if isinstance(graph, rdflib.Graph):
        for prefix, namespace in graph.namespaces():
            result.bind(prefix, namespace, override=False)
    if closure.clashes:
        raise InconsistencyError(closure.clashes, result)
    return result


if not TYPE_CHECKING:
    __getattr__ = lazy_names(__name__, {"Closure": "closure"})
