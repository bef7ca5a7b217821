"""The merge's part of the catalogue: what it found, and what each finding rests on."""

import json
import sqlite3
import zlib
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from .axioms import Profile
from .lines import Line

CORE = ""
"""The source of what the core implies. Any other source is a page's base."""


class Ledger:
    """Lets a merge redo only what a change can have touched. It commits with its catalogue."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._db = database

    def _values(self, sql: str, *parameters: object) -> Iterator[Any]:
        return (row[0] for row in self._db.execute(sql, parameters))

    def _replace(self, table: str, values: Iterable[str]) -> None:
        self._db.execute(f"DELETE FROM {table}")
        self._db.executemany(f"INSERT INTO {table} VALUES (?)", zip(values))

    # The pages' axioms

    def unmerged(self) -> set[str]:
        """The bases of the pages that have come, changed or gone since the last merge."""
        return set(self._values("SELECT base FROM unmerged"))

    def profile(self, key: str) -> Profile:
        [text] = self._values("SELECT profile FROM profiles WHERE key = ?", key)
        return Profile.from_json(text)

    def recount(self) -> bool:
        """Take in the profiles that have come and gone. Whether the set of axioms has changed."""
        run, many = self._db.execute, self._db.executemany
        come = "SELECT DISTINCT profile FROM pages WHERE profile NOT IN counted"
        gone = "SELECT key FROM profiles WHERE NOT EXISTS (SELECT * FROM pages WHERE profile = key)"
        changes = 0
        for key in list(self._values(come)):
            profile = self.profile(key)
            axioms = [[" ".join(axiom)] for axiom in profile.axioms]
            changes += many("INSERT OR IGNORE INTO axioms VALUES (?, 0)", axioms).rowcount
            many("UPDATE axioms SET profiles = profiles + 1 WHERE triple = ?", axioms)
            many("INSERT INTO uses VALUES (?, ?)", ((term, key) for term in profile.vocabulary))
            run("INSERT INTO counted VALUES (?)", [key])
        for key in list(self._values(gone)):
            if run("DELETE FROM counted WHERE profile = ?", [key]).rowcount:
                profile = self.profile(key)
                axioms = [[" ".join(axiom)] for axiom in profile.axioms]
                many("UPDATE axioms SET profiles = profiles - 1 WHERE triple = ?", axioms)
                changes += many(
                    "DELETE FROM axioms WHERE triple = ? AND profiles = 0", axioms
                ).rowcount
                uses = ((term, key) for term in profile.vocabulary)
                many("DELETE FROM uses WHERE (term, profile) = (?, ?)", uses)
            run("DELETE FROM profiles WHERE key = ?", [key])
        return changes > 0

    def axioms(self) -> set[Line]:
        """Those of every page, stated and inferred."""
        split = (triple.split(" ", 2) for triple in self._values("SELECT triple FROM axioms"))
        return {(s, p, o) for s, p, o in split}

    def users(self, terms: Iterable[str]) -> set[str]:
        """The bases of the pages whose data has one of these properties or classes."""
        using = "SELECT profile FROM uses WHERE term = ?"
        keys = {key for term in terms for key in self._values(using, term)}
        sharing = "SELECT base FROM pages WHERE profile = ?"
        return {base for key in keys for base in self._values(sharing, key)}

    # The core

    def entangled(self) -> set[str]:
        return set(self._values("SELECT term FROM entangled"))

    def core_pages(self) -> set[str]:
        """The bases of the pages that mention an entangled term."""
        return set(self._values("SELECT base FROM core_pages"))

    def steps(self, term: str) -> list[Line]:
        """The plain axioms, stated and inferred, that lead on from a property or a class."""
        return self._db.execute("SELECT * FROM steps WHERE term = ?", [term]).fetchall()

    def put_core(
        self, entangled: Iterable[str], pages: Iterable[str], steps: set[Line]
    ) -> set[str]:
        """Replace what is kept of the core, and give the terms whose steps have changed."""
        self._replace("entangled", entangled)
        self._replace("core_pages", pages)
        before = set(self._db.execute("SELECT * FROM steps"))
        self._db.executemany(
            "DELETE FROM steps WHERE (term, relation, target) = (?, ?, ?)", before - steps
        )
        self._db.executemany("INSERT INTO steps VALUES (?, ?, ?)", steps - before)
        return {term for term, _, _ in before ^ steps}

    # What was found

    def contribute(self, source: str, lines: Collection[Line]) -> None:
        """Replace the triples that the merge owes to one source. Another may give them too."""
        kept = self._values("SELECT triples FROM contributions WHERE source = ?", source)
        before = {triple for packed in kept for triple in json.loads(zlib.decompress(packed))}
        now = {" ".join(line) for line in lines}
        if now == before:
            return
        self._db.executemany(
            "UPDATE merged SET sources = sources - 1 WHERE triple = ?", zip(before - now)
        )
        self._db.executemany(
            """INSERT INTO merged VALUES (?, 'new', 1) ON CONFLICT (triple) DO UPDATE
               SET sources = sources + 1, state = iif(state = 'gone', 'new', state)""",
            zip(now - before),
        )
        self._db.execute("DELETE FROM contributions WHERE source = ?", [source])
        if now:
            packed = zlib.compress(json.dumps(sorted(now)).encode(), 1)
            self._db.execute("INSERT INTO contributions VALUES (?, ?)", (source, packed))

    def settle(self) -> None:
        """End a merge: withdraw the triples that no source gives any more."""
        self._db.execute("DELETE FROM unmerged")
        self._db.execute("UPDATE merged SET state = 'gone' WHERE sources = 0")
        # To the replica 1.5 and 1.50 are one term, so the spelling that stays is copied again.
        self._db.executemany(
            """UPDATE merged SET state = 'new'
               WHERE triple BETWEEN :start || '"' AND :start || '#' AND state = 'copied'""",
            [{"start": gone.partition('"')[0]} for gone in self.news("gone") if '"^^<' in gone],
        )

    def triples(self) -> Iterator[str]:
        """All that the merge found, as N-Triples without the full stop."""
        return self._values("SELECT triple FROM merged WHERE state != 'gone' ORDER BY triple")

    def news(self, state: str) -> Iterator[str]:
        """The triples that the replica has yet to hear are "new" or "gone"."""
        return self._values(
            "SELECT triple FROM merged WHERE state != 'copied' AND state = ?", state
        )

    def mark_copied(self) -> None:
        self._db.execute("DELETE FROM merged WHERE state != 'copied' AND state = 'gone'")
        self._db.execute("UPDATE merged SET state = 'copied' WHERE state != 'copied'")

    def mark_nothing_copied(self) -> None:
        self._db.execute("UPDATE merged SET state = 'new' WHERE state = 'copied'")
