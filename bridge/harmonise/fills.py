"""`--set`: filling a field with a constant, or with text in which {heading} stands for a cell."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from ..extract.errors import UsageError
from ..extract.rdf.names import local_name
from .model import Column, SourceColumn, SourceTable, pieces
from .target import Target, suggestion

SET_HEADING = "--set"
"""The heading of a column that a fill made."""

_PLACE = re.compile(r"(\{\{|\}\}|\{[^{}]*\}|[{}])")


@dataclass(frozen=True, eq=False)
class Fill:
    """One `--set`."""

    request: str
    source: str
    """Or "" for all."""
    column: Column
    texts: Sequence[str]
    """What stands before, between and after the cells."""
    headings: Sequence[str]

    @classmethod
    def parse(cls, request: str, target: Target) -> Fill:
        """A URL, and a field's name, may have ":" and "=" in them, so each cut is tried."""
        for end in re.finditer("=", request):
            left = request[: end.start()]
            for start in (0, *(each.end() for each in re.finditer(":", left))):
                path = [target.find(left[start:].strip(), "property")]
                if not all(path) and not target.layout:
                    path = [target.find(step, "property") for step in left[start:].split(".")]
                if all(path):
                    column = target.column(list(filter(None, path)))
                    return cls(request, left[:start][:-1], column, *_parts(request, end.end()))
        if "=" not in request:
            raise UsageError(f"--set takes [SOURCE:]FIELD=TEXT, not {request!r}")
        name = request.partition("=")[0].rpartition(":")[2]
        hint = suggestion(name, target.names("property"))
        raise UsageError(f"--set: the target has no field {name!r}{hint}")

    def is_for(self, source: str) -> bool:
        """A source is named by its path, the end of it or a folder on it, or without extension."""
        wanted, path = _path(self.source), _path(source)
        names = (path, path.parent / path.stem, path.parent / path.name.partition(".")[0])
        size = len(wanted.parts)
        return not self.source or any(
            each.parts[start : start + size] == wanted.parts
            for each in names
            for start in range(len(each.parts))
        )

    def cells_in(self, table: SourceTable, target: Target) -> list[SourceColumn | None]:
        """The column for each of its braces: that of the heading, or else that of the field."""
        columns = by_field(table, target)
        columns |= {local_name(each.heading): each for each in reversed(table.columns)}
        columns |= {each.heading: each for each in reversed(table.columns)}
        return [columns.get(each) or columns.get(local_name(each)) for each in self.headings]

    def column_for(self, table: SourceTable, target: Target) -> SourceColumn:
        """The text is empty for a record in which all its cells are."""
        if not self.headings:
            return SourceColumn(SET_HEADING, self.column, [self.texts[0]] * len(table))
        used = self.cells_in(table, target)
        if len(used) == 1 and used[0] and not any(self.texts):
            return replace(used[0], column=self.column)  # With its unit.
        cells = [
            [" ".join(pieces(cell)) for cell in each.texts] if each else [""] * len(table)
            for each in used
        ]
        frame = "{}".join(text.replace("{", "{{").replace("}", "}}") for text in self.texts)
        texts = [frame.format(*row).strip() * any(row) for row in zip(*cells, strict=True)]
        return SourceColumn(SET_HEADING, self.column, texts)


class Fills:
    """Every `--set` of a run. One for a source comes before one for all."""

    def __init__(
        self, requests: str | Sequence[str] | Mapping[str, object], target: Target
    ) -> None:
        if isinstance(requests, Mapping):
            requests = [f"{field}={text}" for field, text in requests.items()]
        given = [requests] if isinstance(requests, str) else requests
        self._fills = sorted((Fill.parse(each, target) for each in given), key=_is_narrow)
        self._unused = dict.fromkeys(self._fills, "")

    def excuse(self, source: str) -> None:
        """A source that could not be read may be the one that a fill is for."""
        self._unused = {f: why for f, why in self._unused.items() if not f.is_for(source)}

    def for_source(self, source: str, headings: Collection[str]) -> dict[Fill, list[str]]:
        """The fills that bear on a source, each with the headings that it needs and lacks."""
        known = set(map(local_name, headings)) - {""} | set(headings)
        found = {}
        for fill in {each.column: each for each in self._fills if each.is_for(source)}.values():
            found[fill] = [
                each for each in fill.headings if known.isdisjoint({each, local_name(each)})
            ]
        for fill in [each for each in self._unused if each.is_for(source)]:
            if not fill.source and (lacking := found.get(fill)):
                hint = suggestion(lacking[0], headings)
                self._unused[fill] = f"no source has the heading {lacking[0]!r}{hint}"
            else:
                del self._unused[fill]
        return found

    def check(self) -> None:
        """Raises `UsageError` for a fill that no source could use."""
        for fill, cause in self._unused.items():
            if cause or fill.source:
                cause = cause or f"there is no source {fill.source!r}"
                raise UsageError(f"--set {fill.request}: {cause}")


def by_field(table: SourceTable, target: Target) -> dict[str, SourceColumn]:
    """A table's mapped columns, by the names that they have in the records."""
    mapped = (c for c in reversed(table.columns) if c.column.path and not c.is_concept)
    return {".".join(map(target.name, each.column.path)): each for each in mapped}


def _is_narrow(fill: Fill) -> bool:
    return bool(fill.source)


def _path(name: str) -> PurePosixPath:
    return PurePosixPath(name.replace("\\", "/"))


def _parts(request: str, start: int) -> tuple[list[str], list[str]]:
    texts, headings = [""], []
    for number, piece in enumerate(_PLACE.split(request[start:])):
        if number % 2 == 0 or piece in ("{{", "}}"):
            texts[-1] += piece[0] if number % 2 else piece
        elif piece[1:-1].strip():
            headings.append(piece[1:-1].strip())
            texts.append("")
        else:
            raise UsageError(
                f"--set {request}: braces hold a heading; write {{{{ for a brace itself"
            )
    return texts, headings
