"""RDF terms and the namespaces that Kakehashi writes.

Every stage passes pyoxigraph's terms in plain tuples. rdflib's are far slower to make, so they
appear only at the edge of the Python API (`graphs`).
"""

from functools import lru_cache
from typing import TypeAlias

from pyoxigraph import BlankNode, Literal, NamedNode

Node: TypeAlias = NamedNode | BlankNode
Term: TypeAlias = NamedNode | BlankNode | Literal
Triple: TypeAlias = tuple[Node, NamedNode, Term]


class Namespace(str):
    """An IRI prefix. Call it to name a term: `RDFS("label")`."""

    __slots__ = ()

    def __call__(self, name: str) -> NamedNode:
        return NamedNode(self + name)


RDF = Namespace("http://www.w3.org/1999/02/22-rdf-syntax-ns#")
RDFS = Namespace("http://www.w3.org/2000/01/rdf-schema#")
OWL = Namespace("http://www.w3.org/2002/07/owl#")
XSD = Namespace("http://www.w3.org/2001/XMLSchema#")
SKOS = Namespace("http://www.w3.org/2004/02/skos/core#")
FOAF = Namespace("http://xmlns.com/foaf/0.1/")
DC = Namespace("http://purl.org/dc/elements/1.1/")
DCTERMS = Namespace("http://purl.org/dc/terms/")
SCHEMA = Namespace("https://schema.org/")
XHTML = Namespace("http://www.w3.org/1999/xhtml/vocab#")
WN = Namespace("http://xmlns.com/wordnet/1.6/")
PWN30 = Namespace("http://wordnet-rdf.princeton.edu/pwn30/")
JP = Namespace("https://w3id.org/kakehashi/jp/")
SENSE = Namespace("https://w3id.org/kakehashi/sense/")
KH = Namespace("https://w3id.org/kakehashi/terms#")

PREFIXES: dict[str, str] = {
    "rdf": RDF,
    "rdfs": RDFS,
    "owl": OWL,
    "xsd": XSD,
    "skos": SKOS,
    "foaf": FOAF,
    "dc": DC,
    "dcterms": DCTERMS,
    "schema": SCHEMA,
    "xhtml": XHTML,
    "wn": WN,
    "pwn30": PWN30,
    "jp": JP,
    "sense": SENSE,
    "kh": KH,
}

TYPE = RDF("type")
LABEL = RDFS("label")


def abbreviate(iri: str) -> str:
    """`dc:title` for an IRI under one of the usual prefixes, and `<IRI>` for any other."""
    for prefix, namespace in PREFIXES.items():
        if iri.startswith(namespace):
            return f"{prefix}:{iri[len(namespace) :]}"
    return f"<{iri}>"


def expand(name: str) -> str:
    """The IRI that a user means by `dc:title`, `<IRI>` or a bare IRI."""
    prefix, colon, local = name.partition(":")
    if colon and prefix in PREFIXES:
        return PREFIXES[prefix] + local
    return name.removeprefix("<").removesuffix(">")


@lru_cache(20_000)
def term_name(iri: str) -> str:
    """A prefixed name if there is one, else the IRI itself."""
    return abbreviate(iri).removeprefix("<").removesuffix(">")
