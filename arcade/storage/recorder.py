"""Writes each game's recording behind the game's back, and keeps the folder under its cap."""

import json
import os
import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from arcade.storage.recording import MAX_BYTES

BLOCK = 4096  # what the smallest file takes of a disk
MAX_WAITING = 8  # recordings that wait in memory for a disk that refuses them


@dataclass(eq=False)
class Tape:
    game: str
    lines: deque[bytes] = field(default_factory=deque)  # not yet written
    length: int = 0  # of all its lines
    written: int = 0
    ended: bool = False
    path: Path | None = None


class Recorder:
    """Files are numbered, not dated, since a Pi's date can jump."""

    def __init__(self, folder: Path, max_bytes: int) -> None:
        self.folder = folder
        self.wake: Callable[[], None] = lambda: None  # asks the worker to call `update`
        self._max_bytes = max_bytes
        self._tape: Tape | None = None
        self._waiting: deque[Tape] = deque()
        self._files: dict[Path, int] | None = None  # oldest first, with the space that each takes
        self._space = 0

    def begin(self, game: str, header: dict[str, Any]) -> None:
        self._tape = Tape(game)
        if len(self._waiting) < MAX_WAITING:
            self._waiting.append(self._tape)
        self.add(header)

    def add(self, line: dict[str, Any]) -> None:
        if not (tape := self._tape):
            return
        if tape.length > min(MAX_BYTES, self._max_bytes) - BLOCK and "end" not in line:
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
            self._write(tape, sync=ended)
            if not ended:
                return
            self._waiting.popleft()

    def _write(self, tape: Tape, sync: bool) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        if self._files is None:
            found = [path for path in self.folder.iterdir() if re.fullmatch(r"\d+-.*\.jsonl", path.name)]
            self._files = {path: _space(path.stat().st_size) for path in sorted(found, key=_number)}
            self._space = sum(self._files.values())
        files = self._files
        if tape.path is None:
            number = _number(next(reversed(files))) + 1 if files else 1
            tape.path = self.folder / f"{number:06}-{tape.game}.jsonl"
        lines = tape.lines.copy()
        data = b"".join(lines)
        self._space += _space(tape.written + len(data)) - files.get(tape.path, 0)
        files[tape.path] = _space(tape.written + len(data))
        while self._space > self._max_bytes and (oldest := next(iter(files))) != tape.path:
            oldest.unlink(missing_ok=True)
            self._space -= files.pop(oldest)
        with tape.path.open("ab") as file:
            file.truncate(tape.written)  # a full disk may have left half a line
            file.write(data)
            file.flush()
            if sync:
                os.fsync(file.fileno())
        tape.written += len(data)
        for _ in lines:
            tape.lines.popleft()

    def close(self) -> None:
        """A file is open only while it is being written."""


def _number(path: Path) -> int:
    return int(path.name.partition("-")[0])


def _space(size: int) -> int:
    return -(-size // BLOCK) * BLOCK
