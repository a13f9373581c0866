"""What the settings have to do with a cabinet that is running: its players come first."""

import threading
import time
from collections.abc import Callable, Iterable
from typing import Any

from arcade.runtime.machine import Machine

LOOK_SECONDS = 0.25
LAST_SCORE_SECONDS = 5  # for which the end of a game stays on the screens before the restart
_SHORT_NAMES = {"audio.volume": "volume", "audio.card": "card"}


class Running:
    def __init__(self, machine: Machine, restart: Callable[[], None]) -> None:
        """`restart` is called on the game's thread."""
        self.machine = machine
        self.is_waiting = False  # to restart
        self._restart = restart
        self._overruled: set[str] = set()

    @property
    def is_in_play(self) -> bool:
        """Whether a game, or the signing of its scores, would be cut short."""
        services = self.machine.services
        return bool(services.plays.playing or services.signatures.next) and not self.machine.is_idle

    def choices(self) -> dict[str, Any]:
        """What has been chosen on the cabinet in place of the config, by the config's keys."""
        chosen = self.machine.store.recall_all("chosen")
        keys = {name: key for key, name in _SHORT_NAMES.items()}
        by_key = {keys.get(name) or _key_of(name): choice["value"] for name, choice in chosen.items()}
        return {key: value for key, value in by_key.items() if key not in self._overruled}

    def apply(self, keys: Iterable[str], saving: threading.Lock) -> None:
        """Restarts the arcade with what was saved, once nobody is playing and nothing is being saved."""
        self._overruled |= {*keys}
        if not self.is_waiting:
            self.is_waiting = True
            threading.Thread(target=self._wait, args=[saving], name="settings", daemon=True).start()

    def _wait(self, saving: threading.Lock) -> None:
        free_at = 0.0
        while self.machine.running:
            if self.is_in_play:
                free_at = time.monotonic() + LAST_SCORE_SECONDS
            time.sleep(LOOK_SECONDS)  # first, so that the page has its answer
            if self.machine.running and time.monotonic() >= free_at:
                self.machine.call(lambda: self._restart_if_free(saving))

    def _restart_if_free(self, saving: threading.Lock) -> None:
        # The lock is never given back: a change that came now would be saved, and then not be read.
        if not self.is_in_play and saving.acquire(blocking=False):
            for key in self._overruled:  # even where the file had this value all along
                self.machine.store.remember(f"chosen.{_SHORT_NAMES.get(key, key.removeprefix('games.'))}", {})
            self._restart()


def _key_of(name: str) -> str:
    return name if name == "language" or name.startswith("web.") else f"games.{name}"
