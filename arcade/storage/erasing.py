"""Takes people out of the store, out of every copy of it, and out of the recordings.

All that needs room on the disk is done first, and shows nowhere. One transaction then erases them, and notes
under `erasing` that the rest is still to do, so that it is done after a power cut too.
"""

import json
import logging
import os
import re
import sqlite3
from collections.abc import Callable, Iterator, Set
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from arcade.storage.database import Database
from arcade.storage.files import PIECE, put_in_place, sync_folder
from arcade.storage.mentions import header_without, value_without
from arcade.storage.recorder import WRITING, recordings_in
from arcade.storage.salvage import salvage
from arcade.storage.store import Store
from arcade.storage.trouble import TooNew, is_damage

log = logging.getLogger(__name__)

UNFINISHED = "erased players are still in some copies or recordings: %s"
SCRATCH = ("-journal", ".new", ".erasing")  # the endings of files that nothing needs


def erase(people: Set[str], database: Database, store: Store) -> bool:
    """If it raises, nothing has changed. False means that they are erased, but not yet from every copy."""
    if not (everybody := {*people, *store.recall("erasing").get("people", ())}):
        return True
    with _copies_without(everybody, store.folder) as copies:
        _remove(database, people, {"erasing": json.dumps({"people": sorted(everybody)})})
        store.forget(people)
        return _finish(everybody, database, store.folder, copies)


def finish(database: Database, store: Store) -> None:
    """What an earlier erasure has left undone. If that fails, the store must still be kept."""
    try:
        erase(set(), database, store)
    except (OSError, sqlite3.Error) as error:
        log.error(UNFINISHED, error)


def _finish(people: Set[str], database: Database, folder: Path, copies: dict[Path, Path | None]) -> bool:
    try:
        for copy, new in copies.items():
            if new:
                put_in_place(new, copy)
            else:
                copy.unlink(missing_ok=True)
        sync_folder(folder)
        _erase_from_recordings(folder / "recordings", people)
        database.write((), {"erasing": "{}"})
    except (OSError, sqlite3.Error) as error:
        log.error(UNFINISHED, error)
        return False
    return True


def _remove(database: Database, people: Set[str], more: dict[str, str]) -> None:
    memory = database.memory()
    rest = {key: value_without(people, key, value) for key, value in memory.items()}
    changes = {key: json.dumps(value) for key, value in rest.items() if value != memory[key]}
    theirs = "person != '' AND person IN (SELECT value FROM json_each(?))"
    database.remove(theirs, json.dumps([*people]), changes | more)


@contextmanager
def _copies_without(people: Set[str], folder: Path) -> Iterator[dict[Path, Path | None]]:
    """Each copy of the store that has them, and the file to take its place, if it needs one."""
    copies: dict[Path, Path | None] = {}
    try:
        for copy in list(folder.glob("arcade.db.*")):
            if copy.name.endswith(".erasing"):
                copy.unlink()
            elif copy.is_file() and _is_in(copy, people):
                copies[copy] = None if copy.name.endswith(SCRATCH) else Path(f"{copy}.erasing")
        for copy, new in copies.items():
            if new:
                _copy_without(people, copy, new)
        yield copies
    finally:
        for new in filter(None, copies.values()):
            new.unlink(missing_ok=True)


def _copy_without(people: Set[str], copy: Path, new: Path) -> None:
    """It is made anew from its rows: if it is damaged, a name may be in a page that nothing leads to."""
    try:
        with closing(Database(copy, read_only=True)) as old:
            old.copy_to(new)
        with closing(Database(new, read_only=True)) as database:  # so that it keeps its version
            database.sql.execute("PRAGMA secure_delete = ON")
            _remove(database, people, {})
    except Exception as error:
        if not (is_damage(error) or isinstance(error, TooNew)):
            raise
        new.unlink(missing_ok=True)
        with closing(Database(new)) as database:
            salvage(copy.read_bytes(), database)
            _remove(database, people, {})


def _is_in(path: Path, people: Set[str]) -> bool:
    mentions = _finder(people)
    with path.open("rb") as file:
        last = b""
        while piece := file.read(PIECE):
            if mentions(last + piece):
                return True
            last = piece[-100:]  # an id may lie across two pieces
    return False


def _erase_from_recordings(folder: Path, people: Set[str]) -> None:
    """Each header is overwritten where it lies. The presses stay, since they may be other players' too."""
    mentions = _finder(people)
    with WRITING:
        for entry in recordings_in(folder) if folder.is_dir() else ():
            with suppress(FileNotFoundError), open(entry, "r+b") as file:
                if mentions(line := file.readline().rstrip()):
                    file.seek(0)
                    file.write(header_without(people, line))
                    file.flush()
                    os.fsync(file.fileno())


def _finder(people: Set[str]) -> Callable[[bytes], bool]:
    """Tells whether any of these ids is in some bytes, as quickly for a whole school as for one pupil."""
    ids = {person.encode() for person in people}
    sizes = {len(id_) for id_ in ids}
    runs = re.compile(b"[%s]{%d,}" % (re.escape(bytes(set(b"".join(ids)))), min(sizes)))
    return lambda data: any(
        run[at : at + size] in ids
        for run in set(runs.findall(data))
        for size in sizes
        for at in range(len(run) - size + 1)
    )
