"""What the databases' failures mean for the user."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..extract.errors import InputError
from .checksums import FOLDER, mark_damaged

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
_DAMAGE = re.compile(r"Corruption|\.sst\b|MANIFEST|Not able to find the string")


@contextmanager
def catalogue_faults(store: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if primary_code not in _CAUSES:
            raise
        raise InputError(str(store), _CAUSES[primary_code]) from None


def is_damage(error: Exception) -> bool:
    """Whether Oxigraph failed on its own files. It passes on RocksDB's errors as text alone."""
    return bool(_DAMAGE.search(str(error)))


@contextmanager
def replica_faults(store: Path, *, only_damage: bool = False) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:
        if only_damage and not is_damage(error):
            raise
        said = " ".join(str(error).split())
        if any(sign in said for sign in _NO_ROOM):
            cause = _CAUSES[sqlite3.SQLITE_FULL]
        elif "LOCK" in said:
            cause = "another process, or an `oxigraph` that was kept after `close`, holds the store"
        elif is_damage(error):
            mark_damaged(store / FOLDER)
            cause = f"the query index is damaged: `kakehashi index --store {store}` makes it again"
        else:
            cause = said
        raise InputError(str(store), cause) from None
