"""The records that break their layout."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import cast

from ..extract.errors import UsageError
from ..output.files import Destination
from .checks import RejectedBatch
from .formats import EXTENSIONS
from .model import Cell, Column
from .spool import Spool
from .tabular import Tabular
from .target import Target

_OWN = ("@source", "@table", "@row", "@reason")
_MOST_SHOWN = 3
REJECTS_FORMATS = ("csv", "jsonl", "xlsx", "table")


class Rejects(Tabular):
    """Each has `@source`, `@table`, `@row` and `@reason`, and then the layout's fields.

    After the records that fail come the `overruled`, of which merging left a value out.
    """

    def __init__(
        self, failed: Spool, overruled: Spool, columns: Mapping[str, Column], target: Target
    ) -> None:
        super().__init__([*_OWN, *columns], columns, target)
        self._failed, self._overruled = failed, overruled
        self.counts: Counter[str] = Counter()
        """How many of each source's records fail."""
        self._firsts: dict[str, list[str]] = {}
        for batch in cast(Iterable[RejectedBatch], failed):
            self.counts[batch.source] += len(batch.ids)
            firsts = self._firsts.setdefault(batch.source, [])
            some = islice(zip(batch.rows, batch.reasons, strict=True), _MOST_SHOWN - len(firsts))
            firsts += (f"row {row}: " * bool(row) + reason for row, reason in list(some))

    def __len__(self) -> int:
        return self.counts.total() + sum(len(batch.ids) for batch in self._overruled)

    def __repr__(self) -> str:
        return f"<{len(self):,} rejected records>"

    def summary(self, source: str) -> str:
        """How many of a source's records fail, with the reasons of the first few."""
        count, firsts = self.counts[source], self._firsts[source]
        what = (
            "1 record breaks the layout and is"
            if count == 1
            else f"{count:,} records break the layout and are"
        )
        more = [f"and {count - len(firsts):,} more"] * (count > len(firsts))
        return "\n  ".join([f"{what} left out", *firsts, *more])

    def write(self, path: Destination = None, format: str | None = None) -> None:
        """Write them as "csv", "jsonl", "xlsx" or "table": by the file's extension, or as CSV."""
        self._write_table(path, rejects_format(path, format))

    def _blocks(self, names: Sequence[str]) -> Iterator[list[Sequence[Cell]]]:
        for batch in cast(Iterable[RejectedBatch], chain(self._failed, self._overruled)):
            size, rows = len(batch.ids), [row or "" for row in batch.rows]
            own: list[Sequence[Cell]] = [
                [batch.source] * size,
                [batch.table] * size,
                rows,
                batch.reasons,
            ]
            yield own + [batch.cells.get(each, [""] * size) for each in self._columns.values()]


def rejects_format(path: Destination, format: str | None = None) -> str:
    suffix = Path(path or "").suffix.lower()
    chosen = format or {"": "csv", ".json": ""}.get(suffix, EXTENSIONS.get(suffix))
    if chosen not in REJECTS_FORMATS:
        raise UsageError(
            f"rejects are written as {', '.join(REJECTS_FORMATS)}, not {format or suffix}"
        )
    return chosen
