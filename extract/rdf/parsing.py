"""From what pyoxigraph parses to our triples, with stable blank nodes and errors in words."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import IO

import pyoxigraph
from pyoxigraph import BlankNode, NamedNode, Quad, RdfFormat

from ..errors import InputError
from .mending import Mender, is_absolute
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


@dataclass(frozen=True)
class RdfText:
    """One document in one of the six syntaxes, ready to parse."""

    name: str
    rewound: Callable[[], bytes | IO[bytes]]
    """Gives the UTF-8 from its start, each time that it is called."""
    syntax: RdfFormat
    base: str
    scope: str
    mender: Mender = field(default_factory=Mender)

    def triples(self, graphs: dict[NamedNode, list[Triple]] | None = None) -> Iterator[Triple]:
        """The triples of all its graphs. `graphs` gets each under its graph's name, or the base.

        Checking every term in Python is slow, so a document is mended only once it has failed.
        """
        given, strict = 0, None
        # JSON-LD's strict parser drops a statement with an invalid term, and does not say so.
        if self.syntax != RdfFormat.JSON_LD:
            try:
                for triple in self._triples(self._quads(lenient=False), graphs):
                    yield triple
                    given += 1
                return
            except SyntaxError as error:
                strict = error
        if graphs:
            graphs.clear()
        before = len(self.mender.iris) + len(self.mender.tags)
        fault = None
        try:
            mended = self.mender.quads(self._quads(lenient=True))
            yield from islice(self._triples(mended, graphs), given, None)
        except SyntaxError as error:
            fault = error
        if len(self.mender.iris) + len(self.mender.tags) == before:
            fault = strict or fault
        if fault:
            cause = " ".join(_PLACE.sub("", fault.msg).split())
            raise InputError(self.name, f"not valid RDF: {cause}", fault.lineno, fault.offset)

    def _quads(self, *, lenient: bool) -> Iterable[Quad]:
        quads = pyoxigraph.parse(self.rewound(), self.syntax, base_iri=self.base, lenient=lenient)
        return filter(_is_stated, quads) if self.syntax == RdfFormat.JSON_LD else quads

    def _triples(
        self, quads: Iterable[Quad], graphs: dict[NamedNode, list[Triple]] | None
    ) -> Iterator[Triple]:
        blanks: dict[BlankNode, BlankNode] = {}
        scope, default = self.scope, NamedNode(self.base)

        def renamed(node: BlankNode) -> BlankNode:
            return blanks.get(node) or blanks.setdefault(node, BlankNode(f"{scope}n{len(blanks)}"))

        for quad in quads:
            subject, term = quad.subject, quad.object
            if isinstance(subject, BlankNode):
                subject = renamed(subject)
            if isinstance(term, BlankNode):
                term = renamed(term)
            elif isinstance(term, pyoxigraph.Triple):
                raise InputError(self.name, "has a triple term of RDF 1.2, which is not supported")
            triple: Triple = subject, quad.predicate, term  # type: ignore[assignment]
            if graphs is not None:
                name = quad.graph_name
                graphs.setdefault(name if isinstance(name, NamedNode) else default, []).append(
                    triple
                )
            yield triple


def _is_stated(quad: Quad) -> bool:
    """JSON-LD ignores a key or an id that no context or base makes an IRI."""
    return all(is_absolute(term.value) for term in quad if isinstance(term, NamedNode))
