"""The mapping stage for one document: its labels, their readings, and the axioms."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..extract.model import Extraction, Field
from ..extract.options import Options
from ..extract.rdf.terms import TYPE
from ..mapping import Mapper, Mapping, Mappings, Question
from ..mapping.axioms.document import Axioms
from ..mapping.context.values import SAMPLE
from ..mapping.foreign import foreign_fields
from ..settings import Settings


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
    mappings = Mappings(mapper.map(question(field)) for field in fields)
    axioms = Axioms(mapper, options)
    for field, mapping in zip(fields, mappings, strict=True):
        axioms.add_field(field, mapping)
    axioms.add_vocabularies(field.label.iri for field in extraction.fields)
    axioms.add_vocabularies(o if p == TYPE else p for _, p, o in extraction.statements)
    return Labelling(fields, mappings, (), axioms)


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
