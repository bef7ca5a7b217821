"""Transformations that are Python functions. Unlike stylesheets, they are trusted."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeAlias

from pyoxigraph import BlankNode, Literal, NamedNode

from ..model import Document
from ..rdf.terms import Triple

Transform: TypeAlias = Callable[[Document], Iterable[Any]]

_ENTRY_POINTS = "kakehashi.transforms"
_registered: dict[str, Transform] = {}


def register(uri: str, transform: Transform) -> None:
    """Call `transform` wherever a page names the transformation `uri`.

    It takes a `Document` and returns triples of pyoxigraph's or rdflib's terms, or an rdflib graph.
    """
    _registered[uri] = transform


def function_for(uri: str) -> Transform | None:
    """The function that serves a URI: a registered one, a package's, or one of our own."""
    from .library import STANDARD

    if uri in _registered:
        return _registered[uri]
    return _installed().get(uri) or STANDARD.get(uri.replace("https:", "http:", 1))


def call(transform: Transform, document: Document) -> list[Triple]:
    """The function's triples, checked, so that a slip in it cannot break a later stage."""
    triples = []
    for row in transform(document):
        subject, predicate, term = map(_term, row)
        if isinstance(subject, Literal) or not isinstance(predicate, NamedNode):
            raise TypeError(f"{subject} {predicate} {term} is not a triple")
        triples.append((subject, predicate, term))
    return triples


def _term(term: Any) -> NamedNode | BlankNode | Literal:
    if isinstance(term, NamedNode | BlankNode | Literal):
        return term
    from ..rdf.rdflib_terms import from_rdflib

    return from_rdflib(term)


@cache
def _installed() -> dict[str, Transform]:
    from importlib.metadata import EntryPoint, entry_points

    def lazily(entry: EntryPoint) -> Transform:
        return lambda document: entry.load()(document)

    return {entry.name: lazily(entry) for entry in entry_points(group=_ENTRY_POINTS)}
