"""What linking finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class LinkedRecord:
    """A record, as a link names it."""

    place: int
    """Among all the records, counting from 0."""
    iri: str
    id: str
    """As `@id`."""
    source: str
    name: str


@dataclass(frozen=True, slots=True)
class RecordLink:
    """That two records are of one thing, or were thought to be."""

    left: LinkedRecord
    right: LinkedRecord
    score: float
    """The chance that they are."""
    evidence: str
    maker: Literal["person", "model", "tool"] = "tool"
    model: str = ""
    """The name of the language model, if one decided."""


@dataclass(frozen=True, slots=True)
class RecordCluster:
    """The records of one thing, in the order of their sources."""

    records: Sequence[LinkedRecord]
    links: Sequence[RecordLink]
    """Enough to join them all, the surest first."""
