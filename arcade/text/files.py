"""Reads the text files that users hand us."""

import os
from pathlib import Path
from unicodedata import normalize

from arcade.names import UserError


def read_bytes(path: Path, max_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise UserError(str(error.strerror), "check the path and its permissions", file=str(path)) from None
    if len(data) > max_bytes:
        raise UserError(f"over the limit of {max_bytes // 1024} KiB", "is it the right file?", file=str(path))
    return data


def read_text(path: Path, max_bytes: int) -> str:
    try:
        return read_bytes(path, max_bytes).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(
            "this is not UTF-8 text", "save the file as UTF-8", file=str(path), line=line
        ) from None


def composed(name: str) -> str:
    """A Mac may give the ü of a file's name as two characters, and a keyboard types it as one."""
    return normalize("NFC", name)


def as_stored(path: Path) -> Path:
    """The path in whichever of those two spellings the disk has."""
    others = (path.with_name(normalize(form, path.name)) for form in ("NFC", "NFD") if path.name)
    return next(filter(os.path.exists, (path, *others)), path)
