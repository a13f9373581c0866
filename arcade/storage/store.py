"""Scores and remembered values. The game's thread uses a copy in memory, and a worker writes behind it."""

import json
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, TypeVar

from arcade.names import SECOND, Clock
from arcade.storage.database import FILE_NAME, TOP, Database
from arcade.storage.files import backups_of
from arcade.storage.rows import Score, rank_key, read_score
from arcade.storage.trouble import Damaged, is_damage, is_lock

T = TypeVar("T")
Value = dict[str, Any]
Change = Callable[[Value], Value]

NO_INITIALS = "---"
RECENT = 20  # scores that can still be signed or claimed, beside the top tens
MAX_UNWRITTEN = 10_000  # scores that wait in memory for a disk that refuses them
PROVISIONAL = 2**52  # ids count from here until the file has been read, and has said which are free
LARGE = 1_000_000  # bytes. The check of a larger file is put off, so that it does not slow the start
CHECK_DELAY = 30 * SECOND
MAX_REPAIRS = 3  # in a row, or a failing card would be filled with damaged copies


def stamp(seconds_ago: int = 0) -> str:
    """A time as `played_at` holds it. Such texts sort as their times do."""
    return (datetime.now(UTC) - timedelta(seconds=seconds_ago)).strftime("%Y-%m-%dT%H:%M:%SZ")


class Store:
    def __init__(self, folder: Path, clock: Clock) -> None:
        self.folder = folder
        self.tables: dict[tuple[str, str], list[Score]] = {}  # the top ten, by game and rules
        self.recent: list[Score] = []  # newest first
        self.has_backups = False
        self.wake: Callable[[], None] = lambda: None  # asks the worker to call `update`
        self.on_change: Callable[[], None] = lambda: None  # the worker changed the copy in memory
        self._path = folder / FILE_NAME
        self.clock = clock
        self._lock = threading.RLock()
        self._memory: dict[str, Value] = {}
        self._new_scores: dict[int, Score] = {}
        self._new_memory: dict[str, str] = {}  # as JSON
        self._chores: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._last_id = PROVISIONAL
        self._last_id_on_disk: int | None = None  # as it was when the file was first read
        self._early_changes: dict[str, list[Change]] = {}  # made before that
        self._outdated = True  # whether the file may hold something that the copy lacks
        self._has_file = False
        self._check_at: int | None = None
        self._repairs = 0
        with suppress(Exception):  # the worker tries again, and reports what stands in the way
            self._with_repair(self._load)

    def add(
        self, game: str, rules: str, player: str, score: int, lowest_is_best: bool, person: str = ""
    ) -> Score:
        key, rules = rank_key(score, lowest_is_best), rules.encode(errors="replace").decode()
        # Nothing is written that would be taken for damage when it is read.
        columns = (self._new_id(), game, rules, player, str(score), key, NO_INITIALS, stamp(), person)
        if not (row := read_score(columns)):
            raise ValueError(f"a score of the game {game!r:.60} cannot be stored")
        self._put(row)
        return row

    def sign(self, row: Score, initials: str) -> None:
        self._amend(row, initials=initials)

    def give(self, row: Score, person: str) -> None:
        self._amend(row, person=person)

    def current(self, row: Score) -> Score | None:
        """The row as it is now, if it is still a recent one or in its top ten."""
        with self._lock:
            id_ = self._final_id(row.id)
            return next((r for r in (*self.recent, *self.top(row.game, row.rules)) if r.id == id_), None)

    def top(self, game: str, rules: str) -> list[Score]:
        return self.tables.get((game, rules), [])

    def place(self, row: Score) -> int | None:
        """Its place from 1, if it is in its top ten."""
        with self._lock:
            ids, id_ = [other.id for other in self.top(row.game, row.rules)], self._final_id(row.id)
        return ids.index(id_) + 1 if id_ in ids else None

    def clear_scores(self) -> Future[int]:
        """Removes the scores that there are now, once the file has been copied to `arcade.db.backup-N`."""
        from arcade.storage.clearing import clear

        last_id = self._last_id
        return self.rewrite(lambda path: clear(path, self._final_id(last_id)))

    def bring_back_scores(self) -> Future[int]:
        from arcade.storage.clearing import bring_back

        return self.rewrite(lambda path: bring_back(path, self._new_id))

    def restore(self, backup: Path) -> Future[int]:
        from arcade.storage.clearing import restore

        return self.rewrite(lambda path: restore(path, backup, self._new_id))

    def remove_score(self, id_: int) -> Future[int]:
        def remove(path: Path) -> int:
            with closing(self._open()) as database:
                return database.remove("id = ?", self._final_id(id_))

        return self.rewrite(remove)

    def query(self, read: Callable[[Database], T]) -> Future[T]:
        """Has the worker read the file, once that holds all that has been played. Any thread may ask."""

        def work() -> T:
            with closing(self._open()) as database:
                return read(database)

        return self._ask(work)

    def rewrite(self, change: Callable[[Path], T]) -> Future[T]:
        """Has the worker change the file. By the time that the result is known, the copy agrees with it."""

        def work() -> T:
            self._outdated = True
            return change(self._path)

        return self._ask(work)

    def recall(self, key: str) -> Value:
        """Its shape has been checked, if `rows` knows its kind. Change nothing that is nested in it."""
        return dict(self._memory.get(key, {}))

    def recall_all(self, kind: str) -> dict[str, Value]:
        """The values whose keys are `kind.NAME`, by NAME. Change none of them."""
        with self._lock:
            memory = self._memory.copy()
        prefix = f"{kind}."
        return {
            key.removeprefix(prefix): value
            for key, value in memory.items()
            if value and key.startswith(prefix)
        }

    def remember(self, key: str, value: Value) -> None:
        """Keeps a JSON object. An empty one is the same as none."""
        with self._lock:
            self._early_changes.pop(key, None)
            self.change(key, lambda _: value)

    def change(self, key: str, change: Change) -> None:
        """Remembers a value that is made from the old one, even if that has not been read yet."""
        with self._lock:
            if self._last_id_on_disk is None:
                self._early_changes.setdefault(key, []).append(change)
            if (value := change(self.recall(key))) != self.recall(key):
                self._new_memory[key] = json.dumps(value)
                self._memory[key] = value
                self.wake()

    def _new_id(self) -> int:
        with self._lock:
            self._last_id += 1
            return self._last_id

    def _final_id(self, id_: int) -> int:
        if id_ < PROVISIONAL or self._last_id_on_disk is None:
            return id_
        return self._last_id_on_disk + id_ - PROVISIONAL

    def _amend(self, row: Score, **changes: Any) -> None:
        """The caller's row may be out of date: since then it may have been claimed, or removed."""
        with self._lock:
            if now := self.current(row):
                self._put(now._replace(**changes))

    def _put(self, row: Score) -> None:
        with self._lock:
            row = row._replace(id=self._final_id(row.id))
            others = [other for other in self.top(row.game, row.rules) if other.id != row.id]
            table = sorted([*others, row], key=lambda other: other.order)[:TOP]
            self.tables = self.tables | {(row.game, row.rules): table}
            self.recent = sorted([*(r for r in self.recent if r.id != row.id), row], reverse=True)[:RECENT]
            if len(self._new_scores) < MAX_UNWRITTEN or row in table:
                self._new_scores[row.id] = row
        self.wake()

    def _ask(self, work: Callable[[], T]) -> Future[T]:
        result: Future[T] = Future()
        result.set_running_or_notify_cancel()  # it is done even if whoever asked has gone
        self._chores.append((work, result))
        self.wake()
        return result

    # The rest is the worker's side.

    def update(self, state: None) -> int | None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if not os.access(self.folder, os.W_OK):
                raise OSError(f"{self.folder} cannot be written")
            self._with_repair(self._catch_up)
        except Exception as error:
            while self._chores and not is_lock(error):  # a lock soon passes, and is waited out
                self._chores.popleft()[1].set_exception(error)
                self.on_change()
            raise
        self._repairs = 0
        return None if self._check_at is None else max(0, self._check_at - self.clock())

    def close(self) -> None:
        """The file is open only while it is being used."""

    def _catch_up(self) -> None:
        if self._last_id_on_disk is None:
            self._load()
        if self._check_at is not None and self._check_at <= self.clock():
            with closing(self._open()) as database:
                database.check()
            self._check_at = None
        self._flush()
        while self._chores:
            self._flush()
            self._do_a_chore()
        if self._outdated:
            self._load()

    def _do_a_chore(self) -> None:
        work, result = self._chores[0]
        value = work()  # if it raises, the chore waits for the next try
        self._chores.popleft()
        has_changed = self._outdated
        try:
            if has_changed:
                self._load()
        finally:
            result.set_result(value)
            if has_changed:
                self.on_change()

    def _with_repair(self, work: Callable[[], None]) -> None:
        try:
            return work()
        except Exception as error:
            if not is_damage(error) or self._repairs >= MAX_REPAIRS:
                raise
            if self._path.exists():
                from arcade.storage.salvage import rebuild

                rebuild(self._path, error)
        self._repairs += 1
        with self._lock:  # the copy in memory may be all that is left of these
            self._new_scores |= {row.id: row for table in self.tables.values() for row in table}
            self._new_memory |= {key: json.dumps(value) for key, value in self._memory.items()}
        self._has_file, self._outdated, self._check_at = False, True, None
        return work()

    def _open(self, patience: float = 1, read_only: bool = False) -> Database:
        if self._has_file and not (self._path.exists() and self._path.stat().st_size):
            raise Damaged("it has been emptied")
        database = Database(self._path, read_only=read_only, patience=patience)
        self._has_file |= not read_only or database.version > 0
        return database

    def _load(self) -> None:
        tables, recent, memory, last_id = [], [], {}, 0
        if self._path.exists():
            # The boot waits neither for a lock nor for a migration, which a full disk would refuse.
            with closing(self._open(patience=0.1, read_only=True)) as database:
                if database.version:
                    tables, recent = list(database.top_tens()), database.newest(RECENT)
                    memory, last_id = database.memory(), database.last_id()
            if self._last_id_on_disk is None:
                self._check_at = self.clock() + (CHECK_DELAY if self._path.stat().st_size > LARGE else 0)
        self.has_backups = bool(backups_of(self._path))
        self._merge(tables, recent, memory, last_id)
        self._outdated = False
        self.on_change()

    def _merge(
        self, tables: Iterable[list[Score]], recent: list[Score], memory: dict[str, Value], last_id: int
    ) -> None:
        """Makes the copy what the file holds, with all that has not been written yet on top."""
        with self._lock:
            if self._last_id_on_disk is None:
                self._last_id_on_disk, self._new_memory = last_id, {}
            self._last_id = max(self._final_id(self._last_id), last_id)
            self._memory = memory | {key: self._memory[key] for key in self._new_memory}
            self.tables = {(table[0].game, table[0].rules): table for table in tables}
            self.recent = recent
            unwritten, self._new_scores = self._new_scores, {}
            for row in unwritten.values():
                self._put(row)
            while self._early_changes:
                key, changes = self._early_changes.popitem()
                for change in changes:
                    self.change(key, change)

    def _flush(self) -> None:
        with self._lock:
            scores, memory = dict(self._new_scores), dict(self._new_memory)
        if not (scores or memory):
            return
        with closing(self._open()) as database:
            database.write(scores.values(), memory)
        with self._lock:  # whatever has changed meanwhile waits for the next write
            self._new_scores = {id_: row for id_, row in self._new_scores.items() if row != scores.get(id_)}
            self._new_memory = {
                key: text for key, text in self._new_memory.items() if text != memory.get(key)
            }
