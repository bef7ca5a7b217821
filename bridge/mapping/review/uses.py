"""The places where labels stand, as a review needs to know them."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...extract.rdf.names import label_iri, local_name
from ...extract.records import Field
from ..documents import MappedDocument
from ..model import Mapping, Question, Reading, Role

_SAMPLES = 3
_LONGEST_SAMPLE = 40


@dataclass(frozen=True, eq=False)
class LabelUse:
    """One label in one place, with its readings. It keeps none of a table's cells."""

    mapping: Mapping
    iri: str = ""
    """What the data calls the label, if it stands in a document."""
    part: str = ""
    count: int = 0
    """How many values it has."""
    is_row_type: bool = False
    heading: "LabelUse | None" = None
    """For the class name of a column, the column's heading."""
    source: str = ""
    """The name of its document."""

    @property
    def name(self) -> tuple[str, Role]:
        """What a mapping file knows the label by."""
        return local_name(self.mapping.label), self.mapping.question.role

    @property
    def kinds(self) -> str:
        """The kinds of its table's rows, between "|"."""
        return "|".join(self.mapping.row_kinds) or self.mapping.rows

    @property
    def subject(self) -> str:
        return self.iri or label_iri(self.mapping.label, self.mapping.question.role).value

    @property
    def linked(self) -> list[Reading]:
        """The terms and senses that `enrich` writes an axiom for."""
        return [each for each in self.mapping.terms + self.mapping.synsets if each.link != "none"]

    @property
    def outcome(self) -> frozenset[tuple[str, str, str | None]]:
        """The same for two uses that were read alike."""
        return frozenset((each.iri, each.link, each.via) for each in self.linked)


def sample_values(question: Question) -> list[str]:
    """A few different values of a label, cut short."""
    values = list(dict.fromkeys(value for value in question.values if value.strip()))[:_SAMPLES]
    return [v if len(v) <= _LONGEST_SAMPLE else f"{v[:_LONGEST_SAMPLE]}…" for v in values]


def label_uses(document: MappedDocument) -> list[LabelUse]:
    """A document's labels in order, with each table's row type before its columns."""
    return list(_uses(document))


def _uses(document: MappedDocument) -> Iterator[LabelUse]:
    for each in document.record_sets:
        if each.row_type:
            yield _use(document, each.row_type.field, each.row_type.mapping, is_row_type=True)
        yield from (_use(document, own.field, own.mapping) for own in each.own_types)
        before: tuple[Field, LabelUse] | None = None
        for field, mapping in each:
            heading = before[1] if before and _is_one_column(before[0], field) else None
            before = field, _use(document, field, mapping, heading=heading)
            yield before[1]


def _use(
    document: MappedDocument,
    field: Field,
    mapping: Mapping,
    *,
    is_row_type: bool = False,
    heading: LabelUse | None = None,
) -> LabelUse:
    iri, count = field.label.iri.value, len(field.values)
    return LabelUse(mapping, iri, field.part, count, is_row_type, heading, document.name)


def _is_one_column(first: Field, second: Field) -> bool:
    """Whether two labels stand over the same cells, as a heading and its `col` class do."""
    if not len(first.values) == len(second.values) > 0:
        return False
    # Two headings over one spanning cell are each other's siblings, and a class is not.
    if second.label.text in (first.label.text, *first.label.siblings):
        return False
    return bool(first.values[0].column) and first.values[0] == second.values[0]
