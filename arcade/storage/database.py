"""The SQLite file: its schema, its migrations and its queries."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

FILE_NAME = "arcade.db"
TOP = 10

# Step n takes a store from version n to n + 1. Add to the end, and never edit a released step.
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
]


class Score(NamedTuple):
    id: int
    game: str
    rules: str
    player: str
    score: int
    rank_key: float
    initials: str
    played_at: str


class TooNew(Exception):
    pass


def _checked(row: Score) -> Score:
    """SQLite has no checksums, and any column can hold any type."""
    if tuple(map(type, row)) != (int, str, str, str, str, float, str, str):
        raise ValueError(f"score {row.id} has a value of the wrong type")
    return row._replace(score=int(row.score))


def is_damage(error: Exception) -> bool:
    """Whether the file itself is at fault, and not the disk, a lock or a permission."""
    codes = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return isinstance(error, ValueError) or getattr(error, "sqlite_errorcode", 0) & 0xFF in codes


def spare_name(path: Path, label: str) -> Path:
    return next(spare for n in count(1) if not (spare := Path(f"{path}.{label}-{n}")).exists())


class Database:
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        # Not WAL, which cannot even be read on a full disk, or by a user who may not write beside the file.
        mode = "rw" if read_only else "rwc"  # "ro" could not roll back a write that a power cut broke
        self._sql = sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True)
        try:
            self.version: int = self._sql.execute("PRAGMA user_version").fetchone()[0]
            if self.version > len(MIGRATIONS):
                raise TooNew(f"{path} is from a newer release, and is left untouched: upgrade the arcade")
            if not read_only:
                self._migrate()
        except BaseException:
            self.close()
            raise

    def _migrate(self) -> None:
        self._sql.execute("PRAGMA synchronous = EXTRA")
        for step in MIGRATIONS[self.version :]:
            self._sql.executescript(f"BEGIN; {step}; PRAGMA user_version = {self.version + 1}; COMMIT;")
            self.version += 1

    def tables(self, limit: int = -1) -> Iterator[list[Score]]:
        """Each table's best rows. It leaps along the index, so a large store is as quick as a small one."""
        after = "SELECT game, rules FROM scores WHERE {} ORDER BY game, rules LIMIT 1"
        rows = "SELECT * FROM scores WHERE game = ? AND rules = ? ORDER BY rank_key, id LIMIT ?"
        table = self._sql.execute(after.format("1")).fetchone() if self.version else None
        while table:
            found = self._sql.execute(rows, (*table, limit)).fetchall()
            yield [_checked(row) for row in map(Score._make, found)]
            table = (
                self._sql.execute(after.format("game = ? AND rules > ?"), table).fetchone()
                or self._sql.execute(after.format("game > ?"), table[:1]).fetchone()
            )

    def last_id(self) -> int:
        return self._sql.execute("SELECT max(id) FROM scores").fetchone()[0] or 0

    def memory(self) -> dict[str, Any]:
        memory = {key: json.loads(text) for key, text in self._sql.execute("SELECT key, json FROM memory")}
        if not all(isinstance(value, dict) for value in memory.values()):
            raise ValueError("a remembered value is not a JSON object")
        return memory

    def write(self, scores: Iterable[Score], memory: Mapping[str, Any], clear: bool) -> None:
        """One transaction: a power cut leaves all of it or none."""
        with self._sql:
            if clear:
                self._sql.execute("DELETE FROM scores")
            rows = (row._asdict() | {"score": str(row.score)} for row in scores)
            self._sql.executemany(f"REPLACE INTO scores VALUES (:{', :'.join(Score._fields)})", rows)
            self._sql.executemany(
                "REPLACE INTO memory VALUES (?, ?)",
                zip(memory, map(json.dumps, memory.values()), strict=True),
            )

    def back_up(self, path: Path) -> None:
        try:
            self._sql.execute("VACUUM INTO ?", (str(path),))
        except sqlite3.Error:
            path.unlink(missing_ok=True)  # half a backup would pass for a whole one
            raise

    def close(self) -> None:
        self._sql.close()
