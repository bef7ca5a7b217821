"""Reading any number of sources into one set of records."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress, islice

from ..extract.errors import UsageError
from ..extract.model import log, uncollected
from ..extract.rdf.terms import abbreviate
from ..mapping.documents import MappedDocument
from ..mapping.mapper import Mapper
from .cleaning import cleaned
from .coverage import SourceCounts
from .documents import tables_of
from .model import OWN_COLUMNS, Column, RecordBatch, SourceTable
from .result import Records
from .spool import Spool
from .target import Target, listed, suggestion

_BLOCK = 10_000
"""How many records are written at a time."""


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Which records and columns are wanted, and in what state."""

    of: str | None = None
    columns: Sequence[str] = ()
    unmapped: bool = False
    as_typed: bool = False


class Harmoniser:
    """Takes sources one by one, and keeps nothing of each but its records."""

    def __init__(self, mapper: Mapper, selection: Selection) -> None:
        self._mapper = mapper
        self._target = Target(mapper.vocabularies, mapper.hierarchy)
        self._selection = selection
        self._class = selection.of and self._target.class_named(selection.of)
        given = selection.columns
        joined = given if isinstance(given, str) else ",".join(given)
        self._wanted = list(dict.fromkeys(filter(None, map(str.strip, joined.split(",")))))
        self._spool = Spool()
        self._tallies: dict[str, SourceCounts] = {}
        self._other_types: set[str] = set()
        self._warnings: list[str] = []

    @uncollected()
    def add(self, document: MappedDocument) -> None:
        name, tables = document.name, tables_of(document, self._target)
        self._warnings += [f"{name}: {each}" for each in document.warnings]
        source, count = name, 1
        while source in self._tallies:  # Two data frames have no names of their own.
            source = f"{name} {(count := count + 1)}"
        if not tables:
            self._warn(f"{source}: no records; --verbose says what was skipped")
        chosen = list(filter(None, map(self._of_the_class, tables)))
        if chosen or not self._class:
            self._tallies[source] = SourceCounts()
        for table in chosen:
            self._add_table(source, document.base, table)

    def _of_the_class(self, table: SourceTable) -> SourceTable | None:
        if not self._class:
            return table
        fits = cache(lambda types: any(self._class in self._target.above(t) for t in types))
        kept = list(map(fits, table.types))
        self._other_types.update(*set(table.types))
        if all(kept):
            return table
        columns = [replace(c, texts=list(compress(c.texts, kept))) for c in table.columns]
        return SourceTable(compress(table.ids, kept), list(compress(table.types, kept)), columns)

    def _add_table(self, source: str, base: str, table: SourceTable) -> None:
        tally, selection = self._tallies[source], self._selection
        tally.records += len(table)
        tally.unmapped |= {each.heading: None for each in table.columns if not each.column.path}
        kept = [
            each
            for each in table.columns
            if each.column.path or selection.unmapped or each.heading in self._wanted
        ]
        found = cleaned(replace(table, columns=kept), self._target, as_typed=selection.as_typed)
        for doubt in found.doubts:
            self._warn(f"{source}: {doubt}")
        cells = {}
        for column, each in found.cells.items():
            if filled := len(each) - each.count(""):
                cells[column] = each
                tally.filled[column] += filled
                tally.headings[column] |= found.headings[column]
        ids = iter(table.ids)
        for start in range(0, len(table), _BLOCK):
            rows = slice(start, start + _BLOCK)
            part = {column: each[rows] for column, each in cells.items()}
            self._spool.append(
                RecordBatch(source, base, list(islice(ids, _BLOCK)), table.types[rows], part)
            )

    def _warn(self, message: str) -> None:
        self._warnings.append(message)
        log.warning("%s", message)

    def finish(self) -> Records:
        """The records so far. Raises `UsageError` if a wanted column is no term and no heading."""
        if self._class and not self._tallies:
            found = ", ".join(sorted(map(self._target.name, self._other_types))) or "untyped"
            self._warn(f"no record is of the class {self._selection.of}: they are {found}")
        columns = self._named()
        names = self._wanted or [*OWN_COLUMNS, *columns]
        chosen = {
            n: columns.get(n) or self._absent(n, columns) for n in names if n not in OWN_COLUMNS
        }
        return Records(self._spool, names, chosen, self._tallies, self._target, self._warnings)

    def _named(self) -> dict[str, Column]:
        """The columns in order: leading terms, other terms, headings; each before its own parts."""
        seen = list(dict.fromkeys(c for tally in self._tallies.values() for c in tally.filled))
        leading = {name: place for place, name in enumerate(listed("leading"))}
        firsts: dict[Column, int] = {}

        def place(column: Column) -> tuple[bool, int, int, int]:
            whole = Column((), column.heading) if column.heading else Column(column.path[:1])
            first = firsts.setdefault(whole, len(firsts))
            return (
                bool(whole.heading),
                leading.get(whole.term, len(leading)),
                first,
                len(column.path),
            )

        named: dict[str, Column] = {}
        for column in sorted(seen, key=place):
            name = ".".join(filter(None, (column.heading, *map(self._target.name, column.path))))
            if name in named or name in OWN_COLUMNS:
                name = f"{name} (unmapped)" if column.heading else abbreviate(column.path[-1])
            named[name] = column
        return named

    def _absent(self, name: str, columns: Iterable[str]) -> Column:
        path = [self._target.find(step, "property") for step in name.split(".")]
        if not all(path):
            hint = suggestion(name, [*OWN_COLUMNS, *columns])
            raise UsageError(
                f"--columns: {name!r} is no term, and no source has that heading{hint}"
            )
        column = self._target.column(list(filter(None, path)))
        if not any(tally.filled[column] for tally in self._tallies.values()):
            self._warn(f"no source gives {name}")
        return column


def records_of(documents: Iterable[MappedDocument], mapper: Mapper) -> Records:
    """All the records of documents that one mapper has read."""
    harmoniser = Harmoniser(mapper, Selection())
    for document in documents:
        harmoniser.add(document)
    return harmoniser.finish()
