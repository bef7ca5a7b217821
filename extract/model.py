"""What extraction hands to the later stages."""

from __future__ import annotations

import gc
import logging
from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import compress, islice, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, overload

import pyoxigraph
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


class RowSubjects(Sequence[NamedNode]):
    """The subjects of a table's records. Each IRI is the prefix and then one of the names."""

    def __init__(self, prefix: str, names: Sequence[str] | range) -> None:
        self.prefix = prefix
        self.names = names

    def iris(self) -> Iterator[str]:
        """The subjects as text, at no cost in memory."""
        return map(self.prefix.__add__, map(str, self.names))

    @cached_property
    def _nodes(self) -> list[NamedNode]:
        return list(map(NamedNode, self.iris()))

    def __len__(self) -> int:
        return len(self.names)

    def __iter__(self) -> Iterator[NamedNode]:
        return iter(self._nodes)

    @overload
    def __getitem__(self, index: int) -> NamedNode: ...
    @overload
    def __getitem__(self, index: slice) -> RowSubjects: ...
    def __getitem__(self, index: int | slice) -> NamedNode | RowSubjects:
        if isinstance(index, slice):
            return RowSubjects(self.prefix, self.names[index])
        return NamedNode(f"{self.prefix}{self.names[index]}")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RowSubjects) and list(self.iris()) == list(other.iris())

    def __reduce__(self) -> tuple[object, ...]:
        return RowSubjects, (self.prefix, self.names)


@dataclass(frozen=True, eq=False)
class ColumnValues(Sequence[Value]):
    """A column with at most one literal in each cell. A `Value` is made only when it is asked for.

    The texts, subjects, rows and lines are in step: one for each record of the table.
    """

    texts: Sequence[str]
    """An empty cell has "" here, and is not among the values."""
    subjects: RowSubjects
    """The same object for every column of the table."""
    rows: Sequence[int]
    column: int
    lines: Sequence[int] | None = None
    literal: Callable[[str], pyoxigraph.Literal] = pyoxigraph.Literal
    """Gives a text's literal, with the datatype or language that the options ask for."""

    @property
    def is_plain(self) -> bool:
        """Whether every value is its text alone, with no datatype or language."""
        return self.literal is pyoxigraph.Literal

    @cached_property
    def _filled(self) -> Sequence[int]:
        places = range(len(self.texts))
        return places if all(self.texts) else array("L", compress(places, self.texts))

    def __len__(self) -> int:
        return len(self._filled)

    def __iter__(self) -> Iterator[Value]:
        texts, lines = self.texts, self.lines or repeat(0)
        cells = zip(
            self.subjects,
            self._literals(),
            texts,
            self.rows,
            repeat(self.column),
            lines,
            strict=False,
        )
        # Value(...) without its call through Python.
        return map(partial(tuple.__new__, Value), compress(cells, texts))

    @overload
    def __getitem__(self, index: int) -> Value: ...
    @overload
    def __getitem__(self, index: slice) -> list[Value]: ...
    def __getitem__(self, index: int | slice) -> Value | list[Value]:
        if isinstance(index, slice):
            return list(map(self._value_at, self._filled[index]))
        return self._value_at(self._filled[index])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def triples(self, predicate: NamedNode) -> Iterator[Triple]:
        return compress(zip(self.subjects, repeat(predicate), self._literals()), self.texts)

    def _literals(self) -> Iterator[pyoxigraph.Literal]:
        distinct = set(self.texts)  # Columns repeat themselves.
        return map(
            dict(zip(distinct, map(self.literal, distinct), strict=True)).__getitem__, self.texts
        )

    def _value_at(self, place: int) -> Value:
        text, line = self.texts[place], self.lines[place] if self.lines else 0
        subject = self.subjects[place]
        return Value(subject, self.literal(text), text, self.rows[place], self.column, line)


@dataclass(frozen=True, slots=True)
class Field:
    """A label and its values in one part of a document: a column of a table, say."""

    label: Label
    values: Sequence[Value]
    """A list or, for a plain column, `ColumnValues`."""
    part: str = ""
    """Such as "table 2", "list 1" or "head"."""
    unit: str = ""
    """The unit of its numbers, where a row under the header gives one."""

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
    """Each WHICH that selects it in `--table`: its number, then its id or its sheet's name."""
    sheet: str = ""
    """The name of its sheet, in a workbook."""
    subjects: Sequence[NamedNode] = ()
    """In step with the rows. Those of a sheet or a long table are `RowSubjects`."""
    asides: Sequence[Aside] = ()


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
    title: str = ""
    """A page's `title`."""
    named_graphs: dict[NamedNode, list[Triple]] = field(default_factory=dict)
    """The statements again by graph, if an RDF file has several. Its default graph is `base`."""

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
                if isinstance(values, ColumnValues) and is_own:
                    found += values.triples(predicate)
                else:
                    found += _unseen([(v.subject, predicate, v.object) for v in values], seen)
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
                        return Origin(self.name, each.part, each.label.text, *value[3:])
        return None


def _unseen(triples: list[Triple], seen: dict[Triple, None]) -> list[Triple]:
    """Add some triples to those seen, and give the new ones in order."""
    before = len(seen)
    seen.update(zip(triples, repeat(None)))
    added = len(seen) - before
    return triples if added == len(triples) else list(islice(reversed(seen), added))[::-1]
