"""The query operation of the SPARQL 1.1 Protocol."""

from dataclasses import dataclass, replace

from pyoxigraph import NamedNode, QueryResultsFormat

from ..extract.errors import UsageError
from ..query import Results, parse_query
from . import downloads
from .negotiation import HTML, RDF_TYPES, RESULT_TYPES, negotiate
from .page_names import with_bases
from .site import Reply, Site


@dataclass(frozen=True, slots=True)
class Operation:
    """One request to the SPARQL endpoint."""

    query: str
    base: str
    accept: str
    default_graphs: tuple[str, ...]
    named_graphs: tuple[str, ...]
    format: str
    """The parameter of that name, for a client that cannot set `Accept`."""


def respond(site: Site, operation: Operation) -> Reply:
    """The whole answer, or a refusal: the protocol has no way to say that rows are missing."""
    query = parse_query(with_bases(operation.query, site.store.documents), base=operation.base)
    if graphs := (*operation.default_graphs, *operation.named_graphs):
        _check_iris(graphs)
        query = replace(
            query, sources=operation.default_graphs, named_sources=operation.named_graphs
        )
    results = site.store.query(query, limit=site.most_rows)
    if results.is_cut:
        return downloads.too_long(site, "page with LIMIT and OFFSET")
    offered = RDF_TYPES if results.form == "graph" else RESULT_TYPES
    media_type = negotiate(operation.accept, offered)
    # Some libraries send a `format` of their own beside an `Accept` that says what they mean.
    is_named = HTML not in operation.accept and media_type and media_type in operation.accept
    if operation.format and not is_named:
        media_type = next((each for each in offered if offered[each] == operation.format), None)
        if media_type is None or operation.format == "csv":
            return downloads.of_results(results, "query", operation.format)
    if media_type is None:
        return Reply.refusal(406, f"this answer comes as {', '.join(offered)}")
    return Reply(_written(results, offered[media_type]), media_type)


def _check_iris(graphs: tuple[str, ...]) -> None:
    for graph in graphs:
        try:
            NamedNode(graph)
        except ValueError:
            raise UsageError(f"the graph {graph!r} is not named by an absolute IRI") from None


def _written(results: Results, format: str) -> str:
    if results.form == "graph":
        return results.to_rdf(format)
    if format == "csv":  # The client is a program, which must get each value as it is.
        return results.to_csv(verbatim=True)
    if format == "json":
        return results.to_json()
    return results.convert(QueryResultsFormat.XML if format == "xml" else QueryResultsFormat.TSV)
