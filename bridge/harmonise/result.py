"""What `records` returns."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from ..extract.model import log
from ..output.files import Destination
from . import formats
from .concepts import CONCEPT_IRI
from .coverage import Coverage, SourceCounts
from .geojson import Geometries, as_geojson
from .markup import Markup, markup_for
from .model import MERGED, OWN_COLUMNS, Cell, Column, RecordBatch, cell_of
from .origins import merged_of, relative_ids, relative_links
from .rejects import Rejects
from .spool import Spool
from .tabular import Tabular
from .target import Target


class Records(Tabular):
    """Records from some sources. Iterating gives a dict for each, as JSON Lines has it."""

    def __init__(
        self,
        spool: Spool,
        names: list[str],
        columns: Mapping[str, Column],
        tallies: Mapping[str, SourceCounts],
        target: Target,
        *,
        warnings: list[str],
        faults: list[str],
        rejects: Rejects,
    ) -> None:
        super().__init__(names, columns, target)
        self._spool = spool
        self._filled = list({each: None for tally in tallies.values() for each in tally.filled})
        self._count = sum(
            tally.records - tally.rejected - tally.absorbed for tally in tallies.values()
        )
        self.coverage = Coverage(tallies, {n: c for n, c in columns.items() if not c.heading})
        """Which source gave which term."""
        self.warnings = warnings
        self.faults = faults
        """What makes the command's status 1: rejected records, and sources that lack something."""
        self.rejects = rejects
        """The records that break the layout, and those of which merging left a value out."""

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        rejected = f", and {self.rejects.counts.total():,} rejected" * bool(self.rejects.counts)
        return f"<{len(self):,} records from {len(self.coverage):,} source(s){rejected}>"

    def batches(self) -> Iterator[RecordBatch]:
        """The records as they are held: some thousands of one source at a time."""
        return iter(self._spool)

    def _blocks(self, names: Sequence[str]) -> Iterator[list[Sequence[Cell]]]:
        type_cell = cache(lambda types: cell_of(map(self.target.name, types)))

        def cells(block: RecordBatch, name: str) -> Sequence[Cell]:
            if column := self._columns.get(name):
                own = block.cells.get(column) or [""] * len(block.ids)
                is_concept = column.path[-1:] == (CONCEPT_IRI,) and (
                    column.path[1:] or column.heading
                )
                return relative_links(block, own) if is_concept else own
            if name == "@type":
                return list(map(type_cell, block.types))
            if name == "@id":
                return relative_ids(block)
            found: list[Cell] = ["" if name == MERGED else block.source] * len(block.ids)
            for row, others in merged_of(block).items():
                ids, sources = (each.id for each in others), (each.source for each in others)
                found[row] = cell_of(ids if name == MERGED else (block.source, *sources))
            return found

        return ([cells(block, name) for name in names] for block in self._spool)

    def to_jsonld(self) -> dict[str, Any]:
        """Markup that a site can publish: `{"@context": ..., "@graph": [...]}`."""
        markup = markup_for(self.target, self._columns)
        nodes = list(self._nodes(markup))
        self._warn(*markup.warnings())
        return {"@context": markup.context, "@graph": nodes}

    def _nodes(self, markup: Markup) -> Iterator[dict[str, Any]]:
        return (node for block in self._spool for node in markup.nodes(block))

    def _warn(self, *warnings: str) -> None:
        for warning in warnings:
            log.warning("%s", warning)
            if warning not in self.warnings:
                self.warnings.append(warning)

    def write(self, path: Destination = None, format: str | None = None) -> None:
        """Write a file, or standard output.

        Args:
            path: The file, which is replaced only once it is whole.
            format: "table", "csv", "jsonl", "jsonld", "ttl", "xlsx" or "geojson". The default is
                the one that the file's extension names, and else a table.
        """
        format = formats.format_for(path, format)
        if format == "ttl":
            from .triples import write_turtle

            write_turtle(self._spool, self._columns.values(), self.target, path)
        elif format == "jsonld":
            markup = markup_for(self.target, self._columns)
            self._write_text(path, formats.as_jsonld(markup.context, self._nodes(markup)))
            self._warn(*markup.warnings())
        elif format == "geojson":
            places = Geometries([*self._columns.values(), *self._filled], self.target)
            geometries = (each for block in self._spool for each in places.of(block))
            self._write_text(path, as_geojson(self, geometries))
            if places.missing:
                self._warn(f"{places.missing:,} record(s) have no place, and so a null geometry")
        else:
            self._write_table(path, format)

    @property
    def _shown(self) -> list[str]:
        """A long IRI says nothing to people, nor does an empty `@type`, unless they asked."""
        if self.columns[:3] != list(OWN_COLUMNS):
            return self.columns
        return self.columns[1 if any(any(block.types) for block in self._spool) else 2 :]
