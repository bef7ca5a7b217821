"""A store's graphs, as `Store.oxigraph` shows them."""

from collections.abc import Callable, Iterator
from typing import Any

import pyoxigraph
from pyoxigraph import DefaultGraph, NamedNode, Quad


class StoredGraphs:
    """Stands for a store's `pyoxigraph.Store`, but lists each quad only in its named graph.

    The default graph repeats every triple for the sake of queries. A program that walks, counts or
    dumps the store, or asks for the union of its graphs, would otherwise get each of them twice.
    """

    def __init__(self, replica: pyoxigraph.Store, inner: Callable[[str], list[NamedNode]]) -> None:
        self._replica = replica
        self.inner = inner
        """From a page's base to the graphs that the page itself names."""

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return pyoxigraph.Store

    def __getattr__(self, name: str) -> Any:
        return getattr(self._replica, name)

    def __contains__(self, quad: Quad) -> bool:
        return quad in self._replica

    def __iter__(self) -> Iterator[Quad]:
        return self.quads_for_pattern(None, None, None)

    def __len__(self) -> int:
        [[count]] = self.query("SELECT (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } }")
        return int(count.value)

    def quads_for_pattern(
        self, subject: Any, predicate: Any, object: Any, graph_name: Any = None
    ) -> Iterator[Quad]:
        quads = self._replica.quads_for_pattern(subject, predicate, object, graph_name)
        if graph_name is not None:
            return quads
        return (quad for quad in quads if not isinstance(quad.graph_name, DefaultGraph))

    def query(self, query: str, *, use_default_graph_as_union: bool = False, **options: Any) -> Any:
        """The default graph is the union already."""
        return self._replica.query(query, **options)

    def dump(self, output: Any = None, format: Any = None, **options: Any) -> bytes | None:
        if (graph := options.pop("from_graph", None)) is not None:
            return self._replica.dump(output, format, from_graph=graph, **options)
        return pyoxigraph.serialize(iter(self), output, format, **options)
