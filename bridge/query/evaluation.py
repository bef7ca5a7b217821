"""Running a query on Oxigraph."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, TypeAlias
from urllib.parse import unquote

from pyoxigraph import (
    BlankNode,
    DefaultGraph,
    Literal,
    NamedNode,
    Quad,
    QueryBoolean,
    QueryTriples,
    Store,
)

from ..extract.errors import InputError
from ..extract.rdf.graph_names import GraphNames
from ..extract.rdf.terms import PREFIXES, XSD, Term, Triple
from .grammars import branches, tokens
from .parsing import Query, read_query
from .results import Form, Results
from .union import over_union, written

log = logging.getLogger("kakehashi")

Graphs: TypeAlias = Iterable[tuple[NamedNode, Iterable[Triple]]]

_STRING = XSD("string")


def ask(
    query: str | os.PathLike[str] | Query,
    data: Store | Graphs,
    *,
    syntax: str | None = None,
    limit: int | None = None,
) -> Results:
    """Answer a query, given as text or as a file, from a store or from named graphs.

    The default graph is the union of the named ones. A FROM clause picks a page from among them,
    with its mappings and inferences; nothing is read or fetched. At most `limit` rows are kept.
    """
    parsed = query if isinstance(query, Query) else read_query(query, syntax=syntax)
    if isinstance(data, Store):
        return _evaluate(parsed, data, limit, is_merged=False)
    store, literals = _load(data)
    for source in (*parsed.sources, *parsed.named_sources):
        if not graphs_of(source, store):
            log.warning("%s: FROM is ignored, since <%s> is not in the data", parsed.name, source)
            parsed = replace(parsed, sources=(), named_sources=())
            break
    return _as_written(_evaluate(parsed, store, limit, is_merged=True), parsed, literals)


def graphs_of(page: str, store: Store) -> list[NamedNode]:
    """Those graphs of a page that the store holds, whether or not its IRI is percent-encoded."""
    if "#" in page:
        return [NamedNode(page)] if store.contains_named_graph(NamedNode(page)) else []
    own = list(map(NamedNode, GraphNames.of(page)))
    if found := list(filter(store.contains_named_graph, own)):
        return found
    wanted = {unquote(name.value) for name in own}
    names = (name for name in store.named_graphs() if isinstance(name, NamedNode))
    return [name for name in names if unquote(name.value) in wanted]


def _load(graphs: Graphs) -> tuple[Store, set[Literal]]:
    """A store with the graphs and, as its default graph, their merge; and its typed literals."""
    store, literals = Store(), set()
    # Oxigraph finds the newest quad first, and rows read best in the order of their page.
    for name, triples in reversed(list(graphs)):
        rows = list(triples)[::-1]
        store.add_graph(name)
        store.extend(Quad(*triple, graph) for triple in rows for graph in (name, DefaultGraph()))
        literals |= {
            term
            for _, _, term in rows
            if isinstance(term, Literal) and not term.language and term.datatype != _STRING
        }
    return store, literals


def _evaluate(query: Query, store: Store, limit: int | None, *, is_merged: bool) -> Results:
    dataset: dict[str, Any] = {"use_default_graph_as_union": not is_merged}
    if query.sources or query.named_sources:
        is_merged = False
        dataset = {
            "default_graph": _chosen(query.sources, query, store),
            "named_graphs": _chosen(query.named_sources, query, store),
        }
    try:
        text = written(query.tree) if is_merged else over_union(query.tree)
    except RecursionError:
        raise InputError(query.name, "the query is nested too deeply") from None
    answer = store.query(text, base_iri=query.base, prefixes=PREFIXES, **dataset)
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
        if branches(next(query.tree.find_data("select")))[0].children[-1] == "*":
            variables = [name for name in mentioned if name in variables]
        rows = ([solution[name] for name in variables] for solution in answer)
    kept = list(islice(rows, None if limit is None else limit + 1))
    is_cut = limit is not None and len(kept) > limit
    return Results(variables, kept[:limit], form=form, is_cut=is_cut)


def _chosen(sources: Sequence[str], query: Query, store: Store) -> list[NamedNode]:
    chosen = []
    for source in sources:
        if not (graphs := graphs_of(source, store)):
            raise InputError(query.name, f"FROM names <{source}>, which is not in the store")
        chosen += graphs
    return list(dict.fromkeys(chosen))


def _distinct(triples: QueryTriples) -> Iterable[Sequence[Any]]:
    seen = set()
    for triple in triples:
        if triple not in seen:
            seen.add(triple)
            yield triple.subject, triple.predicate, triple.object


def _as_written(results: Results, query: Query, literals: set[Literal]) -> Results:
    """Undo the store's rewriting of typed literals, which makes "1.5" of "1.50".

    A value that the data spells in two ways, or that the query computed, stays canonical.
    """
    quads = [Quad(BlankNode(), _STRING, literal) for literal in literals]
    originals = {quad.subject: literal for quad, literal in zip(quads, literals, strict=True)}
    scratch = Store()
    scratch.extend(quads)
    spellings: dict[object, Term | None] = {}
    for quad in scratch:
        spellings[quad.object] = None if quad.object in spellings else originals[quad.subject]
    computed = {tokens(each)[-2][1:] for each in query.tree.find_data("assignment")}
    if not spellings or results.form == "truth" or (computed and results.form == "graph"):
        return results
    rows = [
        [
            term if name in computed else spellings.get(term) or term
            for name, term in zip(results.variables, row, strict=True)
        ]
        for row in results.terms
    ]
    return Results(results.variables, rows, form=results.form, is_cut=results.is_cut)
