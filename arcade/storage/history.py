"""The last changes to a config and to the files beside it, kept so that each can be taken back.

A step is written before its change is made, and counts only as far as the settings still hold its new
values. So one that a power cut or a full disk stopped is passed over, and so is a key that was edited since.
"""

import json
from collections.abc import Callable, Iterator
from functools import lru_cache
from hashlib import file_digest
from pathlib import Path
from typing import Any, NamedTuple

from arcade.config.dotted import Keys, differences, is_same
from arcade.storage.files import OnDisk, write_privately

FORMAT = 1
DEPTH = 20
CABINET, PHONE, CARD, BACKUP = "cabinet", "phone", "card", "backup"


class Revision(NamedTuple):
    """One step: each key with its old and its new value, and each file with its two digests."""

    number: int
    source: str
    keys: dict[str, tuple[Any, Any]]
    files: dict[str, tuple[str | None, str | None]]


class History:
    def __init__(self, config: Path) -> None:
        real = config.resolve()
        self.folder = real.with_name(f".{real.name}.changes")
        self.path = self.folder / "steps.json"
        self._beside = config.parent

    def steps(self, now: Keys) -> list[Revision]:
        """What undoing would take back, oldest first. A run of presses on one setting is one step."""
        steps: list[Revision] = []
        for step in reversed(list(self._standing(dict(now)))):
            last = steps[-1] if steps else None
            if last and last.source == step.source == CABINET and step.keys.keys() <= last.keys.keys():
                old = {key: pair[0] for key, pair in steps.pop().keys.items()}
                new = {key: pair[1] for key, pair in (last.keys | step.keys).items()}
                step = step._replace(keys=differences(old, new))
            steps += [step] if step.keys or step.files else []
        return steps[-DEPTH:]

    def write(self, steps: list[Revision]) -> None:
        """It keeps a copy of each file that the newest step is about to replace, and of no needless one."""
        needed = {old: name for step in steps for name, (old, _) in step.files.items() if old}
        for digest, name in needed.items():
            if not self._kept(digest).exists() and digest_of(self._beside / name) == digest:
                write_privately(self._kept(digest), OnDisk(self._beside / name))
        write_privately(self.path, json.dumps({"format": FORMAT, "steps": steps}, default=str).encode())
        for copy in self.folder.glob("*.old"):
            if copy.stem not in needed:
                copy.unlink()

    def old_file(self, digest: str | None) -> OnDisk | None:
        return OnDisk(self._kept(digest)) if digest else None

    def _standing(self, keys: dict[str, Any]) -> Iterator[Revision]:
        """Newest first, each as it would be found once the later ones were undone."""
        files: dict[str, Any] = {}
        for step in reversed(self._read()):
            files = {name: digest_of(self._beside / name) for name in step.files} | files
            own_keys = _take_back(step.keys, keys, lambda key: any(_keys_under(key, keys)))
            yield step._replace(keys=own_keys, files=_take_back(step.files, files, lambda name: False))

    def _read(self) -> list[Revision]:
        """A history that cannot be read costs only the undoing."""
        try:
            kept = json.loads(self.path.read_bytes())
            steps = [Revision(*step) for step in kept["steps"]] if kept["format"] == FORMAT else []
            return [step._replace(keys=_pairs(step.keys), files=_pairs(step.files)) for step in steps]
        except (OSError, ValueError, TypeError, KeyError, AttributeError):
            return []

    def _kept(self, digest: str) -> Path:
        return self.folder / f"{digest}.old"


def digest_of(path: Path) -> str | None:
    """None if there is no such file."""
    try:
        stat = path.stat()
    except FileNotFoundError:
        return None
    return _digest(path, stat.st_ino, stat.st_size, stat.st_ctime_ns)


@lru_cache(maxsize=256)
def _digest(path: Path, *stamp: int) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _take_back(
    changes: dict[str, tuple[Any, Any]], values: dict[str, Any], is_in_use: Callable[[str], bool]
) -> dict[str, tuple[Any, Any]]:
    """Returns the changes that still stand. A table that a step made stays while it has other keys."""
    standing = {}
    for name, (old, new) in sorted(changes.items(), reverse=True):  # a table's keys come before it
        if is_same(values.get(name), new) and not (old is None and new is True and is_in_use(name)):
            values[name], standing[name] = old, (old, new)
    return dict(sorted(standing.items()))


def _keys_under(table: str, keys: Keys) -> Iterator[str]:
    return (key for key, value in keys.items() if key.startswith(f"{table}.") and value is not None)


def _pairs(changes: dict[str, Any]) -> dict[str, tuple[Any, Any]]:
    return {name: (old, new) for name, (old, new) in changes.items()}
