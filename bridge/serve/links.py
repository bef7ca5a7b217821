"""Terms as the site shows them. A name is a link only where the link leads to something."""

import re
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote, unquote, urlencode

from pyoxigraph import BlankNode, Literal, NamedNode

from ..data import knowledge
from ..drawing.wording import short_name
from ..extract.errors import UsageError
from ..extract.rdf.names import language
from ..extract.rdf.terms import (
    DC,
    DCTERMS,
    FOAF,
    LABEL,
    PWN30,
    SCHEMA,
    SKOS,
    TYPE,
    WN,
    Node,
    Term,
    Triple,
    abbreviate,
    expand,
    term_name,
)
from ..extract.records import Value, id_of
from ..lexicon import Definition, Synset
from ..lexicon.vocabulary import split_iri
from ..query.results import shown
from .contents import contents_of
from .rendering import PageRequest
from .site import Site
from .stored_tables import StoredColumn, StoredRow, StoredTable

_WEB = re.compile(r"https?://(?!kakehashi\.invalid/)", re.IGNORECASE)
_OURS = ("https://w3id.org/kakehashi/", "http://www.w3.org/", WN, PWN30)
_NAMING = (SCHEMA("name"), DC("title"), SKOS("prefLabel"), FOAF("name"), LABEL)
_PLACES = ("subject", "predicate", "object")
_INNER_CAPITAL = re.compile("(?<=[a-z])[A-Z](?=[a-z])")


class ShownValue(NamedTuple):
    """A term as a page shows it."""

    text: str
    link: str | None = None
    is_name: bool = False
    """Whether the text is an IRI or the like, and not words."""
    gloss: str = ""


class ShownPlace(NamedTuple):
    """A row of a table, or one cell of it, with the link that leads there."""

    source: ShownValue
    part: str
    row: int
    link: str
    column: int = 0
    heading: str = ""
    path: str = ""
    """In JSON or XML."""


class Hyperlinks:
    """Makes the links of one page. `root` leads from that page to the site's first."""

    def __init__(self, site: Site, visit: PageRequest, root: str = "./") -> None:
        self.site = site
        self.root = root
        self.contents = contents_of(site)
        self.graphs = self.contents.graphs
        self.mapper = self.contents.mapper
        self.documents = self.contents.names
        self._language = visit.language

    def to(self, page: str, **fields: object) -> str:
        return f"{self.root}{page}?{urlencode(fields)}"

    def about(self, node: Node) -> str:
        return self.to("about", iri=id_of(node))

    def document(self, base: str) -> ShownValue:
        return ShownValue(self.documents[base], self.to("document", iri=base), is_name=True)

    def table(self, table: StoredTable) -> str:
        return self.to("document", iri=table.base, table=table.number)

    def place(
        self, row: StoredRow, column: StoredColumn | None = None, cell: Value | None = None
    ) -> ShownPlace:
        source, part = self.document(row.table.base), row.table.records.part
        link = f"{self.table(row.table)}&record={row.place + 1}"
        if column is None or cell is None:
            return ShownPlace(source, part, row.number, f"{link}#here")
        path = column.field.path.at(cell.row) if column.field.path else ""
        link += f"&column={column.number}#here"
        return ShownPlace(source, part, cell.row, link, cell.column, column.heading, path)

    def proof(
        self, triple: Triple, row: StoredRow | None = None, column: StoredColumn | None = None
    ) -> str:
        fields: dict[str, object] = dict(zip(_PLACES, map(str, triple), strict=True))
        if row and column:
            fields |= {"document": row.table.base, "table": row.table.number}
            fields |= {"record": row.place + 1, "column": column.number}
        return self.to("proof", **fields)

    def terms(self, column: StoredColumn) -> list[ShownValue]:
        """What a column is read as, or else the name that a query knows it by."""
        found = (self.value(NamedNode(r.iri))._replace(text=short_name(r)) for r in column.terms)
        return list(found) or [self.value(column.field.label.iri)]

    def kind(self, iri: str) -> ShownValue:
        """A class, by the word that a visitor would use."""
        return ShownValue(self.plain_name(iri), self.value(NamedNode(iri)).link)

    def plain_name(self, iri: str) -> str:
        """A term in words, in the visitor's language if it has a name in that."""
        name, words = unquote(split_iri(iri)[1]), knowledge("class-words")
        if self._language == "ja" and iri == SCHEMA + name and name in words:
            return str(words[name])
        labels = [] if iri.startswith(SCHEMA) else self._labels(iri)
        own = (each for each in labels if language(each) == self._language)
        text = next(own, labels[0] if labels else _INNER_CAPITAL.sub(_spaced, name))
        return text or term_name(iri)

    def _labels(self, iri: str) -> list[str]:
        if term := self.definition(iri):
            return list(term.labels)
        quads = self.graphs.quads_for_pattern(NamedNode(iri), LABEL, None)
        return sorted({quad.object.value for quad in quads if isinstance(quad.object, Literal)})

    def cell(self, value: Value) -> ShownValue:
        """A cell as it was typed."""
        if isinstance(value.object, Literal):
            return ShownValue(value.text)
        linked = self.mention(value.object)
        return linked._replace(text=value.text, is_name=False, gloss="") if value.text else linked

    def mention(self, term: Term) -> ShownValue:
        """As `value`, but a thing of the data goes by its name."""
        found = self.value(term)
        if isinstance(term, Literal) or not found.text.startswith(("<", "_:")):
            return found
        name = self.name_of(term)
        return ShownValue(name or self.readable(term), found.link, not name)

    def result(self, term: Term | None) -> ShownValue:
        """As `value`, but with an address that can be read. The downloads have it exactly."""
        found = self.value(term)
        if isinstance(term, NamedNode) and found.text.startswith("<"):
            return found._replace(text=self.readable(term))
        return found

    def readable(self, node: Node) -> str:
        """An address as people write it, with a local file named as the documents are."""
        address, mark, fragment = id_of(node).partition("#")
        if address in self.documents:
            return self.documents[address] + mark + unquote(fragment)
        text = unquote(id_of(node))
        if not text.startswith("file://"):
            return text
        return text.removeprefix(self._indexed_from).removeprefix("file://")

    @cached_property
    def _indexed_from(self) -> str:
        """The folder that the documents' relative paths start from."""
        pairs = ((unquote(base), name) for base, name in self.documents.items())
        return next((base.removesuffix(n) for base, n in pairs if base.endswith(f"/{n}")), "")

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
        if self.has(term, None, None) or self.is_used(term):
            return ShownValue(
                name, self.about(term), True, "" if name[0] != "<" else self.name_of(term)
            )
        return ShownValue(name, web_address(iri), True)

    def thing(self, node: Node) -> ShownValue:
        """A thing of the store, by its name if it has one."""
        name = self.name_of(node)
        return ShownValue(name or self.readable(node), self.about(node), not name)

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


def node_named(text: str) -> Node:
    """The thing that an address's `iri` names."""
    try:
        return BlankNode(text[2:]) if text.startswith("_:") else NamedNode(expand(text))
    except ValueError:
        raise UsageError(f"{text!r} is not an IRI") from None


def natural_order(node: Node) -> str:
    """Row 2 before row 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), node.value)


def _spaced(capital: re.Match[str]) -> str:
    return f" {capital[0].lower()}"


def web_address(iri: str) -> str | None:
    """The IRI, if a browser would find a page of the data's there."""
    return iri if _WEB.match(iri) and not iri.startswith(_OURS) else None
