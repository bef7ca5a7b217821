"""Which source gave which term, and which lacks it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..extract.errors import import_extra
from ..output.columns import aligned, printable
from .html import html_cell, html_table
from .model import Column

if TYPE_CHECKING:
    import pandas

_MOST_SPELT_OUT = 4
"""Up to this many sources, the grid has room for their headings."""
_MOST_MARKED = 32
_MOST_UNMAPPED = 8


@dataclass(slots=True)
class SourceCounts:
    """What one source gave."""

    records: int = 0
    absorbed: int = 0
    """How many of its records were merged into others."""
    rejected: int = 0
    """How many of those break the layout."""
    filled: Counter[Column] = field(default_factory=Counter)
    headings: dict[Column, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))
    unmapped: dict[str, None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """The rows that were left out with no warning, such as a title."""


class Coverage(Mapping[str, dict[str, float]]):
    """For each source and each column, the share of the source's records that have a value."""

    def __init__(self, tallies: Mapping[str, SourceCounts], columns: Mapping[str, Column]) -> None:
        self._tallies = tallies
        self._columns = columns

    def __getitem__(self, source: str) -> dict[str, float]:
        tally = self._tallies[source]
        return {name: tally.filled[c] / (tally.records or 1) for name, c in self._columns.items()}

    def __iter__(self) -> Iterator[str]:
        return iter(self._tallies)

    def __len__(self) -> int:
        return len(self._tallies)

    @property
    def terms(self) -> list[str]:
        return list(self._columns)

    def count(self, source: str) -> int:
        """How many records a source gave."""
        return self._tallies[source].records

    def headings(self, source: str, term: str) -> list[str]:
        """What a source called a term."""
        return list(self._tallies[source].headings.get(self._columns[term], ()))

    def unmapped(self, source: str) -> list[str]:
        """The headings of a source that have no term."""
        return list(self._tallies[source].unmapped)

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each source and a column for each term."""
        frame: pandas.DataFrame = import_extra("pandas", "pandas").DataFrame(
            list(self.values()), index=list(self), columns=self.terms
        )
        return frame

    def __str__(self) -> str:
        grid = self._spelt_out() if len(self) <= _MOST_SPELT_OUT else self._marked()
        notes = (f"{name}: {note}" for name, each in self._tallies.items() for note in each.notes)
        return "\n".join([grid, *map(printable, notes)])

    __repr__ = __str__

    def _repr_html_(self) -> str:
        rows = (
            [
                html_cell(source),
                html_cell(f"{self.count(source):,}"),
                *(html_cell(self.cell(source, term), share) for term, share in shares.items()),
                html_cell(", ".join(self.unmapped(source))),
            ]
            for source, shares in self.items()
        )
        caption = "Each cell has the heading that gave the term."
        return html_table(["source", "records", *self.terms, "no term"], rows, caption)

    def cell(self, source: str, term: str) -> str:
        """The headings that gave a term, with the share of records if some lack it, or a dash."""
        tally = self._tallies[source]
        filled = tally.filled[self._columns[term]]
        if not filled:
            return "-"
        share = f" ({max(1, 100 * filled // tally.records)}%)" * (filled < tally.records)
        return _some(self.headings(source, term), 2) + share

    def _spelt_out(self) -> str:
        rows = [[term, *(self.cell(source, term) for source in self)] for term in self.terms]
        rows.append(["records", *(f"{self.count(source):,}" for source in self)])
        if any(each.rejected for each in self._tallies.values()):
            rows.append(["rejected", *(f"{each.rejected:,}" for each in self._tallies.values())])
        notes = [
            printable(f"{source}: no term for {_some(self.unmapped(source), _MOST_UNMAPPED)}")
            for source in self
            if self.unmapped(source)
        ]
        return "\n".join([aligned(["term", *self], rows), *notes])

    def _marked(self) -> str:
        """Sources that gave the same terms share a column."""
        alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for source, shares in self.items():
            alike[tuple("#" if s == 1 else "+" if s else "." for s in shares.values())].append(
                source
            )
        groups = list(alike.items())[:_MOST_MARKED]
        rows = [
            [
                term,
                f"{sum(len(each) for marks, each in alike.items() if marks[n] != '.')}/{len(self)}",
                " ".join(f"{marks[n]:>2}" for marks, _ in groups),
            ]
            for n, term in enumerate(self.terms)
        ]
        numbers = " ".join(f"{n:>2}" for n in range(1, len(groups) + 1))
        lines = [aligned(["term", "sources", numbers], rows), "# every record  + some  . none"]
        for number, (_, sources) in enumerate(groups, 1):
            count = sum(map(self.count, sources))
            unmapped = list(dict.fromkeys(h for source in sources for h in self.unmapped(source)))
            lacking = f"; no term for {_some(unmapped, 4)}" * bool(unmapped)
            lines.append(printable(f"{number:>2}  {_some(sources, 2)}: {count:,} records{lacking}"))
        if left := len(self) - sum(len(sources) for _, sources in groups):
            lines.append(f"and {left:,} more sources")
        return "\n".join(lines)


def _some(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)
