"""What `records` returns."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from ..extract.errors import import_extra
from ..extract.model import log
from ..output.files import replacing
from . import formats
from .coverage import Coverage, SourceCounts
from .html import records_html
from .markup import Markup, markup_for
from .model import OWN_COLUMNS, Cell, Column, RecordBatch, cell_of
from .spool import Spool
from .target import Target

if TYPE_CHECKING:
    import pandas

_MOST_HTML_ROWS = 20


class Records:
    """Records from some sources. Iterating gives a dict for each, without its empty cells."""

    def __init__(
        self,
        spool: Spool,
        names: list[str],
        columns: Mapping[str, Column],
        tallies: Mapping[str, SourceCounts],
        target: Target,
        warnings: list[str],
    ) -> None:
        self._spool = spool
        self._columns = columns
        self._target = target
        self._count = sum(tally.records for tally in tallies.values())
        self.columns = names
        """`@id`, `@type`, `@source`, the terms' local names, and any headings that were kept."""
        self.coverage = Coverage(tallies, {n: c for n, c in columns.items() if not c.heading})
        """Which source gave which term."""
        self.warnings = warnings

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<{len(self):,} records from {len(self.coverage):,} source(s)>"

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for row in self._rows(self.columns):
            yield {n: _plain(c) for n, c in zip(self.columns, row, strict=True) if c != ""}

    def _blocks(self, names: Sequence[str]) -> Iterator[list[Sequence[Cell]]]:
        """Some thousands of records at a time, column by column."""
        type_cell = cache(lambda types: cell_of(map(self._target.name, types)))
        for block in self._spool:
            empty = [""] * len(block.ids)
            own: dict[str, Sequence[Cell]] = {
                "@id": _relative_ids(block) if "@id" in names else empty,
                "@type": list(map(type_cell, block.types)),
                "@source": [block.source] * len(empty),
            }
            yield [own.get(name) or block.cells.get(self._columns[name], empty) for name in names]

    def _rows(self, names: Sequence[str]) -> Iterator[tuple[Cell, ...]]:
        return (row for block in self._blocks(names) for row in zip(*block, strict=True))

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each record. Several values are one text, parted by " | " as in CSV."""
        module = import_extra("pandas", "pandas")
        columns: dict[str, list[object]] = {name: [] for name in self.columns}
        for block in self._blocks(self.columns):
            for values, cells in zip(columns.values(), block, strict=True):
                values += (
                    None if c == "" else formats.text_of(c) if type(c) is tuple else _plain(c)
                    for c in cells
                )
        frame: pandas.DataFrame = module.DataFrame(columns)
        for name, values in columns.items():
            # With a gap in it, pandas would make a column of whole numbers 12.0 and NaN.
            if set(map(type, values)) == {int, type(None)} and frame[name].abs().max() < 2**53:
                frame[name] = frame[name].astype("Int64")
        return frame

    def to_jsonld(self) -> dict[str, Any]:
        """Markup that a site can publish: `{"@context": ..., "@graph": [...]}`."""
        markup = markup_for(self._target, self._columns)
        return {"@context": markup.context, "@graph": list(self._nodes(markup))}

    def _nodes(self, markup: Markup) -> Iterator[dict[str, Any]]:
        for block in self._spool:
            yield from markup.nodes(block)
        for warning in markup.warnings():
            log.warning("%s", warning)
            if warning not in self.warnings:
                self.warnings.append(warning)

    def write(self, path: str | os.PathLike[str] | None = None, format: str | None = None) -> None:
        """Write a file, or standard output, as "table", "csv", "jsonl", "jsonld" or "ttl".

        The default is the format that the file's extension names, and else a table.
        """
        format = formats.format_for(path, format)
        if format == "ttl":
            from .triples import write_turtle

            write_turtle(self._spool, self._columns.values(), self._target, path)
            return
        if format == "csv":
            pieces = formats.as_csv(self.columns, self._blocks(self.columns))
        elif format == "jsonl":
            pieces = formats.as_json_lines(self)
        elif format == "jsonld":
            markup = markup_for(self._target, self._columns)
            pieces = formats.as_jsonld(markup.context, self._nodes(markup))
        else:
            pieces = formats.as_table(self._shown, self._rows(self._shown))
        with replacing(path) as stream:
            stream.writelines(piece.encode(errors="replace") for piece in pieces)

    @property
    def _shown(self) -> list[str]:
        """The columns for people, to whom a long IRI says nothing unless they asked for it."""
        is_default = self.columns[:3] == list(OWN_COLUMNS)
        return self.columns[1:] if is_default else self.columns

    def _repr_html_(self) -> str:
        rows = islice(self._rows(self._shown), _MOST_HTML_ROWS)
        texts = [list(map(formats.text_of, row)) for row in rows]
        return records_html(self._shown, texts, len(self))


def _relative_ids(block: RecordBatch) -> list[str]:
    """Ids in local files begin as `@source` does, so that a published table names no folder."""
    if not block.base.startswith("file:"):
        return block.ids
    folder = posixpath.dirname(block.source)

    def beside(id: str) -> str:
        if not id.startswith("file:"):
            return id
        path, mark, fragment = id.partition("#")
        relative = unquote(posixpath.relpath(path, posixpath.dirname(block.base)))
        return posixpath.normpath(posixpath.join(folder, relative)) + mark + fragment

    own, length = f"{block.base}#", len(block.base)
    return [block.source + id[length:] if id.startswith(own) else beside(id) for id in block.ids]


def _plain(cell: Cell) -> Any:
    if isinstance(cell, tuple):
        return list(map(_plain, cell))
    return float(cell) if isinstance(cell, Decimal) else cell
