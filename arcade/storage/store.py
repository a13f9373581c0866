"""Keeps scores and remembered values in the file: a worker writes behind the game's thread, and repairs."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, TypeVar

from arcade.names import SECOND, Clock
from arcade.storage.database import FILE_NAME, Database
from arcade.storage.files import backups_of
from arcade.storage.rows import Score, rank_key, read_score
from arcade.storage.trouble import Damaged, Unavailable, is_damage
from arcade.storage.working_copy import NO_DRAFT, RECENT, Draft, WorkingCopy

T = TypeVar("T")

NO_INITIALS = "---"
LARGE = 1_000_000  # bytes. The check of a larger file is put off, so that it does not slow the start
CHECK_DELAY = 30 * SECOND
MAX_REPAIRS = 3  # in a row, or a failing card would be filled with damaged copies


def stamp(seconds_ago: int = 0) -> str:
    """A time as `played_at` holds it. Such texts sort as their times do."""
    return (datetime.now(UTC) - timedelta(seconds=seconds_ago)).strftime("%Y-%m-%dT%H:%M:%SZ")


class Store(WorkingCopy):
    def __init__(self, folder: Path, clock: Clock) -> None:
        super().__init__()
        self.folder = folder
        self.has_backups = False
        self.on_change: Callable[[], None] = lambda: None  # the worker changed the copy in memory
        self._path = folder / FILE_NAME
        self.clock = clock
        self._chores: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._outdated = True  # whether the file may hold something that the copy lacks
        self._has_file = False
        self._check_at: int | None = None
        self._repairs = 0
        self._trouble: Exception | None = None  # of the last update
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

    def transact(self, job: Callable[[], T], answer: Future[T]) -> None:
        """Runs `job` now, on the game's thread. What it changes is made only once the file has all of it.

        One transaction is answered before the next is begun.
        """
        with self._lock:
            if not self._has_been_read:  # the job would take the store for empty
                return _fail(answer, self._trouble)
            result, draft = self._rehearse(job)

        def work() -> T:
            self._flush(draft)
            return result

        self._ask(work, answer)
        answer.add_done_callback(lambda _: self.on_change())
        return None

    def _ask(self, work: Callable[[], T], answer: Future[T] | None = None) -> Future[T]:
        """It fails with `Unavailable` if the file cannot be used, and can be cancelled until it begins."""
        answer = answer or Future()
        with self._lock:
            if self._trouble:
                _fail(answer, self._trouble)
            else:
                self._chores.append((work, answer))
        self.wake()
        return answer

    # The rest is the worker's side.

    def update(self, state: None) -> int | None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if not os.access(self.folder, os.W_OK):
                raise OSError(f"{self.folder} cannot be written")
            self._with_repair(self._catch_up)
        except Exception as error:
            with self._lock:
                self._trouble = error
            while self._chores:
                _fail(self._chores.popleft()[1], error)
                self.on_change()
            raise
        self._repairs, self._trouble = 0, None
        return None if self._check_at is None else max(0, self._check_at - self.clock())

    def close(self) -> None:
        """The file is open only while it is being used."""

    def _catch_up(self) -> None:
        if not self._has_been_read:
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
        if not (result.running() or result.set_running_or_notify_cancel()):
            self._chores.popleft()
            return
        value = work()  # if it meets damage, it is done again after the repair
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
        self._mark_all_unwritten()  # the copy in memory may be all that is left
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
            if not self._has_been_read:
                self._check_at = self.clock() + (CHECK_DELAY if self._path.stat().st_size > LARGE else 0)
        self.has_backups = bool(backups_of(self._path))
        self._merge(tables, recent, memory, last_id)
        self._outdated = False
        self.on_change()

    def _flush(self, draft: Draft = NO_DRAFT) -> None:
        with self._unwritten(draft) as (scores, memory):
            if scores or memory:
                with closing(self._open()) as database:
                    database.write(scores.values(), memory)


def _fail(answer: Future[Any], why: Exception | None) -> None:
    if answer.running() or answer.set_running_or_notify_cancel():
        answer.set_exception(Unavailable(str(why or "it has not been read yet")))
