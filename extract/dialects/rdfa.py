"""RDFa 1.1, Open Graph included.

pyRdfa does the processing, in `distiller`. It loads rdflib, which takes longer than the rest of
extraction, so a page whose only RDFa is Open Graph's `meta` elements is read without it.
"""

from functools import cache

from lxml.etree import _Element
from pyoxigraph import NamedNode

from ..html.attributes import language_of, tokens
from ..html.carried_rdf import iri, settled
from ..model import Document, Extraction
from ..options import Options
from ..rdf.literals import tagged
from ..rdf.terms import Triple
from .rdfa_prefixes import in_scope

OPEN_GRAPH = {
    "og": "http://ogp.me/ns#",
    **{
        prefix: f"http://ogp.me/ns/{prefix}#"
        for prefix in ("article", "book", "fb", "music", "product", "profile", "video", "website")
    },
}
"""Pages seldom declare these, because Open Graph's readers do not need them to."""

_UNDECLARED = ("twitter", "al")
"""Nobody declares these, so by RDFa's rules `twitter:card` is an IRI as it stands."""
_TERMS = frozenset({"describedby", "license", "role"})
_PLAIN_META = frozenset({"property", "content", "name", "id", "class", "lang", "itemprop"})


def read(document: Document, options: Options, found: Extraction) -> None:
    marked = _marked(document.root)
    if not marked:
        return
    triples = _open_graph(marked, document)
    if triples is None:
        from .rdfa_distiller import distil

        triples = distil(document, marked + _licences(document), OPEN_GRAPH)
    found.statements += settled(triples, document.address)


def _marked(root: _Element) -> list[_Element]:
    """The elements that can only be meant as RDFa. A plain `rel` is HTML's, outside a `vocab`."""
    having = {
        name: [value.getparent() for value in root.xpath(f"descendant-or-self::*/@{name}")]
        for name in ("property", "typeof", "vocab", "about", "rel", "rev")
    }
    links = [
        element
        for name in ("rel", "rev")
        for element in having[name]
        if having["vocab"] or ":" in element.get(name)
    ]
    return having["property"] + having["typeof"] + having["vocab"] + having["about"] + links


def _licences(document: Document) -> list[_Element]:
    """The links whose plain types RDFa knows."""
    return [
        element
        for element in document.root.xpath("descendant::*/@rel/..")
        if _TERMS.intersection(element.get("rel").lower().split())
    ]


def _open_graph(marked: list[_Element], document: Document) -> list[Triple] | None:
    """The triples, if all the RDFa is Open Graph in the head."""
    triples: list[Triple] = []
    namespaces = cache(lambda head: OPEN_GRAPH | in_scope(head, document.address))
    for meta in marked:
        head, content = meta.getparent(), meta.get("content")
        if meta.tag != "meta" or content is None or head is None or head.tag != "head":
            return None
        if any(name not in _PLAIN_META and not name.startswith("data-") for name in meta.keys()):  # noqa: SIM118
            return None
        for name in tokens(meta, "property"):
            prefix, colon, local = name.partition(":")
            namespace = namespaces(head).get(prefix.lower())
            if not colon or not (namespace or prefix in _UNDECLARED):
                return None
            if predicate := iri(namespace + local if namespace else name):
                value = tagged(content, language_of(meta))
                triples.append((NamedNode(document.base), predicate, value))
    return triples
