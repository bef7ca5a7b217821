"""Writing triples in the six RDF syntaxes, so that other parsers read back the same graph."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import BinaryIO, TypeAlias

import pyoxigraph
from pyoxigraph import NamedNode, RdfFormat

from ..extract.errors import UsageError
from ..extract.rdf.terms import PREFIXES, Triple
from ..extract.sources.formats import EXTENSIONS, RDF_FORMATS
from .files import Destination, replacing
from .numbered import NumberedTriples
from .turtle import Turtle, lines

Graphs: TypeAlias = Iterable[tuple[NamedNode | None, Iterable[Triple]]]
Parts: TypeAlias = Iterable[tuple[str, NumberedTriples]]
"""Triples to write as they come, each lot with its graph's term, or "" for the default graph."""

QUAD_FORMATS = ("nq", "trig")

_EXTENSIONS = {**EXTENSIONS, ".xml": "xml", ".owl": "xml", ".json": "jsonld"}


def write(
    graphs: Graphs,
    output: Destination = None,
    format: str | None = None,
    *,
    prefixes: Mapping[str, str] = PREFIXES,
) -> None:
    """Write named graphs to a file or standard output. Only "nq" and "trig" keep the names.

    The format defaults to the one that the file's extension names, else to Turtle.
    """
    format = output_format(output, format)
    with replacing(output) as stream:
        dump(graphs, stream, format, prefixes=prefixes)


def output_format(output: Destination, format: str | None) -> str:
    """The syntax that `write` will use."""
    if format is None:
        implied = _EXTENSIONS.get(Path(output or "").suffix.lower())
        return implied if implied in RDF_FORMATS else "ttl"
    if format not in RDF_FORMATS:
        raise UsageError(f"there is no format {format!r}: choose from {', '.join(RDF_FORMATS)}")
    return format


def dump(
    graphs: Graphs, stream: BinaryIO, format: str, *, prefixes: Mapping[str, str] = PREFIXES
) -> None:
    """As `write`, to an open stream."""
    merged: dict[str, list[Iterable[Triple]]] = {}
    for name, triples in graphs:
        merged.setdefault(str(name) if name and format in QUAD_FORMATS else "", []).append(triples)
    parts = [(name, NumberedTriples.of(chain(*each))) for name, each in merged.items()]
    dump_parts(parts, stream, format, prefixes=prefixes)


def dump_parts(
    parts: Parts, stream: BinaryIO, format: str, *, prefixes: Mapping[str, str] = PREFIXES
) -> None:
    """Write triples without holding them.

    The prefixes come first, so only for a list of parts can the unused ones be left out.
    """
    if isinstance(parts, list) and format in ("ttl", "trig", "xml"):
        prefixes = Turtle(prefixes).needed_by(triples for _, triples in parts)
    parts = _flushing(parts, stream)
    if format in ("nt", "nq"):
        for name, triples in parts:
            stream.writelines(lines(triples, name))
    elif format in ("ttl", "trig"):
        turtle = Turtle(prefixes)
        before = turtle.header() + b"\n" if prefixes else b""
        for name, triples in parts:
            stream.write(before)
            stream.writelines(turtle.statements(triples, name))
            before = b"\n"
    elif format == "xml":
        from .rdfxml import write_rdfxml

        write_rdfxml((triples for _, triples in parts), stream, prefixes)
    else:
        blocks = (block for _, triples in parts for block in lines(triples))
        parsers = (pyoxigraph.parse(block, RdfFormat.N_TRIPLES, lenient=True) for block in blocks)
        pyoxigraph.serialize(chain.from_iterable(parsers), stream, RdfFormat.JSON_LD)
        stream.write(b"\n")


def _flushing(parts: Parts, stream: BinaryIO) -> Iterator[tuple[str, NumberedTriples]]:
    """The parts that have triples. A reader gets each one while the next is being made."""
    for name, triples in parts:
        if len(triples):
            yield name, triples
            stream.flush()
