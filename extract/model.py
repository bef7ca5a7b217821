"""What extraction hands to the later stages."""

from __future__ import annotations

import gc
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from pyoxigraph import NamedNode

from .rdf.terms import TYPE, Node, Term, Triple

if TYPE_CHECKING:
    import rdflib
    from lxml.etree import _Element

log = logging.getLogger("kakehashi")


@contextmanager
def uncollected() -> Iterator[None]:
    """Pause the cycle collector, which would scan a big table's cells over and over."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@dataclass(frozen=True, slots=True)
class Document:
    """A decoded and parsed page, as the dialects see it."""

    name: str
    """What messages call it: the path or URL as the user gave it."""
    address: str
    """The document's own IRI, before any `<base>` or `xml:base`."""
    base: str
    """The IRI that relative links resolve against."""
    text: str
    root: _Element
    """The tree, with HTML's elements under their plain names whether or not it was XHTML."""
    xml: bytes | None = None
    """The document as UTF-8, if it is well-formed XML, for dialects that need namespaces."""
    path: Path | None = None
    """The file, if the user named a local one. A fetched page never has one."""
    named: tuple[str, ...] = ()
    """As `Source.named`. An archived page's own address is not among them."""

    def elements(self, *tags: str) -> Iterator[_Element]:
        """The HTML elements with these names, in order. Other XML has none."""
        return self.root.iter(*tags) if self.root.tag == "html" else iter(())


@dataclass(frozen=True, slots=True)
class Label:
    """A word that someone put on their data, with its surroundings."""

    text: str
    """As typed. Header levels are joined by " / "."""
    iri: NamedNode
    role: Literal["property", "class"] = "property"
    context: str = ""
    """The kind of thing described (the rows' class), else the caption or the nearest heading."""
    siblings: tuple[str, ...] = ()


class Value(NamedTuple):
    """One use of a label. Rows, columns and lines count from 1; 0 means that there is none."""

    subject: Node
    object: Term
    """For a class label, the class."""
    text: str
    """What a reader sees: a literal's text, or the text of the link."""
    row: int = 0
    column: int = 0
    line: int = 0


@dataclass(frozen=True, slots=True)
class Field:
    """A label and its values in one part of a document: a column of a table, say."""

    label: Label
    values: list[Value]
    part: str = ""
    """Such as "table 2", "list 1" or "head"."""

    @property
    def predicate(self) -> NamedNode:
        return TYPE if self.label.role == "class" else self.label.iri


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a value stands in its document."""

    document: str
    part: str
    heading: str
    row: int
    column: int
    line: int

    def __str__(self) -> str:
        counts = {"row": self.row, "column": self.column, "line": self.line}
        places = [self.document, self.part, *(f"{k} {n}" for k, n in counts.items() if n)]
        return ", ".join(filter(None, places))


@dataclass(frozen=True, slots=True)
class Table:
    """A table as it was read, for showing to people."""

    part: str
    """As in `Field.part`."""
    kind: Literal["records", "pairs", "matrix", "skipped"]
    caption: str = ""
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    """A row of text for each record, in step with the headings. Pairs make one record.
    A table that is skipped for its markup alone is never read, and has none."""
    reason: str = ""
    """Why it was skipped."""


@dataclass
class Extraction:
    """What one document says. Dialects fill it, and nothing changes it afterwards."""

    name: str
    base: str
    """The document's IRI, without a fragment. It names its subjects and its graphs."""
    fields: list[Field] = field(default_factory=list)
    """The statements that are made with raw labels, which mapping will bridge."""
    statements: list[Triple] = field(default_factory=list)
    """All the others: `rdfs:label`s, and whatever is already in a shared vocabulary."""
    warnings: list[str] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)

    def warn(self, message: str) -> None:
        """Keep a warning, and log it under the document's name."""
        self.warnings.append(message)
        log.warning("%s: %s", self.name, message)

    @cached_property
    def triples(self) -> list[Triple]:
        """Every triple once, in an order that depends on the input alone."""
        found: list[Triple] = []
        with uncollected():
            for each in self.fields:
                predicate = each.predicate
                found += [(value.subject, predicate, value.object) for value in each.values]
            return list(dict.fromkeys(found + self.statements))

    @cached_property
    def graph(self) -> rdflib.Graph:
        """The triples as an rdflib graph."""
        from .rdf.rdflib_terms import to_graph

        return to_graph(self.triples)

    def origin(self, triple: Triple) -> Origin | None:
        """Where a triple that is made with a label stands in the document."""
        subject, predicate, term = triple
        for each in self.fields:
            if each.predicate == predicate:
                for value in each.values:
                    if value.subject == subject and value.object == term:
                        return Origin(self.name, each.part, each.label.text, *value[3:])
        return None
