"""The mapping stage for one document: its labels, their readings, and the axioms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from urllib.parse import unquote

from pyoxigraph import Literal

from ..extract.model import ColumnValues, Extraction, Field, Label, Value
from ..extract.options import Options
from ..extract.rdf.names import label_iri
from ..extract.rdf.terms import TYPE, Node
from ..mapping import Mapper, Mapping, Mappings, Question
from ..mapping.axioms.document import Axioms
from ..mapping.context.values import SAMPLE
from ..mapping.foreign import foreign_fields
from ..mapping.hierarchy import EXACT_BRIDGES
from ..mapping.model import TableQuestion
from ..settings import Settings
from .grouping import column_groups, without_twins
from .row_options import RowOptions

_DEFAULT_SHEET = re.compile(
    r"(?:(?:work)?sheet|table|data|シート|表|データ)[\s_]*\d*(?: \(\d+\))?", re.I
)


@dataclass(frozen=True, eq=False)
class RowType:
    """What the rows of one table are."""

    field: Field
    """A class label for the table, such as its caption or its file's name, with a value a row."""
    mapping: Mapping
    """The classes that the rows may belong to. One of each vocabulary may be asserted."""
    columns: Sequence[int]
    """The places of the table's columns among the document's fields."""


@dataclass(frozen=True, eq=False)
class Labelling:
    """How a document's labels were read."""

    fields: Sequence[Field]
    mappings: Mappings
    """The readings of each field's label, in the same order."""
    row_types: Sequence[RowType]
    axioms: Axioms


def read_labels(
    extraction: Extraction, mapper: Mapper, settings: Settings, options: Options
) -> Labelling:
    """Map a document's labels, but for those that already are terms of a target vocabulary."""

    def is_target(iri: str) -> bool:
        return mapper.hierarchy.definition(iri) is not None

    fields = [field for field in extraction.fields if not is_target(field.label.iri.value)]
    fields += foreign_fields(extraction.statements, is_target)
    read, row_types = _read_tables(extraction, fields, mapper, settings, options)
    mappings = Mappings(
        read.get(n) or mapper.map(question(field)) for n, field in enumerate(fields)
    )
    axioms = Axioms(mapper, options)
    for field, mapping in zip(fields, mappings, strict=True):
        axioms.add_field(field, mapping)
    for each in row_types:
        axioms.add_row_type(each.field, each.mapping)
        _name_related_things([(fields[n], mappings[n]) for n in each.columns], axioms)
    _warn_of_literals(extraction, fields, mappings, mapper)
    axioms.add_vocabularies(field.label.iri for field in extraction.fields)
    axioms.add_vocabularies(o if p == TYPE else p for _, p, o in extraction.statements)
    direct = (field for field in extraction.fields if field.label.iri.value in EXACT_BRIDGES)
    said = ((v.subject, field.predicate, v.object) for field in direct for v in field.values)
    axioms.add_bridges(chain(extraction.statements, said))
    labelling = Labelling(fields, mappings, row_types, axioms)
    mapper.review.check(labelling)
    return labelling


def _read_tables(
    extraction: Extraction,
    fields: Sequence[Field],
    mapper: Mapper,
    settings: Settings,
    options: Options,
) -> tuple[dict[int, Mapping], list[RowType]]:
    """The mapping of each property field by its place, and the type of each table's rows."""
    given = RowOptions(settings.rows, mapper)
    tables = {table.part: table for table in extraction.tables if table.kind != "skipped"}
    read: dict[int, Mapping] = {}
    row_types: list[RowType] = []
    taken: set[str] = set()
    for group in column_groups(fields):
        own, twins = without_twins(group, fields)
        part = fields[own[0]].part
        table = tables.get(part)
        has_rows = table is not None or part.startswith("list")
        sheet = table.sheet if table and not _DEFAULT_SHEET.fullmatch(table.sheet) else ""
        names = [sheet, _stem(extraction.name)] if has_rows else []
        asked = TableQuestion(
            [question(fields[place]) for place in own],
            [name for name in names if name],
            extraction.title if has_rows else "",
            given.of(table.names if table else ()) if has_rows else (),
        )
        if has_rows and asked.labels[0] in taken:
            asked = replace(asked, label=f"{asked.labels[0]} {part}")
        answer = mapper.map_table(asked)
        read |= zip(own, answer.columns, strict=True)
        if twins:
            again = replace(asked, columns=[question(fields[place]) for place in twins])
            read |= zip(twins, mapper.map_table(again).columns, strict=True)
        if has_rows:
            text = answer.rows.label
            taken.add(text)
            label = Label(text, label_iri(text, "class", options), "class")
            values = _one_for_each_row([fields[place] for place in own], label)
            row_types.append(RowType(Field(label, values, part), answer.rows, group))
    for which in given.unused:
        extraction.warn(f"--rows names the table {which!r}, and there is none")
    return read, row_types


def _stem(name: str) -> str:
    """A file's name without its folder and its extensions, or "" for what is no file."""
    last = re.split(r"[/\\]", unquote(name.partition("?")[0]))[-1]
    stem, dots = re.subn(r"(?:\.[A-Za-z]\w{0,5})+$", "", last)
    return stem if dots else ""


def _one_for_each_row(columns: Sequence[Field], label: Label) -> Sequence[Value]:
    for values in (column.values for column in columns):
        if isinstance(values, ColumnValues):
            return ColumnValues([label.text] * len(values.texts), values.subjects, values.rows, 0)
    rows: dict[Node, Value] = {}
    for value in (value for column in columns for value in column.values):
        if value.subject not in rows:
            rows[value.subject] = Value(value.subject, label.iri, "", value.row, 0, value.line)
    return list(rows.values())


def _name_related_things(columns: Sequence[tuple[Field, Mapping]], axioms: Axioms) -> None:
    asserted = [(field, m, each) for field, m in columns for each in m.terms if each.asserted]
    for via in dict.fromkeys(each.via for _, _, each in asserted if each.via):
        naming = [(field, m) for field, m, each in asserted if each.iri == via and not each.via]
        if len(naming) == 1:  # With two authors, nothing says whose birth date it is.
            axioms.add_name(*naming[0], via)


def _warn_of_literals(
    extraction: Extraction, fields: Sequence[Field], mappings: Mappings, mapper: Mapper
) -> None:
    """Warn where text becomes the value of an `owl:ObjectProperty`, which OWL does not allow."""
    names = {
        f"{reading.name} (“{mapping.label}”)": None
        for field, mapping in zip(fields, mappings, strict=True)
        for reading in mapping.terms
        if reading.asserted
        and (term := mapper.hierarchy.definition(reading.iri))
        and term.objects
        and any(isinstance(value.object, Literal) for value in field.values[:SAMPLE])
    }
    if names:
        extraction.warn(
            f"an object property takes resources, but gets text here: {', '.join(names)}; "
            "a mapping file can reject it or name a datatype property"
        )


def question(field: Field) -> Question:
    """What to ask the mapper about a field."""
    label = field.label
    step = max(1, len(field.values) // SAMPLE)
    values = [value.text for value in field.values[::step][:SAMPLE]]
    return Question(
        label.text,
        label.context,
        label.siblings,
        () if label.role == "class" else tuple(values),
        label.role,
    )
