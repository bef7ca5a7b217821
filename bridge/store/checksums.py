"""Telling whether the replica on disk is the one that the catalogue last wrote.

Oxigraph cannot be left to find out. RocksDB takes a manifest that is cut short for an earlier state
of the database, and a query that meets a damaged table may never end. A manifest is only appended
to and a table never changes, so a seal stays true while RocksDB tidies its files in the background.
"""

from __future__ import annotations

import json
import os
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

FOLDER = "oxigraph"

_DAMAGED = "DAMAGED"
_END_OF_TABLE = bytes.fromhex("f7cff485b741e288")


@dataclass(frozen=True, slots=True)
class Checksums:
    """RocksDB's files as they were after our last write."""

    manifest: str
    length: int
    checksum: int
    tables: dict[str, list[int]]
    """For each table its size, its checksum and when it was modified."""
    is_opening: bool = False
    """Whether a writer was about to open the database, which begins a new manifest."""

    @classmethod
    def of(cls, folder: Path, earlier: Checksums | None) -> Checksums:
        name, held = _manifest(folder)
        known, tables = earlier.tables if earlier else {}, {}
        for file in sorted(folder.glob("[0-9]*.sst")):
            with suppress(FileNotFoundError):
                if file.name in known:
                    tables[file.name] = [*known[file.name][:2], file.stat().st_mtime_ns]
                elif _is_finished(file):
                    status = file.stat()
                    tables[file.name] = [status.st_size, _checksum(file), status.st_mtime_ns]
        return cls(name, len(held), zlib.crc32(held), tables)

    @classmethod
    def from_json(cls, text: str) -> Checksums:
        return cls(**json.loads(text))

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    def fits(self, folder: Path) -> bool:
        try:
            name, held = _manifest(folder)
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError, ValueError):
            return False
        is_next = self.is_opening and name > self.manifest
        if not is_next and (name, zlib.crc32(held[: self.length])) != (
            self.manifest,
            self.checksum,
        ):
            return False
        is_tidied = is_next or len(held) > self.length
        return not (folder / _DAMAGED).exists() and all(
            _is_intact(folder / table, *facts) if (folder / table).exists() else is_tidied
            for table, facts in self.tables.items()
        )


def mark_damaged(folder: Path) -> None:
    """Leave word of damage that only reading has shown, such as a failing disk's."""
    with suppress(OSError):
        (folder / _DAMAGED).touch()


def _manifest(folder: Path) -> tuple[str, bytes]:
    name = (folder / "CURRENT").read_text("ascii").removesuffix("\n")
    return name, (folder / name).read_bytes()


def _is_finished(table: Path) -> bool:
    with table.open("rb") as stream:
        stream.seek(max(0, stream.seek(0, os.SEEK_END) - len(_END_OF_TABLE)))
        return stream.read() == _END_OF_TABLE


def _is_intact(table: Path, size: int, checksum: int, modified: int) -> bool:
    status = table.stat()
    return status.st_size == size and (
        status.st_mtime_ns == modified or _checksum(table) == checksum
    )


def _checksum(table: Path) -> int:
    checksum = 0
    with table.open("rb") as stream:
        while piece := stream.read(1 << 20):
            checksum = zlib.crc32(piece, checksum)
    return checksum
