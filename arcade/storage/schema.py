"""The store's tables, and the steps from each version of them to the next."""

import sqlite3
from contextlib import closing
from functools import cache

from arcade.storage.trouble import Damaged, TooNew

# Step n takes a store from version n to n + 1. Add to the end, and never edit a released step.
# Each must change a table or an index: that is how a newer store is told from a damaged version number.
MIGRATIONS = [
    """
    CREATE TABLE scores (
        id INTEGER PRIMARY KEY,  -- the order of play, which breaks ties: a Pi's date can jump
        game TEXT NOT NULL,
        rules TEXT NOT NULL,     -- the scoring options that differ from the defaults
        player TEXT NOT NULL,
        score TEXT NOT NULL,     -- pinball's multiplier can outgrow 64 bits
        rank_key REAL NOT NULL,  -- the lowest is the best
        initials TEXT NOT NULL,
        played_at TEXT NOT NULL
    );
    CREATE INDEX ranking ON scores (game, rules, rank_key, id);
    CREATE TABLE memory (key TEXT PRIMARY KEY, json TEXT NOT NULL);
    """,
    """
    ALTER TABLE scores ADD COLUMN person TEXT NOT NULL DEFAULT '';
    CREATE INDEX bests ON scores (person, game, rules, rank_key, id) WHERE person != '';
    CREATE INDEX progress ON scores (person, game, rules, id) WHERE person != '';
    """,
]


def read_version(sql: sqlite3.Connection) -> int:
    """The file's version, once its tables are known to be those of that version."""
    version: int = sql.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS) and not _is_a_flipped_bit(version, sql):
        raise TooNew("it is from a newer release, and is left untouched: upgrade the arcade")
    if not 0 <= version <= len(MIGRATIONS):
        raise Damaged(f"there is no version {version}")
    found = _definitions(sql)
    if not found >= _definitions_after(*MIGRATIONS[:version]) or (found and not version):
        raise Damaged(f"its tables are not those of version {version}")
    return version


def migrate(sql: sqlite3.Connection, version: int) -> None:
    for reached, step in enumerate(MIGRATIONS[version:], start=version + 1):
        sql.executescript(f"BEGIN; {step}; PRAGMA user_version = {reached}; COMMIT;")


def _is_a_flipped_bit(version: int, sql: sqlite3.Connection) -> bool:
    """Whether the tables are exactly those of a version one bit away. The very next is taken at its word."""
    return version > len(MIGRATIONS) + 1 and any(
        (version ^ known).bit_count() == 1 and _definitions(sql) == _definitions_after(*MIGRATIONS[:known])
        for known in range(1, len(MIGRATIONS) + 1)
    )


def _definitions(sql: sqlite3.Connection) -> frozenset[tuple[str, ...]]:
    return frozenset(sql.execute("SELECT type, name, tbl_name, sql FROM sqlite_master"))


@cache
def _definitions_after(*steps: str) -> frozenset[tuple[str, ...]]:
    with closing(sqlite3.connect(":memory:")) as sql:
        sql.executescript(";".join(steps))
        return _definitions(sql)
