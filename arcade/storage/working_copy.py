"""The store's copy in memory: all that the game's thread reads and changes, and what waits to be written."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from arcade.storage.database import TOP
from arcade.storage.rows import Score

Value = dict[str, Any]
Change = Callable[[Value], Value]

RECENT = 20  # scores that can still be signed or claimed, beside the top tens
MAX_UNWRITTEN = 10_000  # scores that wait in memory for a disk that refuses them
PROVISIONAL = 2**52  # ids count from here until the file has been read, and has said which are free


class WorkingCopy:
    def __init__(self) -> None:
        self.tables: dict[tuple[str, str], list[Score]] = {}  # the top ten, by game and rules
        self.recent: list[Score] = []  # newest first
        self.wake: Callable[[], None] = lambda: None  # tells the worker that there is something to do
        self._lock = threading.RLock()
        self._memory: dict[str, Value] = {}
        self._new_scores: dict[int, Score] = {}
        self._new_memory: dict[str, str] = {}  # as JSON
        self._last_id = PROVISIONAL
        self._last_id_on_disk: int | None = None  # as it was when the file was first read
        self._early_changes: dict[str, list[Change]] = {}  # made before that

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
            self.recent = recent
            unwritten, self._new_scores = self._new_scores, {}
            for row in unwritten.values():
                self._put(row)
            while self._early_changes:
                key, changes = self._early_changes.popitem()
                for change in changes:
                    self.change(key, change)

    @contextmanager
    def _unwritten(self) -> Iterator[tuple[dict[int, Score], dict[str, str]]]:
        """The scores and values to write. They count as written unless the block raises."""
        with self._lock:
            scores, memory = dict(self._new_scores), dict(self._new_memory)
        yield scores, memory
        with self._lock:  # whatever has changed meanwhile waits for the next write
            self._new_scores = {id_: row for id_, row in self._new_scores.items() if row != scores.get(id_)}
            self._new_memory = {key: new for key, new in self._new_memory.items() if new != memory.get(key)}

    def _mark_all_unwritten(self) -> None:
        with self._lock:
            self._new_scores |= {row.id: row for table in self.tables.values() for row in table}
            self._new_memory |= {key: json.dumps(value) for key, value in self._memory.items()}
