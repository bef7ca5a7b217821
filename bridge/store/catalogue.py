"""The store's record, in SQLite: each page's N-Quads, and all that we keep about them.

It is the truth, from which the Oxigraph replica is made. Keeping the two apart hides our
bookkeeping from queries and keeps literals as typed, where Oxigraph would rewrite "01"^^xsd:int.

SQLite's own lock is the store's: shared by readers, exclusive to a writer, and gone with a
process that is killed.
"""

from __future__ import annotations

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import astuple
from pathlib import Path
from typing import Any

from ..extract.errors import InputError
from .axioms import Profile
from .lines import Line
from .records import Column, Shard, Visit

FORMAT = 1

_FILE = "catalogue.sqlite"
_APPLICATION = int.from_bytes(b"KKHS")
_SECONDS_TO_WAIT = 1
_SCHEMA = f"""
    CREATE TABLE pages (
        address TEXT PRIMARY KEY,
        base TEXT NOT NULL UNIQUE,   -- names the page's graphs
        name TEXT NOT NULL,
        digest TEXT NOT NULL,        -- of the bytes, and of the recipe
        recipe TEXT NOT NULL,
        captured TEXT NOT NULL,
        visit TEXT,
        profile TEXT NOT NULL
    );
    CREATE INDEX pages_by_profile ON pages (profile, base);
    CREATE TABLE shards (
        base TEXT PRIMARY KEY REFERENCES pages (base) ON DELETE CASCADE,
        nquads BLOB NOT NULL,
        notes BLOB NOT NULL
    );
    CREATE TABLE columns (
        base TEXT NOT NULL REFERENCES pages (base) ON DELETE CASCADE,
        folded TEXT NOT NULL,
        denotes TEXT NOT NULL,
        heading TEXT NOT NULL,
        part TEXT NOT NULL,
        cells TEXT NOT NULL
    );
    CREATE INDEX columns_by_page ON columns (base);
    CREATE TABLE profiles (key TEXT PRIMARY KEY, profile TEXT NOT NULL);

    -- What the merge found. A state other than 'copied' is news that the replica has not had.
    CREATE TABLE merged (
        triple TEXT PRIMARY KEY,
        state TEXT NOT NULL CHECK (state IN ('new', 'copied', 'gone'))
    ) WITHOUT ROWID;
    CREATE TABLE entangled (term TEXT PRIMARY KEY) WITHOUT ROWID;

    -- Work still to do: pages to copy to the replica or drop from it, and the merge.
    CREATE TABLE stale (base TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE progress (is_finished INTEGER NOT NULL);
    INSERT INTO progress VALUES (TRUE);

    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {FORMAT};
"""


class Catalogue:
    """Nothing that is written lasts until `commit`."""

    def __init__(self, folder: Path, *, read_only: bool) -> None:
        self.folder = folder
        self.read_only = read_only
        file = folder / _FILE
        if not file.is_file():
            self._make_room()
        # A reader, too, must be able to roll back what a killed writer began. Threads share the
        # connection, so they must not share its prepared statements.
        self._db = sqlite3.connect(
            file,
            timeout=_SECONDS_TO_WAIT,
            check_same_thread=False,
            cached_statements=0 if read_only else 128,
        )
        try:
            self._lock()
            self._check_format()
        except BaseException:
            self._db.close()
            raise

    def _make_room(self) -> None:
        if self.read_only:
            raise InputError(str(self.folder), "no store here: `kakehashi index` makes one")
        if self.folder.is_file() or any(
            not entry.name.startswith(".") for entry in self.folder.glob("*")
        ):
            raise InputError(str(self.folder), "not a store: name a new or empty folder")
        self.folder.mkdir(parents=True, exist_ok=True)

    def _lock(self) -> None:
        if self.read_only:
            self._db.executescript("PRAGMA query_only = ON; BEGIN")
        else:
            self._db.executescript(
                "PRAGMA foreign_keys = ON; BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; COMMIT"
            )

    def _check_format(self) -> None:
        if not self._value("SELECT count(*) FROM sqlite_master"):
            if self.read_only:
                raise InputError(str(self.folder), "the store is not yet made: run index again")
            self._db.executescript(f"BEGIN; {_SCHEMA} COMMIT")
        if self._value("PRAGMA application_id") != _APPLICATION:
            raise InputError(str(self.folder), f"not a store: {_FILE} is another program's")
        if (found := self._value("PRAGMA user_version")) > FORMAT:
            raise InputError(
                str(self.folder),
                f"the store has format {found}, and this version reads {FORMAT}: upgrade Kakehashi",
            )

    def commit(self) -> None:
        self._db.commit()

    def rollback(self) -> None:
        self._db.rollback()

    def close(self) -> None:
        self._db.close()

    def _value(self, sql: str, *parameters: object) -> Any:
        row = self._db.execute(sql, parameters).fetchone()
        return row[0] if row else None

    def _values(self, sql: str, *parameters: object) -> Iterator[Any]:
        return (row[0] for row in self._db.execute(sql, parameters))

    # Pages

    def __len__(self) -> int:
        return int(self._value("SELECT count(*) FROM pages"))

    def addresses(self) -> list[str]:
        return list(self._values("SELECT address FROM pages"))

    def version(self, address: str) -> tuple[str, str]:
        """The digest of the copy that we hold and when an archive captured it, or empty strings."""
        sql = "SELECT digest, captured FROM pages WHERE address = ?"
        return self._db.execute(sql, [address]).fetchone() or ("", "")

    def visit(self, address: str, recipe: str) -> Visit | None:
        """The robot's last visit, unless the page was then read in another way than now."""
        kept = self._value(
            "SELECT visit FROM pages WHERE (address, recipe) = (?, ?)", address, recipe
        )
        return Visit(*json.loads(kept)) if kept else None

    def owner(self, base: str) -> tuple[str, str] | None:
        """The address and the name of the page that has these graphs."""
        sql = "SELECT address, name FROM pages WHERE base = ?"
        row: tuple[str, str] | None = self._db.execute(sql, [base]).fetchone()
        return row

    def put(self, address: str, shard: Shard, *, digest: str, recipe: str) -> None:
        self.remove(address)
        base, profile = shard.base, hashlib.sha256(shard.profile.encode()).hexdigest()[:32]
        self._db.execute(
            "INSERT INTO pages VALUES (?, ?, ?, ?, ?, '', NULL, ?)",
            (address, base, shard.name, digest, recipe, profile),
        )
        self._db.execute("INSERT INTO shards VALUES (?, ?, ?)", (base, shard.nquads, shard.notes))
        self._db.execute("INSERT OR IGNORE INTO profiles VALUES (?, ?)", (profile, shard.profile))
        self._db.executemany(
            "INSERT INTO columns VALUES (?, ?, ?, ?, ?, ?)",
            ((base, *column) for column in shard.columns),
        )
        self._changed(base)

    def stamp(self, address: str, visit: Visit | None, captured: str) -> None:
        """Note how the copy that we hold was last seen."""
        self._db.execute(
            "UPDATE pages SET visit = :visit, captured = :captured"
            " WHERE address = :address AND (visit, captured) IS NOT (:visit, :captured)",
            {
                "address": address,
                "visit": visit and json.dumps(astuple(visit)),
                "captured": captured,
            },
        )

    def remove(self, address: str) -> bool:
        """Whether there was such a page."""
        base = self._value("SELECT base FROM pages WHERE address = ?", address)
        if base is not None:
            self._db.execute("DELETE FROM pages WHERE address = ?", [address])
            self._changed(base)
        return base is not None

    def _changed(self, base: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO stale VALUES (?)", [base])
        self._db.execute("UPDATE progress SET is_finished = FALSE")

    def shard(self, base: str) -> bytes | None:
        """A page's packed N-Quads."""
        packed: bytes | None = self._value("SELECT nquads FROM shards WHERE base = ?", base)
        return packed

    def shards(self, *, profile: str | None = None) -> Iterator[bytes]:
        """Every page's packed N-Quads, in an order that does not depend on when it came."""
        if profile is None:
            return self._values("SELECT nquads FROM shards ORDER BY base")
        sql = "SELECT nquads FROM pages JOIN shards USING (base) WHERE profile = ? ORDER BY base"
        return self._values(sql, profile)

    def notes(self, base: str) -> bytes | None:
        packed: bytes | None = self._value("SELECT notes FROM shards WHERE base = ?", base)
        return packed

    def columns(self, folded: str) -> Iterator[tuple[str, Column]]:
        """The columns in which a folded text stands, each with the name of its page."""
        sql = """SELECT name, folded, denotes, heading, part, cells
                 FROM columns CROSS JOIN pages USING (base)
                 WHERE instr(folded, ?) ORDER BY name, columns.rowid"""
        return ((name, Column(*column)) for name, *column in self._db.execute(sql, [folded]))

    # The merge

    def profiles(self) -> Iterator[tuple[str, Profile]]:
        sql = "SELECT * FROM profiles WHERE key IN (SELECT profile FROM pages) ORDER BY key"
        return ((key, Profile.from_json(text)) for key, text in self._db.execute(sql))

    def put_merged(self, lines: Iterable[Line], entangled: Iterable[str]) -> None:
        """Replace what the last merge found. The replica will be told only the difference."""
        run = self._db.execute
        run("CREATE TEMP TABLE IF NOT EXISTS found (triple TEXT PRIMARY KEY) WITHOUT ROWID")
        self._db.executemany(
            "INSERT OR IGNORE INTO found VALUES (?)", ([" ".join(line)] for line in lines)
        )
        run("UPDATE merged SET state = 'gone' WHERE triple NOT IN found")
        run("""INSERT INTO merged SELECT triple, 'new' FROM found WHERE TRUE
               ON CONFLICT (triple) DO UPDATE SET state = 'new' WHERE state = 'gone'""")
        run("DELETE FROM found")
        run("DELETE FROM entangled")
        self._db.executemany("INSERT INTO entangled VALUES (?)", ([term] for term in entangled))
        run("DELETE FROM profiles WHERE key NOT IN (SELECT profile FROM pages)")

    def merged(self, *states: str) -> Iterator[str]:
        """The merge's triples that are in these states, as N-Triples without the full stop."""
        marks = ", ".join("?" * len(states))
        return self._values(f"SELECT triple FROM merged WHERE state IN ({marks})", *states)

    def entangled(self) -> set[str]:
        return set(self._values("SELECT term FROM entangled"))

    # The replica

    def stale(self) -> list[str]:
        """The bases of the pages that have come, changed or gone since the replica was updated."""
        return list(self._values("SELECT base FROM stale"))

    @property
    def is_finished(self) -> bool:
        """Whether the last run went to its end. The merge is the last thing that it copies."""
        return bool(self._value("SELECT is_finished FROM progress"))

    def mark_pages_copied(self, bases: Iterable[str]) -> None:
        self._db.executemany("DELETE FROM stale WHERE base = ?", ([base] for base in bases))

    def mark_merge_copied(self) -> None:
        self._db.execute("DELETE FROM merged WHERE state = 'gone'")
        self._db.execute("UPDATE merged SET state = 'copied' WHERE state = 'new'")
        self._db.execute("UPDATE progress SET is_finished = TRUE")

    def mark_nothing_copied(self) -> None:
        self._db.execute("INSERT OR IGNORE INTO stale SELECT base FROM pages")
        self._db.execute("UPDATE merged SET state = 'new' WHERE state = 'copied'")
        self._db.execute(
            "UPDATE progress SET is_finished = FALSE WHERE EXISTS (SELECT * FROM stale)"
        )
