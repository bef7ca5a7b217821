"""rdflib plugins: the parser `kakehashi`, and the query processors `rdql` and `squish`."""

import io
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import rdflib
from pyoxigraph import BlankNode, Literal, NamedNode, Quad, Store, Variable
from rdflib.parser import InputSource, Parser
from rdflib.query import Processor

from .extract.errors import UsageError
from .extract.rdf.rdflib_terms import from_graph, from_rdflib, to_rdflib
from .extract.rdf.terms import PREFIXES, XSD, Term, Triple
from .extract.sources.source import NO_ADDRESS, Source
from .query import ask, parse_query

_GRAPH = NamedNode(NO_ADDRESS)
_STRING = XSD("string")


class PageParser(Parser):
    """`Graph().parse("page.html", format="kakehashi")`, with any options of `kakehashi.enrich`."""

    def parse(self, source: InputSource, sink: rdflib.Graph, **options: Any) -> None:
        from .pipeline.enricher import enrich

        graph = enrich(_input(source), **options).graph
        for prefix, namespace in PREFIXES.items():
            sink.bind(prefix, str(namespace), override=False)
        sink += graph


def _input(source: InputSource) -> Source:
    """The input that rdflib has opened, with all that is known of its address and encoding."""
    stream: Any = source.getByteStream()
    characters: Any = source.getCharacterStream()
    name = getattr(stream, "name", None)
    path = Path(name) if isinstance(name, str) and os.path.isfile(name) else None  # noqa: PTH113
    address = source.getPublicId() or None
    if path and address in (None, source.getSystemId()):
        address = path.resolve().as_uri()
    headers = getattr(source, "response_info", None)
    # Text that is already decoded must not be decoded again by the page's own declaration.
    charset: str | None
    if isinstance(characters, io.StringIO):
        data, charset = characters.read().encode(errors="replace"), "utf-8"
    else:
        data, charset = stream.read(), headers.get_content_charset() if headers else None
    label = str(path or address or "input")
    return Source(label, data, address and str(address), source.content_type, charset, path)


class RDQLProcessor(Processor):
    """`graph.query(text, processor="rdql")`. The graph is the data, so FROM is not read."""

    syntax = "rdql"

    def __init__(self, graph: rdflib.Graph) -> None:
        self.graph = graph

    def query(  # type: ignore[override]
        self,
        strOrQuery: str,
        initBindings: Mapping[str, rdflib.term.Identifier] | None = None,
        initNs: Mapping[str, Any] | None = None,
        DEBUG: bool = False,
        base: str | None = None,
    ) -> Mapping[str, Any]:
        prefixes = PREFIXES | {prefix: str(iri) for prefix, iri in (initNs or {}).items()}
        query = parse_query(strOrQuery, syntax=self.syntax, base=base, prefixes=prefixes)
        if initBindings:
            query = parse_query(query.sparql + _values(initBindings), syntax="sparql", base=base)
        triples = list(from_graph(self.graph))
        results = ask(replace(query, sources=()), [(_GRAPH, triples)])
        spellings = _spellings(triples)
        variables = list(map(rdflib.Variable, results.variables))
        bindings = [
            {
                name: to_rdflib(spellings.get(term, term))
                for name, term in zip(variables, row, strict=True)
                if term is not None
            }
            for row in results.terms
        ]
        return {"type_": "SELECT", "vars_": variables, "bindings": bindings}


class SquishProcessor(RDQLProcessor):
    """`graph.query(text, processor="squish")`."""

    syntax = "squish"


def _spellings(triples: Iterable[Triple]) -> dict[object, Term]:
    """The graph's own term for each literal as Oxigraph respells it: "1.50" for "1.5".

    A caller looks an answer up in the graph. RDQL computes no values, so each comes from there.
    """
    typed = {
        BlankNode(): term
        for term in dict.fromkeys(term for _, _, term in triples)
        if isinstance(term, Literal) and not term.language and term.datatype != _STRING
    }
    scratch = Store()
    scratch.extend(Quad(key, _GRAPH, term) for key, term in typed.items())
    return {quad.object: typed[cast(BlankNode, quad.subject)] for quad in scratch}


def _values(bindings: Mapping[str, rdflib.term.Identifier]) -> str:
    """The SPARQL clause that gives some variables their values."""
    if any(isinstance(term, rdflib.BNode) for term in bindings.values()):
        raise UsageError("initBindings takes IRIs and literals, not blank nodes")
    names = " ".join(str(Variable(name.removeprefix("?"))) for name in bindings)
    terms = " ".join(str(from_rdflib(term)) for term in bindings.values())
    return f" VALUES ({names}) {{ ({terms}) }}"
