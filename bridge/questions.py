"""Asking a query of documents, which are enriched on the way in, and of a store."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain
from typing import TypeAlias
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pyoxigraph
from pyoxigraph import NamedNode

from .extract.errors import InputError, UsageError
from .extract.options import Options
from .extract.reader import read
from .extract.sources import load
from .extract.terms import Triple
from .query.evaluation import ask, graphs_of
from .query.parsing import Query
from .query.results import Results
from .settings import Settings

Graphs: TypeAlias = list[tuple[NamedNode, Iterable[Triple]]]
"""One document's graphs, its own first."""
Reader: TypeAlias = Callable[[str], Graphs]


def reader(options: Options, settings: Settings | None) -> Reader:
    """What gives the graphs of a path or URL: enriched, or without settings only as stated."""
    enricher = None

    def graphs(name: str) -> Graphs:
        nonlocal enricher
        extraction = read(load(name, options), options)
        if settings is None:
            return [(NamedNode(extraction.base), extraction.triples)]
        from .pipeline import Enricher

        enricher = enricher or Enricher(settings)
        return list(enricher.enrich(extraction).graphs())

    return graphs


def answer(
    query: Query,
    documents: Iterable[Graphs],
    read_source: Reader,
    *,
    store: pyoxigraph.Store | None = None,
    limit: int | None = None,
) -> Results:
    """The answer from some documents, with what the query's FROM clauses name or else the store.

    A FROM clause is looked for among the documents, then in the store, and only then read.
    """
    given = list(documents)
    sources = dict.fromkeys((*query.sources, *query.named_sources))
    if not given and store is not None and all(graphs_of(each, store) for each in sources):
        return ask(query, store, limit=limit)
    if not sources:
        if store is not None:
            given.append(_copied(store, store.named_graphs()))
        elif not given:
            raise UsageError("there is nothing to ask: name an input or a store, or add FROM")
        return ask(query, chain.from_iterable(given), limit=limit)

    known = {unquote(graphs[0][0].value): graphs for graphs in given}
    found: dict[str, Graphs] = {}
    for source in sources:
        held = [] if store is None else _copied(store, graphs_of(source, store))
        found[source] = known.get(unquote(source)) or held or read_source(_address(source, query))

    # A redirect or --base can give a document another name than the one in the query.
    def names(documents: Iterable[Graphs]) -> tuple[str, ...]:
        return tuple(graphs[0][0].value for graphs in documents)

    query = replace(
        query,
        sources=names([*given, *(found[source] for source in query.sources)]),
        named_sources=names([*given, *(found[source] for source in query.named_sources)]),
    )
    return ask(query, chain(*given, *found.values()), limit=limit)


def _address(source: str, query: Query) -> str:
    """The path or URL to read for the IRI in a FROM clause."""
    parts = urlsplit(source)
    if parts.scheme == "file" and parts.netloc in ("", "localhost"):
        return url2pathname(parts.path)
    if parts.scheme in ("http", "https"):
        return source
    raise InputError(query.name, f"FROM names <{source}>, which is neither a file nor a web page")


def _copied(store: pyoxigraph.Store, names: Iterable[object]) -> Graphs:
    def triples(name: NamedNode) -> Iterable[Triple]:
        for quad in store.quads_for_pattern(None, None, None, name):
            yield quad.subject, quad.predicate, quad.object  # type: ignore[misc]

    return [(name, triples(name)) for name in names if isinstance(name, NamedNode)]
