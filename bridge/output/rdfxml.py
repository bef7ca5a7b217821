"""RDF/XML. Oxigraph writes it; this mends or refuses what other parsers would misread."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import BinaryIO

import numpy as np
import pyoxigraph
from pyoxigraph import BlankNode, Literal, NamedNode

from ..extract.errors import UsageError
from ..extract.rdf.terms import RDF, TYPE
from ..extract.rdf.xmlnames import NAME
from .numbered import NumberedTriples

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# pyoxigraph makes an element name of a class even where it is none, but leaves this alone.
_TYPE_IN_FULL = RDF("type-in-full")


def write_rdfxml(
    parts: Iterable[NumberedTriples], stream: BinaryIO, prefixes: Mapping[str, str]
) -> None:
    triples = (triple for part in parts for triple in _fit_for_xml(part))
    mending = _Mending(stream)
    xml = pyoxigraph.RdfFormat.RDF_XML
    pyoxigraph.serialize(triples, mending, xml, prefixes=dict(prefixes))  # type: ignore[arg-type]
    mending.write(b"\n")


class _Mending:
    """Passes a document on in whole lines, mended."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._waiting = b""

    def write(self, data: bytes) -> int:
        whole, end, self._waiting = (self._waiting + data).rpartition(b"\n")
        whole = whole.replace(b"<rdf:type-in-full ", b"<rdf:type ")
        # An XML parser would read a bare carriage return as a line feed.
        self._stream.write(whole.replace(b"\r", b"&#13;") + end)
        return len(data)

    def flush(self) -> None:
        self._stream.flush()


def _fit_for_xml(triples: NumberedTriples) -> Iterator[pyoxigraph.Triple]:
    terms = triples.terms()
    is_type = np.zeros(len(terms), np.bool_)
    for place in np.unique(triples.predicates).tolist():
        is_type[place] = terms[place] == TYPE
        if not _ends_in_name(terms[place].value):
            raise UsageError(
                f"RDF/XML cannot hold the property {terms[place]}, which does not end in an "
                "XML name: choose another format"
            )
    for place, term in enumerate(terms.tolist()):
        if type(term) is Literal and (control := _NOT_XML.search(term.value)):
            predicate = terms[triples.predicates[triples.objects == place][0]]
            raise UsageError(
                f"RDF/XML cannot hold the character U+{ord(control[0]):04X} in a value of "
                f"{predicate}: choose another format"
            )
        if type(term) is BlankNode and not NAME.fullmatch(term.value):
            terms[place] = BlankNode(f"x{term.value.encode().hex()}")
    for s, p, o in triples.blocks():
        predicates, objects = terms[p].tolist(), terms[o].tolist()
        for place in np.flatnonzero(is_type[p]).tolist():
            if type(kind := objects[place]) is NamedNode and not _ends_in_name(kind.value):
                predicates[place] = _TYPE_IN_FULL
        yield from map(pyoxigraph.Triple, terms[s].tolist(), predicates, objects)


@lru_cache(maxsize=4096)
def _ends_in_name(iri: str) -> bool:
    return bool(NAME.fullmatch(re.split(r"[^-.\w\x80-\U0010ffff]", iri)[-1].lstrip("-.0123456789")))
