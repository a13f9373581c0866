"""The two tables in which a backup holds the settings, beside those of the store."""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from arcade.storage.files import OnDisk, pieces
from arcade.storage.trouble import Damaged, TooNew

FORMAT = 1
_TABLES = """
DROP TABLE IF EXISTS settings; CREATE TABLE settings (format INTEGER, json TEXT);
DROP TABLE IF EXISTS uploads; CREATE TABLE uploads (name TEXT, data BLOB);
"""


def add_settings(backup: Path, keys: Mapping[str, Any], files: Mapping[str, Path]) -> None:
    with closing(sqlite3.connect(backup)) as sql, sql:
        sql.executescript(f"PRAGMA journal_mode = OFF; {_TABLES}")
        sql.execute("INSERT INTO settings VALUES (?, ?)", (FORMAT, json.dumps(keys, default=str)))
        for name, path in files.items():
            content = OnDisk(path)
            added = sql.execute("INSERT INTO uploads VALUES (?, zeroblob(?))", (name, len(content)))
            with sql.blobopen("uploads", "data", added.lastrowid or 0) as blob:
                for piece in pieces(content):
                    blob.write(piece)


def keys_in(sql: sqlite3.Connection) -> dict[str, Any] | None:
    """None for a backup from before the settings were packed."""
    if not sql.execute("SELECT 1 FROM sqlite_master WHERE name = 'settings'").fetchone():
        return None
    if sql.execute("SELECT 1 FROM uploads WHERE (typeof(name), typeof(data)) != ('text', 'blob')").fetchone():
        raise Damaged("its files cannot be read")
    try:
        [(version, text)] = sql.execute("SELECT format, json FROM settings")
        if version > FORMAT:
            raise TooNew(version)
        return {key.lower(): value for key, value in json.loads(text).items()}
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise Damaged("its settings cannot be read") from error


def files_in(sql: sqlite3.Connection) -> dict[str, Any]:
    """Each is a blob, which can be read in slices for as long as `sql` is open."""
    rows = sql.execute("SELECT name, rowid FROM uploads").fetchall()
    return {str(name): sql.blobopen("uploads", "data", row, readonly=True) for name, row in rows}
