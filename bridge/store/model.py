"""What is kept of a page, encoded by the workers and ready to store, and what a run reports."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class SearchColumn(NamedTuple):
    """Values that stand under one heading and denote the same kind of thing."""

    folded: str
    """The values as a search compares them, one a line."""
    denotes: str
    """Synset ids, with spaces between."""
    heading: str
    part: str
    cells: str
    """JSON: each value's text, subject, row and column."""


@dataclass(frozen=True, slots=True)
class Shard:
    """One page, extracted, mapped and reasoned over."""

    name: str
    base: str
    nquads: bytes
    """Its three graphs, compressed."""
    profile: str
    """An `axioms.Profile`, as JSON."""
    columns: list[SearchColumn]
    notes: bytes
    """Compressed JSON: what a proof says of each stated triple."""
    record_sets: bytes
    """Its mapped record sets, packed."""
    refers_out: bool = False
    """Whether it rests on other files too: an import, a stylesheet or a context."""
    named_graphs: Sequence[tuple[str, bytes]] = ()
    """If it names graphs of its own, each name with its share of the statements, compressed."""


@dataclass(frozen=True, slots=True)
class Visit:
    """What the robot keeps of a page, to ask if it has changed and to go on from it if not."""

    etag: str | None
    last_modified: str | None
    links: list[str]


@dataclass
class Report:
    """How many pages a run indexed, skipped and removed, and what went wrong."""

    indexed: int = 0
    unchanged: int = 0
    removed: int = 0
    failures: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        counts = f"{self.indexed:,} indexed, {self.unchanged:,} unchanged"
        others = {"removed": self.removed, "failed": len(self.failures)}
        return counts + "".join(f", {count:,} {what}" for what, count in others.items() if count)
