"""Writes each game's recording behind the game's back, and keeps the folder under its cap."""

import heapq
import json
import os
import re
import threading
from collections import deque
from collections.abc import Callable, Iterator, Set
from pathlib import Path
from typing import Any

from arcade.storage.mentions import header_without
from arcade.storage.recording import MAX_BYTES

BLOCK = 4096  # what the smallest file takes of a disk
LOOK_AHEAD = 256  # recordings that are noted for deletion at each reading of a full folder
SAVED = b'"saved": true}'
MAX_WAITING = 8  # recordings that wait in memory for a disk that refuses them
WRITING = threading.Lock()  # so that no header is on its way to the disk while names are being erased


class Tape:
    def __init__(self, game: str) -> None:
        self.game = game
        self.lines: deque[bytes] = deque()  # not yet written
        self.length = 0  # of all its lines
        self.written = 0
        self.space = 0  # that is set aside for it
        self.ended = False
        self.path: Path | None = None


class Recorder:
    """Files are numbered, not dated, since a Pi's date can jump."""

    def __init__(self, folder: Path, max_bytes: int, erased: Set[str] = frozenset()) -> None:
        self.folder = folder
        self._erased = erased  # people, whom no header may name
        self.wake: Callable[[], None] = lambda: None  # asks the worker to call `update`
        self.max_bytes = max_bytes
        self._tape: Tape | None = None
        self._waiting: deque[Tape] = deque()
        self._space: int | None = None  # that the folder takes, once it has been read
        self._last_number = 0
        self._oldest: deque[tuple[str, int]] = deque()  # the next to go, with the space that each takes

    def begin(self, game: str, header: dict[str, Any]) -> None:
        self._tape = Tape(game)
        if len(self._waiting) < MAX_WAITING:
            self._waiting.append(self._tape)
        self.add(header)

    def add(self, line: dict[str, Any]) -> None:
        if not (tape := self._tape):
            return
        if tape.length > min(MAX_BYTES, self.max_bytes) - BLOCK and "end" not in line:
            line = {"ms": line["ms"], "end": "stopped"}
        text = json.dumps(line).encode() + b"\n"
        tape.lines.append(text)
        tape.length += len(text)
        if "end" in line:
            tape.ended, self._tape = True, None
        self.wake()

    # The rest is the worker's side.

    def update(self, state: None) -> None:
        while self._waiting:
            tape = self._waiting[0]
            ended = tape.ended  # read first: the game's thread may add the last line at any moment
            with WRITING:
                self._write(tape, sync=ended)
            if not ended:
                return
            self._waiting.popleft()

    def _write(self, tape: Tape, sync: bool) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        if self._space is None:
            self._space = 0
            for entry in recordings_in(self.folder):
                self._space += _space(entry.stat().st_size)
                self._last_number = max(self._last_number, _number(entry.name))
        if tape.path is None:
            self._last_number += 1
            tape.path = self.folder / f"{self._last_number:06}-{tape.game}.jsonl"
        lines = tape.lines.copy()
        if lines and self._erased and not tape.written:
            lines[0] = header_without(self._erased, lines[0].rstrip()) + b"\n"
        data = b"".join(lines)
        space = _space(tape.written + len(data))
        self._space, tape.space = self._space + space - tape.space, space
        while self._space > self.max_bytes:
            freed = self._delete_the_oldest(tape.path)
            if freed is None:  # the others were deleted by hand
                self._space = space
                break
            self._space -= freed
        with tape.path.open("ab") as file:
            file.truncate(tape.written)  # a full disk may have left half a line
            file.write(data)
            file.flush()
            if sync or SAVED in data:  # a resumed game's recording leaves out the rounds up to there
                os.fsync(file.fileno())
        tape.written += len(data)
        for _ in lines:
            tape.lines.popleft()

    def _delete_the_oldest(self, spared: Path) -> int | None:
        """Returns the space that it took, or None if there is no other recording."""
        if not self._oldest:
            others = (entry for entry in recordings_in(self.folder) if entry.name != spared.name)
            oldest = heapq.nsmallest(LOOK_AHEAD, others, key=lambda entry: _number(entry.name))
            self._oldest.extend((entry.name, _space(entry.stat().st_size)) for entry in oldest)
        if not self._oldest:
            return None
        name, space = self._oldest[0]
        (self.folder / name).unlink(missing_ok=True)
        self._oldest.popleft()
        return space

    def close(self) -> None:
        """A file is open only while it is being written."""


def recordings_in(folder: Path) -> Iterator[os.DirEntry[str]]:
    """One at a time, since there may be very many."""
    with os.scandir(folder) as entries:
        yield from (entry for entry in entries if re.fullmatch(r"\d+-.*\.jsonl", entry.name))


def _number(name: str) -> int:
    return int(name.partition("-")[0])


def _space(size: int) -> int:
    return -(-size // BLOCK) * BLOCK
