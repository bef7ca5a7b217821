"""What the databases' failures mean for the user."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..extract.errors import InputError

_AGAIN = "The pages so far are safe: make room, and run the same command again"
_DAMAGED = "the store is damaged: index into a new folder"
_CAUSES = {
    sqlite3.SQLITE_BUSY: (
        "another process holds the store: "
        "`index` needs it alone, so wait for it, or stop any `serve` or `mcp` that has it open"
    ),
    sqlite3.SQLITE_FULL: f"the disk is full. {_AGAIN}",
    sqlite3.SQLITE_IOERR: f"the disk has failed or is full. {_AGAIN}",
    sqlite3.SQLITE_READONLY: "cannot write to the store: check its permissions",
    sqlite3.SQLITE_CANTOPEN: "cannot open the store: check its permissions, and the disk's space",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}
_NO_ROOM = ("No space left", "File too large", "quota exceeded", "not enough space")


@contextmanager
def catalogue_faults(store: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if primary_code not in _CAUSES:
            raise
        raise InputError(str(store), _CAUSES[primary_code]) from None


@contextmanager
def replica_faults(store: Path) -> Iterator[None]:
    """Oxigraph passes on RocksDB's errors as text alone."""
    try:
        yield
    except (OSError, RuntimeError) as error:
        said = " ".join(str(error).split())
        if any(sign in said for sign in _NO_ROOM):
            cause = _CAUSES[sqlite3.SQLITE_FULL]
        elif "LOCK" in said:
            cause = "another process, or an `oxigraph` that was kept after `close`, holds the store"
        else:
            cause = f"{said}. To rebuild the query index, delete its oxigraph folder and run index"
        raise InputError(str(store), cause) from None
