"""Files that must outlast a power cut."""

import os
from itertools import count
from pathlib import Path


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


def write_privately(path: Path, data: bytes) -> None:
    """Writes a file in one step, for this user alone: there may be a password in it."""
    new = path.with_name(f"{path.name}.new")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with open(new, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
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
