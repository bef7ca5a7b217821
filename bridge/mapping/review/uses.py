"""The places where labels stand, as a review needs to know them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from ...extract.model import Field
from ...extract.rdf.names import label_iri, local_name
from ..model import Mapping, Reading, Role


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


class _TypedRows(Protocol):
    """What the rows of one table are."""

    @property
    def field(self) -> Field: ...
    @property
    def mapping(self) -> Mapping: ...


class Labelled(Protocol):
    """A document whose labels have been read: a `Labelling` or an `Enrichment`."""

    @property
    def fields(self) -> Sequence[Field]: ...
    @property
    def mappings(self) -> Sequence[Mapping]: ...
    @property
    def row_types(self) -> Sequence[_TypedRows]: ...


def label_uses(document: Labelled) -> list[LabelUse]:
    """A document's labels in order, with each table's row type before its columns."""
    return list(_uses(document))


def _uses(document: Labelled) -> Iterator[LabelUse]:
    row_types = defaultdict(list)
    for each in document.row_types:
        row_types[each.field.part].append(_use(each.field, each.mapping, is_row_type=True))
    before: tuple[Field, LabelUse] | None = None
    for field, mapping in zip(document.fields, document.mappings, strict=True):
        yield from row_types.pop(field.part, ())
        heading = before[1] if before and _is_one_column(before[0], field) else None
        before = field, _use(field, mapping, heading=heading)
        yield before[1]
    yield from (use for uses in row_types.values() for use in uses)


def _use(
    field: Field, mapping: Mapping, *, is_row_type: bool = False, heading: LabelUse | None = None
) -> LabelUse:
    iri, count = field.label.iri.value, len(field.values)
    return LabelUse(mapping, iri, field.part, count, is_row_type, heading)


def _is_one_column(first: Field, second: Field) -> bool:
    """Whether two labels stand over the same cells, as a heading and its `col` class do."""
    if first.part != second.part or not len(first.values) == len(second.values) > 0:
        return False
    # Two headings over one spanning cell are each other's siblings, and a class is not.
    if second.label.text in (first.label.text, *first.label.siblings):
        return False
    return bool(first.values[0].column) and first.values[0] == second.values[0]
