"""Microdata, by the W3C's note "Microdata to RDF"."""

import re
from collections.abc import Iterator
from functools import cached_property

from lxml import etree
from lxml.etree import _Element
from pyoxigraph import BlankNode, Literal, NamedNode

from ..html.attributes import language_of, tokens
from ..html.carried_rdf import iri, settled
from ..html.text import collapse
from ..model import Document, Extraction
from ..options import Options
from ..rdf.iris import resolve
from ..rdf.literals import NUMBERS, TIMES, datatype_of, tagged
from ..rdf.terms import TYPE, Node, Term, Triple

_URL_ATTRIBUTES = {
    **dict.fromkeys(("a", "area", "link"), "href"),
    **dict.fromkeys(("audio", "embed", "iframe", "img", "source", "track", "video"), "src"),
    "object": "data",
}
_SCHEMA = re.compile(r"https?://schema\.org/")
_VISIBLE_TEXT = etree.XPath("descendant::text()[not(parent::script or parent::style)]")


def read(document: Document, options: Options, found: Extraction) -> None:
    if document.root.tag == "html":
        found.statements += settled(_Items(document).triples(), document.address)


class _Items:
    """Reads the microdata items of one page."""

    def __init__(self, document: Document) -> None:
        self.document = document
        scopes = document.root.xpath("descendant-or-self::*/@itemscope")
        self.nodes: dict[_Element, Node] = {
            scope.getparent(): self._link(scope.getparent(), "itemid") or BlankNode()
            for scope in scopes
        }

    @cached_property
    def ids(self) -> dict[str, _Element]:
        return {str(name): name.getparent() for name in reversed(self.document.root.xpath("//@id"))}

    def triples(self) -> Iterator[Triple]:
        done: set[_Element] = set()
        is_value = {
            item: bool(item.get("itemprop") or item.get("itemprop-reverse")) for item in self.nodes
        }
        # Values come last, for those that no item claims: pages often put itemprop on a top item.
        for top in sorted(self.nodes, key=is_value.__getitem__):
            pending = [(top, f"{self.document.base}#")]
            for item, inherited in pending:
                if item not in done:
                    done.add(item)
                    vocabulary = _vocabulary(item) or inherited
                    elements = list(self._properties(item))
                    yield from self._describe(item, elements, vocabulary)
                    pending += [(each, vocabulary) for each in elements if each in self.nodes]

    def _describe(
        self, item: _Element, elements: list[_Element], vocabulary: str
    ) -> Iterator[Triple]:
        subject = self.nodes[item]
        yield from ((subject, TYPE, kind) for kind in map(iri, tokens(item, "itemtype")) if kind)
        for element in elements:
            if (value := self._value(element)) is None:
                continue
            for name in tokens(element, "itemprop"):
                if predicate := iri(name) or iri(vocabulary + name):
                    yield subject, predicate, value
                if name == "additionalType" and isinstance(value, NamedNode):
                    yield subject, TYPE, value
            for name in tokens(element, "itemprop-reverse"):
                predicate = iri(name) or iri(vocabulary + name)
                if predicate and not isinstance(value, Literal):
                    yield value, predicate, subject

    def _properties(self, item: _Element) -> Iterator[_Element]:
        referred = [self.ids[name] for name in tokens(item, "itemref") if name in self.ids]
        stack = [*item.iterchildren(etree.Element), *referred][::-1]
        seen = {item}
        while stack:
            element = stack.pop()
            if element in seen:
                continue
            seen.add(element)
            if element.get("itemprop") or element.get("itemprop-reverse"):
                yield element
            if element not in self.nodes:
                stack += element.iterchildren(etree.Element, reversed=True)

    def _value(self, element: _Element) -> Term | None:
        if element in self.nodes:
            return self.nodes[element]
        text, forms = element.get("content"), {}
        if text is None and (attribute := _URL_ATTRIBUTES.get(str(element.tag))):
            return self._link(element, attribute)
        if text is None and element.tag in ("data", "meter"):
            text = element.get("value", "")
            return Literal(text, datatype=datatype_of(text, NUMBERS))
        if element.tag == "time":
            text, forms = text or element.get("datetime"), TIMES
        if text is None:
            text = collapse("".join(_VISIBLE_TEXT(element)))
        if datatype := datatype_of(text, forms):
            return Literal(text, datatype=datatype)
        return tagged(text, language_of(element))

    def _link(self, element: _Element, attribute: str) -> NamedNode | None:
        reference = element.get(attribute)
        return None if reference is None else resolve(reference, self.document.base)


def _vocabulary(item: _Element) -> str | None:
    """Where an item's plain property names go: beside its first type."""
    kind = next(filter(None, map(iri, tokens(item, "itemtype"))), None)
    if kind is None:
        return None
    # schema.org's types are extended by adding to their path.
    prefix = _SCHEMA.match(kind.value) or re.match(r".*#|.*//.*/", kind.value)
    return prefix[0] if prefix else f"{kind.value}#"
