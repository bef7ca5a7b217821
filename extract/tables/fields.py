"""From an understood table to its fields and statements."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import overload

from pyoxigraph import Literal, NamedNode

from ..html.classnames import is_word, type_names
from ..model import ColumnValues, Extraction, RowSubjects, Table, Value, log
from ..rdf.names import local_name
from ..rdf.terms import LABEL, TYPE
from ..recording import Recorder, siblings_of, value_of
from .grid import Grid, GridRow
from .layout import SECTION, Block, Heading, Layout

Naming = Callable[[str | None, str], NamedNode]
"""Gives a subject from an element's id, if it has one, and its place."""


@dataclass(frozen=True, slots=True)
class UnderstoodTable:
    """A table, how it is understood, and the subjects of each block's records."""

    grid: Grid
    layout: Layout
    subjects: Sequence[Sequence[NamedNode]]

    @classmethod
    def named(cls, grid: Grid, layout: Layout, place: str, name: Naming) -> "UnderstoodTable":
        """Records are numbered without the header and empty rows, so those can come and go."""
        if layout.kind == "pairs":
            return cls(grid, layout, [[name(grid.id, place)]])
        unit = "column" if layout.kind == "columns" else "row"
        subjects, count = [], 1
        for block in layout.blocks:
            numbered = enumerate(block.records, count)
            subjects.append([name(row.id, f"{place}-{unit}-{n}") for n, row in numbered])
            count += len(block.records)
        return cls(grid, layout, subjects)


def record(
    reading: UnderstoodTable,
    recorder: Recorder,
    heading: str = "",
    term: Callable[[str], NamedNode | None] = lambda _: None,
    sheet: str = "",
) -> None:
    """Add a table's statements. `term` resolves a prefixed class name such as `dc:title`."""
    layout = reading.layout
    if layout.kind == "pairs" and layout.title:
        recorder.add_statements(LABEL, [value_of(reading.subjects[0][0], layout.title)])
    for block, subjects in zip(layout.blocks, reading.subjects, strict=True):
        kinds = _record_types(
            reading.grid, block, subjects, recorder, layout.title or heading, term
        )
        _record_columns(block, subjects, recorder, kinds or layout.title or heading, term)
        texts = [each.text for each in block.headings]
        kind = "records" if layout.kind == "columns" else layout.kind
        names = [*filter(None, (recorder.part.removeprefix("table "), reading.grid.id))]
        rows = _Texts(block.records)
        table = Table(recorder.part, kind, layout.title, texts, rows, "", names, sheet, subjects)
        recorder.found.tables.append(table)


def record_skipped(grid: Grid, reason: str, part: str, found: Extraction) -> None:
    """Note why a table gives nothing."""
    log.info("%s: skipped %s: %s", found.name, part, reason)
    found.tables.append(Table(part, "skipped", grid.caption, (), _Texts(grid.rows), reason))


def _record_types(
    grid: Grid,
    block: Block,
    subjects: Sequence[NamedNode],
    recorder: Recorder,
    context: str,
    term: Callable[[str], NamedNode | None],
) -> str:
    """Type the records by the table's class and their own, and give the commonest name."""
    by_classes = defaultdict(list)
    for row, subject in zip(block.records, subjects, strict=True):
        if (grid.classes or row.classes) and row.group != "tfoot":
            by_classes[row.classes].append((row, subject))
    members: dict[str, list[Value]] = defaultdict(list)
    for classes, rows in by_classes.items():
        written = f"{grid.classes} {classes}"
        for name in dict.fromkeys(type_names(written)):
            members[name] += [Value(s, s, "", r.cells[0].row, 0, r.cells[0].line) for r, s in rows]
        for name in written.split():
            if name.partition(":")[2][:1].isupper() and (iri := term(name)):
                recorder.found.statements += [(subject, TYPE, iri) for _, subject in rows]
    labels = [heading.text for heading in block.headings[:30] if heading.text]
    for name, values in members.items():
        recorder.add_class(name, values, context, labels)
    return max(members, key=lambda name: len(members[name]), default="")


def _record_columns(
    block: Block,
    subjects: Sequence[NamedNode],
    recorder: Recorder,
    context: str,
    term: Callable[[str], NamedNode | None],
) -> None:
    texts = [heading.text for heading in block.headings]
    by_class = _class_labels(block)
    names = [by_class.get(heading, "") for heading in block.headings]
    for column, heading in enumerate(block.headings):
        values = _values(block.records, subjects, column)
        if heading.predicate:
            literals = [v._replace(object=Literal(v.text)) for v in values if v.text]
            recorder.add_statements(heading.predicate, literals)
            continue
        within = " / ".join(filter(None, (context, heading.section)))
        recorder.add_property(heading.text, values, within, siblings_of(texts, column))
        for iri in filter(None, map(term, heading.classes.split())):
            recorder.add_statements(iri, values)
        if names[column] and local_name(names[column]) != local_name(heading.text):
            recorder.add_property(names[column], values, within, siblings_of(names, column))


def _class_labels(block: Block) -> dict[Heading, str]:
    """A class name for each column, if every column has its own and none is about looks."""
    headings = {h: None for h in block.headings if h is not SECTION and not h.predicate}
    if not headings or not all(heading.classes for heading in headings):
        return {}
    words = [[name for name in heading.classes.split() if is_word(name)] for heading in headings]
    shared = set(words[0]).intersection(*words) if len(words) > 1 else set()
    names = [next((name for name in each if name not in shared), "") for each in words]
    is_own = all(names) and len(set(names)) == len(names)
    return dict(zip(headings, names, strict=True)) if is_own else {}


def _values(records: list[GridRow], subjects: Sequence[NamedNode], column: int) -> Sequence[Value]:
    if isinstance(subjects, RowSubjects):
        cells = [row.cells[column] for row in records]
        if len(places := {cell.column for cell in cells if cell.text}) == 1:
            rows, lines = [cell.row for cell in cells], [cell.line for cell in cells]
            return ColumnValues([cell.text for cell in cells], subjects, rows, places.pop(), lines)
    values = []
    literals: dict[str, Literal] = {}  # Columns repeat themselves.
    make = partial(tuple.__new__, Value)  # Value(...) without its call through Python.
    for row, subject in zip(records, subjects, strict=True):
        cell = row.cells[column]
        if cell.items:
            values += [
                make((subject, resource or Literal(text), text, cell.row, cell.column, cell.line))
                for text, resource in cell.items
            ]
        elif text := cell.text:
            literal = literals.get(text)
            if literal is None:
                literal = literals[text] = Literal(text)
            values.append(make((subject, literal, text, cell.row, cell.column, cell.line)))
    return values


class _Texts(Sequence[Sequence[str]]):
    """The text of some rows, made only when someone looks."""

    def __init__(self, rows: list[GridRow]) -> None:
        self._rows = rows

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Sequence[str]: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Sequence[str]]: ...
    def __getitem__(self, index: int | slice) -> Sequence[str] | Sequence[Sequence[str]]:
        if isinstance(index, slice):
            return _Texts(self._rows[index])
        return [cell.text for cell in self._rows[index].cells]
