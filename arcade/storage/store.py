"""The store in memory: all that the game's thread reads and changes, and what waits for the `Keeper`."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator, Set
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from arcade.names import Clock
from arcade.storage.calendar import Calendar
from arcade.storage.chores import NO_DRAFT, Change, Chore, Chores, Draft
from arcade.storage.contents import Contents, Value, with_rows, worth_holding
from arcade.storage.database import FILE_NAME, Database
from arcade.storage.days import Shift, stamp
from arcade.storage.mentions import value_without
from arcade.storage.rows import Score, rank_key, read_score

T = TypeVar("T")
Rewrite = Callable[[Database, "Store"], T]

NO_INITIALS = "---"
MAX_UNWRITTEN = 10_000  # scores that wait in memory for a disk that refuses them
PROVISIONAL = 2**52  # ids count from here until the file has been read, and has said which are free


class Store(Contents):
    def __init__(self, folder: Path, clock: Clock) -> None:
        super().__init__({}, [], {}, has_been_read=False)
        self.folder = folder
        self.path = folder / FILE_NAME
        self.clock = clock
        self.chores = Chores()
        self.has_backups = False
        self.writes = 0  # that the file has taken since the start
        self.erased: set[str] = set()  # since the start. A game in play may still know them
        self.on_change: Callable[[], None] = lambda: None  # the keeper has changed the contents
        self._lock = threading.RLock()
        self._frozen: Contents | None = None
        self._draft = NO_DRAFT  # the newest
        self._new_scores: dict[int, Score] = {}
        self._new_memory: dict[str, str] = {}  # as JSON
        self.last_id = PROVISIONAL
        self._last_id_on_disk = PROVISIONAL  # as it was when the file was first read
        self._early_changes: dict[str, list[Change]] = {}  # made before that
        self._shifts: list[Shift] = []  # that the file has yet to make
        self.whole_after = 0  # `recent` may lack the best of a day that has lower ids
        self.calendar = Calendar(self)

    def frozen(self) -> Contents:
        """The contents as they are now, for another thread. They are the same object until a change."""
        with self._lock:
            if not self._frozen:
                self._frozen = Contents(self.tables, self.recent, self._memory.copy(), self.has_been_read)
                self._frozen.calendar = self.calendar
            return self._frozen

    def add(
        self, game: str, rules: str, player: str, score: int, lowest_is_best: bool, person: str = ""
    ) -> Score:
        key, rules = rank_key(score, lowest_is_best), rules.encode(errors="replace").decode()
        with self._lock:  # the time may be given at any moment
            now = self.calendar.now()
            # Nothing is written that would be taken for damage when it is read.
            columns = (game, rules, player, str(score), key, NO_INITIALS, stamp(now.date), person)
            if not (row := read_score((self.new_id(), *columns))):
                raise ValueError(f"a score of the game {game!r:.60} cannot be stored")
            self.calendar.note(row.id, now)
            self._put([row])
        return row

    def shift(self, shift: Shift) -> None:
        """Moves the dates of some scores, and of what was dated by the same clock meanwhile."""
        with self._lock:
            self._shifts = [*self._shifts, shift]
            rows = filter(shift.day.holds, (self._new_scores | self._rows()).values())
            self._put([row._replace(played_at=shift.of(row.played_at)) for row in rows])
            for id_, person in self.recall_all("person").items():
                if (at := person.get("taken_at")) and person.get("taken_after", 0) >= shift.day.after:
                    self.remember(f"person.{id_}", person | {"taken_at": shift.of(at)})

    def sign(self, row: Score, initials: str) -> None:
        self._amend(row, initials=initials)

    def give(self, row: Score, person: str) -> None:
        self._amend(row, person=person)

    def current(self, row: Score) -> Score | None:
        """The row as it is now, if it is still a recent one or in its top ten."""
        with self._lock:
            id_ = self.final_id(row.id)
            return next((r for r in (*self.recent, *self.top(row.game, row.rules)) if r.id == id_), None)

    def place(self, row: Score) -> int | None:
        with self._lock:
            return super().place(row._replace(id=self.final_id(row.id)))

    def remember(self, key: str, value: Value) -> None:
        """Keeps a JSON object. An empty one is the same as none."""
        with self._lock:
            self._early_changes.pop(key, None)
            self.change(key, lambda _: value)

    def change(self, key: str, change: Change) -> None:
        """Remembers a value that is made from the old one, even if that has not been read yet.

        `change` may be called again, on the value that a command has stored meanwhile.
        """
        with self._lock:
            if not self.has_been_read:
                self._early_changes.setdefault(key, []).append(change)
            if key in self._draft.memory:
                self._draft.since.setdefault(key, []).append(change)
            if (value := change(self.recall(key))) != self.recall(key):
                self._set(key, value)

    def together(self) -> AbstractContextManager[object]:
        """What is changed within it goes to the file in one write."""
        return self._lock

    def new_id(self) -> int:
        with self._lock:
            self.last_id += 1
            return self.last_id

    def final_id(self, id_: int) -> int:
        return id_ if id_ < PROVISIONAL else self._last_id_on_disk + id_ - PROVISIONAL

    # What only the file can answer or do. Each fails with `Unavailable` if that cannot be used.

    def query(self, read: Callable[[Database], T]) -> Future[T]:
        """Reads the file, once that holds all that has been played. Any thread may ask."""
        return self.chores.add(Chore(Future(), read))

    def transact(self, job: Callable[[], T], answer: Future[T]) -> None:
        """Runs `job` now, on the game's thread. What it changes is made only once the file has all of it.

        One transaction is answered before the next is begun.
        """
        result, draft = self._rehearse(job)
        self.chores.add(Chore(answer, draft=draft, result=result))
        answer.add_done_callback(lambda _: self._end(draft))

    def rewrite(self, plan: Callable[[], Rewrite[T]], answer: Future[T]) -> None:
        """Changes the file as `plan` says now. By the time of the answer, the contents agree with it."""
        self.require_read()
        change = plan()
        self._rewrite(lambda file: change(file, self), answer)

    def clear_scores(self) -> Future[int]:
        """Removes the scores that there are now, once the file has been copied to `arcade.db.backup-N`."""
        from arcade.storage.clearing import clear

        last_id = self.last_id
        return self._rewrite(lambda file: clear(file, self.path, self.final_id(last_id)), Future())

    def bring_back_scores(self) -> Future[int]:
        from arcade.storage.clearing import bring_back

        return self._rewrite(lambda file: bring_back(file, self.path, self.new_id), Future())

    # The keeper's side.

    def merge(
        self, tables: Iterable[list[Score]], recent: list[Score], memory: dict[str, Value], last_id: int
    ) -> None:
        """Takes what the file holds, with all that has not been written yet on top."""
        with self._lock:
            if is_first := not self.has_been_read:
                self.has_been_read, self._last_id_on_disk, self._new_memory = True, last_id, {}
            self.last_id = max(self.final_id(self.last_id), last_id)
            self.erased -= {key.removeprefix("person.") for key in memory}  # a backup has brought them back
            self._memory = memory | {key: self._memory[key] for key in self._new_memory}
            self.tables = {(table[0].game, table[0].rules): table for table in tables}
            unwritten, self._new_scores, self.recent = self._new_scores, {}, recent
            if is_first and not unwritten:
                self.calendar.resume()
            while self._early_changes:
                key, changes = self._early_changes.popitem()
                for change in changes:
                    self.change(key, change)
            self._put(unwritten.values())

    @contextmanager
    def unwritten(self, draft: Draft) -> Iterator[tuple[dict[int, Score], dict[str, str], list[Shift]]]:
        """What is to be written. Unless the block raises, it is written and the draft is made."""
        with self._lock:
            rows, values = draft.outcome(self.current)
            scores, memory = self._new_scores | {row.id: row for row in rows}, dict(self._new_memory)
            shifts = self._shifts
        memory |= {key: json.dumps(value) for key, value in values.items()}
        yield scores, memory, shifts
        with self._lock:  # whatever has changed meanwhile waits for the next write
            self.writes += bool(scores or memory)
            self._shifts = self._shifts[len(shifts) :]
            rows, values = draft.outcome(self.current)
            if rows:
                self._put(rows)
            for key, value in values.items():
                self._set(key, value)  # even if it is as it was, since the file's may not be
            self._new_scores = {id_: row for id_, row in self._new_scores.items() if row != scores.get(id_)}
            self._new_memory = {key: new for key, new in self._new_memory.items() if new != memory.get(key)}

    def mark_all_unwritten(self) -> None:
        with self._lock:
            self._new_scores |= self._rows()
            self._new_memory |= {key: json.dumps(value) for key, value in self._memory.items()}

    def forget(self, people: Set[str]) -> None:
        """The file has lost them, and nothing that was or will be done in memory may put them back."""
        with self._lock:
            self.erased.update(people)
            for key, value in self._memory.copy().items():
                if value_without(people, key, value) != value:
                    self._set(key, value)
            self._new_scores = {id_: row for id_, row in self._new_scores.items() if row.person not in people}
            rows = [row for table in self.tables.values() for row in table if row.person not in people]
            self.tables, self._frozen = with_rows({}, rows), None
            self.recent = [row for row in self.recent if row.person not in people]

    def _rewrite(self, change: Callable[[Database], T], answer: Future[T]) -> Future[T]:
        return self.chores.add(Chore(answer, change, rewrites=True))

    def _rehearse(self, job: Callable[[], T]) -> tuple[T, Draft]:
        """Runs `job`, notes what it changed, and puts all that back before any other thread can look."""
        with self._lock:
            self.require_read()
            real, self._draft = (self.tables, self.recent, self._memory), NO_DRAFT
            unwritten, rows = (self._new_scores, self._new_memory), self._rows()
            self._memory, self._new_scores, self._new_memory = self._memory.copy(), {}, {}
            try:
                result = job()
                scores = {rows[id_]: row for id_, row in self._new_scores.items()}
                self._draft = Draft(scores, {key: self._memory[key] for key in self._new_memory}, {})
                return result, self._draft
            finally:
                (self.tables, self.recent, self._memory), self._frozen = real, None
                self._new_scores, self._new_memory = unwritten

    def _end(self, draft: Draft) -> None:
        with self._lock:
            if self._draft is draft:
                self._draft = NO_DRAFT
        self.on_change()

    def _rows(self) -> dict[int, Score]:
        return {row.id: row for table in (self.recent, *self.tables.values()) for row in table}

    def _amend(self, row: Score, **changes: Any) -> None:
        """The caller's row may be out of date: since then it may have been claimed, or removed."""
        with self._lock:
            if now := self.current(row):
                self._put([now._replace(**changes)])

    def _set(self, key: str, value: Value) -> None:
        value = value_without(self.erased, key, value) if self.erased else value
        self._new_memory[key] = json.dumps(value)
        self._memory[key], self._frozen = value, None
        self.chores.wake()

    def _put(self, rows: Iterable[Score]) -> None:
        with self._lock:
            rows = [
                row._replace(id=self.final_id(row.id), person="" if row.person in self.erased else row.person)
                for row in rows
            ]
            self.tables, self._frozen = with_rows(self.tables, rows), None
            newest = sorted({row.id: row for row in (*self.recent, *rows)}.values(), reverse=True)
            days = self.calendar.latest_days()
            self.recent = worth_holding(newest, days)
            self.whole_after = max(self.whole_after, min(self.last_id, *(day.after for day in days)))
            for row in rows:
                if len(self._new_scores) < MAX_UNWRITTEN or row in self.top(row.game, row.rules):
                    self._new_scores[row.id] = row
                    self.chores.wake()
