"""The edge between our terms and rdflib's. Importing it loads rdflib."""

import logging
from collections.abc import Iterable, Iterator
from functools import cache

import rdflib
from pyoxigraph import BlankNode, Literal, NamedNode

from ..errors import InputError
from .terms import PREFIXES, XSD, Term, Triple

_STRING = XSD("string")
_RDFLIB_LOG = logging.getLogger("rdflib.term")


def to_rdflib(term: Term) -> rdflib.term.Identifier:
    """The same term for rdflib. A literal keeps the form that it was written in."""
    if isinstance(term, NamedNode):
        return rdflib.URIRef(term.value)
    if isinstance(term, BlankNode):
        return rdflib.BNode(term.value)
    if term.language or term.datatype == _STRING:
        return rdflib.Literal(term.value, lang=term.language)
    # rdflib logs a traceback for "abc"^^xsd:int, which is valid RDF and is kept as it is.
    _RDFLIB_LOG.addFilter(_drop)
    try:
        return rdflib.Literal(term.value, datatype=term.datatype.value, normalize=False)
    finally:
        _RDFLIB_LOG.removeFilter(_drop)


def _drop(record: logging.LogRecord) -> bool:
    return False


def from_rdflib(term: rdflib.term.Node) -> Term:
    """The same term for pyoxigraph. Raises `ValueError` for what RDF does not allow."""
    if isinstance(term, rdflib.URIRef):
        return NamedNode(str(term))
    if isinstance(term, rdflib.BNode):
        try:
            return BlankNode(str(term))
        except ValueError:  # rdflib takes any text as a blank node's name.
            return BlankNode("x" + term.encode().hex())
    if not isinstance(term, rdflib.Literal):
        raise ValueError("not an IRI, a blank node or a literal")
    if term.language:
        return Literal(str(term), language=term.language)
    return Literal(str(term), datatype=NamedNode(str(term.datatype)) if term.datatype else None)


def to_graph(triples: Iterable[Triple]) -> rdflib.Graph:
    """An rdflib graph of the triples, with the usual prefixes bound."""
    graph = rdflib.Graph(bind_namespaces="core")
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, str(namespace))
    convert = cache(to_rdflib)
    graph.addN((convert(s), convert(p), convert(o), graph) for s, p, o in triples)
    return graph


def from_graph(graph: rdflib.Graph) -> Iterator[Triple]:
    """The triples of an rdflib graph, or of all the graphs of a dataset."""
    convert = cache(from_rdflib)
    rows = graph.quads() if isinstance(graph, rdflib.ConjunctiveGraph) else graph
    for row in rows:
        try:
            s, p, o = (convert(term) for term in row[:3])
            if isinstance(s, Literal) or not isinstance(p, NamedNode):
                raise ValueError("a subject cannot be a literal, and a predicate must be an IRI")
        except ValueError as error:
            written = " ".join(repr(str(term)) for term in row[:3])
            raise InputError("rdflib graph", f"{written} is not valid RDF: {error}") from None
        yield s, p, o
