"""The record set: one table of things, held by columns.

Every reader gives record sets. Triples, clean records, the report and the store are views of them.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import compress, repeat
from typing import Literal as OneOf
from typing import NamedTuple, TypeAlias, overload

from pyoxigraph import BlankNode, Literal, NamedNode

from .rdf.iris import fragment
from .rdf.terms import RDFS, TYPE, Node, Term, Triple

RecordKind: TypeAlias = OneOf["records", "pairs", "matrix", "markup"]
"""Rows, the one thing that a key-value table or list describes, the rows of a cross table, or the
things that a page's markup or a graph speaks of, which other parts may speak of too."""


class FixedMeaning(NamedTuple):
    """What a format says that a label means. It overrules the mapper, and a review overrules it."""

    terms: tuple[str, ...] = ()
    """IRIs, at most one of each vocabulary. With none, the label has no term."""
    via: str | None = None
    """If it is said of a related thing, the IRI of the property that leads there."""
    reason: str = ""


class ValuePath(NamedTuple):
    """Where a column's values stand in JSON or XML: the path to the list, and that from an item."""

    to_list: str
    from_item: str
    first: int | None = None
    """The index of the first item, or None if the items are not picked by an index."""

    def at(self, row: int) -> str:
        index = "" if self.first is None else f"[{row - 1 + self.first}]"
        return f"{self.to_list}{index}{self.from_item}"


@dataclass(frozen=True, slots=True)
class Label:
    """A word that someone put on their data, with its surroundings."""

    text: str
    """As typed. Header levels are joined by " / "."""
    iri: NamedNode
    role: OneOf["property", "class"] = "property"
    context: str = ""
    """The kind of thing described (the rows' class), else the caption or the nearest heading."""
    siblings: tuple[str, ...] = ()
    meaning: FixedMeaning | None = None
    owner: str = ""
    """Its first levels, if they name a nested object that may be a thing of its own: "author"."""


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


def id_of(subject: Node) -> str:
    """A record's id: its IRI, or a blank node's name after "_:"."""
    return str(subject) if isinstance(subject, BlankNode) else subject.value


def _node(id: str) -> Node:
    return BlankNode(id[2:]) if id.startswith("_:") else NamedNode(id)


class RecordIds(Sequence[Node]):
    """The subjects of some records. Each id is the prefix and then one of the names.

    Ids that a reader makes up share a prefix, and those that the document gives have none.
    """

    def __init__(self, prefix: str, names: Sequence[str] | range) -> None:
        self.prefix = prefix
        self.names = names

    @classmethod
    def of(cls, subjects: Iterable[Node]) -> RecordIds:
        nodes = list(subjects)
        ids = cls("", list(map(id_of, nodes)))
        ids._nodes = nodes
        return ids

    def texts(self) -> Iterator[str]:
        """The ids as text, at no cost in memory."""
        return map(self.prefix.__add__, map(str, self.names))

    def place_of(self, id: str) -> int | None:
        """Which record has this id, if any."""
        if not id.startswith(self.prefix):
            return None
        name = id.removeprefix(self.prefix)
        if not isinstance(self.names, range):
            return self._places.get(name)
        with suppress(ValueError):
            return self.names.index(int(name)) if str(int(name)) == name else None
        return None

    @cached_property
    def _places(self) -> dict[object, int]:
        return dict(zip(reversed(self.names), reversed(range(len(self))), strict=True))

    @cached_property
    def _nodes(self) -> list[Node]:
        return list(map(NamedNode if self.prefix else _node, self.texts()))

    def __len__(self) -> int:
        return len(self.names)

    def __iter__(self) -> Iterator[Node]:
        return iter(self._nodes)

    @overload
    def __getitem__(self, index: int) -> Node: ...
    @overload
    def __getitem__(self, index: slice) -> RecordIds: ...
    def __getitem__(self, index: int | slice) -> Node | RecordIds:
        if isinstance(index, slice):
            return RecordIds(self.prefix, self.names[index])
        return _node(f"{self.prefix}{self.names[index]}")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RecordIds) and list(self.texts()) == list(other.texts())

    def __reduce__(self) -> tuple[object, ...]:
        return RecordIds, (self.prefix, self.names)


@dataclass(frozen=True, eq=False)
class Cells(Sequence[Value]):
    """One column's values, record by record, and within a cell as they were typed.

    All the sequences but `ids` are in step. A `Value` is made only when it is asked for.
    """

    ids: RecordIds
    """The same object for every column of a record set."""
    texts: Sequence[str]
    """Without `objects`, "" is an empty cell, which is not among the values."""
    rows: Sequence[int] = ()
    columns: Sequence[int] | int = 0
    lines: Sequence[int] = ()
    places: Sequence[int] | None = None
    """Each value's record, in ascending order. Without it, each record has one text."""
    objects: Sequence[Term] | None = None
    """What each value is in RDF, where its text does not tell: a link, say."""
    term: Callable[[str], Term] = Literal
    """What a text is in RDF otherwise, with the datatype or language that the options ask for."""

    @classmethod
    def of(cls, values: Iterable[Value], ids: RecordIds) -> Cells:
        """Some values of these records."""
        places = {node: place for place, node in reversed(list(enumerate(ids)))}
        ordered = sorted(values, key=lambda value: places[value.subject])
        if not ordered:
            return cls(ids, (), places=(), objects=())
        subjects, objects, texts, rows, columns, lines = zip(*ordered, strict=True)
        return cls(ids, texts, rows, columns, lines, [places[s] for s in subjects], objects)

    @property
    def is_one_text_each(self) -> bool:
        """Whether `texts` has one text for each record, and that is all there is to know."""
        return self.places is None and self.objects is None

    def of_record(self, place: int) -> list[Value]:
        """One cell's values."""
        if self.places is None:
            return [self._value_at(place)] if self.texts[place] else []
        entries = range(bisect_left(self.places, place), bisect_left(self.places, place + 1))
        return [self._value_at(n) for n in entries if self.objects or self.texts[n]]

    def by_record(
        self, text_of: Callable[[Term, str], str] = lambda _, text: text
    ) -> Sequence[str | tuple[str, ...]]:
        """For each record "", a text or several. `text_of` gives a link's text."""
        if self.is_one_text_each:
            return self.texts
        texts = list(map(text_of, self.objects, self.texts)) if self.objects else self.texts
        cells: list[str | tuple[str, ...]] = [""] * len(self.ids)
        for place, text in compress(zip(self._places, texts, strict=True), texts):
            held = cells[place]
            cells[place] = (*held, text) if type(held) is tuple else (held, text) if held else text  # type: ignore[assignment]
        return cells

    def sample(self, most: int) -> tuple[str, ...]:
        """The texts of some values, from all along the column."""
        chosen = self._filled[:: max(1, len(self) // most)][:most]
        return tuple(self.texts[each] for each in chosen)

    def triples(self, predicate: NamedNode) -> Iterator[Triple]:
        triples = zip(self._subjects(), repeat(predicate), self._objects())
        return compress(triples, self._is_filled())

    def __len__(self) -> int:
        return len(self._filled)

    def __iter__(self) -> Iterator[Value]:
        columns = repeat(self.columns) if isinstance(self.columns, int) else self.columns
        origins = self.rows or repeat(0), columns, self.lines or repeat(0)
        values = zip(self._subjects(), self._objects(), self.texts, *origins, strict=False)
        # Value(...) without its call through Python.
        return map(partial(tuple.__new__, Value), compress(values, self._is_filled()))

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

    @property
    def _places(self) -> Sequence[int]:
        return range(len(self.texts)) if self.places is None else self.places

    @cached_property
    def _filled(self) -> Sequence[int]:
        every = range(len(self.texts))
        return every if self.objects or all(self.texts) else array("L", compress(every, self.texts))

    def _is_filled(self) -> Iterable[object]:
        return repeat(True) if self.objects else self.texts

    def _subjects(self) -> Iterable[Node]:
        return self.ids if self.places is None else map(self.ids._nodes.__getitem__, self.places)

    def _objects(self) -> Iterable[Term]:
        if self.objects is not None:
            return self.objects
        terms = {text: self.term(text) for text in set(self.texts)}  # Columns repeat themselves.
        return map(terms.__getitem__, self.texts)

    def _value_at(self, entry: int) -> Value:
        text = self.texts[entry]
        return Value(
            self.ids[self._places[entry]],
            self.objects[entry] if self.objects else self.term(text),
            text,
            self.rows[entry] if self.rows else 0,
            self.columns if isinstance(self.columns, int) else self.columns[entry],
            self.lines[entry] if self.lines else 0,
        )


@dataclass(frozen=True, slots=True)
class Field:
    """One column of a record set: a label and its values. A class label's are its members."""

    label: Label
    values: Cells
    part: str = ""
    """Its record set's."""
    unit: str = ""
    """The unit of its numbers, where a row under the header gives one."""
    is_numeric: bool = False
    """Whether the file stores its numbers as numbers, so that the point in 1.234 is a decimal's."""
    path: ValuePath | None = None

    @classmethod
    def of(cls, label: Label, values: Sequence[Value] = (), part: str = "") -> Field:
        """A column by itself, whose records are those that have a value."""
        ids = RecordIds.of(dict.fromkeys(value.subject for value in values))
        return cls(label, Cells.of(values, ids), part)

    def unit_note(self, base: str) -> Triple:
        """The unit in RDF. It is said of the table, since others use the label with other units."""
        table = fragment(base, self.part.replace(" ", "-"))
        return table, RDFS("comment"), Literal(f"{self.label.text}: {self.unit}")

    @property
    def predicate(self) -> NamedNode:
        return TYPE if self.label.role == "class" else self.label.iri


@dataclass(frozen=True, slots=True, eq=False)
class RecordSet:
    """Some things of one part of a document, and what its labels say of them."""

    part: str
    """Such as "table 2", "list 1" or "head"."""
    kind: RecordKind
    ids: RecordIds
    fields: list[Field] = field(default_factory=list)
    """Its columns, and the class labels that give records classes of their own."""
    headings: Sequence[str] = ()
    """A table's, in order. They include those of empty columns, and of terms that need no label."""
    names: Sequence[str] = ()
    """Each WHICH that selects it in `--table`: its number, then its id or its sheet's name."""
    sheet: str = ""
    """The name of its sheet, in a workbook."""
    meaning: FixedMeaning | None = None
    """The class that the format gives all its records."""


def marked_up(part: str, labelled: Sequence[tuple[Label, Sequence[Value]]]) -> list[RecordSet]:
    """The record sets of some markup, in which the labels that share a subject stand together.

    A class label stands alone, since one class name is given to things of many shapes.
    """
    groups: dict[int, list[int]] = {}
    homes: dict[Node, int] = {}
    merged: dict[int, int] = {}
    for place, (label, values) in enumerate(labelled):
        subjects = {value.subject for value in values} if label.role == "property" else ()
        met = {homes.setdefault(each, place) for each in subjects}
        groups[place] = [place]
        first, *others = sorted({merged.get(each, each) for each in met} | {place})
        for other in others:
            merged |= dict.fromkeys(groups[other], first)
            groups[first] += groups.pop(other)
    found = []
    for group in groups.values():
        own = [labelled[place] for place in sorted(group)]
        ids = RecordIds.of(dict.fromkeys(value.subject for _, values in own for value in values))
        fields = [Field(label, Cells.of(values, ids), part) for label, values in own]
        found.append(RecordSet(part, "markup", ids, fields))
    return found
