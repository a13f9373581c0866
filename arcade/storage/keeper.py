"""Keeps the store's file, behind the game's thread: it writes the changes, does the chores, and repairs."""

import os
from collections.abc import Callable
from contextlib import closing, suppress

from arcade.names import SECOND
from arcade.storage.chores import NO_DRAFT, Chore, Draft
from arcade.storage.contents import FEWEST_RECENT, MOST_RECENT
from arcade.storage.database import Database
from arcade.storage.files import backups_of
from arcade.storage.store import Store
from arcade.storage.trouble import Damaged, is_damage

LARGE = 1_000_000  # bytes. A larger file is not read whole at the start, which that would slow
CHECK_DELAY = 30 * SECOND
LOOK_EVERY = 10 * SECOND  # at the computer's clock, until that is right
MAX_REPAIRS = 3  # in a row, or a failing card would be filled with damaged copies


class Keeper:
    """It fills the store as it is made, if the file can be read. After that it is a `Worker`'s device."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._chores = store.chores
        self._path = store.path
        self._outdated = True  # whether the file may hold something that the store lacks
        self._is_superseded = False  # whether the store may hold something that a chore has removed
        self._has_file = False
        self._has_tidied = False
        self._check_at: int | None = None
        self._look_at: int | None = 0
        self._repairs = 0
        with suppress(Exception):  # the worker tries again, and reports what stands in the way
            self._with_repair(self._load)

    def update(self, state: None) -> int | None:
        folder = self._store.folder
        self._look_at_the_clock()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not os.access(folder, os.W_OK):
                raise OSError(f"{folder} cannot be written")
            self._with_repair(self._catch_up)
        except Exception as error:
            if self._chores.refuse(error):
                self._store.on_change()
            raise
        self._repairs, self._chores.trouble = 0, None
        due = [at for at in (self._check_at, self._look_at) if at is not None]
        return max(0, min(due) - self._store.clock()) if due else None

    def close(self) -> None:
        """The file is open only while it is being used."""

    def _look_at_the_clock(self) -> None:
        store = self._store
        if self._look_at is not None and self._look_at <= store.clock():
            if store.calendar.look():
                store.on_change()
            is_settled = store.has_been_read and not store.calendar.awaits_the_system
            self._look_at = None if is_settled else store.clock() + LOOK_EVERY

    def _catch_up(self) -> None:
        if not self._store.has_been_read:
            self._load()
        if self._check_at is not None and self._check_at <= self._store.clock():
            with closing(self._open()) as database:
                database.check()
            self._check_at = None
        self._flush()
        if self._outdated:
            self._load()
        self._load_the_days()
        if not self._has_tidied:
            self._finish_an_erasure()
        while self._chores.waiting:
            if (chore := self._chores.waiting[0]).begin():
                self._do(chore)
            else:
                self._chores.waiting.popleft()

    def _load_the_days(self) -> None:
        """A day that is carried on reaches further back."""
        if any(day.after < self._store.whole_after for day in self._store.calendar.latest_days()):
            self._load()

    def _do(self, chore: Chore) -> None:
        """If it meets damage, it is done again after the repair."""
        self._flush(chore.draft)
        self._load_the_days()
        self._outdated |= chore.rewrites
        value = chore.result
        if chore.work:
            with closing(self._open()) as database:
                value = chore.work(database)
        self._chores.waiting.popleft()
        try:
            if chore.rewrites:
                self._is_superseded = True
                self._load()
        finally:
            chore.answer.set_result(value)
            if chore.rewrites:
                self._store.on_change()

    def _finish_an_erasure(self) -> None:
        """One that a power cut broke off."""
        if self._store.recall("erasing"):
            from arcade.storage.erasing import finish

            with closing(self._open()) as database:
                finish(database, self._store)
            self._load()
        self._has_tidied = True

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
        if not self._is_superseded:
            self._store.mark_all_unwritten()  # what is in memory may be all that is left
        self._has_file, self._outdated, self._check_at = False, True, None
        return work()

    def _open(self, patience: float = 1, read_only: bool = False) -> Database:
        if self._has_file and not (self._path.exists() and self._path.stat().st_size):
            raise Damaged("it has been emptied")
        database = Database(self._path, read_only=read_only, patience=patience)
        self._has_file |= not read_only or database.version > 0
        return database

    def _load(self) -> None:
        store, is_partial = self._store, False
        tables, recent, memory, last_id = [], [], {}, 0
        days = store.calendar.latest_days()
        if self._path.exists():
            is_partial = not store.has_been_read and self._path.stat().st_size > LARGE
            # The boot waits neither for a lock nor for a migration, which a full disk would refuse.
            with closing(self._open(patience=0.1, read_only=True)) as database:
                if database.version:
                    tables, recent = list(database.top_tens()), database.newest(FEWEST_RECENT)
                    memory, last_id = database.memory(), database.last_id()
                    if not store.has_been_read:
                        days = store.calendar.latest_days(memory.get("days", {}))
                    for day in () if is_partial else days:
                        recent += (latest := database.newest_of(day, MOST_RECENT))
                        recent += database.best_of(day) if len(latest) == MOST_RECENT else []
            if not store.has_been_read:
                self._check_at = store.clock() + (CHECK_DELAY if is_partial else 0)
        store.has_backups = bool(backups_of(self._path))
        store.whole_after = min(last_id, *(day.after for day in days))
        store.merge(tables, recent, memory, last_id)
        self._outdated, self._is_superseded = is_partial, False
        store.on_change()

    def _flush(self, draft: Draft = NO_DRAFT) -> None:
        with self._store.unwritten(draft) as (scores, memory, shifts):
            if scores or memory:
                with closing(self._open()) as database:
                    database.write(scores.values(), memory, shifts)
