"""Mappings in words, for a terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..extract.rdf.terms import term_name
from ..lexicon import Lexicon
from ..mapping import Mapping, Reading
from ..output.columns import aligned, printable

if TYPE_CHECKING:
    from ..extract.model import Table
    from ..mapping.documents import RowType

_MOST_ROWS = 60
_LEAST_SCORE = 0.01


@dataclass
class Summary:
    """What some documents' tables and labels were read as, with each reading kept once."""

    labels: dict[tuple[str, str, str], None] = field(default_factory=dict)
    unmapped: dict[str, None] = field(default_factory=dict)
    row_types: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How many rows there are of each type, in the tables of each name."""
    asides: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(
        cls,
        mappings: Iterable[Mapping],
        lexicon: Lexicon,
        row_types: Iterable[RowType] = (),
        tables: Iterable[Table] = (),
    ) -> Summary:
        found = cls(asides=Counter(aside.role for table in tables for aside in table.asides))
        for mapping in mappings:
            label = _one_line(mapping.label)
            if terms := [_term(reading) for reading in mapping.terms if reading.link != "none"]:
                synsets = [lexicon.name(each.id) for each in mapping.synsets if each.link != "none"]
                found.labels[label, " ".join(synsets), ", ".join(terms)] = None
            else:
                found.unmapped[label] = None
        for each in row_types:
            classes = (f"{r.name} ({r.score:.2f})" for r in each.mapping.terms if r.asserted)
            key = (_one_line(each.mapping.label), ", ".join(classes) or "no type")
            found.row_types[key] += len(each.field.values)
        return found

    def update(self, other: Summary) -> None:
        self.labels |= other.labels
        self.unmapped |= other.unmapped
        self.row_types.update(other.row_types)
        self.asides.update(other.asides)

    def __str__(self) -> str:
        """Each table with its type, each label with its terms, and what was left aside."""
        types = [(label, f"{count:,}", name) for (label, name), count in self.row_types.items()]
        lines = [
            *_listed(("Table", "Rows", "Type"), types),
            *_listed(("Label", "WordNet", "Terms (~ only related)"), [*self.labels]),
        ]
        if self.unmapped:
            left = len(self.unmapped) - _MOST_ROWS
            shown = printable(", ".join([*self.unmapped][:_MOST_ROWS]))
            lines.append(f"Unmapped: {shown}" + f" and {left} more" * (left > 0))
        if self.asides:
            counts = (f"{n:,} {role}{'s' * (n > 1)}" for role, n in self.asides.items())
            lines.append(f"Rows that are not records: {', '.join(counts)}; --report shows them")
        return "\n".join(lines)


def _listed(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    if rows:
        yield aligned(header, rows[:_MOST_ROWS]) + "\n" * (len(rows) <= _MOST_ROWS)
    if len(rows) > _MOST_ROWS:
        yield f"and {len(rows) - _MOST_ROWS} more: --report shows them all\n"


def described(mapping: Mapping, lexicon: Lexicon) -> str:
    """A label's readings with their scores, and the evidence for those that would be asserted."""
    return "\n".join(map(printable, _description(mapping, lexicon)))


def _description(mapping: Mapping, lexicon: Lexicon) -> Iterator[str]:
    yield _one_line(mapping.label)
    terms, synsets = (
        [r for place, r in enumerate(readings) if r.score >= _LEAST_SCORE or not place]
        for readings in (mapping.terms, mapping.synsets)
    )
    if all(reading.link == "none" for reading in terms):
        yield "  No term is likely enough to link to."
    for reading in terms:
        link = "" if reading.link == "none" else f"  {reading.link}"
        yield f"  {reading.score:.2f}  {_path(reading)}{link}"
        yield from (f"          {reason}" for reason in reading.evidence if link)
    for place, reading in enumerate(synsets):
        path = " < ".join([reading.name, *lexicon.broader(reading.id)])
        yield f"  {reading.score:.2f}  {lexicon.name(reading.id)}: {path}"
        lines = (reading.definition, *(() if place else reading.evidence))
        yield from (f"          {line}" for line in lines if line)


def _term(reading: Reading) -> str:
    return "~" * (not reading.asserted) + _path(reading)


def _path(reading: Reading) -> str:
    return f"{term_name(reading.via)}/{reading.name}" if reading.via else reading.name


def _one_line(label: str) -> str:
    return " ".join(label.split())
