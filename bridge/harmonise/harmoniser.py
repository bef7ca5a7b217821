"""Reading any number of sources into one set of records.

Each source is filled (`--set`) and cleaned as it is added, and its records wait in a spool. What
needs all the records is done in `finish`, by stages that each go through the spool.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import compress, islice

from ..extract.model import log, uncollected
from ..extract.rdf.names import local_name
from ..extract.values.conventions import Conventions
from ..mapping.documents import MappedDocument
from ..mapping.mapper import Mapper
from .checks import Checker
from .cleaning import CleanTable, cleaned, conventions_of
from .code_lists import Schemes
from .column_names import column_called, named_columns
from .coverage import SourceCounts
from .documents import members_of, tables_of
from .fills import Fill, Fills, by_field
from .laying_out import LayoutFiller, rules_of
from .left_out import left_out_rows
from .merging import Merger, Sameness
from .model import MERGED, OWN_COLUMNS, Column, SourceTable
from .origins import TracedBatch, trace
from .precedence import Precedence
from .rejects import Rejects
from .result import Records
from .source_checks import KnownColumns, headings_of
from .spool import Spool
from .target import Target

_BLOCK = 10_000
"""How many records are written at a time."""
_MOST_NAMED = 8


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Which records and columns are wanted, and in what state."""

    of: str | None = None
    ids: Container[str] | None = None
    """In place of a class, the ids of the records to keep."""
    columns: Sequence[str] = ()
    unmapped: bool = False
    as_typed: bool = False
    fills: Sequence[str] | Mapping[str, object] = ()
    """Each `--set`."""
    merge: Sameness | None = None
    """What finds the records to merge. It sees every column, wanted or not."""
    needs_records: bool = False
    """Whether a source with no record is a fault. A store has pages that nobody chose."""
    is_checked: bool = True
    """Whether the records that break a layout are left out."""
    schemes: Schemes = field(default_factory=dict)


class Harmoniser:
    """Takes sources one by one, and keeps nothing of each but its records."""

    def __init__(self, mapper: Mapper, selection: Selection) -> None:
        self._target = target = Target(mapper.vocabularies, mapper.hierarchy)
        self.layout = target.layout
        self._selection = selection
        self._class = selection.of and target.find(selection.of, "class")
        self._is_class_known = bool(self._class or not selection.of)
        given = selection.columns
        joined = given if isinstance(given, str) else ",".join(given)
        self._wanted = list(dict.fromkeys(filter(None, map(str.strip, joined.split(",")))))
        self._fills = Fills(selection.fills, target)
        self._known = KnownColumns(mapper.review.decisions, target)
        self._expects_records = bool(self.layout or mapper.review.decisions)
        self._rules = rules_of(self.layout, target) if self.layout else {}
        self._filler = LayoutFiller(self._rules, target, selection.as_typed, selection.schemes)
        self._spool = Spool()
        self._tallies: dict[str, SourceCounts] = {}
        self._other_types: set[str] = set()
        self._warnings: list[str] = []
        self._faults: list[str] = []
        for each in self.layout.unchecked if self.layout else ():
            self._warn(f"{self.layout and self.layout.name}: {each} is not checked")

    @uncollected()
    def add(self, document: MappedDocument) -> None:
        name, tables = document.name, self._tables_of(document)
        self._warnings += [f"{name}: {each}" for each in document.warnings]
        source, count = name, 1
        while source in self._tallies:  # Two data frames have no names of their own.
            source = f"{name} {(count := count + 1)}"
        fills = self._check_source(source, headings_of(document), tables) if tables else []
        tables = [each for each in tables if self._has_a_field(source, each, fills)]
        if not tables:
            self._fills.excuse(source)
            say = (
                self._fault
                if self._expects_records or self._selection.needs_records
                else self._warn
            )
            say(f"{source}: no records; --verbose says what was skipped")
        conventions = conventions_of(tables, document.separator)
        of = self._selection.of
        members = members_of(document, of) if of else self._selection.ids
        self._is_class_known |= members is not None
        chosen = list(filter(None, (self._of_the_class(each, members or ()) for each in tables)))
        if chosen or (not of and members is None):
            self._tallies[source] = SourceCounts()
            for message, is_doubtful in left_out_rows(document):
                if is_doubtful:
                    self._warn(f"{source}: {message}")
                else:
                    self._tallies[source].notes.append(message)
        for table in chosen:
            self._add_table(source, document, self._filled(source, table, fills), conventions)

    def _tables_of(self, document: MappedDocument) -> list[SourceTable]:
        tables = tables_of(document, self._target)
        if _is_only_the_page(tables, document):
            # A saved "404 Not Found" must not pass for a source.
            if self._expects_records:
                return []
            if self._selection.needs_records and len(tables[0].columns) == 1:
                self._warn(f"{document.name}: its only record is the page's own title")
        for table in tables if self.layout else ():
            table.columns = self._filler.columns_for(table)
        return tables

    def _check_source(
        self, source: str, headings: Sequence[str], tables: Sequence[SourceTable]
    ) -> list[Fill]:
        """Report the columns that a source lacks, and give the fills that it can have."""
        columns = [each for table in tables for each in table.columns if not each.is_concept]
        for message in self._known.lost(source, headings, columns):
            self._fault(f"{source}: {message}")
        fields = (name for table in tables for name in by_field(table, self._target))
        fills = self._fills.for_source(source, [*headings, *fields])
        given = {each.column for each in columns}
        for fill, lacking in fills.items():
            if lacking and (fill.source or fill.column not in given):
                self._fault(f"{source}: has no column {lacking[0]!r}, for --set {fill.request}")
        return [fill for fill, lacking in fills.items() if not lacking]

    def _has_a_field(self, source: str, table: SourceTable, fills: Sequence[Fill]) -> bool:
        """Otherwise the constants of `--set` would make records of anything."""
        used = {local_name(heading) for fill in fills for heading in fill.headings}
        if not self.layout or any(
            c.column in self._rules or local_name(c.heading) in used for c in table.columns
        ):
            return True
        headings = ", ".join(each.heading for each in table.columns[:_MOST_NAMED])
        self._warn(
            f"{source}: left out {len(table):,} row(s) with no column for a field: {headings}"
        )
        return False

    def _of_the_class(self, table: SourceTable, members: Container[str]) -> SourceTable | None:
        """`members` are the things of a graph's own class of that name, or the ids asked for."""
        if not self._selection.of and self._selection.ids is None:
            return table
        fits = cache(lambda types: any(self._class in self._target.above(t) for t in types))
        table.ids = list(table.ids)
        kept = [fits(t) or id in members for t, id in zip(table.types, table.ids, strict=True)]
        self._other_types.update(*set(table.types))
        if all(kept):
            return table
        columns = [replace(c, texts=list(compress(c.texts, kept))) for c in table.columns]
        return SourceTable(compress(table.ids, kept), list(compress(table.types, kept)), columns)

    def _filled(self, source: str, table: SourceTable, fills: Sequence[Fill]) -> SourceTable:
        columns = table.columns
        for fill in fills:
            for each in columns:
                if each.column == fill.column and each not in fill.cells_in(table, self._target):
                    self._warn(f"{source}: --set {fill.request} takes the place of {each.heading}")
            columns = [each for each in columns if each.column != fill.column]
            columns.append(fill.column_for(table, self._target))
        used = {heading for fill in fills for heading in fill.headings}
        unmapped = (each.heading for each in columns if not each.column.path)
        self._tallies[source].unmapped |= {each: None for each in unmapped if each not in used}
        return replace(table, columns=columns)

    def _unwanted(self, table: SourceTable) -> set[str]:
        """The headings that have no term, and that nothing asks for."""
        if self._selection.unmapped:
            return set()
        reconciled = (each.heading for each in table.columns if each.is_concept)
        wanted = {*self._wanted, *(() if self.layout else reconciled)}
        return {each.heading for each in table.columns if not each.column.path} - wanted

    def _cleaned(
        self, document: MappedDocument, table: SourceTable, conventions: Conventions
    ) -> CleanTable:
        selection = self._selection
        if not selection.merge:
            unwanted = self._unwanted(table)
            kept = [c for c in table.columns if c.column.path or c.heading not in unwanted]
            table = replace(table, columns=kept)
        if not self.layout:
            as_typed = selection.as_typed
            return cleaned(table, self._target, as_typed=as_typed, conventions=conventions)
        readings = {
            column.label.text: each
            for column, mapping in document.labels
            for each in reversed(mapping.terms)
            if each.asserted
        }
        return self._filler.cleaned(table, readings, conventions)

    def _add_table(
        self, source: str, document: MappedDocument, table: SourceTable, conventions: Conventions
    ) -> None:
        tally, found = self._tallies[source], self._cleaned(document, table, conventions)
        for doubt in found.doubts:
            self._warn(f"{source}: {doubt}")
        cells, unwanted = {}, self._unwanted(table)
        for column, each in found.cells.items():
            if filled := len(each) - each.count(""):
                cells[column] = each
            if filled and column.heading not in unwanted:
                tally.filled[column] += filled
                tally.headings[column] |= found.headings[column]
        tally.records += len(table)
        every = iter(table.ids)
        for start in range(0, len(table), _BLOCK):
            ids, rows = list(islice(every, _BLOCK)), slice(start, start + _BLOCK)
            part = {column: each[rows] for column, each in cells.items()}
            batch = TracedBatch(source, document.base, ids, table.types[rows], part)
            if self.layout:
                batch.table, batch.rows = trace(ids, document)
            self._spool.append(batch)

    def _warn(self, message: str) -> None:
        self._warnings.append(message)
        log.warning("%s", message)

    def _fault(self, message: str) -> None:
        self._faults.append(message)
        log.error("%s", message)

    @uncollected()
    def finish(self, unread: Iterable[str] = ()) -> Records:
        """The records. Raises `UsageError` if an option names what no source has."""
        for source in unread:
            self._fills.excuse(source)
        self._fills.check()
        if not self._is_class_known:
            self._target.class_named(self._selection.of or "")
        if self._selection.of and not self._tallies:
            found = ", ".join(sorted(map(self._target.name, self._other_types))) or "untyped"
            self._warn(f"no record is of the class {self._selection.of}: they are {found}")
        seen = (column for tally in self._tallies.values() for column in tally.filled)
        columns = named_columns(seen, self._fields(), self._target)
        own = OWN_COLUMNS + (MERGED,) * bool(self._selection.merge)
        names = self._wanted or [*(() if self.layout else own), *columns]
        chosen = {
            name: columns.get(name) or self._absent(name, columns)
            for name in names
            if name in columns or name not in own
        }
        rejects = self._set_aside(self._merge())
        return Records(
            self._spool,
            names,
            chosen,
            self._tallies,
            self._target,
            warnings=self._warnings,
            faults=self._faults,
            rejects=rejects,
        )

    def _merge(self) -> Spool:
        """Gives the records that had a value for which the layout had no room."""
        if not self._selection.merge:
            return Spool()
        unlisted = self._filler.code_lists.unlisted()
        precedence = Precedence(self._rules, self._filler.together(), unlisted)
        merger = Merger(self._selection.merge, self._target, precedence)
        self._spool = merger.merged(self._spool)
        for source, count in merger.absorbed.items():
            self._tallies[source].absorbed = count
        for warning in merger.warnings():
            self._warn(warning)
        return merger.overruled

    def _set_aside(self, overruled: Spool) -> Rejects:
        """Take out the records that break the layout."""
        if not (self.layout and self._selection.is_checked):
            return Rejects(Spool(), overruled, {}, self._target)
        checker = Checker(self.layout, self._rules, self._filler.code_lists.unlisted())
        rejects = Rejects(checker.set_aside(self._spool), overruled, self._fields(), self._target)
        for source, count in rejects.counts.items():
            self._tallies[source].rejected = count
            self._fault(f"{source}: {rejects.summary(source)}")
        return rejects

    def _fields(self) -> dict[str, Column]:
        return {rules.field.name: column for column, rules in self._rules.items()}

    def _absent(self, name: str, known: Iterable[str]) -> Column:
        column = column_called(name, known, self._target)
        if not any(tally.filled[column] for tally in self._tallies.values()):
            self._warn(f"no source gives {name}")
        return column


def _is_only_the_page(tables: Sequence[SourceTable], document: MappedDocument) -> bool:
    if len(tables) != 1 or len(tables[0]) != 1 or tables[0].types[0]:
        return False
    tables[0].ids = list(tables[0].ids)
    return tables[0].ids == [document.base]


def records_of(
    documents: Iterable[MappedDocument],
    mapper: Mapper,
    selection: Selection | None = None,
    unread: Iterable[str] = (),
) -> Records:
    """The records of documents that one mapper has read.

    Once those are through, `unread` names the sources that could not be read.
    """
    harmoniser = Harmoniser(mapper, selection or Selection())
    for document in documents:
        harmoniser.add(document)
        del document  # A big table need not wait in memory while the next is read.
    return harmoniser.finish(unread)
