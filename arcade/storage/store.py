"""Scores and remembered values. The game's thread uses a copy in memory, and a worker writes behind it."""

import logging
import os
import threading
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from arcade.storage.database import FILE_NAME, TOP, Database, Score, is_damage, spare_name

log = logging.getLogger(__name__)

NO_INITIALS = "---"
MAX_UNWRITTEN = 10_000  # scores that wait in memory for a disk that refuses them


class Store:
    def __init__(self, folder: Path) -> None:
        self.tables: dict[tuple[str, str], list[Score]] = {}  # the top ten, by game and rules
        self.wake: Callable[[], None] = lambda: None  # asks the worker to call `update`
        self.folder = folder
        self._path = folder / FILE_NAME
        self._memory: dict[str, Any] = {}
        self._last_id = 0
        self._lock = threading.Lock()
        self._new_scores: dict[int, Score] = {}
        self._new_memory: dict[str, Any] = {}
        self._clears = 0
        self._unread: str | None = None  # why the file could not be read, and so must not be written
        try:
            self._load()
        except Exception as error:
            self._unread = f"{self._path}: {error}; restart the arcade once that is mended"

    def add(self, game: str, rules: str, player: str, score: int, lowest_is_best: bool) -> Score:
        self._last_id += 1
        size = float(max(-(10**300), min(score, 10**300)))
        played_at = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        row = Score(
            self._last_id,
            game,
            rules,
            player,
            score,
            size if lowest_is_best else -size,
            NO_INITIALS,
            played_at,
        )
        self._put(row)
        return row

    def sign(self, row: Score, initials: str) -> None:
        self._put(row._replace(initials=initials))

    def top(self, game: str, rules: str) -> list[Score]:
        return self.tables.get((game, rules), [])

    def clear_scores(self) -> None:
        """Empties the tables, once the file has been copied to `arcade.db.backup-N`."""
        with self._lock:
            self.tables, self._new_scores = {}, {}
            self._clears += 1
        self.wake()

    def recall(self, key: str) -> dict[str, Any]:
        return dict(self._memory.get(key, {}))

    def remember(self, key: str, value: dict[str, Any]) -> None:
        """Keeps a JSON object. An empty one is the same as none."""
        if value != self.recall(key):
            with self._lock:
                self._memory[key] = self._new_memory[key] = value
            self.wake()

    def _put(self, row: Score) -> None:
        table = [other for other in self.top(row.game, row.rules) if other.id != row.id]
        table = sorted([*table, row], key=lambda other: (other.rank_key, other.id))[:TOP]
        with self._lock:
            self.tables = self.tables | {(row.game, row.rules): table}
            if len(self._new_scores) < MAX_UNWRITTEN or row in table:
                self._new_scores[row.id] = row
        self.wake()

    def _load(self) -> None:
        if not self._path.exists():
            return
        try:
            with closing(Database(self._path)) as database:
                self._last_id = database.last_id()
                for table in database.tables(TOP):
                    self.tables[table[0].game, table[0].rules] = table
                self._memory = database.memory()
        except Exception as error:
            if not is_damage(error):
                raise
            self._set_aside(error)

    def _set_aside(self, error: Exception) -> None:
        """Moves a damaged file out of the way. What could be read from it goes into the next one."""
        spare = spare_name(self._path, "damaged")
        self._path.rename(spare)
        if (journal := Path(f"{self._path}-journal")).exists():
            journal.rename(f"{spare}-journal")
        log.error("%s is damaged (%s): it is now %s, and a new one is begun", self._path, error, spare.name)
        with self._lock:
            self._new_scores |= {row.id: row for table in self.tables.values() for row in table}
            self._new_memory |= self._memory

    # The rest is the worker's side.

    def update(self, state: None) -> None:
        if self._unread:
            raise OSError(self._unread)
        self.folder.mkdir(parents=True, exist_ok=True)
        if not os.access(self.folder, os.W_OK):
            raise OSError(f"{self.folder} cannot be written")
        try:
            self._flush()
        except Exception as error:
            if not is_damage(error):
                raise
            self._set_aside(error)
            self._flush()

    def _flush(self) -> None:
        with self._lock:
            scores, memory, clears = dict(self._new_scores), dict(self._new_memory), self._clears
        if not (scores or memory or clears):
            return
        with closing(Database(self._path)) as database:
            if clears:
                database.back_up(spare_name(self._path, "backup"))
            database.write(scores.values(), memory, clear=bool(clears))
        with self._lock:
            self._clears -= clears
            self._new_scores = {
                id_: row for id_, row in self._new_scores.items() if row is not scores.get(id_)
            }
            self._new_memory = {
                k: v for k, v in self._new_memory.items() if k not in memory or v is not memory[k]
            }

    def close(self) -> None:
        """The file is open only while it is being written."""
