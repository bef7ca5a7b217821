"""What a query is asked of: named graphs, with their merge as the default graph.

Every page's graphs repeat the axioms that it uses, and Oxigraph's own union of graphs keeps each
copy, which would multiply rows and counts. So the merge is stored, and queries run as written.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, islice
from typing import TypeAlias, cast
from urllib.parse import unquote

from pyoxigraph import BlankNode, NamedNode, Quad, RdfFormat, Store, parse

from ..extract.rdf.graph_names import GraphNames
from ..extract.rdf.terms import Triple
from .stored import StoredGraphs

Graphs: TypeAlias = Iterable[tuple[NamedNode, Iterable[Triple]]]

_TRIPLES_A_LOAD = 50_000


class Dataset:
    """Named graphs in memory, to `ask` any number of queries. The first query loads them.

    >>> from pyoxigraph import Literal, NamedNode
    >>> from kakehashi.query import ask
    >>> triple = NamedNode("urn:book"), NamedNode("urn:title"), Literal("こころ")
    >>> dataset = Dataset([(NamedNode("urn:a"), [triple]), (NamedNode("urn:b"), [triple])])
    >>> len(ask("SELECT * { ?s ?p ?o }", dataset))
    1
    >>> len(ask("SELECT * { GRAPH ?g { ?s ?p ?o } }", dataset))
    2
    """

    def __init__(
        self, graphs: Graphs, inner: Mapping[str, Iterable[NamedNode]] | None = None
    ) -> None:
        self._inner = inner or {}
        self.graphs: dict[NamedNode, list[Triple]] = {}
        for name, triples in graphs:
            self.graphs.setdefault(name, []).extend(triples)

    def inner(self, base: str) -> list[NamedNode]:
        """The graphs that a page itself names, which FROM takes with it."""
        return list(self._inner.get(base, ()))

    @cached_property
    def merge(self) -> Store:
        """The default graph, which is all that most queries need."""
        return loaded(self.graphs.items(), ())

    @cached_property
    def whole(self) -> Store:
        """The default graph and the named ones."""
        _name(self.merge, self.graphs.items())
        return self.merge


def loaded(merged: Graphs, named: Graphs) -> Store:
    """A store in memory, with the merge of some graphs as its default, and others by name."""
    store = Store()
    for _, triples in reversed(list(merged)):
        _add(store, triples, "")
    _name(store, named)
    return store


def _name(store: Store, graphs: Graphs) -> None:
    for name, triples in reversed(list(graphs)):
        _add(store, triples, str(name))


def _add(store: Store, triples: Iterable[Triple], graph: str) -> None:
    # Oxigraph finds the newest quad first, and rows read best in the order of their page.
    waiting = reversed(list(triples))
    # Parsing makes quads in half the time that Python does and, unlike `load`, keeps blank nodes.
    while lines := [f"{s} {p} {o} {graph} .\n" for s, p, o in islice(waiting, _TRIPLES_A_LOAD)]:
        store.extend(parse("".join(lines), RdfFormat.N_QUADS, lenient=True))


def with_merge(store: Store) -> Store:
    """A copy in memory of someone else's store, with the merge as its default graph."""
    copy = Store()
    copy.extend(store)
    copy.extend(Quad(*quad.triple) for quad in store)
    return copy


def _quads(store: Store, graph: NamedNode | BlankNode) -> Iterator[Quad]:
    return store.quads_for_pattern(None, None, None, graph)


def graph_names(data: Store | Dataset) -> Iterator[NamedNode]:
    names = data.graphs if isinstance(data, Dataset) else data.named_graphs()
    return (name for name in names if isinstance(name, NamedNode))


def picked(names: Iterable[NamedNode], data: Store | Dataset) -> Graphs:
    """Some of the graphs, with their triples."""
    for name in names:
        if isinstance(data, Dataset):
            yield name, data.graphs[name]
        else:
            yield name, (cast(Triple, tuple(quad.triple)) for quad in _quads(data, name))


def graphs_of(page: str, data: Store | Dataset) -> list[NamedNode]:
    """Those graphs of a page that the data has, whether or not its IRI is percent-encoded."""
    holds = data.graphs.__contains__ if isinstance(data, Dataset) else data.contains_named_graph
    names = [page] if "#" in page else GraphNames.of(page)
    found = list(filter(holds, map(NamedNode, names)))
    if not found:
        wanted = set(map(unquote, names))
        found = [name for name in graph_names(data) if unquote(name.value) in wanted]
    if "#" not in page and isinstance(data, Dataset | StoredGraphs):
        bases = dict.fromkeys([page, *(name.value.partition("#")[0] for name in found)])
        found += filter(holds, chain.from_iterable(map(data.inner, bases)))
    return list(dict.fromkeys(found))
