"""Asking a query of documents, which are enriched on the way in, and of a store."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pyoxigraph
from pyoxigraph import NamedNode

from ..extract.errors import InputError, UsageError
from ..extract.model import Extraction
from ..query.dataset import Graphs, graph_names, graphs_of, picked
from ..query.evaluation import ask
from ..query.parsing import Query
from ..query.results import Results
from ..settings import Settings
from .datasets import dataset_of


def answer(
    query: Query,
    inputs: Iterable[Extraction],
    *,
    read: Callable[[str], Extraction],
    settings: Settings | None,
    store: pyoxigraph.Store | None = None,
    limit: int | None = None,
) -> Results:
    """The answer from the inputs, with the pages that FROM names or else with the whole store.

    A page is looked for among the inputs, then in the store, and only then `read`. Without
    `settings`, documents are asked as they stand.
    """
    documents = list(inputs)
    sources = dict.fromkeys((*query.sources, *query.named_sources))
    inner = {name.value: each.base for each in documents for name in each.named_graphs}
    bases = {unquote(name): name for name in (*inner, *(each.base for each in documents))}
    # An input is asked whole, unless FROM picks among the graphs that it names.
    partly = {inner[source] for source in sources if inner.get(source, source) != source}
    given = [document.base for document in documents if document.base not in partly]
    stored: list[NamedNode] = []
    kept: dict[str, list[str]] = {}
    for source in sources:
        if unquote(source) in bases:
            continue
        if store is not None and (graphs := graphs_of(source, store)):
            stored += graphs
            kept[source] = [name.value for name in graphs]
        else:
            documents.append(read(_address(source, query)))
            bases[unquote(source)] = documents[-1].base
    if not documents:
        if store is None:
            raise UsageError("there is nothing to ask: name an input or a store, or add FROM")
        return ask(query, store, limit=limit)

    # A redirect or --base can give a document another name than the one in the query.
    def pages(named: Iterable[str]) -> tuple[str, ...]:
        each = (kept.get(source) or [bases[unquote(source)]] for source in named)
        return (*given, *chain.from_iterable(each))

    if sources:
        query = replace(
            query, sources=pages(query.sources), named_sources=pages(query.named_sources)
        )
    elif store is not None:
        stored = list(graph_names(store))
    copies = [] if store is None else picked(stored, store)
    dataset = dataset_of(chain(_enriched(documents, settings), copies), documents)
    return ask(query, dataset, limit=limit)


def _enriched(documents: list[Extraction], settings: Settings | None) -> Graphs:
    if settings is None:
        return [(NamedNode(document.base), document.triples) for document in documents]
    from .enricher import Enricher

    enricher = Enricher(settings)
    return enricher.graphs(list(map(enricher.enrich, documents)))


def _address(source: str, query: Query) -> str:
    """The path or URL to read for the IRI in a FROM clause."""
    parts = urlsplit(source)
    if parts.scheme == "file" and parts.netloc in ("", "localhost"):
        return url2pathname(parts.path)
    if parts.scheme in ("http", "https"):
        return source
    raise InputError(query.name, f"FROM names <{source}>, which is neither a file nor a web page")
