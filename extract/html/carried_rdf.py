"""From the RDF that a page carries, or that its stylesheet writes, to valid and stable triples."""

import hashlib
import re
from collections.abc import Container, Iterable, Iterator
from copy import deepcopy
from typing import Any

import pyoxigraph
from lxml import etree
from lxml.etree import _Element
from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat

from ..errors import KakehashiError
from ..rdf.iris import fragment, resolve
from ..rdf.literals import tagged
from ..rdf.nesting import check_nesting
from ..rdf.terms import RDF, Term, Triple
from ..sources.xml import parse_xml, standalone
from .attributes import HTML, XML

RDF_ROOT = f"{{{RDF}}}RDF"

_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:")
_DOCTYPE = re.compile(r"<!DOCTYPE[^>\[]*>")
_UNQUALIFIED = frozenset({"about", "ID", "resource", "parseType", "type"})
"""The attributes that RDF/XML still allows without a namespace, as they were written in 1999."""


def settled(triples: Iterable[Triple], scope: str, *, keep: Container[Term] = ()) -> list[Triple]:
    """One graph's triples, with blank nodes named after the graph and the document it is from.

    So equal input gives equal bytes, and a graph that two dialects both find is stated once.
    """
    rows = list(dict.fromkeys(triples))
    numbers: dict[Term, int] = {}
    for subject, _, term in rows:
        for node in (subject, term):
            if isinstance(node, BlankNode) and node not in keep:
                numbers.setdefault(node, len(numbers))
    if not numbers:
        return rows
    shape = "\n".join(f"{numbers.get(s, s)} {p} {numbers.get(o, o)}" for s, p, o in rows)
    digest = hashlib.sha256(f"{scope}\n{shape}".encode()).hexdigest()[:16]
    names = {node: BlankNode(f"b{digest}n{number}") for node, number in numbers.items()}
    return [(names.get(s, s), p, names.get(o, o)) for s, p, o in rows]


def parsed(
    data: bytes | str, syntax: RdfFormat, base: str, *, own_blanks: bool = True
) -> list[Triple]:
    """The triples of all the graphs in some RDF, with sloppy IRIs and language tags mended.

    With `own_blanks`, its `_:a` is not the `_:a` of another call. Raises `SyntaxError`.
    """
    check_nesting(data, syntax)
    quads = pyoxigraph.parse(
        data, syntax, base_iri=base, lenient=True, rename_blank_nodes=own_blanks
    )
    rows: list[Any] = [tuple(map(_mended, (q.subject, q.predicate, q.object))) for q in quads]
    return [row for row in rows if None not in row]


def iri(text: str) -> NamedNode | None:
    """An absolute IRI, with spaces and the like escaped."""
    try:
        return NamedNode(text)
    except ValueError:
        return resolve(text, "") if _SCHEME.match(text) else None


def _mended(term: object) -> Term | None:
    if isinstance(term, NamedNode):
        return iri(term.value)
    if isinstance(term, Literal):
        if term.language is not None:
            return tagged(term.value, term.language)
        return Literal(term.value, datatype=iri(term.datatype.value))
    return term if isinstance(term, BlankNode) else None


def complaint(error: SyntaxError) -> str:
    return " ".join(re.sub(r"^Parser error [^:]*: ", "", error.msg).split())[:200]


def rdf_blocks(root: _Element) -> Iterator[_Element]:
    """The outermost `rdf:RDF` elements."""
    return (b for b in root.iter(RDF_ROOT) if next(b.iterancestors(RDF_ROOT), None) is None)


def read_rdfxml(element: _Element, base: str) -> list[Triple]:
    """An `rdf:RDF` or a node element, under the base and the language of its ancestors.

    `base` is that of the tree's root, whose own `xml:base` it includes. Raises `SyntaxError`.
    """
    lineage = [*reversed(list(element.iterancestors())), element]
    outer = base
    for each in lineage[1:]:
        base = _rebased(each, base)
    block = etree.Element(RDF_ROOT)
    for each in lineage:
        if (language := each.get(f"{XML}lang")) is not None:
            block.set(f"{XML}lang", language)
    copy = deepcopy(element)
    copy.attrib.pop(f"{XML}base", "")
    block.extend(list(copy) if copy.tag == RDF_ROOT else [copy])
    # A stylesheet that imports another may wrap its output a second time.
    for inner in block.findall(RDF_ROOT):
        block.remove(inner)
    _tidy(block, base, holds_nodes=True)
    triples = parsed(etree.tostring(block, encoding="utf-8"), RdfFormat.RDF_XML, base)
    return triples + [t for inner in element.findall(RDF_ROOT) for t in read_rdfxml(inner, outer)]


def _rebased(element: _Element, base: str) -> str:
    resolved = resolve(element.get(f"{XML}base", ""), base)
    return resolved.value if resolved else base


def _tidy(parent: _Element, base: str, *, holds_nodes: bool) -> None:
    """Rewrite what the parser would refuse although its meaning is plain."""
    children = list(parent.iterchildren(etree.Element))
    if children or not holds_nodes or parent.tag == RDF_ROOT:
        # XSLT's default templates copy the page's text between the descriptions.
        parent.text = None
        for child in parent:
            child.tail = None
    for child in children:
        inner = _rebased(child, base)
        if child.get(f"{XML}base") is not None:
            child.set(f"{XML}base", inner)
        for name in [name for name in map(str, child.attrib) if not name.startswith("{")]:
            value = child.attrib.pop(name)
            if name in _UNQUALIFIED:
                child.set(f"{{{RDF}}}{name}", value)
        if holds_nodes:
            # An HTML id need not be an XML name, and a stylesheet may copy one that is not there.
            if own := child.attrib.pop(f"{{{RDF}}}ID", ""):
                child.set(f"{{{RDF}}}about", fragment(inner.partition("#")[0], str(own)).value)
            _tidy(child, inner, holds_nodes=False)
        elif (kind := child.get(f"{{{RDF}}}parseType")) in (None, "Collection", "Resource"):
            _tidy(child, inner, holds_nodes=kind != "Resource")


def read_output(text: str, base: str) -> list[Triple]:
    """What a stylesheet wrote: RDF/XML, bare descriptions as in a fragment of it, or Turtle."""
    try:
        wrapped = b"<output>%s</output>" % standalone(_DOCTYPE.sub("", text, count=1))
        output = parse_xml(wrapped, "its output")
    except KakehashiError:
        output = None
    if output is None or (not len(output) and not text.startswith("<?xml")):
        return parsed(text, RdfFormat.TURTLE, base)
    triples = []
    for element in output.iterchildren(etree.Element):
        blocks = list(rdf_blocks(element))
        if not blocks and etree.QName(element).namespace in (None, HTML):
            raise SyntaxError(f"it begins with <{etree.QName(element).localname}>")
        for block in blocks or [element]:
            triples += read_rdfxml(block, base)
    return triples
