"""Lets an added game import the modules that lie beside it."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import invalidate_caches
from importlib.util import cache_from_source
from pathlib import Path

Stamp = tuple[int, int] | None  # what changes when a file is saved

_folders: list[Path] = []  # as last given to `look_in`
_appended: list[str] = []  # those of them that were not on Python's path already


def look_in(folders: Iterable[Path]) -> None:
    """They come last on Python's path, so a pupil's random.py cannot take the place of the real one."""
    if (folders := [folder.resolve() for folder in folders]) == _folders:
        return
    forget()
    sys.path[:] = [entry for entry in sys.path if entry not in _appended]
    _folders[:] = folders
    _appended[:] = [str(folder) for folder in folders if str(folder) not in sys.path]
    sys.path += _appended


def stamp_of(file: Path) -> Stamp:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def forget(saved: Iterable[Path] = ()) -> None:
    """The next import of a helper reads its file again."""
    for file in saved:  # Python's cache would take an edit of the same length, in the same second, for none
        with suppress(OSError):
            os.remove(cache_from_source(str(file)))
    for name in [name for name in sys.modules if _file_of(name)]:
        del sys.modules[name]
    invalidate_caches()


def files() -> list[Path]:
    """Of the helpers that have been imported."""
    return [file for name in list(sys.modules) if (file := _file_of(name))]


def is_imported(file: str) -> bool:
    return _file_of(Path(file).stem) is not None


def _file_of(name: str) -> Path | None:
    """A module's file, if it is a helper. The folder may hold a whole venv too, or the arcade itself."""
    top = name.partition(".")[0]
    if not _folders or top == "arcade":
        return None
    file = getattr(sys.modules.get(name), "__dict__", {}).get("__file__")
    places = (str(folder / top) + ending for folder in _folders for ending in (".py", os.sep))
    return Path(file) if file and file.startswith(tuple(places)) else None
