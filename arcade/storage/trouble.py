"""Tells the store's troubles apart, since each kind has its own cure."""

import sqlite3

_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,  # our statements are right for a sound file
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_TOOBIG,
)


class TooNew(Exception):
    """The store is from a newer release."""


class Damaged(Exception):
    """The file is not as we wrote it, although SQLite can read it."""


class Unavailable(Exception):
    """The file cannot be used just now, so what was asked of it is not done."""


def is_damage(error: Exception) -> bool:
    """Whether the file itself is at fault, and not the disk, a lock or a permission."""
    # SQLite's complaint about a damaged schema quotes it, and then may not be UTF-8.
    return isinstance(error, Damaged | UnicodeDecodeError) or code_of(error) in _DAMAGE


def is_lock(error: Exception) -> bool:
    return code_of(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def code_of(error: Exception) -> int:
    """SQLite's primary result code, or 0 if the error is not SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
