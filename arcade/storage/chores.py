"""What other threads ask of the store's file, in the order of their asking."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple

from arcade.storage.contents import Value
from arcade.storage.database import Database
from arcade.storage.rows import Score
from arcade.storage.trouble import Unavailable

Change = Callable[[Value], Value]


class Draft(NamedTuple):
    """What a command would change. It is no part of the store's contents until the file has it."""

    scores: dict[Score, Score]  # each as it was, and as it would be
    memory: dict[str, Value]
    since: dict[str, list[Change]]  # what the game's thread has done to those values meanwhile

    def outcome(self, current: Callable[[Score], Score | None]) -> tuple[list[Score], dict[str, Value]]:
        """Its changes, together with those made since. A score that was cleared meanwhile stays so."""
        scores = [
            Score._make(new if new != old else now for old, new, now in zip(was, wanted, row, strict=True))
            for was, wanted in self.scores.items()
            if (row := current(was))
        ]
        memory = dict(self.memory)
        for key, changes in self.since.items():
            for change in changes:
                memory[key] = change(dict(memory[key]))
        return scores, memory


NO_DRAFT = Draft({}, {}, {})


class Chore(NamedTuple):
    """Either work on the file, or a draft to write and the result that its command had."""

    answer: Future[Any]
    work: Callable[[Database], Any] | None = None
    rewrites: bool = False  # whether the work changes the file
    draft: Draft = NO_DRAFT
    result: Any = None

    def begin(self) -> bool:
        """False if it has been withdrawn. From now on it cannot be."""
        return self.answer.running() or self.answer.set_running_or_notify_cancel()


class Chores:
    def __init__(self) -> None:
        self.wake: Callable[[], None] = lambda: None  # tells the keeper that there is something to do
        self.waiting: deque[Chore] = deque()
        self.trouble: Exception | None = None  # while there is one, every chore is refused at once
        self._lock = threading.Lock()

    def add(self, chore: Chore) -> Future[Any]:
        with self._lock:
            if not (trouble := self.trouble):
                self.waiting.append(chore)
        if trouble:
            _fail(chore, trouble)
        self.wake()
        return chore.answer

    def refuse(self, trouble: Exception) -> bool:
        """Returns whether any was waiting."""
        with self._lock:
            self.trouble, refused, self.waiting = trouble, self.waiting, deque()
        for chore in refused:
            _fail(chore, trouble)
        return bool(refused)


def _fail(chore: Chore, why: Exception) -> None:
    if chore.begin():
        chore.answer.set_exception(Unavailable(str(why)))
