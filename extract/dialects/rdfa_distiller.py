"""The edge between our tree and pyRdfa. Importing it loads rdflib.

pyRdfa gets a DOM of only the elements that matter, and is driven below its front door, which would
reorder the triples from run to run. Nothing here can expand a vocabulary or open a URL.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlsplit
from xml.dom import minidom
from xml.sax.saxutils import escape, quoteattr

import rdflib
from lxml import etree
from lxml.etree import _Element
from pyoxigraph import BlankNode, Literal, NamedNode
from pyRdfa import ExecutionContext, HostLanguage, Options, parse_one_node
from pyRdfa.transform import empty_safe_curie, top_about

from ..html.attributes import XML
from ..html.carried_rdf import iri
from ..model import Document
from ..rdf.iris import resolve
from ..rdf.literals import TIMES, datatype_of, tagged
from ..rdf.terms import RDF, TYPE, Namespace, Term, Triple
from .rdfa_prefixes import declared, in_scope

_RDFA = Namespace("http://www.w3.org/ns/rdfa#")
_DROPPED = frozenset({"role", "version", "datetime", f"{XML}base", "xml:base", "prefix"})
_NOWHERE = "about:invalid"
_XHTML = "http://www.w3.org/1999/xhtml"
_DECLARATION = re.compile(r' (xmlns(?::[^\s=]+)?)=("[^"]*")')
_XML_NAME = re.compile(r"(?!xml)[^\W\d][\w.-]*")
_MASK = ".as-written"
"""Hides a datatype from rdflib, which would rewrite the value, or log a traceback about it."""


def distil(document: Document, marked: list[_Element], prefixes: Mapping[str, str]) -> list[Triple]:
    """The RDFa of the marked elements, with `prefixes` bound unless the page binds them."""
    top = _dom(document, marked)
    doctype = document.root.getroottree().docinfo.public_id
    if "RDFa 1.0" in (document.root.get("version") or doctype or ""):
        _upgrade(top)
    _declare(top, {**prefixes, **declared(document.root, document.address)})
    graph, options = _Recorder(), _Quiet(embedded_rdf=False, vocab_expansion=False)
    is_html = document.root.tag == "html"
    options.host_language = HostLanguage.html5 if is_html else HostLanguage.rdfa_core
    state = ExecutionContext(top, graph, base=document.base, options=options, rdfa_version="1.1")
    empty_safe_curie(top, options, state)
    top_about(top, options, state)
    parse_one_node(top, graph, None, state, [])
    return _with_patterns_copied(graph.triples)


class _Quiet(Options):  # type: ignore[misc]
    """pyRdfa warns of every link type that it does not know, which is no fault in a page."""

    def add_warning(self, *arguments: object, **keywords: object) -> None:
        pass


class _Recorder:
    """As much of an rdflib graph as pyRdfa writes to."""

    def __init__(self) -> None:
        self.triples: list[Triple] = []

    def bind(self, prefix: str, namespace: str) -> None:
        pass

    def add(self, triple: Iterable[object]) -> None:
        row: Any = tuple(map(_term, triple))
        if None not in row:
            self.triples.append(row)


def _term(term: object) -> Term | None:
    if isinstance(term, rdflib.Literal):
        if term.datatype:
            return Literal(str(term), datatype=iri(term.datatype.removesuffix(_MASK)))
        return tagged(str(term), term.language)
    if isinstance(term, rdflib.BNode):
        return BlankNode(str(term))
    return (
        iri(str(term))
        if isinstance(term, rdflib.URIRef) and not term.startswith(_NOWHERE)
        else None
    )


def _dom(document: Document, marked: list[_Element]) -> minidom.Element:
    kept: set[_Element] = set()
    whole: set[_Element] = set()
    for element in marked:
        if _needs_content(element) and element not in whole:
            whole.update(element.iter(etree.Element))
        for each in (element, *element.iterancestors()):
            if each in kept:
                break
            kept.add(each)

    dom = minidom.Document()
    top = _copy(document.root, dom, document)
    stack = [(document.root, top)]
    while stack:
        element, copy = stack.pop()
        if element in whole and element.text:
            copy.appendChild(dom.createTextNode(element.text))
        for child in element:
            if child in kept or child in whole:
                stack.append((child, copy.appendChild(_copy(child, dom, document))))
            if element in whole and child.tail:
                copy.appendChild(dom.createTextNode(child.tail))
    return top


def _upgrade(top: minidom.Element) -> None:
    """Say in RDFa 1.1 what a 1.0 page means. pyRdfa's own 1.0 loses a `typeof`'s blank node."""
    for number, element in enumerate(top.getElementsByTagName("*")):
        has = element.hasAttribute
        if has("property") and not has("datatype"):  # In 1.0 a property's value is always text.
            element.setAttribute("datatype", "")
        if (has("rel") or has("rev")) and not has("about"):
            if has("src"):
                element.setAttribute("about", element.getAttribute("src"))
                element.removeAttribute("src")
            elif has("typeof"):
                element.setAttribute("about", f"_:element{number}")


def _needs_content(element: _Element) -> bool:
    """Whether its text is a value, or a link below it may complete its `rel`."""
    names = set(element.attrib)
    if names & {"rel", "rev"} and not names & {"href", "resource", "src"}:
        return True
    return "property" in names and "content" not in names


def _copy(element: _Element, dom: minidom.Document, document: Document) -> minidom.Element:
    tag = str(element.tag).rpartition("}")[2]
    # `base` has been applied already, and pyRdfa would not resolve a relative one.
    copy = dom.createElement("span" if tag == "base" else tag)
    _declare(copy, declared(element, document.address))
    for name, value in _attributes(element, document).items():
        # Without a namespace, minidom takes `xml:lang` and `lang` for one attribute.
        copy.setAttributeNS(name.rpartition(":")[0] or None, name, value)
    return copy


def _declare(element: minidom.Element, prefixes: Mapping[str, str]) -> None:
    if prefixes:
        pairs = (f"{prefix}: {_escaped(namespace)}" for prefix, namespace in prefixes.items())
        element.setAttribute("prefix", " ".join(pairs))


def _attributes(element: _Element, document: Document) -> dict[str, str]:
    """The attributes, in forms that pyRdfa and rdflib read rightly and without complaint."""
    said = {
        name.replace(XML, "xml:"): value
        for name, value in element.items()
        if name not in _DROPPED and not name.startswith("xmlns:")
    }
    for name in said.keys() & {"lang", "xml:lang"}:
        said[name] = tagged("", said[name].strip()).language or ""
    for name in said.keys() & {"href", "src"}:
        # A link that leads nowhere still keeps its element from being read as text.
        target = resolve(said[name], document.base)
        said[name] = target.value if target else _NOWHERE
    for name in said.keys() & {"about", "resource", "vocab"}:
        said[name] = _escaped(said[name].strip())
    for name in said.keys() & {"property", "typeof", "rel", "rev"}:
        said[name] = " ".join(_spelled_out(_escaped(term), element) for term in said[name].split())
    is_time = element.tag == "time" or element.get("datetime") is not None
    if is_time and "property" in said and "content" not in said:
        said["content"] = element.get("datetime") or str(element.xpath("string()"))
        if datatype := datatype_of(said["content"], TIMES):
            said.setdefault("datatype", datatype.value)
    if datatype_name := said.get("datatype", "").strip():
        if (markup := _markup(element, datatype_name, document)) is not None:
            said["content"] = markup
        said["datatype"] = _escaped(datatype_name) + _MASK
    return said


def _markup(element: _Element, datatype: str, document: Document) -> str | None:
    """The element's content, if the datatype is one of the two whose values are markup."""
    if not datatype.endswith(("XMLLiteral", "HTML")):
        return None
    prefixes = in_scope(element, document.address)
    prefix, colon, local = datatype.partition(":")
    namespace = {"rdf": RDF, **prefixes}.get(prefix.lower(), f"{prefix}:")
    datatype = namespace + local if colon else _vocabulary(element) + datatype
    if datatype == RDF + "HTML":
        children = (etree.tostring(child, encoding="unicode", method="html") for child in element)
    elif datatype == RDF + "XMLLiteral":
        scope = {
            f"xmlns:{name}": iri for name, iri in prefixes.items() if _XML_NAME.fullmatch(name)
        }
        if document.root.tag == "html":
            scope["xmlns"] = _XHTML
        children = (_with_namespaces(child, scope) for child in element)
    else:
        return None
    return escape(element.text or "") + "".join(children)


def _with_namespaces(child: _Element, scope: Mapping[str, str]) -> str:
    """An XML literal stands alone, so each of its top elements declares all that is in scope."""
    text = etree.tostring(child, encoding="unicode")
    if not isinstance(child.tag, str):
        return text
    start = text.partition(">")[0].removesuffix("/")
    own = {name: quoteattr(iri) for name, iri in scope.items()} | dict(_DECLARATION.findall(start))
    declarations = "".join(f" {name}={iri}" for name, iri in sorted(own.items()))
    return _DECLARATION.sub("", start) + declarations + text[len(start) :]


def _escaped(reference: str) -> str:
    try:
        urlsplit(reference)
    except ValueError:  # In pyRdfa it would end the whole page.
        return _NOWHERE
    return re.sub(r'[\x00-\x20<>"{}|\\^`]', lambda unsafe: f"%{ord(unsafe[0]):02X}", reference)


def _spelled_out(term: str, element: _Element) -> str:
    """pyRdfa takes only ASCII for a term, so `property="著者"` becomes a whole IRI."""
    if term.isascii() or ":" in term:
        return term
    return _vocabulary(element) + term


def _vocabulary(element: _Element) -> str:
    return str(element.xpath("string(ancestor-or-self::*[@vocab][1]/@vocab)")).strip()


def _with_patterns_copied(triples: list[Triple]) -> list[Triple]:
    """HTML+RDFa's property copying: `rdfa:copy` stands for all that its `rdfa:Pattern` says."""
    copy, pattern = _RDFA("copy"), _RDFA("Pattern")
    patterns: dict[Term, list[tuple[NamedNode, Term]]] = {
        s: [] for s, p, o in triples if (p, o) == (TYPE, pattern)
    }
    for s, p, o in triples:
        if s in patterns and (p, o) != (TYPE, pattern):
            patterns[s].append((p, o))
    used = {o for _, p, o in triples if p == copy and o in patterns}
    result = dict.fromkeys(triple for triple in triples if triple[0] not in used)
    pending = [triple for triple in result if triple[1] == copy and triple[2] in used]
    for subject, _, source in pending:
        for p, o in patterns[source]:
            if (subject, p, o) not in result and p == copy and o in used:
                pending.append((subject, p, o))
            result[subject, p, o] = None
    return [(s, p, o) for s, p, o in result if not (p == copy and o in used)]
