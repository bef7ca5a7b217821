"""Counting and naming the rows of a source that are no records."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from ..extract.model import Aside
from ..mapping.documents import MappedDocument

_FRAME = ("title", "unit", "header")
"""The rows that belong with the header, and that nobody would miss among the records."""
_MOST_QUOTED = 5
_LONGEST_QUOTE = 24


def left_out_rows(document: MappedDocument) -> Iterator[tuple[str, bool]]:
    """For each table that has such rows, a message, and whether a user might have wanted one."""
    by_table: dict[str, list[Aside]] = defaultdict(list)
    for part, aside in document.asides:
        by_table[part].append(aside)
    for part, asides in by_table.items():
        asides.sort(key=lambda each: each.row)
        named = list(map(_quoted, asides[:_MOST_QUOTED]))
        rest: dict[str, list[int]] = defaultdict(list)
        for each in asides[_MOST_QUOTED:]:
            rest[each.role].append(each.row)
        named += (f"row(s) {_ranges(rows)} ({role})" for role, rows in rest.items())
        count = "1 row" if len(asides) == 1 else f"{len(asides):,} rows"
        is_doubtful = any(each.role not in _FRAME for each in asides)
        yield f"{part}: left out {count}: {', '.join(named)}", is_doubtful


def _quoted(aside: Aside) -> str:
    text = next(filter(None, aside.cells), "")
    text = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
    return f"row {aside.row} ({aside.role} {text!r})" if aside.row else f"the {aside.role} {text!r}"


def _ranges(rows: Sequence[int]) -> str:
    runs = ([row for _, row in run] for _, run in groupby(enumerate(rows), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
