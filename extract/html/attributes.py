"""What HTML's attributes declare, and a page as XML with its namespaces."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree
from lxml.etree import _Element
from pyoxigraph import NamedNode

from ..model import Document
from ..rdf.iris import resolve
from ..rdf.xmlnames import NAME
from ..sources.xml import parse_xml
from .text import collapse

HTML = "http://www.w3.org/1999/xhtml"
XML = "{http://www.w3.org/XML/1998/namespace}"

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_QUALIFIED = re.compile(r"(?<=[<\s])[\w.-]+:[\w.-]+(?=[\s=/>])")
_DECLARATION = re.compile(r"""xmlns:([\w.-]+)\s*=\s*["']([^"'<>\s]+)["']""")


def text_of(element: _Element) -> str:
    """An element's text on one line."""
    return collapse(str(element.xpath("string()")))


def tokens(element: _Element, attribute: str) -> list[str]:
    return element.get(attribute, "").split()


def script_type(script: _Element) -> str:
    return script.get("type", "").partition(";")[0].strip().lower()


def language_of(element: _Element) -> str:
    """The language in force at an element, or ""."""
    for each in (element, *element.iterancestors()):
        for attribute in (f"{XML}lang", "xml:lang", "lang"):
            if (tag := each.get(attribute)) is not None:
                return tag.strip()
    return ""


def profiles(document: Document) -> list[str]:
    """The IRIs in the head's `profile`."""
    head = next(document.elements("head"), None)
    named = [] if head is None else [resolve(p, document.base) for p in tokens(head, "profile")]
    return [profile.value for profile in named if profile]


def hyperlinks(document: Document) -> Iterator[tuple[_Element, NamedNode]]:
    """Each `link`, `a` and `area` that leads somewhere, with where it leads."""
    for element in document.elements("link", "a", "area"):
        href = element.get("href")
        if href is not None and (target := resolve(href, document.base)):
            yield element, target


def linked(document: Document, relation: str) -> list[NamedNode]:
    """Where the links of one type lead. HTML's link types ignore case."""
    return [
        target
        for element in document.elements("link", "a")
        if relation.lower() in element.get("rel", "").lower().split()
        and (href := element.get("href")) is not None
        and (target := resolve(href, document.base))
    ]


def without_scheme(iri: str) -> str:
    """An IRI in a form for comparing: the W3C now writes its old names with https."""
    return re.sub(r"^https?:", "", iri).rstrip("#/")


def declared_prefixes(text: str) -> dict[str, str]:
    """The namespaces that `xmlns:` declares anywhere in a text, each as it is first bound."""
    return dict(reversed(_DECLARATION.findall(text)))


def as_xml(document: Document) -> _Element:
    """A fresh tree with namespaces. HTML becomes the XHTML that its author would have written."""
    if document.xml is not None:
        root = parse_xml(document.xml, document.name)
        if document.root.tag != "html" or root.tag == f"{{{HTML}}}html":
            return root
    names = _Names(document.text)
    prefixes: dict[Any, str] = {None: HTML, **names.prefixes}
    copies: dict[_Element | None, _Element] = {}
    for node in document.root.iter():
        parent = copies.get(node.getparent())
        if parent is None:
            copy = etree.Element(f"{{{HTML}}}html", nsmap=prefixes)
        elif isinstance(node.tag, str):
            copy = etree.SubElement(parent, names.of(node.tag, HTML) or f"{{{HTML}}}span")
        else:
            copy = etree.Comment(re.sub("-(?=-|$)", "- ", _NOT_XML.sub("", node.text or "")))
            parent.append(copy)
        if isinstance(node.tag, str):
            copy.text = _NOT_XML.sub("", node.text or "")
            for attribute, value in node.items():
                if name := names.of(attribute, ""):
                    copy.set(name, _NOT_XML.sub("", value))
        copy.tail = _NOT_XML.sub("", node.tail or "") or None
        copies[node] = copy
    return copies[document.root]


class _Names:
    """Restores the namespaces that an HTML parser ignores, and the capitals that it drops."""

    def __init__(self, text: str) -> None:
        self.prefixes = {
            prefix: iri
            for prefix, iri in declared_prefixes(text).items()
            if NAME.fullmatch(prefix) and not prefix.startswith("xml") and _is_namespace(iri)
        }
        self.namespaces = {p.lower(): iri for p, iri in self.prefixes.items()} | {"xml": XML[1:-1]}
        written = _QUALIFIED.findall(text) if self.prefixes else []
        self.spellings = {name.lower(): name for name in reversed(written)}

    def of(self, name: str, default: str) -> str | None:
        if name.startswith("{"):
            return name
        prefix, _, local = self.spellings.get(name, name).rpartition(":")
        namespace = self.namespaces.get(prefix.lower()) if prefix else default
        if namespace is None or name == "xmlns" or not NAME.fullmatch(local):
            return None
        return f"{{{namespace}}}{local}" if namespace else local


def _is_namespace(iri: str) -> bool:
    try:
        etree.Element("x", nsmap={"x": iri})
    except ValueError:
        return False
    return True
