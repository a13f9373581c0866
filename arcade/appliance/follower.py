"""Does slow work away from the game's thread, whenever something that the cabinet knows has changed."""

import threading
from collections.abc import Callable

from arcade.runtime.machine import Machine
from arcade.services.news import Changed, News


class Follower:
    """`look` is called on the game's thread. `act` is called on another, if `look` sees something new."""

    def __init__(self, name: str, machine: Machine, look: Callable[[], object], act: Callable[[], None]):
        self.seen = look()
        self._name, self._look, self._act = name, look, act
        self._machine = machine
        self._lock = threading.Lock()
        self._is_over = False
        machine.services.news.listeners.append(self._hear)

    def close(self) -> None:
        with self._lock:
            self._is_over = True

    def follow(self) -> None:
        threading.Thread(target=self._run, name=self._name, daemon=True).start()

    def _hear(self, news: News) -> None:
        if isinstance(news, Changed):
            self._machine.call(self._compare)  # once the press in hand has been shown

    def _compare(self) -> None:
        if (sight := self._look()) != self.seen:
            self.seen = sight
            self.follow()

    def _run(self) -> None:
        with self._lock:
            if not self._is_over:
                self._act()
