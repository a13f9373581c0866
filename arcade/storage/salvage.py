"""Takes every readable row out of a damaged store.

The header, the schema and the inner pages of the trees are not trusted. Each leaf page of the file is given
to SQLite as a table of its own, so a bad page costs that page, and a bad row that row.
"""

import json
import logging
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from arcade.storage.database import Database
from arcade.storage.files import put_in_place, spare_name
from arcade.storage.rows import read_memory, read_score
from arcade.storage.trouble import is_damage

log = logging.getLogger(__name__)

# From SQLite's file format.
PAGE = 4096
PAGE_COUNT = slice(28, 32)  # of the header; at 0, the file's own length counts
TABLE_LEAF = 0x0D  # a page's first byte
MOST_CELLS = PAGE // 6


def rebuild(path: Path, why: Exception) -> None:
    """Replaces a damaged store with what can be read of it, and keeps a copy as `arcade.db.damaged-N`."""
    spare, new = spare_name(path, "damaged"), path.with_name(f"{path.name}.new")
    try:
        new.unlink(missing_ok=True)
        with closing(Database(new)) as database:
            salvage(path.read_bytes(), database)
        shutil.copyfile(path, spare)  # not a rename, after which a power cut would leave no store at all
    except BaseException:
        new.unlink(missing_ok=True)
        spare.unlink(missing_ok=True)
        raise
    with suppress(FileNotFoundError):
        Path(f"{path}-journal").rename(f"{spare}-journal")
    put_in_place(new, path)
    log.error("%s was damaged (%s): it is rebuilt from what could be read of %s", path, why, spare.name)


@contextmanager
def readable(
    path: Path, check: Callable[[Database], object] | None = None
) -> Iterator[tuple[Database, Exception | None]]:
    """The store to read and not to change. If it is damaged: a copy of what is readable, and the damage.

    `check` reads the part that is wanted, if that is not the whole.
    """
    damage = None
    try:
        database = _open_checked(path, check or Database.check)
    except Exception as error:
        if not is_damage(error):
            raise
        database, damage = Database(None), error
        salvage(path.read_bytes(), database)
    with closing(database):
        yield database, damage


def _open_checked(path: Path, check: Callable[[Database], object]) -> Database:
    database = Database(path, read_only=True, patience=3)
    if not database.version:  # nothing has been written yet
        database.close()
        return Database(None)
    try:
        check(database)
    except BaseException:
        database.close()
        raise
    return database


def salvage(damaged: bytes, into: Database) -> None:
    with closing(Database(None)) as reader:
        reader.sql.deserialize(_with_first_page_of(reader.sql.serialize(), damaged))
        leaves = [at // PAGE + 1 for at in range(PAGE, len(damaged), PAGE) if damaged[at] == TABLE_LEAF]
        scores = (read_score(row) for page in leaves for row in _rows(reader.sql, "scores", page))
        into.write(filter(None, scores), {})
        memory = (read_memory(row) for page in leaves for row in _rows(reader.sql, "memory", page))
        into.write((), {key: json.dumps(value) for key, value in filter(None, memory)})


def _with_first_page_of(fresh: bytes, damaged: bytes) -> bytes:
    """The first page holds the header and the schema. The others stay put, since long rows link to them."""
    image = bytearray(fresh[:PAGE] + damaged[PAGE:]).ljust(len(fresh), b"\0")
    image[PAGE_COUNT] = bytes(4)
    return bytes(image + bytes(-len(image) % PAGE))


def _rows(sql: sqlite3.Connection, table: str, page: int) -> Iterator[tuple[Any, ...]]:
    """The page's rows, read as if it were the whole of `table`. Those of another table fail their check."""
    sql.executescript(
        f"PRAGMA writable_schema = ON; UPDATE sqlite_master SET rootpage = {page} WHERE name = '{table}';"
        "PRAGMA writable_schema = RESET; PRAGMA writable_schema = ON"
    )
    query = f"SELECT * FROM {table} NOT INDEXED"
    try:
        yield from sql.execute(query).fetchall()
    except (sqlite3.Error, MemoryError):
        for cell in range(MOST_CELLS):
            with suppress(sqlite3.Error, MemoryError):
                yield from sql.execute(f"{query} LIMIT 1 OFFSET {cell}").fetchall()
