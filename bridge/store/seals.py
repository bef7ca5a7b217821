"""Telling whether the replica on disk is the one that the catalogue last wrote.

RocksDB checks its data files against its manifest, but takes a manifest that is cut short for an
earlier state of the database. It only ever appends to one, so a seal is a manifest's name, with
the length and the digest of what it held after our last write.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

FOLDER = "oxigraph"

_DAMAGED = "DAMAGED"


def seal_of(folder: Path, length: int | None = None) -> str:
    name = (folder / "CURRENT").read_text("ascii").removesuffix("\n")
    held = (folder / name).read_bytes()[:length]
    return f"{len(held)} {hashlib.sha256(held).hexdigest()} {name}"


def is_sealed(folder: Path, seal: str | None) -> bool:
    try:
        return seal is not None and seal_of(folder, int(seal.split()[0])) == seal
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError, ValueError):
        return False


def mark_damaged(folder: Path) -> None:
    """Leave word for the next writer, since damage inside a file shows only where it is read."""
    with suppress(OSError):
        (folder / _DAMAGED).touch()


def is_marked_damaged(folder: Path) -> bool:
    return (folder / _DAMAGED).exists()
