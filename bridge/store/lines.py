"""Triples as the store keeps them: three terms, each written as in N-Triples.

Text can be compared, hashed and filtered many times faster than terms can be made, and most of
what the merge reads it passes over.
"""

import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias, cast

from pyoxigraph import BlankNode, RdfFormat, parse

from ..extract.rdf.graph_names import INFERRED, MAPPING
from ..extract.rdf.terms import Term, Triple

Line: TypeAlias = tuple[str, str, str]

MERGED = f"<https://w3id.org/kakehashi/store{INFERRED}>"
"""The graph that holds what follows from several pages together."""


def graph_names(base: str) -> tuple[str, str, str]:
    """A page's graphs: what it says, the axioms that map its labels, and what follows."""
    return f"<{base}>", f"<{base}{MAPPING}>", f"<{base}{INFERRED}>"


def base_of(graph: str) -> str:
    return graph[1:-1].removesuffix(MAPPING).removesuffix(INFERRED)


def is_inferred(graph: str) -> bool:
    return graph.endswith(f"{INFERRED}>")


def to_line(triple: Triple) -> Line:
    subject, predicate, term = triple
    return str(subject), str(predicate), str(term)


def to_triples(lines: Iterable[Line]) -> Iterator[Triple]:
    text = "".join(f"{s} {p} {o} .\n" for s, p, o in lines)
    for quad in parse(text, RdfFormat.N_TRIPLES, lenient=True):
        yield cast(Triple, (quad.subject, quad.predicate, quad.object))


def pack(graphs: Mapping[str, Iterable[Line]]) -> bytes:
    """The graphs as compressed N-Quads."""
    quads = [f"{s} {p} {o} {name} .\n" for name, lines in graphs.items() for s, p, o in lines]
    return zlib.compress("".join(quads).encode(), 1)


def nquads(packed: bytes) -> bytes:
    return zlib.decompress(packed)


def without(quads: bytes, graph: str) -> bytes:
    """N-Quads without those of one graph."""
    end = f" <{graph}> .".encode()
    return b"".join(quad + b"\n" for quad in quads.split(b"\n")[:-1] if not quad.endswith(end))


def merged_quad(triple: str) -> bytes:
    return f"{triple} {MERGED} .\n".encode()


def unpack(packed: bytes, *, inferred: bool = True, only: str = "") -> list[Line]:
    """The triples of all the graphs, of the stated ones alone, or of `only` one."""
    lines, end = [], f" <{only}> ." if only else ""
    for quad in nquads(packed).decode().split("\n")[:-1]:
        if quad.endswith(end) and (inferred or not quad.endswith(f"{INFERRED}> .")):
            subject, predicate, rest = quad.split(" ", 2)
            lines.append((subject, predicate, rest[: rest.rindex(" <")]))
    return lines


def pack_notes(notes: Mapping[Line, Sequence[str]]) -> bytes:
    by_text = {" ".join(line): each for line, each in notes.items()}
    return zlib.compress(json.dumps(by_text).encode(), 1)


def unpack_notes(packed: bytes) -> dict[str, list[str]]:
    notes: dict[str, list[str]] = json.loads(zlib.decompress(packed))
    return notes


class Scope:
    """Writes one page's terms, with blank nodes that are its own and the same on every run."""

    def __init__(self, base: str) -> None:
        self._prefix = f"_:p{hashlib.sha256(base.encode()).hexdigest()[:20]}n"
        self._blanks: dict[str, str] = {}

    def term(self, term: Term) -> str:
        text = str(term)
        return self.name(text) if text[0] == "_" else text

    def name(self, blank: str) -> str:
        return self._blanks.setdefault(blank, f"{self._prefix}{len(self._blanks)}")

    def line(self, triple: Triple) -> Line:
        subject, predicate, term = triple
        if type(subject) is BlankNode or type(term) is BlankNode:
            return self.term(subject), str(predicate), self.term(term)
        return str(subject), str(predicate), str(term)
