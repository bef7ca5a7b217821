"""Terms as the site shows them. A name is a link only where the link leads to something."""

import re
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote, unquote, urlencode

from pyoxigraph import BlankNode, Literal, NamedNode

from ..extract.rdf.terms import (
    DC,
    DCTERMS,
    LABEL,
    PWN30,
    SCHEMA,
    SKOS,
    TYPE,
    WN,
    Node,
    Term,
    abbreviate,
)
from ..lexicon import Definition, Synset
from ..mapping.mapper import mapper_for
from ..query.results import shown
from .site import Site

_WEB = re.compile(r"https?://(?!kakehashi\.invalid/)", re.IGNORECASE)
_OURS = ("https://w3id.org/kakehashi/", "http://www.w3.org/", WN, PWN30)
_NAMING = (SCHEMA("name"), DC("title"), SKOS("prefLabel"), LABEL)


class ShownValue(NamedTuple):
    """A term as a page shows it."""

    text: str
    link: str | None = None
    is_name: bool = False
    """Whether the text is an IRI or the like, and not words."""
    gloss: str = ""


class Hyperlinks:
    """Makes the links of one page. `root` leads from that page to the site's first."""

    def __init__(self, site: Site, root: str = "./") -> None:
        self.site = site
        self.root = root
        self.graphs = site.store.oxigraph
        self.mapper = mapper_for(site.settings)

    @cached_property
    def documents(self) -> dict[str, str]:
        return self.site.store.documents()

    def to(self, page: str, **fields: object) -> str:
        return f"{self.root}{page}?{urlencode(fields)}"

    def about(self, node: Node) -> str:
        return self.to("about", iri=node.value if isinstance(node, NamedNode) else str(node))

    def document(self, base: str) -> ShownValue:
        return ShownValue(self.documents[base], self.to("document", iri=base), is_name=True)

    def value(self, term: Term | None) -> ShownValue:
        """A term, with a link to what the site knows of it, or else to the web."""
        if isinstance(term, BlankNode):
            link = self.about(term) if self.has(term, None, None) else None
            return ShownValue(str(term), link, True, self.name_of(term))
        if not isinstance(term, NamedNode):
            return ShownValue(shown(term), is_name=not isinstance(term, Literal))
        iri, name = term.value, abbreviate(term.value)
        if iri.startswith(self.site.namespace):
            word = iri.removeprefix(self.site.namespace)
            is_known = self.has(term, None, None) or self.mapper.lexicon.entry(word)
            return ShownValue(
                name, f"{self.root}jp/{quote(word, safe='')}" if is_known else None, True
            )
        if synset := self.synset(iri):
            # Its number tells a reader nothing.
            return ShownValue(name, self.about(term), True, self.mapper.lexicon.name(synset.id))
        if self.senses(iri) or self.definition(iri):
            return ShownValue(name, self.about(term), True)
        if self.has(term, None, None):
            return ShownValue(
                name, self.about(term), True, "" if name[0] != "<" else self.name_of(term)
            )
        return ShownValue(name, web_address(iri), True)

    def thing(self, node: Node) -> ShownValue:
        """A thing of the store, by its name if it has one."""
        place = unquote(node.value.rpartition("#")[2])
        return ShownValue(self.name_of(node) or place, self.about(node))

    def name_of(self, node: Node) -> str:
        for naming in _NAMING:
            values = (quad.object for quad in self.graphs.quads_for_pattern(node, naming, None))
            if names := [each.value for each in values if isinstance(each, Literal)]:
                return min(names, key=lambda name: (len(name), name))
        return ""

    def has(self, subject: Node | None, predicate: NamedNode | None, value: Term | None) -> bool:
        return any(self.graphs.quads_for_pattern(subject, predicate, value))

    def is_used(self, term: NamedNode) -> bool:
        return self.has(None, term, None) or self.has(None, TYPE, term)

    def synset(self, iri: str) -> Synset | None:
        with suppress(KeyError):
            return self.mapper.lexicon.synset(iri.removeprefix(PWN30))
        return None

    def senses(self, iri: str) -> list[str]:
        """The noun synsets of the English word that a `wn:` name is."""
        return self.mapper.lexicon.senses(iri.removeprefix(WN)) if iri.startswith(WN) else []

    def definition(self, iri: str) -> Definition | None:
        """Dublin Core's fifteen elements are described by the terms of the same names."""
        return self.mapper.hierarchy.definition(iri.replace(DC, DCTERMS))


def web_address(iri: str) -> str | None:
    """The IRI, if a browser would find a page of the data's there."""
    return iri if _WEB.match(iri) and not iri.startswith(_OURS) else None
