"""A document's record sets once their labels are read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..extract.model import Aside
from ..extract.rdf.terms import Triple
from ..extract.records import Field, RecordSet
from .model import Mapping


@dataclass(frozen=True, eq=False)
class RowType:
    """What the rows of one table are."""

    field: Field
    """A class label for the table, such as its caption or its file's name, with a value a row."""
    mapping: Mapping
    """The classes that the rows may belong to. One of each vocabulary may be asserted."""


class ValueLink(NamedTuple):
    """A value as it was typed, and its concept."""

    text: str
    iri: str = ""
    """Empty if it has none."""
    label: str = ""
    score: float = 0
    evidence: str = ""


@dataclass(frozen=True)
class ReconciledColumn:
    """One field of a record set, against one scheme."""

    place: int
    """Among the record set's fields."""
    links: Sequence[tuple[ValueLink, ...]]
    """For each record, its values in order."""
    scheme: Sequence[Triple] = ()
    """The labels of those concepts, and all that is broader."""


@dataclass(frozen=True, eq=False)
class MappedRecordSet:
    """A record set with the readings of its labels."""

    records: RecordSet
    mappings: Sequence[Mapping | None]
    """In step with the fields. A label that is a target's term already has none."""
    row_type: RowType | None = None
    own_types: Sequence[RowType] = ()
    """The narrower classes that a column such as Item Type gives to some of the records."""
    concepts: Sequence[ReconciledColumn] = ()
    """The fields that `--values` names, with their concepts."""

    @property
    def types(self) -> list[RowType]:
        """The class of all the records, and then those of some."""
        return [self.row_type, *self.own_types] if self.row_type else [*self.own_types]

    def __iter__(self) -> Iterator[tuple[Field, Mapping]]:
        """The fields that needed mapping, with their readings."""
        pairs = zip(self.records.fields, self.mappings, strict=True)
        return ((field, mapping) for field, mapping in pairs if mapping)


@dataclass(frozen=True, eq=False)
class MappedDocument:
    """All that clean records are made from, and so all that a store keeps to make them."""

    name: str
    base: str
    record_sets: Sequence[MappedRecordSet]
    statements: Sequence[Triple]
    """What it says without raw labels, as `Extraction.statements`."""
    warnings: Sequence[str] = ()
    asides: Sequence[tuple[str, Aside]] = ()
    """Each row in or around a table that is no record, with the table's part."""
    separator: str = ""
    """What parts the cells of a CSV file, which hints at its decimal mark."""

    @property
    def labels(self) -> list[tuple[Field, Mapping]]:
        return [pair for each in self.record_sets for pair in each]

    @property
    def row_types(self) -> list[RowType]:
        return [each.row_type for each in self.record_sets if each.row_type]
