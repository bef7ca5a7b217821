"""XHTML extended with other vocabularies, as elements and attributes among the page's own."""

import re
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element
from pyoxigraph import BlankNode, Literal, NamedNode

from ..html.attributes import HTML, XML, as_xml, declared_prefixes, text_of
from ..html.carried_rdf import RDF_ROOT, iri, settled
from ..model import Document, Extraction
from ..options import Options
from ..patterns import lazy_pattern
from ..rdf.iris import fragment, resolve
from ..rdf.literals import tagged
from ..rdf.terms import RDF, TYPE, Node, Term, Triple

_RDF = f"{{{RDF}}}"
_SYNTAX = frozenset(map(RDF, ("about", "ID", "nodeID", "resource", "datatype", "parseType")))
_SKIPPED = (RDF_ROOT, "{http://www.w3.org/2000/svg}svg")
_NOT_VOCABULARIES = lazy_pattern(
    r"//ogp\.me/ns/fb#|/2003/g/data-view#|//(?:[\w.]+\.)?(?:microsoft|thymeleaf|facebook|mixi)\."
)
"""Namespaces that look like vocabularies, but hold widgets or instructions."""
_DEFAULT_NAMESPACE = lazy_pattern(r"""xmlns\s*=\s*["']([^"']+)""")


def read(document: Document, options: Options, found: Extraction) -> None:
    if document.root.tag == "html" and _uses_a_vocabulary(document):
        triples = _Reader(document).describe(as_xml(document), NamedNode(found.base))
        found.statements += settled(triples, document.address)


def _is_vocabulary(namespace: str) -> bool:
    """RDF joins a namespace and a name, so a vocabulary's ends in a separator."""
    return namespace.endswith(("#", "/")) and not _NOT_VOCABULARIES.search(namespace)


def _uses_a_vocabulary(document: Document) -> bool:
    """Most pages that declare prefixes do so for RDFa, and need no second tree."""
    text = document.text
    if document.xml and any(map(_is_vocabulary, _DEFAULT_NAMESPACE.findall(text))):
        return True
    return any(
        re.search(rf"{prefix}:(?:(?<=<{prefix}:)|(?<=\s{prefix}:)[\w.-]+\s*=)", text)
        for prefix in (
            re.escape(p) for p, ns in declared_prefixes(text).items() if _is_vocabulary(ns)
        )
    )


def _term(name: object) -> NamedNode | None:
    """The vocabulary's term that an element or an attribute is named with."""
    namespace, brace, local = str(name).lstrip("{").partition("}")
    return iri(namespace + local) if brace and _is_vocabulary(namespace) else None


def _is_class(term: NamedNode | None, element: _Element) -> bool:
    return term is not None and etree.QName(element).localname[0].isupper()


class _Reader:
    """Reads the elements and attributes of other vocabularies as statements."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.nodes: dict[object, BlankNode] = {}

    def describe(self, element: _Element, subject: Node) -> Iterator[Triple]:
        """What an element and its descendants say, where `subject` is being described."""
        if element.tag in _SKIPPED:
            return
        term = _term(element.tag)
        if term is None:
            subject = self._named(element) or self._thing(element) or subject
            yield from self._attributes(element, self._owner(element) or subject)
        elif _is_class(term, element):
            subject = self._node(element)
            if term != RDF("Description"):
                yield subject, TYPE, term
            yield from self._attributes(element, subject)
        else:
            subject = self._link(element, f"{_RDF}about") or subject
            values = self._values(element)
            yield from ((subject, term, value) for value in values)
            if values and not isinstance(values[0], Literal):
                subject = values[0]
                yield from self._attributes(element, subject)
        for child in element.iterchildren(etree.Element):
            yield from self.describe(child, subject)

    def _values(self, element: _Element) -> list[Term]:
        if target := self._link(element, f"{_RDF}resource"):
            return [target]
        children = list(element.iterchildren(etree.Element))
        if nodes := [child for child in children if _is_class(_term(child.tag), child)]:
            return list(map(self._node, nodes))
        text = text_of(element)
        attributes = any(_term(name) not in (None, *_SYNTAX) for name in element.attrib)
        structured = element.get(f"{_RDF}parseType") == "Resource" or (attributes and not text)
        if structured or element.get(f"{_RDF}nodeID"):
            return [self._blank(element)]
        links = [child for child in children if child.tag == f"{{{HTML}}}a"]
        if len(links) == 1 and text_of(links[0]) == text and (to := self._link(links[0], "href")):
            return [to]
        if datatype := self._link(element, f"{_RDF}datatype"):
            return [Literal(text, datatype=datatype)]
        return [tagged(text, element.get(f"{XML}lang"))] if text else []

    def _attributes(self, element: _Element, subject: Node) -> Iterator[Triple]:
        for name, value in element.items():
            if (term := _term(name)) is None or term in _SYNTAX:
                continue
            if term != TYPE:
                yield subject, term, tagged(value, element.get(f"{XML}lang"))
            elif kind := self._link(element, name):
                yield subject, TYPE, kind

    def _node(self, element: _Element) -> Node:
        return self._named(element) or self._identified(element) or self._blank(element)

    def _blank(self, element: _Element) -> BlankNode:
        return self.nodes.setdefault(element.get(f"{_RDF}nodeID") or element, BlankNode())

    def _named(self, element: _Element) -> NamedNode | None:
        return self._link(element, f"{_RDF}about") or self._identified(element, f"{_RDF}ID")

    def _thing(self, element: _Element) -> NamedNode | None:
        """`<p class="Concert" id="c01">` is a thing, and `<div id="main">` only a place."""
        is_typed = any(name[0].isupper() for name in element.get("class", "").split())
        return self._identified(element) if is_typed else None

    def _owner(self, element: _Element) -> NamedNode | None:
        """What the attributes of one of HTML's elements describe."""
        if element.getparent() is None or element.tag in (f"{{{HTML}}}head", f"{{{HTML}}}body"):
            return None
        target = self._link(element, "href") or self._link(element, "src")
        return self._named(element) or target or self._identified(element)

    def _identified(self, element: _Element, attribute: str = "id") -> NamedNode | None:
        name = element.get(attribute)
        return fragment(self.document.address, name) if name else None

    def _link(self, element: _Element, attribute: str) -> NamedNode | None:
        reference = element.get(attribute)
        return None if reference is None else resolve(reference, self.document.base)
