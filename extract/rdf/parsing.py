"""From what pyoxigraph parses to our triples, with stable blank nodes and errors in words."""

import hashlib
import re
from collections.abc import Iterable, Iterator

import pyoxigraph
from pyoxigraph import BlankNode, Quad, RdfFormat

from ..errors import InputError
from .terms import Triple

SYNTAXES = {
    "ttl": RdfFormat.TURTLE,
    "nt": RdfFormat.N_TRIPLES,
    "nq": RdfFormat.N_QUADS,
    "trig": RdfFormat.TRIG,
    "xml": RdfFormat.RDF_XML,
    "jsonld": RdfFormat.JSON_LD,
}

_PLACE = re.compile(r"^Parser error (?:at|between) line \d+[^:]*: ")


def blank_scope(base: str, digest: bytes) -> str:
    """The start of the names of one document's blank nodes."""
    return "b" + hashlib.sha256(base.encode() + digest).hexdigest()[:12]


def triples_of(quads: Iterable[Quad], name: str, scope: str) -> Iterator[Triple]:
    blanks: dict[BlankNode, BlankNode] = {}

    def renamed(node: BlankNode) -> BlankNode:
        return blanks.get(node) or blanks.setdefault(node, BlankNode(f"{scope}n{len(blanks)}"))

    try:
        for quad in quads:
            subject, term = quad.subject, quad.object
            if isinstance(subject, BlankNode):
                subject = renamed(subject)
            if isinstance(term, BlankNode):
                term = renamed(term)
            elif isinstance(term, pyoxigraph.Triple):
                raise InputError(name, "has a triple term of RDF 1.2, which is not supported")
            yield subject, quad.predicate, term  # type: ignore[misc]
    except SyntaxError as error:
        cause = " ".join(_PLACE.sub("", error.msg).split())
        raise InputError(name, f"not valid RDF: {cause}", error.lineno, error.offset) from None
