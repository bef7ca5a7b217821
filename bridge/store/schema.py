"""The catalogue's tables, as the steps that lead from an empty file to each format."""

APPLICATION = int.from_bytes(b"KKHS")

_FIRST = f"""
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

    -- The bases whose graphs are still to be copied to the replica, or dropped from it.
    CREATE TABLE stale (base TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE progress (is_finished INTEGER NOT NULL);
    INSERT INTO progress VALUES (TRUE);

    PRAGMA application_id = {APPLICATION};
"""

_SECOND = """
    -- A page's statements again, by graph, if it names some. Several pages may add to one graph.
    CREATE TABLE named_graphs (
        base TEXT NOT NULL REFERENCES pages (base) ON DELETE CASCADE,
        name TEXT NOT NULL,
        home TEXT NOT NULL,          -- the base of the graph's own name
        nquads BLOB NOT NULL
    );
    CREATE INDEX named_graphs_by_page ON named_graphs (base);
    CREATE INDEX named_graphs_by_home ON named_graphs (home);

    -- What the system said of a page's file when it was last read.
    ALTER TABLE pages ADD COLUMN file_state TEXT;
    CREATE INDEX pages_by_file_state ON pages (file_state);

    -- What the replica was like when it was last written. The first format's has to be made again.
    ALTER TABLE progress ADD COLUMN seal TEXT;

    -- What lets a merge do only what has changed since the last.
    CREATE TABLE unmerged (base TEXT PRIMARY KEY) WITHOUT ROWID;
    INSERT INTO unmerged SELECT base FROM pages;
    CREATE TABLE counted (profile TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE axioms (triple TEXT PRIMARY KEY, profiles INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE uses (term TEXT, profile TEXT, PRIMARY KEY (term, profile)) WITHOUT ROWID;
    CREATE TABLE core_pages (base TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE steps (
        term TEXT, relation TEXT, target TEXT, PRIMARY KEY (term, relation, target)
    ) WITHOUT ROWID;
    CREATE TABLE contributions (source TEXT PRIMARY KEY, triples BLOB NOT NULL);
    ALTER TABLE merged ADD COLUMN sources INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX merged_without_source ON merged (sources) WHERE sources = 0;
    CREATE INDEX merged_news ON merged (state) WHERE state != 'copied';
"""

_THIRD = """
    -- A page's mapped record sets. Those of an earlier format's page are recovered from its shard,
    -- until the next run reads the page again.
    ALTER TABLE shards ADD COLUMN record_sets BLOB;
    UPDATE pages SET digest = '', recipe = '', file_state = NULL;
    -- More ways to write a name are now folded into one.
    UPDATE columns SET folded = refolded(folded);
"""

_STEPS = (_FIRST, _SECOND, _THIRD)
FORMAT = len(_STEPS)


def upgrade(found: int) -> str:
    """The script that brings a catalogue from its format to ours, all or nothing."""
    return f"BEGIN; {''.join(_STEPS[found:])} PRAGMA user_version = {FORMAT}; COMMIT"
