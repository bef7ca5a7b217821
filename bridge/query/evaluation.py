"""Running a query on Oxigraph."""

import logging
import os
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from pyoxigraph import NamedNode, QueryBoolean, QueryTriples, Store

from ..extract.errors import InputError
from ..extract.rdf.graph_names import GraphNames
from ..extract.rdf.terms import PREFIXES
from .dataset import Dataset, Graphs, graphs_of, loaded, picked, with_merge
from .functions import FUNCTIONS
from .grammars import branches, tokens, written
from .parsing import Query, read_query
from .results import Form, Results
from .stored import StoredGraphs

log = logging.getLogger("kakehashi")


def ask(
    query: str | os.PathLike[str] | Query,
    data: Store | Dataset | Graphs,
    *,
    syntax: str | None = None,
    limit: int | None = None,
) -> Results:
    """Answer a query, given as text or as a file, from a store, a `Dataset` or named graphs.

    The default graph is the merge of the named ones. A FROM clause picks a page from among them,
    with its mappings and inferences; nothing is read or fetched. At most `limit` rows are kept.
    """
    parsed = query if isinstance(query, Query) else read_query(query, syntax=syntax)
    store, scope = _scope(parsed, data if isinstance(data, Store | Dataset) else Dataset(data))
    try:
        text = written(parsed.tree)
    except RecursionError:
        raise InputError(parsed.name, "the query is nested too deeply") from None
    answer = store.query(
        text, base_iri=parsed.base, prefixes=PREFIXES, custom_functions=FUNCTIONS, **scope
    )
    return _results(parsed, answer, limit)


def _scope(query: Query, data: Store | Dataset) -> tuple[Store, dict[str, Any]]:
    """The store to ask and, if not all of it, which graphs are the default and the named ones."""
    found = {page: graphs_of(page, data) for page in (*query.sources, *query.named_sources)}
    if missing := next((page for page in found if not found[page]), None):
        if isinstance(data, Store):
            raise InputError(query.name, f"FROM names <{missing}>, which is not in the store")
        log.warning("%s: FROM is ignored, since <%s> is not in the data", query.name, missing)
    if missing or not found:
        return _whole(query, data), {}
    merged, named = (
        list(dict.fromkeys(graph for page in pages for graph in found[page]))
        for pages in (query.sources, query.named_sources)
    )
    if isinstance(data, Dataset):
        if len(merged) == len(data.graphs):
            return _whole(query, data), {"named_graphs": named}
    elif isinstance(data, StoredGraphs) and _are_disjoint(merged):
        return data, {"default_graph": merged, "named_graphs": named}
    return loaded(picked(merged, data), picked(named, data)), {}


def _are_disjoint(graphs: Sequence[NamedNode]) -> bool:
    """A page's own three graphs have no triple in common, so they need no merging."""
    names = {graph.value for graph in graphs}
    return len(names) < 2 or names <= set(GraphNames.of(min(names).partition("#")[0]))


def _whole(query: Query, data: Store | Dataset) -> Store:
    if isinstance(data, Store):
        return data if isinstance(data, StoredGraphs) else with_merge(data)
    return data.whole if any(query.tree.find_data("graph")) else data.merge


def _results(query: Query, answer: Any, limit: int | None) -> Results:
    if isinstance(answer, QueryBoolean):
        return Results.of_truth(bool(answer))
    form: Form
    rows: Iterable[Sequence[Any]]
    if isinstance(answer, QueryTriples):
        form, variables, rows = "graph", ["subject", "predicate", "object"], _distinct(answer)
    else:
        # For SELECT *, Oxigraph sorts the variables by name; people expect them as written.
        mentioned = dict.fromkeys(token[1:] for token in tokens(query.tree, "VARIABLE"))
        form, variables = "table", [variable.value for variable in answer.variables]
        select = next(part for part in branches(query.tree) if part.data == "select")
        if branches(select)[0].children[-1] == "*":
            variables = [name for name in mentioned if name in variables]
        rows = ([solution[name] for name in variables] for solution in answer)
    kept = list(islice(rows, None if limit is None else limit + 1))
    is_cut = limit is not None and len(kept) > limit
    return Results(variables, kept[:limit], form=form, is_cut=is_cut)


def _distinct(triples: QueryTriples) -> Iterable[Sequence[Any]]:
    seen = set()
    for triple in triples:
        if triple not in seen:
            seen.add(triple)
            yield triple.subject, triple.predicate, triple.object
