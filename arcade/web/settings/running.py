"""What the settings have to do with a cabinet that is running: its players come first."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from arcade.runtime.door import Controls, Door, Refused
from arcade.web.messages import answer_to

LOOK_SECONDS = 0.25
LAST_SCORE_SECONDS = 5  # for which the end of a game stays on the screens before the restart
_SHORT_NAMES = {"audio.volume": "volume", "audio.card": "card"}


class Running:
    def __init__(self, door: Door, restart: Callable[[], None]) -> None:
        """`restart` is called on the game's thread."""
        self._door = door
        self._free_at = 0.0
        self._is_waiting = False  # to restart
        self._restart = restart
        self._overruled: set[str] = set()

    async def status(self) -> dict[str, Any]:
        is_in_play = await answer_to(self._door.ask(lambda controls: controls.is_in_play))
        return {"waiting": self._is_waiting, "playing": is_in_play}

    def choices(self) -> dict[str, Any]:
        """What has been chosen on the cabinet in place of the config, by the config's keys."""
        chosen = self._door.snapshot().kept.recall_all("chosen")
        keys = {name: key for key, name in _SHORT_NAMES.items()}
        by_key = {keys.get(name) or _key_of(name): choice["value"] for name, choice in chosen.items()}
        return {key: value for key, value in by_key.items() if key not in self._overruled}

    def apply(self, keys: Iterable[str], saving: threading.Lock) -> None:
        """Restarts the arcade with what was saved, once nobody is playing and nothing is being saved."""
        self._overruled |= {*keys}
        if not self._is_waiting:
            self._is_waiting = True
            threading.Thread(target=self._wait, args=[saving], name="settings", daemon=True).start()

    def _wait(self, saving: threading.Lock) -> None:
        while True:
            time.sleep(LOOK_SECONDS)  # first, so that the page has its answer
            with suppress(Refused):
                if self._door.ask(partial(self._restart_if_free, saving, time.monotonic())).result():
                    return

    def _restart_if_free(self, saving: threading.Lock, now: float, controls: Controls) -> bool:
        if controls.is_in_play:
            self._free_at = now + LAST_SCORE_SECONDS
            return False
        # The lock is never given back: a change that came now would be saved, and then not be read.
        if now < self._free_at or not saving.acquire(blocking=False):
            return False
        for key in self._overruled:  # even where the file had this value all along
            controls.services.preferences.forget(_SHORT_NAMES.get(key, key.removeprefix("games.")))
        self._restart()
        return True


def _key_of(name: str) -> str:
    return name if name == "language" or name.startswith("web.") else f"games.{name}"
