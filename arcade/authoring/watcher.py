"""Notices that a file has been saved. It looks ten times a second, which works on every system and disk."""

import threading
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from arcade.authoring.game_imports import Stamp, stamp_of

LOOK_SECONDS = 0.1


class Watcher:
    """`on_save` is called on the watcher's thread. `stamps` are of files as they were when they were read."""

    def __init__(self, stamps: Mapping[Path, Stamp], on_save: Callable[[list[Path]], None]) -> None:
        self._stamps = dict(stamps)
        self._on_save = on_save
        self._files: Callable[[], Iterable[Path]] = list
        self._lock = threading.Lock()
        self._stopped = threading.Event()

    def watch(self, files: list[Path], folder: Path, *patterns: str) -> None:
        """A file that comes into `folder` and fits a pattern counts as saved too."""
        with self._lock:
            self._files = lambda: [*files, *(file for each in patterns for file in _visible(folder, each))]
            self._stamps = {file: self._stamps.get(file, stamp_of(file)) for file in self._files()}

    def start(self) -> None:
        threading.Thread(target=self._keep_looking, name="watcher", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _keep_looking(self) -> None:
        saved: list[Path] = []
        while not self._stopped.wait(LOOK_SECONDS):
            if changed := self._look():
                saved += changed
            elif saved:  # an editor saves in several steps, so this waits for a look that finds no change
                self._on_save(saved)
                saved = []

    def _look(self) -> list[Path]:
        with self._lock:
            stamps = {file: stamp_of(file) for file in self._files()}
            changed = [file for file, stamp in stamps.items() if stamp != self._stamps.get(file)]
            self._stamps |= stamps
            return changed


def _visible(folder: Path, pattern: str) -> list[Path]:
    """Editors keep their own files under hidden names, and write to them as one types."""
    try:
        return [file for file in folder.glob(pattern) if not file.name.startswith(".") and file.is_file()]
    except OSError:
        return []
