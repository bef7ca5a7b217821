"""Dan Connolly's HyperRDF: typed links, class trees, properties and rules in plain XHTML.

A prefix is the `id` of a `link`, for its `href`, or of the `head`, for its profile.
"""

from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element
from pyoxigraph import BlankNode, Literal, NamedNode

from ..html.attributes import hyperlinks, profiles, text_of, tokens, without_scheme
from ..html.carried_rdf import iri, settled
from ..model import Document, Extraction
from ..options import Options
from ..rdf.iris import fragment, resolve
from ..rdf.terms import LABEL, RDF, RDFS, TYPE, Namespace, Node, Triple

HYPER = Namespace("http://www.w3.org/2000/07/hs78#")
IMPLIES = NamedNode("http://www.w3.org/2000/10/swap/log#implies")


def read(document: Document, options: Options, found: Extraction) -> None:
    if "/2000/07/hs78" not in document.text:
        return
    page = _Page(document)
    if page.has_profile or HYPER in page.prefixes.values():
        found.statements += settled(page.triples(), document.address)


def _namespace(address: str) -> str:
    if without_scheme(address) == without_scheme(HYPER):
        return HYPER
    return address if address.endswith(("#", "/")) else f"{address}#"


class _Page:
    """Reads one page's HyperRDF."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.links = list(hyperlinks(document))
        self.prefixes = {
            name: _namespace(target.value)
            for element, target in self.links
            if element.tag == "link" and (name := element.get("id"))
        }
        named = list(map(_namespace, profiles(document)))
        self.has_profile = HYPER in named
        for head in document.elements("head"):
            if named and (name := head.get("id")):
                self.prefixes[name] = HYPER if self.has_profile else named[0]

    def triples(self) -> Iterator[Triple]:
        yield from self._relations()
        readers = {"ClassTree": self._classes, "Property": self._property, "Rule": self._rules}
        for element in self.document.root.iter(etree.Element):
            for name in tokens(element, "class"):
                prefix, _, local = name.rpartition(":")
                ours = self.prefixes.get(prefix) == HYPER if prefix else self.has_profile
                if ours and local in readers:
                    yield from readers[local](element)

    def _relations(self) -> Iterator[Triple]:
        page = NamedNode(self.document.address)
        for element, target in self.links:
            for attribute, ends in (("rel", (page, target)), ("rev", (target, page))):
                for name in tokens(element, attribute):
                    prefix, _, local = name.partition(":")
                    namespace = self.prefixes.get(prefix) if local else None
                    # HyperRDF's own relations only declare prefixes.
                    if namespace and namespace != HYPER and (relation := iri(namespace + local)):
                        yield ends[0], relation, ends[1]
                        if label := text_of(element):
                            yield target, LABEL, Literal(label)

    def _classes(self, tree: _Element) -> Iterator[Triple]:
        classes: dict[_Element | None, NamedNode] = {}
        for item in tree.iter("li"):
            parts = _parts(item)
            if parts and (term := self._term(parts[0], item)):
                classes[item] = term
                yield from _declared(term, RDFS("Class"), parts)
                if parent := classes.get(next(item.iterancestors("li"), None)):
                    yield term, RDFS("subClassOf"), parent

    def _property(self, item: _Element) -> Iterator[Triple]:
        parts = _parts(item)
        if parts and (term := self._term(parts[0], item)):
            yield from _declared(term, RDF("Property"), parts)
            links = [a for part in parts[1:] if part.tag != "p" for a in part.iter("a")]
            ends = filter(None, map(self._target, links))
            for role, end in zip(("domain", "range"), ends, strict=False):
                yield term, RDFS(role), end

    def _rules(self, definitions: _Element) -> Iterator[Triple]:
        """Each `dd` follows from the `dt`s before it."""
        rule: Node | None = self._own(definitions)
        terms: list[_Element] = []
        premise: Node | None = None
        for part in definitions.iter("dt", "dd"):
            if next(part.iterancestors("dl"), None) is not definitions:
                continue
            if part.tag == "dt":
                terms, premise = [part] if premise else [*terms, part], None
            elif terms:
                premise = premise or self._formula(terms)
                conclusion, rule = self._formula([part]), rule or BlankNode()
                yield premise, IMPLIES, conclusion
                yield premise, RDF("value"), Literal("\n".join(map(_wording, terms)))
                yield conclusion, RDF("value"), Literal(_wording(part))
                yield rule, TYPE, HYPER("Rule")
                yield rule, RDF("subject"), premise
                yield rule, RDF("predicate"), IMPLIES
                yield rule, RDF("object"), conclusion
                rule = None

    def _formula(self, parts: list[_Element]) -> Node:
        """What a lone part names or wholly links to, or else a node for its text."""
        if len(parts) > 1:
            return BlankNode()
        links = [a for a in parts[0].iter("a") if text_of(a) == _wording(parts[0])]
        return (self._target(links[0]) if links else None) or self._own(parts[0]) or BlankNode()

    def _term(self, element: _Element, item: _Element) -> NamedNode | None:
        return self._own(element) or self._target(element) or self._own(item)

    def _own(self, element: _Element) -> NamedNode | None:
        name = element.get("id") or element.get("name")
        return fragment(self.document.address, name) if name else None

    def _target(self, element: _Element) -> NamedNode | None:
        href = element.get("href")
        return None if href is None else resolve(href, self.document.base)


def _wording(part: _Element) -> str:
    """The text of a `dt` or `dd`, without the next one, which the parser may have nested in it."""
    inner = "".join(text_of(each) for each in part.iterchildren("dt", "dd"))
    return text_of(part).removesuffix(inner).rstrip()


def _parts(item: _Element) -> list[_Element]:
    """An item's elements, of which the first names it. One that has none names itself."""
    parts = [part for part in item.iterchildren(etree.Element) if part.tag not in ("ul", "ol")]
    return [item, *parts] if (item.text or "").strip() and item.get("id") else parts


def _declared(term: NamedNode, kind: NamedNode, parts: list[_Element]) -> Iterator[Triple]:
    yield term, TYPE, kind
    name = parts[0]
    if label := (name.text or "").strip(" \t\n:") if name.tag == "li" else text_of(name):
        yield term, LABEL, Literal(label)
    for part in parts[1:]:
        if part.tag in ("p", "em") and (comment := text_of(part)):
            yield term, RDFS("comment"), Literal(comment)
