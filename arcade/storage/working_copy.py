"""The store's copy in memory: all that the game's thread reads and changes, and what waits to be written."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from arcade.storage.contents import Contents, Value
from arcade.storage.database import TOP
from arcade.storage.rows import Score

T = TypeVar("T")
Change = Callable[[Value], Value]

RECENT = 20  # scores that can still be signed or claimed, beside the top tens
MAX_UNWRITTEN = 10_000  # scores that wait in memory for a disk that refuses them
PROVISIONAL = 2**52  # ids count from here until the file has been read, and has said which are free


class Draft(NamedTuple):
    """What a command would change. It is no part of the copy until the file has it."""

    scores: dict[Score, dict[str, Any]]  # each as it was, with the fields that change
    memory: dict[str, Value]
    since: dict[str, list[Change]]  # what the game's thread has done to those values meanwhile


NO_DRAFT = Draft({}, {}, {})


class WorkingCopy(Contents):
    def __init__(self) -> None:
        super().__init__({}, [], {})
        self.wake: Callable[[], None] = lambda: None  # tells the worker that there is something to do
        self._lock = threading.RLock()
        self._frozen: Contents | None = None
        self._draft = NO_DRAFT  # the newest
        self._new_scores: dict[int, Score] = {}
        self._new_memory: dict[str, str] = {}  # as JSON
        self._last_id = PROVISIONAL
        self._last_id_on_disk: int | None = None  # as it was when the file was first read
        self._early_changes: dict[str, list[Change]] = {}  # made before that

    def frozen(self) -> Contents:
        """The contents as they are now, for another thread. They are the same object until a change."""
        with self._lock:
            self._frozen = self._frozen or Contents(self.tables, self.recent, self._memory.copy())
            return self._frozen

    def sign(self, row: Score, initials: str) -> None:
        self._amend(row, initials=initials)

    def give(self, row: Score, person: str) -> None:
        self._amend(row, person=person)

    def current(self, row: Score) -> Score | None:
        """The row as it is now, if it is still a recent one or in its top ten."""
        with self._lock:
            id_ = self._final_id(row.id)
            return next((r for r in (*self.recent, *self.top(row.game, row.rules)) if r.id == id_), None)

    def place(self, row: Score) -> int | None:
        with self._lock:
            return super().place(row._replace(id=self._final_id(row.id)))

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
            if self._last_id_on_disk is None:
                self._early_changes.setdefault(key, []).append(change)
            if key in self._draft.memory:
                self._draft.since.setdefault(key, []).append(change)
            if (value := change(self.recall(key))) != self.recall(key):
                self._new_memory[key] = json.dumps(value)
                self._memory[key], self._frozen = value, None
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
            self._frozen = None
            if len(self._new_scores) < MAX_UNWRITTEN or row in table:
                self._new_scores[row.id] = row
        self.wake()

    # The rest is for the store, which keeps the file and the copy in step.

    @property
    def _has_been_read(self) -> bool:
        return self._last_id_on_disk is not None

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
            self.recent, self._frozen = recent, None
            unwritten, self._new_scores = self._new_scores, {}
            for row in unwritten.values():
                self._put(row)
            while self._early_changes:
                key, changes = self._early_changes.popitem()
                for change in changes:
                    self.change(key, change)

    def _rehearse(self, job: Callable[[], T]) -> tuple[T, Draft]:
        """Runs `job`, notes what it changed, and puts all that back before any other thread can look."""
        with self._lock:
            real, self._draft = (self.tables, self.recent, self._memory), NO_DRAFT
            unwritten = self._new_scores, self._new_memory
            rows = {row.id: row for table in (self.recent, *self.tables.values()) for row in table}
            self._memory, self._new_scores, self._new_memory = self._memory.copy(), {}, {}
            try:
                result = job()
                scores = {rows[id_]: _differences(rows[id_], row) for id_, row in self._new_scores.items()}
                self._draft = Draft(scores, {key: self._memory[key] for key in self._new_memory}, {})
                return result, self._draft
            finally:
                (self.tables, self.recent, self._memory), self._frozen = real, None
                self._new_scores, self._new_memory = unwritten

    def _outcome(self, draft: Draft) -> tuple[list[Score], dict[str, Value]]:
        """A command's changes, and on top of them those that were made since its rehearsal."""
        scores = [(self.current(row) or row)._replace(**changes) for row, changes in draft.scores.items()]
        memory = dict(draft.memory)
        for key, changes in draft.since.items():
            for change in changes:
                memory[key] = change(dict(memory[key]))
        return scores, memory

    @contextmanager
    def _unwritten(self, draft: Draft) -> Iterator[tuple[dict[int, Score], dict[str, str]]]:
        """The scores and values to write. Unless the block raises, they are written and the draft is made."""
        with self._lock:
            rows, values = self._outcome(draft)
            scores, memory = self._new_scores | {row.id: row for row in rows}, dict(self._new_memory)
        memory |= {key: json.dumps(value) for key, value in values.items()}
        yield scores, memory
        with self._lock:  # whatever has changed meanwhile waits for the next write
            rows, values = self._outcome(draft)
            for row in rows:
                self._put(row)
            if self._draft is draft:
                self._draft = NO_DRAFT
            for key, value in values.items():
                self.remember(key, value)
            self._new_scores = {id_: row for id_, row in self._new_scores.items() if row != scores.get(id_)}
            self._new_memory = {key: new for key, new in self._new_memory.items() if new != memory.get(key)}

    def _mark_all_unwritten(self) -> None:
        with self._lock:
            self._new_scores |= {row.id: row for table in self.tables.values() for row in table}
            self._new_memory |= {key: json.dumps(value) for key, value in self._memory.items()}


def _differences(old: Score, new: Score) -> dict[str, Any]:
    return {field: value for field, value in new._asdict().items() if value != getattr(old, field)}
