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

from pyoxigraph import NamedNode

from ..extract.errors import InputError
from ..names.folding import fold
from .checksums import Checksums
from .ledger import Ledger
from .lines import Line, base_of, merged_quad, nquads, unpack, without
from .model import SearchColumn, Shard, Visit
from .schema import APPLICATION, FORMAT, upgrade

_FILE = "catalogue.sqlite"
_SECONDS_TO_WAIT = 1


class Catalogue:
    """Nothing that is written lasts until `commit`.

    A writer brings an earlier format up to date, and a reader takes it as it is.
    """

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
        self._db.create_function("refolded", 1, _refolded, deterministic=True)
        try:
            self._lock()
            self._format = self._checked_format()
        except BaseException:
            self._db.close()
            raise
        self.ledger = Ledger(self._db)
        self.removed_bytes = 0
        """The size of the shards that have gone since the replica was last brought up to date."""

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

    def _checked_format(self) -> int:
        found: int = self._value("PRAGMA user_version")
        if not self._value("SELECT count(*) FROM sqlite_master"):
            if self.read_only:
                raise InputError(str(self.folder), "the last `index` did not finish: run it again")
        elif self._value("PRAGMA application_id") != APPLICATION:
            raise InputError(str(self.folder), f"not a store: {_FILE} is another program's")
        if found > FORMAT:
            raise InputError(
                str(self.folder),
                f"the store has format {found}, and this version reads {FORMAT}: upgrade Kakehashi",
            )
        if self.read_only or found == FORMAT:
            return found
        self._db.executescript(upgrade(found))
        return FORMAT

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

    def names(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT base, name FROM pages ORDER BY name"))

    def bases(self) -> set[str]:
        return set(self._values("SELECT base FROM pages"))

    def profile_key(self, base: str) -> str | None:
        key: str | None = self._value("SELECT profile FROM pages WHERE base = ?", base)
        return key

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

    def read_from(self, file_state: str, recipe: str) -> str | None:
        """The address of the page that was read, in the same way as now, from such a file."""
        sql = "SELECT address FROM pages WHERE (file_state, recipe) = (?, ?)"
        address: str | None = self._value(sql, file_state, recipe)
        return address

    def owner(self, base: str) -> tuple[str, str] | None:
        """The address and the name of the page that has these graphs."""
        sql = "SELECT address, name FROM pages WHERE base = ?"
        row: tuple[str, str] | None = self._db.execute(sql, [base]).fetchone()
        return row

    def holds(self, address: str, shard: Shard) -> bool:
        """Whether the page at an address gave this very shard."""
        sql = """SELECT (base, nquads, notes, record_sets) = (?, ?, ?, ?)
                 FROM shards JOIN pages USING (base) WHERE address = ?"""
        kept = shard.base, shard.nquads, shard.notes, shard.record_sets
        return bool(self._value(sql, *kept, address))

    def put(self, address: str, shard: Shard, *, digest: str, recipe: str) -> None:
        self.remove(address)
        base, profile = shard.base, hashlib.sha256(shard.profile.encode()).hexdigest()[:32]
        self._db.execute(
            "INSERT INTO pages VALUES (?, ?, ?, ?, ?, '', NULL, ?, NULL)",
            (address, base, shard.name, digest, recipe, profile),
        )
        self._db.execute(
            "INSERT INTO shards VALUES (?, ?, ?, ?)",
            (base, shard.nquads, shard.notes, shard.record_sets),
        )
        self._db.execute("INSERT OR IGNORE INTO profiles VALUES (?, ?)", (profile, shard.profile))
        self._db.executemany(
            "INSERT INTO columns VALUES (?, ?, ?, ?, ?, ?)",
            ((base, *column) for column in shard.columns),
        )
        self._db.executemany(
            "INSERT INTO named_graphs VALUES (?, ?, ?, ?)",
            ((base, name, base_of(name), packed) for name, packed in shard.named_graphs),
        )
        self._changed(base)

    def stamp(self, address: str, visit: Visit | None, captured: str, state: str | None) -> None:
        """Note how the copy that we hold was last seen."""
        self._db.execute(
            """UPDATE pages SET (visit, captured, file_state) = (:visit, :captured, :state)
               WHERE address = :address
               AND (visit, captured, file_state) IS NOT (:visit, :captured, :state)""",
            {
                "address": address,
                "visit": visit and json.dumps(astuple(visit)),
                "captured": captured,
                "state": state,
            },
        )

    def remove(self, address: str) -> bool:
        """Whether there was such a page."""
        base = self._value("SELECT base FROM pages WHERE address = ?", address)
        if base is not None:
            self.removed_bytes += self._value(
                "SELECT length(nquads) FROM shards WHERE base = ?", base
            )
            self._changed(base)
            self._db.execute("DELETE FROM pages WHERE address = ?", [address])
        return base is not None

    def _changed(self, base: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO stale VALUES (?)", [base])
        self._db.execute(
            "INSERT OR IGNORE INTO stale SELECT home FROM named_graphs WHERE base = ?", [base]
        )
        self._db.execute("INSERT OR IGNORE INTO unmerged VALUES (?)", [base])

    def shard(self, base: str) -> bytes | None:
        """A page's packed N-Quads."""
        packed: bytes | None = self._value("SELECT nquads FROM shards WHERE base = ?", base)
        return packed

    def shard_bytes(self) -> int:
        return int(self._value("SELECT total(length(nquads)) FROM shards"))

    def shards(self) -> Iterator[bytes]:
        """Every page's packed N-Quads, in an order that does not depend on when it came."""
        return self._values("SELECT nquads FROM shards ORDER BY base")

    def notes(self, base: str) -> bytes | None:
        packed: bytes | None = self._value("SELECT notes FROM shards WHERE base = ?", base)
        return packed

    def record_sets(self, base: str) -> bytes | None:
        """A page's packed record sets, unless it was indexed in format 1 or 2."""
        sql = "SELECT record_sets FROM shards WHERE base = ?"
        packed: bytes | None = self._value(sql, base) if self._format > 2 else None
        return packed

    def columns(self, folded: str) -> Iterator[tuple[str, SearchColumn]]:
        """The columns in which a folded text stands, each with the name of its page."""
        texts = "folded" if self._format > 2 else "refolded(folded)"
        sql = f"""SELECT name, {texts}, denotes, heading, part, cells
                  FROM columns CROSS JOIN pages USING (base)
                  WHERE instr({texts}, ?) ORDER BY name, columns.rowid"""
        return ((name, SearchColumn(*column)) for name, *column in self._db.execute(sql, [folded]))

    # Graphs, as queries and `export` have them

    def inner_graphs(self, base: str) -> list[NamedNode]:
        """The graphs that a page itself names."""
        return [NamedNode(name[1:-1]) for name in self._named("name", "base = ?", base)]

    def adding_to(self, home: str) -> Iterator[str]:
        """The bases of the pages that name a graph after this base."""
        return self._named("base", "home = ?", home)

    def saying(self, line: Line, graph: str) -> Iterator[str]:
        """The bases of the pages that state a triple in a graph that they name."""
        where = "home = ? AND name = ?", base_of(graph), graph
        for base, packed in zip(
            self._named("base", *where), self._named("nquads", *where), strict=True
        ):
            if line in unpack(packed):
                yield base

    def graphs_at(self, base: str) -> Iterator[bytes]:
        """The N-Quads of the graphs that are named after a base, from whichever page."""
        yield from self._own_graphs(base)
        yield from map(nquads, self._named("nquads", "home = ?", base))

    def nquads(self) -> Iterator[bytes]:
        """All the store's graphs, in a fixed order."""
        for base in self._values("SELECT base FROM pages ORDER BY base"):
            yield from self._own_graphs(base)
            yield from map(nquads, self._named("nquads", "base = ?", base))
        yield from map(merged_quad, self.ledger.triples())

    def _own_graphs(self, base: str) -> Iterator[bytes]:
        """A page's shard, without its statements if they are kept by graph as well."""
        if packed := self.shard(base):
            yield without(nquads(packed), base) if self.inner_graphs(base) else nquads(packed)

    def _named(self, column: str, condition: str, *parameters: str) -> Iterator[Any]:
        sql = f"SELECT {column} FROM named_graphs WHERE {condition} ORDER BY base, name"
        return self._values(sql, *parameters) if self._format > 1 else iter(())

    # The replica

    def stale(self) -> list[str]:
        """The bases of the pages that have come, changed or gone since the replica was updated."""
        return list(self._values("SELECT base FROM stale"))

    @property
    def is_finished(self) -> bool:
        """Whether the last run went to its end, and the replica has had every page."""
        return bool(
            self._value("SELECT is_finished AND NOT EXISTS (SELECT * FROM stale) FROM progress")
        )

    @property
    def is_copied(self) -> bool:
        """Whether the replica has had every page, and all that the merge found."""
        news = "SELECT * FROM merged WHERE state != 'copied'"
        return not self._value(f"SELECT EXISTS (SELECT * FROM stale) OR EXISTS ({news})")

    def mark_finished(self, is_finished: bool) -> None:
        self._db.execute("UPDATE progress SET is_finished = ?", [is_finished])

    @property
    def seal(self) -> Checksums | None:
        """What the replica was like when it was last written, if it ever was in this format."""
        text = self._value("SELECT seal FROM progress") if self._format > 1 else None
        return Checksums.from_json(text) if text else None

    @seal.setter
    def seal(self, seal: Checksums) -> None:
        self._db.execute("UPDATE progress SET seal = ?", [seal.to_json()])

    def mark_pages_copied(self, bases: Iterable[str]) -> None:
        self._db.executemany("DELETE FROM stale WHERE base = ?", zip(bases))

    def mark_nothing_copied(self) -> None:
        self._db.execute("INSERT OR IGNORE INTO stale SELECT base FROM pages")
        self._db.execute("INSERT OR IGNORE INTO stale SELECT home FROM named_graphs")
        self._db.execute("UPDATE progress SET seal = NULL")
        self.ledger.mark_nothing_copied()


def _refolded(lines: str) -> str:
    """A column's texts, as an earlier format folded them, in today's folding."""
    return "\n".join(map(fold, lines.split("\n")))
