"""Writing triples in the six RDF syntaxes, so that other parsers read back the same graph."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, TypeAlias

import pyoxigraph
from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from ..extract.errors import UsageError
from ..extract.rdf.parsing import SYNTAXES
from ..extract.rdf.terms import LABEL, PREFIXES, RDF, TYPE, XSD, Node, Term, Triple
from ..extract.rdf.xmlnames import NAME
from ..extract.sources.formats import EXTENSIONS, RDF_FORMATS
from .files import replacing

Graphs: TypeAlias = Iterable[tuple[NamedNode | None, Iterable[Triple]]]

_EXTENSIONS = {**EXTENSIONS, ".xml": "xml", ".owl": "xml", ".json": "jsonld"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# pyoxigraph makes an element name of a class even where it is none, but leaves this alone.
_TYPE_IN_FULL = RDF("type-in-full")
_STRING = XSD("string")


def write(
    graphs: Graphs,
    output: str | os.PathLike[str] | None = None,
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


def output_format(output: str | os.PathLike[str] | None, format: str | None) -> str:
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
    if format in ("nt", "nq"):
        _write_lines(graphs, stream, named=format == "nq")
        return
    if format != "trig":
        graphs = [(None, chain.from_iterable(triples for _, triples in graphs))]
    merged: dict[NamedNode | None, dict[Triple, None]] = {}
    for name, triples in graphs:
        merged.setdefault(name, {}).update(dict.fromkeys(triples))
    quads = (
        Quad(*triple, name) for name, triples in merged.items() for triple in _grouped(triples)
    )
    if format == "jsonld":
        stream.write(_serialized(quads, format, {}) + b"\n")
        return
    used = _used(prefixes, chain.from_iterable(merged.values()))
    if format == "xml":
        document = _serialized(map(_fit_for_xml, quads), format, used)
        document = document.replace(b"<rdf:type-in-full ", b"<rdf:type ")
        # An XML parser would read a bare carriage return as a line feed.
        stream.write(document.replace(b"\r", b"&#13;") + b"\n")
    else:
        stream.write(_spaced(_serialized(quads, format, used)))


def _write_lines(graphs: Graphs, stream: BinaryIO, *, named: bool) -> None:
    # Hashes of the lines take far less memory than the lines; 128 bits make a clash unthinkable.
    seen: set[int] = set()
    for name, triples in graphs:
        end = f" {name} .\n" if named and name else " .\n"
        lines = (f"{s} {p} {o}{end}" for s, p, o in triples)
        while batch := list(islice(lines, 4096)):
            fresh = []
            for line in batch:
                key = (hash(line) << 64) + hash(line + " ")
                if key not in seen:
                    seen.add(key)
                    fresh.append(line)
            stream.write("".join(fresh).encode())


def _serialized(quads: Iterable[Quad], format: str, prefixes: dict[str, str]) -> bytes:
    return pyoxigraph.serialize(quads, format=SYNTAXES[format], prefixes=prefixes) or b""


def _grouped(triples: Iterable[Triple]) -> Iterator[Triple]:
    """Each subject's triples together, its types and labels first, and otherwise as they came."""
    subjects: dict[Node, list[Triple]] = {}
    for triple in triples:
        subjects.setdefault(triple[0], []).append(triple)
    for group in subjects.values():
        order = {TYPE: 0, LABEL: 1}
        yield from sorted(group, key=lambda triple: order.setdefault(triple[1], len(order)))


def _used(prefixes: Mapping[str, str], triples: Iterable[Triple]) -> dict[str, str]:
    terms: set[Term] = set()
    for subject, predicate, term in triples:
        terms.add(subject)
        if predicate != TYPE:
            terms.add(predicate)
        if not isinstance(term, Literal):
            terms.add(term)
        elif not term.language and term.datatype != _STRING:
            terms.add(term.datatype)
    iris = [term.value for term in terms]
    lines = "\n" + "\n".join(iris)
    # rdflib cannot read a prefixed name that ends in a full stop.
    dotted = [iri for iri in iris if iri.endswith(".")]
    return {
        prefix: str(namespace)
        for prefix, namespace in prefixes.items()
        if f"\n{namespace}" in lines and not any(iri.startswith(namespace) for iri in dotted)
    }


def _spaced(turtle: bytes) -> bytes:
    """Sorted prefixes, and an empty line before each subject. No literal holds a raw line break."""
    start = re.match(rb"(?:@prefix .*\n)*", turtle)
    head = start[0] if start else b""
    body = re.sub(rb"(?<= \.\n)(?=[^}])|(?<=\n}\n)(?=.)", b"\n", turtle[len(head) :])
    body = re.sub(rb"\n(\t+)", lambda tabs: b"\n" + b"    " * len(tabs[1]), body)
    return b"".join(sorted(head.splitlines(keepends=True))) + b"\n" * bool(head) + body


def _fit_for_xml(quad: Quad) -> Quad:
    subject, predicate, term = quad.subject, quad.predicate, quad.object
    if isinstance(term, Literal) and (control := _NOT_XML.search(term.value)):
        raise UsageError(
            f"RDF/XML cannot hold the character U+{ord(control[0]):04X} in a value of "
            f"{predicate}: choose another format"
        )
    if not _ends_in_name(predicate.value):
        raise UsageError(
            f"RDF/XML cannot hold the property {predicate}, which does not end in an XML name: "
            "choose another format"
        )
    if predicate == TYPE and isinstance(term, NamedNode) and not _ends_in_name(term.value):
        predicate = _TYPE_IN_FULL
    if isinstance(subject, BlankNode) and not NAME.fullmatch(subject.value):
        subject = BlankNode(f"x{subject.value.encode().hex()}")
    if isinstance(term, BlankNode) and not NAME.fullmatch(term.value):
        term = BlankNode(f"x{term.value.encode().hex()}")
    return Quad(subject, predicate, term)


@lru_cache(maxsize=4096)
def _ends_in_name(iri: str) -> bool:
    return bool(NAME.fullmatch(re.split(r"[^-.\w\x80-\U0010ffff]", iri)[-1].lstrip("-.0123456789")))
