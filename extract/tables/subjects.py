"""Naming a table's records: by their position, or by the column that `--key` names."""

import re
from collections import Counter
from urllib.parse import quote

from ..html.outline import Outline
from ..model import Extraction
from ..options import Options
from ..rdf.names import local_name
from ..records import RecordIds
from .sheet import texts_of
from .structure import Block, TableStructure

_UNSAFE = re.compile(r"[^-\w.~:@]")
"""Even "%" is escaped, and the "," between the parts of a key, so that no two keys meet."""

_LONG = 20
"""From this many rows on, a page's table is quicker to hold as columns than as values."""
_HEADINGS_LISTED = 12


class RecordNamer:
    """Names the records of one document's tables."""

    def __init__(self, options: Options, found: Extraction) -> None:
        self._keys = {local_name(heading): heading for heading in options.key}
        self._found = found
        self._headings: dict[str, None] = {}

    def on_sheet(self, layout: TableStructure, number: int) -> list[RecordIds]:
        stem = f"{self._found.base}#table-{number}"
        if keyed := self._keyed(layout, number):
            return [RecordIds(f"{stem}-", names) for names in keyed]
        if layout.kind == "pairs":
            return [RecordIds(stem, [""])]
        return [RecordIds(f"{stem}-{_unit(layout)}-", each) for each in _positions(layout)]

    def on_page(
        self, layout: TableStructure, number: int, id: str | None, outline: Outline
    ) -> list[RecordIds]:
        """As on a sheet, but an element with an id is named by it, and no place takes an id."""
        subject = outline.subject
        if keyed := self._keyed(layout, number):
            return [
                RecordIds.of(subject(None, f"table-{number}-{name}") for name in each)
                for each in keyed
            ]
        if layout.kind == "pairs":
            return [RecordIds.of([subject(id, f"table-{number}")])]
        stem = f"table-{number}-{_unit(layout)}-"
        subjects: list[RecordIds] = []
        for block, positions in zip(layout.blocks, _positions(layout), strict=True):
            ids = [row.id for row in block.rows] or [None] * block.size
            if block.size >= _LONG and not any(ids) and outline.is_free("table"):
                subjects.append(RecordIds(f"{self._found.base}#{stem}", positions))
            else:
                subjects.append(
                    RecordIds.of(
                        subject(i, f"{stem}{n}") for i, n in zip(ids, positions, strict=True)
                    )
                )
        return subjects

    def check(self) -> None:
        """Warn if the document has tables, and none has a column that `--key` names."""
        if self._headings and self._keys.keys().isdisjoint(map(local_name, self._headings)):
            listed = ", ".join([*self._headings][:_HEADINGS_LISTED])
            self._found.warn(
                f"no table has the key {' or '.join(map(repr, self._keys.values()))}, so rows are "
                f"named by their position; the headings are {listed}"
            )

    def _keyed(self, layout: TableStructure, number: int) -> list[list[str]]:
        """For each block, "key-VALUE" for each record, or its position if that names no one."""
        if not self._keys:
            return []
        keys = [self._key_texts(block) for block in layout.blocks]
        if not any(keys):
            return []
        uses = Counter(key for block in keys for key in block)
        names = []
        empty: list[tuple[Block, int]] = []
        repeated: list[tuple[Block, int]] = []
        for block, own, positions in zip(layout.blocks, keys, _positions(layout), strict=True):
            names.append([f"key-{key}" for key in own or [""] * block.size])
            for index, key in enumerate(own or [""] * block.size):
                if not key or uses[key] > 1:
                    names[-1][index] = f"{_unit(layout)}-{positions[index]}"
                    (repeated if key else empty).append((block, index))
        for records, fault in ((empty, "is empty"), (repeated, "is repeated")):
            if records:
                self._warn(f"table {number}", records, fault)
        return names

    def _key_columns(self, block: Block) -> list[int]:
        names = [local_name(heading.text) for heading in block.headings]
        return [names.index(name) for name in self._keys if name and name in names]

    def _key_texts(self, block: Block) -> list[str]:
        self._headings |= {heading.text: None for heading in block.headings if heading.text}
        columns = [map(_escaped, texts_of(block.columns[n])) for n in self._key_columns(block)]
        return [",".join(parts) if any(parts) else "" for parts in zip(*columns, strict=True)]

    def _warn(self, part: str, records: list[tuple[Block, int]], fault: str) -> None:
        block, index = records[0]
        value = ", ".join(block.columns[n][index].text for n in self._key_columns(block))
        row = max(column[index].row for column in block.columns)
        key = f"the key {value!r}" if value.strip(", ") else "the key"
        count = "that row is" if len(records) == 1 else f"{len(records):,} such rows are"
        self._found.warn(f"{part}: {key} {fault} in row {row}; {count} named by position")


def _unit(layout: TableStructure) -> str:
    return "column" if layout.kind == "columns" else "row"


def _positions(layout: TableStructure) -> list[range]:
    """Records are numbered without the header and other rows, so those can come and go."""
    positions = [range(1, 1)]
    for block in layout.blocks:
        positions.append(range(positions[-1].stop, positions[-1].stop + block.size))
    return positions[1:]


def _escaped(key: str) -> str:
    if key.isascii() and key.isalnum():
        return key
    return _UNSAFE.sub(lambda unsafe: quote(unsafe[0], safe=""), key)
