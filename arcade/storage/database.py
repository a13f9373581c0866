"""The queries of the SQLite file. Whatever they return has been checked, and a bad row raises `Damaged`."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, groupby
from pathlib import Path
from typing import Any, TypeVar

from arcade.storage import schema
from arcade.storage.days import Day, Shift
from arcade.storage.files import copy_safely
from arcade.storage.rows import EXACT, Score, read_memory, read_score
from arcade.storage.trouble import Damaged, code_of

T = TypeVar("T")

FILE_NAME = "arcade.db"
TOP = 10
BULK_KIB = 32 * 1024  # holds about 150,000 scores with their indexes
BATCH = 1000  # rows that are read under one lock, so that a slow reader never shuts the daemon out
_INDEXES = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND tbl_name = 'scores'"


class Database:
    """With no path it is in memory. `patience` is how many seconds it waits for another program's lock.

    Unless it is only read, an older file is brought up to date, beside a copy named `arcade.db.version-N`.
    """

    def __init__(self, path: Path | None, *, read_only: bool = False, patience: float = 1) -> None:
        # Not WAL, which cannot even be read on a full disk, or by a user who may not write beside the file.
        mode = "rw" if read_only else "rwc"  # "ro" could not roll back a write that a power cut broke
        uri = f"{path.absolute().as_uri()}?mode={mode}" if path else ":memory:"
        self._path = path
        self.sql = sqlite3.connect(uri, uri=True, timeout=patience)
        self.sql.text_factory = _text
        try:
            self.version = schema.read_version(self.sql)  # as it was found
            if not read_only:
                # Deleted rows are overwritten, or a salvage would find them again.
                self.sql.executescript("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON")
                if path and 0 < self.version < len(schema.MIGRATIONS):
                    copy_safely(path, Path(f"{path}.version-{self.version}"))
                schema.migrate(self.sql, self.version)
        except BaseException:
            self.close()
            raise

    def expect_bulk(self) -> None:
        """For work on many scores. Each index leaps about the file, and 2 MB of cache would keep missing."""
        self.sql.executescript(f"PRAGMA cache_size = -{BULK_KIB}")

    def top_tens(self) -> Iterator[list[Score]]:
        """Each table's best rows. It leaps along the index, so a large store is as quick as a small one."""
        after = "SELECT game, rules FROM scores WHERE {} ORDER BY game, rules LIMIT 1"
        table = self.sql.execute(after.format("1")).fetchone()
        seen = set()
        while table:
            if table in seen or not (top := self._top_ten(table)):
                raise Damaged("its index is out of order")
            seen.add(table)
            yield top
            table = (
                self.sql.execute(after.format("game = ? AND rules > ?"), table).fetchone()
                or self.sql.execute(after.format("game > ?"), table[:1]).fetchone()
            )

    def ranked(self) -> Iterator[Score]:
        """Every score, table by table and best first."""
        rows = self._in_batches("game", "rules", "rank_key", "id")
        for (_, _, key), tied in groupby(rows, lambda row: (row.game, row.rules, row.rank_key)):
            yield from tied if abs(key) < EXACT else sorted(tied, key=lambda row: row.order)  # noqa: B031

    def scores(self) -> Iterator[Score]:
        """Every score, in the order of play."""
        return self._in_batches("id")

    def score(self, id_: int) -> Score | None:
        return next(iter(self._select("id = ?", id_)), None)

    def newest(self, count: int) -> list[Score]:
        return self._select("1 ORDER BY id DESC LIMIT ?", count)

    def newest_of(self, day: Day, most: int) -> list[Score]:
        where, values = _within(day)
        return self._select(f"{where} ORDER BY id DESC LIMIT ?", *values, most)

    def best_of(self, day: Day) -> list[Score]:
        """At least the top ten of each of its tables, in no order."""
        where, values = _within(day)
        place = "row_number() OVER (PARTITION BY game, rules ORDER BY rank_key, id)"
        placed = f"SELECT id, rank_key, {place} AS place FROM scores NOT INDEXED WHERE {where}"
        best = f"SELECT id FROM ({placed}) WHERE place <= {TOP} OR abs(rank_key) >= {EXACT}"
        return self._select(f"id IN ({best})", *values)

    def career(self, person: str, table: tuple[str, str], most: int) -> tuple[Score, list[Score]] | None:
        """A person's best score in a table, and their latest in the order of play."""
        theirs = (
            "person != '' AND person = ? AND game = ? AND rules = ?"  # the first lets the indexes be used
        )
        best = self._select(f"{theirs} ORDER BY rank_key, id LIMIT {TOP}", person, *table)
        latest = self._select(f"{theirs} ORDER BY id DESC LIMIT {most}", person, *table)
        return (min(best, key=lambda row: row.order), latest[::-1]) if best else None

    def count(self) -> int:
        return int(self.sql.execute("SELECT count(*) FROM scores").fetchone()[0])

    def last_id(self) -> int:
        """The highest id that has been given out, even if its score has been cleared since."""
        cleared: int = self.memory().get("cleared", {}).get("last_id", 0)
        return max([cleared, *(row.id for row in self.newest(1))])

    def memory(self) -> dict[str, dict[str, Any]]:
        rows = self.sql.execute("SELECT key, json FROM memory").fetchall()
        return dict(_sound(read_memory(row), "a remembered value") for row in rows)

    def check(self, with_indexes: bool = True) -> None:
        """Reads the whole file, to find damage that no query has met yet."""
        [(verdict,)] = self.sql.execute(
            f"PRAGMA {'integrity' if with_indexes else 'quick'}_check(1)"
        ).fetchall()
        if verdict != "ok":
            raise Damaged(str(verdict).splitlines()[-1])
        self.memory()
        for _ in self.scores():  # reading a row checks it
            pass

    def write(
        self,
        scores: Iterable[Score],
        memory: Mapping[str, str],
        shifts: Iterable[Shift] = (),
        *,
        clear_up_to: int = 0,
        reindex: bool = False,
    ) -> None:
        """One transaction: a power cut leaves all of it or none. `memory` has each value as JSON.

        `reindex` makes the indexes afresh, which is quicker than adding to them if most scores are new.
        """
        try:
            with self.sql:
                self.sql.execute("DELETE FROM scores WHERE id <= ?", (clear_up_to,))
                for day, by in shifts:  # first, since `scores` have their new dates
                    where, values = _within(day)
                    moved = "strftime('%Y-%m-%dT%H:%M:%SZ', played_at, ? || ' seconds')"
                    self.sql.execute(
                        f"UPDATE scores SET played_at = coalesce({moved}, played_at) WHERE {where}",
                        (by, *values),
                    )
                indexes = dict(self.sql.execute(_INDEXES)) if reindex else {}
                for name in indexes:
                    self.sql.execute(f'DROP INDEX "{name}"')
                self.sql.executemany(
                    "REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (
                        (id_, game, rules, player, str(score), *rest)
                        for id_, game, rules, player, score, *rest in scores
                    ),
                )
                for definition in indexes.values():
                    self.sql.execute(definition)
                self.sql.executemany("REPLACE INTO memory VALUES (?, ?)", memory.items())
                self.sql.execute("DELETE FROM memory WHERE json = '{}'")
        except sqlite3.Error as error:
            path = self._path
            may_write = path and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
            if code_of(error) == sqlite3.SQLITE_READONLY and may_write:
                raise Damaged("its header forbids writing") from error
            raise

    def remove(self, where: str, value: object, memory: Mapping[str, str] = {}) -> int:
        """Deletes some scores and writes `memory`, as one. Their ids are never given out again."""
        cleared = json.dumps({"last_id": self.last_id()})
        self.expect_bulk()
        with self.sql:
            count = self.sql.execute(f"DELETE FROM scores WHERE {where}", (value,)).rowcount
            self.write((), {"cleared": cleared, **memory})  # which commits both
        return count

    def copy_to(self, path: Path) -> None:
        """The copy is made afresh from the rows, so it holds no trace of deleted ones."""
        path.unlink(missing_ok=True)
        self.sql.execute("VACUUM INTO ?", (str(path),))

    def close(self) -> None:
        self.sql.close()

    def _top_ten(self, table: tuple[str, str]) -> list[Score]:
        top = self._select("game = ? AND rules = ? ORDER BY rank_key, id LIMIT ?", *table, TOP)
        if top and abs(last := top[-1].rank_key) >= EXACT:  # a later row may share the key, and be better
            top = self._select("game = ? AND rules = ? AND rank_key <= ?", *table, last)
        return sorted(top, key=lambda row: row.order)[:TOP]

    def _in_batches(self, *columns: str) -> Iterator[Score]:
        order, marks = ", ".join(columns), ", ".join("?" * len(columns))
        batch = self._select(f"1 ORDER BY {order} LIMIT {BATCH}")
        while batch:
            yield from batch
            last = [getattr(batch[-1], column) for column in columns]
            batch = self._select(f"({order}) > ({marks}) ORDER BY {order} LIMIT {BATCH}", *last)

    def _select(self, where: str, *values: object) -> list[Score]:
        rows = self.sql.execute(f"SELECT * FROM scores WHERE {where}", values).fetchall()
        return [_sound(read_score(row), f"score {row[0]}") for row in rows]


def _within(day: Day) -> tuple[str, list[object]]:
    """`Day.holds` in SQL."""
    spans = " OR ".join(["played_at BETWEEN ? AND ?"] * len(day.spans)) or "0"
    return f"id > ? AND id <= ? AND ({spans})", [day.after, day.up_to, *chain(*day.spans)]


def _sound(row: T | None, what: str) -> T:
    if row is None:
        raise Damaged(f"{what} has a bad value")
    return row


def _text(data: bytes) -> str | bytes:
    """Text that is not UTF-8 stays bytes, and so fails its own row's check and no other's."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data
