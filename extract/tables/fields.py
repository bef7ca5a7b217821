"""From an understood table to its fields and statements."""

from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress, repeat
from operator import attrgetter
from typing import overload

from pyoxigraph import Literal, NamedNode

from ..html.classnames import is_word, type_names
from ..model import Aside, Extraction, Table, log
from ..rdf.names import local_name
from ..rdf.terms import LABEL, TYPE
from ..recording import Recorder, siblings_of, value_of
from ..records import Cells, RecordIds, Value
from .grid import Cell, GridRow
from .sheet import PlainColumn, texts_of
from .structure import SECTION, Block, Heading, TableStructure

_NO_ROW = GridRow([])
_ITEMS, _COLUMN = attrgetter("items"), attrgetter("column")


@dataclass(frozen=True, slots=True)
class UnderstoodTable:
    """A table's layout, the subjects of each block's records, and what it is known by."""

    layout: TableStructure
    subjects: Sequence[RecordIds]
    names: Sequence[str]
    classes: str = ""
    sheet: str = ""
    numeric: Container[int] = ()
    """As in `Sheet`."""


@dataclass(frozen=True, slots=True)
class SkippedTable:
    """A table that gives nothing, and why."""

    reason: str
    names: Sequence[str]
    columns: Sequence[Sequence[Cell]] = ()
    caption: str = ""
    sheet: str = ""
    asides: Sequence[Aside] = ()


def record(
    table: UnderstoodTable,
    recorder: Recorder,
    heading: str = "",
    term: Callable[[str], NamedNode | None] = lambda _: None,
) -> None:
    """Add a table's statements. `term` resolves a prefixed class name such as `dc:title`."""
    layout, found, part = table.layout, recorder.found, recorder.part
    for doubt in layout.doubts:
        found.warn(f"{part}: {doubt}")
    if layout.kind == "pairs" and layout.title:
        recorder.add_statements(LABEL, [value_of(table.subjects[0][0], layout.title)])
    for block, subjects in zip(layout.blocks, table.subjects, strict=True):
        context = layout.title or heading
        kind = "records" if layout.kind == "columns" else layout.kind
        headings = [each.text for each in block.headings]
        own = recorder.of_records(kind, subjects, headings, table.names, table.sheet)
        kinds = _record_types(table.classes, block, subjects, own, context, term)
        texts = list(map(texts_of, block.columns))
        _record_columns(block, texts, subjects, own, kinds or context, term, table.numeric)
        for aside in block.asides:
            cells = " ".join(filter(None, aside.cells))
            log.info("%s: %s, row %d is a %s: %s", found.name, part, aside.row, aside.role, cells)
        found.tables.append(
            Table(
                part,
                kind,
                layout.title,
                headings,
                TextRows(texts),
                names=table.names,
                sheet=table.sheet,
                subjects=subjects,
                asides=block.asides,
            )
        )


def record_skipped(table: SkippedTable, part: str, found: Extraction) -> None:
    """Note why a table gives nothing."""
    log.info("%s: skipped %s: %s", found.name, part, table.reason)
    rows, names = TextRows(list(map(texts_of, table.columns))), table.names
    found.tables.append(
        Table(
            part,
            "skipped",
            table.caption,
            (),
            rows,
            table.reason,
            names,
            table.sheet,
            (),
            table.asides,
        )
    )


def _record_types(
    table_classes: str,
    block: Block,
    subjects: RecordIds,
    recorder: Recorder,
    context: str,
    term: Callable[[str], NamedNode | None],
) -> str:
    """Type the records by the table's class and their own, and give the commonest name."""
    by_classes = defaultdict(list)
    for index, row in enumerate(block.rows or repeat(_NO_ROW, block.size * bool(table_classes))):
        if (table_classes or row.classes) and row.group != "tfoot":
            by_classes[row.classes].append((block.columns[0][index], subjects[index]))
    members: dict[str, list[Value]] = defaultdict(list)
    for classes, rows in by_classes.items():
        written = f"{table_classes} {classes}"
        for name in dict.fromkeys(type_names(written)):
            members[name] += [Value(s, s, "", cell.row, 0, cell.line) for cell, s in rows]
        for name in written.split():
            if name.partition(":")[2][:1].isupper() and (iri := term(name)):
                recorder.found.statements += [(subject, TYPE, iri) for _, subject in rows]
    labels = [heading.text for heading in block.headings[:30] if heading.text]
    for name, values in members.items():
        recorder.add_class(name, values, context, labels)
    return max(members, key=lambda name: len(members[name]), default="")


def _record_columns(
    block: Block,
    columns: Sequence[Sequence[str]],
    subjects: RecordIds,
    recorder: Recorder,
    context: str,
    term: Callable[[str], NamedNode | None],
    numeric: Container[int],
) -> None:
    texts = [heading.text for heading in block.headings]
    recorder = recorder.with_conventions(texts, columns)
    by_class = _class_labels(block)
    names = [by_class.get(heading, "") for heading in block.headings]
    for column, heading in enumerate(block.headings):
        values = _values(block.columns[column], columns[column], subjects)
        if not values:
            continue
        if heading.predicate:
            literals = [v._replace(object=Literal(v.text)) for v in values if v.text]
            recorder.add_statements(heading.predicate, literals)
            continue
        within = " / ".join(filter(None, (context, heading.section)))
        siblings, is_numeric = siblings_of(texts, column), values[0].column in numeric
        recorder.add_property(
            heading.text,
            values,
            within,
            siblings,
            heading.unit,
            is_numeric=is_numeric,
            meaning=heading.meaning,
        )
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


def _values(cells: Sequence[Cell], texts: Sequence[str], subjects: RecordIds) -> Sequence[Value]:
    if isinstance(cells, PlainColumn):
        return Cells(subjects, texts, cells.numbers, cells.place, cells.lines or ())
    if not any(map(_ITEMS, cells)) and len(places := {*map(_COLUMN, compress(cells, texts))}) == 1:
        rows, lines = [cell.row for cell in cells], [cell.line for cell in cells]
        return Cells(subjects, texts, rows, places.pop(), lines)
    values = []
    literals: dict[str, Literal] = {}  # Columns repeat themselves.
    make = partial(tuple.__new__, Value)  # Value(...) without its call through Python.
    for cell, subject in zip(cells, subjects, strict=True):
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


class TextRows(Sequence[Sequence[str]]):
    """The rows of some columns, made only when someone looks."""

    def __init__(self, columns: Sequence[Sequence[str]], rows: range | None = None) -> None:
        self._columns = columns
        self._rows = range(len(columns[0]) if columns else 0) if rows is None else rows

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Sequence[str]: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Sequence[str]]: ...
    def __getitem__(self, index: int | slice) -> Sequence[str] | Sequence[Sequence[str]]:
        if isinstance(index, slice):
            return TextRows(self._columns, self._rows[index])
        row = self._rows[index]
        return [column[row] for column in self._columns]
