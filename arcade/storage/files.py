"""Files that must outlast a power cut."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Protocol

PIECE = 256 * 1024


class Content(Protocol):
    """What a file is to hold: bytes, a blob of SQLite's, or `OnDisk`. It is read only in pieces."""

    def __len__(self) -> int: ...
    def __getitem__(self, span: slice, /) -> bytes: ...


class OnDisk:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._size = path.stat().st_size

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, span: slice, /) -> bytes:
        start, stop, _ = span.indices(self._size)
        with self._path.open("rb") as file:
            file.seek(start)
            return file.read(stop - start)


def pieces(content: Content) -> Iterator[bytes]:
    return (content[at : at + PIECE] for at in range(0, len(content), PIECE))


def holds(path: Path, content: Content | None) -> bool:
    """None stands for no file."""
    if content is None or not path.exists():
        return content is None and not path.exists()
    own = OnDisk(path)
    return len(own) == len(content) and all(a == b for a, b in zip(pieces(own), pieces(content), strict=True))


def spare_name(path: Path, label: str) -> Path:
    return next(spare for n in count(1) if not (spare := Path(f"{path}.{label}-{n}")).exists())


def backups_of(path: Path) -> list[Path]:
    """The copies that clearing the scores has left beside a store, oldest first."""
    found = path.parent.glob(f"{path.name}.backup-*[0-9]")
    return sorted(found, key=lambda backup: (len(backup.name), backup.name))


def put_in_place(new: Path, path: Path) -> None:
    """Renames `new` to `path`, so that a power cut leaves the old file or all of the new one."""
    with new.open("r+b") as file:
        os.fsync(file.fileno())
    new.replace(path)
    sync_folder(path.parent)


def write_privately(path: Path, data: Content) -> None:
    """Writes a file in one step, for this user alone: there may be a password in it."""
    new = path.with_name(f"{path.name}.new")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with open(new, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.writelines(pieces(data))
        put_in_place(new, path)
    finally:
        new.unlink(missing_ok=True)


def sync_folder(path: Path) -> None:
    if os.name == "posix":  # no other system can open a directory
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def copy_safely(path: Path, copy: Path) -> None:
    """It leaves all of the copy, or none."""
    import shutil

    new = path.with_name(f"{path.name}.new")
    try:
        shutil.copyfile(path, new)
        put_in_place(new, copy)
    finally:
        new.unlink(missing_ok=True)


def is_lost_at_power_off(folder: Path, mounts: str) -> bool:
    """Whether `folder` is on an overlay that keeps its changes in memory. `mounts` is /proc/mounts."""
    kind, options = _mount_of(folder.resolve(), mounts)
    upper = [option.removeprefix("upperdir=") for option in options if option.startswith("upperdir=")]
    return kind == "overlay" and any(_mount_of(Path(path), mounts)[0] == "tmpfs" for path in upper)


def _mount_of(path: Path, mounts: str) -> tuple[str, list[str]]:
    """The type and the options of the file system that holds `path`."""
    by_place = {Path(f[1]): (f[2], f[3].split(",")) for f in map(str.split, mounts.splitlines()) if f[3:]}
    return next((by_place[place] for place in (path, *path.parents) if place in by_place), ("", []))
