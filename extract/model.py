"""What extraction hands to the later stages."""

from __future__ import annotations

import gc
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pyoxigraph import NamedNode

from .rdf.terms import Node, Triple
from .records import Field, RecordSet, Value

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
class Origin:
    """Where a value stands in its document."""

    document: str
    part: str
    heading: str
    row: int
    column: int
    line: int
    path: str = ""
    """In JSON or XML, such as `$.items[0].title`."""

    @classmethod
    def of(cls, document: str, field: Field, value: Value) -> Origin:
        path = field.path.at(value.row) if field.path else ""
        return cls(document, field.part, field.label.text, *value[3:], path)

    def __str__(self) -> str:
        counts = {"row": self.row, "column": self.column, "line": self.line}
        places = [self.document, self.part, *(f"{k} {n}" for k, n in counts.items() if n)]
        return ", ".join(filter(None, (*places, self.path)))


AsideRole = Literal["title", "note", "header", "unit", "section", "total"]


@dataclass(frozen=True, slots=True)
class Aside:
    """A row in or around a table that is neither its header nor one of its records."""

    role: AsideRole
    """A "header" here is one that the table repeats further down."""
    row: int
    """As in `Value.row`."""
    cells: Sequence[str]
    """For a unit or a total, in step with the table's headings. Otherwise those that have text."""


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
    names: Sequence[str] = ()
    """As in `RecordSet`."""
    sheet: str = ""
    subjects: Sequence[Node] = ()
    """In step with the rows."""
    asides: Sequence[Aside] = ()


@dataclass
class Extraction:
    """What one document says. Dialects fill it, and nothing changes it afterwards."""

    name: str
    base: str
    """The document's IRI, without a fragment. It names its subjects and its graphs."""
    record_sets: list[RecordSet] = field(default_factory=list)
    """What is said with raw labels, which mapping will bridge."""
    statements: list[Triple] = field(default_factory=list)
    """All the rest: `rdfs:label`s, and whatever is already in a shared vocabulary."""
    warnings: list[str] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    title: str = ""
    """A page's `title`."""
    separator: str = field(default="", kw_only=True)
    """What parts the cells of a CSV file, which hints at its decimal mark."""
    named_graphs: dict[NamedNode, list[Triple]] = field(default_factory=dict)
    """The statements again by graph, if an RDF file has several. Its default graph is `base`."""

    @property
    def fields(self) -> list[Field]:
        """The columns of all the record sets."""
        return [each for records in self.record_sets for each in records.fields]

    def warn(self, message: str) -> None:
        """Keep a warning, and log it under the document's name."""
        self.warnings.append(message)
        log.warning("%s: %s", self.name, message)

    @cached_property
    def triples(self) -> list[Triple]:
        """Every triple once, in an order that depends on the input alone."""
        found: list[Triple] = []
        seen: dict[Triple, None] = {}
        uses = Counter((each.predicate, each.part) for each in self.fields)
        stated = {predicate for _, predicate, _ in self.statements}
        with uncollected():
            for each in self.fields:
                values, predicate = each.values, each.predicate
                # Hashing terms is slow, and a column with a property of its own repeats nothing.
                is_own = uses[predicate, each.part] == 1 and predicate not in stated
                if is_own and values.ids.prefix and values.is_one_text_each:
                    found += values.triples(predicate)
                else:
                    found += _unseen(list(values.triples(predicate)), seen)
            return found + _unseen(self.statements, seen)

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
                        return Origin.of(self.name, each, value)
        return None


def _unseen(triples: list[Triple], seen: dict[Triple, None]) -> list[Triple]:
    """Add some triples to those seen, and give the new ones in order."""
    before = len(seen)
    seen.update(zip(triples, repeat(None)))
    added = len(seen) - before
    return triples if added == len(triples) else list(islice(reversed(seen), added))[::-1]
