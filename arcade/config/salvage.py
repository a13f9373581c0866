"""What can still be read from a config that has mistakes."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from arcade.api.settings import read_settings
from arcade.config.file import MAX_BYTES, switched
from arcade.config.keys import Config
from arcade.names import Problems, UserError
from arcade.text.toml import parse_toml


def salvage(path: Path, *tables: str, under: str = "") -> Config:
    """Each key of these tables that is valid when it is read alone, over those of the config `under`."""
    good: dict[str, Any] = {}
    for table, value in chain(statements(under), statements(text_of(path))):
        if table not in tables:
            continue
        value = switched(value, table, Problems())
        for piece in [{key: value[key]} for key in value] if isinstance(value, dict) else [value]:
            both_tables = isinstance(piece, dict) and isinstance(good.get(table), dict)
            trial = good | {table: good[table] | piece if both_tables else piece}
            with suppress(UserError):
                read_settings(Config, trial)
                good = trial
    return Config(read_settings(Config, good))


def text_of(path: Path) -> str:
    """Empty if the file cannot be read."""
    with suppress(OSError), path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(MAX_BYTES)
    return ""


def statements(text: str) -> Iterator[tuple[str, Any]]:
    """TOML that is not valid is read a line at a time, so that a bad line spoils only itself."""
    try:
        pieces = [parse_toml(text)]
    except UserError:
        pieces, header = [], ""
        for line in text.splitlines():
            if line.lstrip().startswith("["):
                header = line
                continue
            with suppress(UserError):
                pieces.append(parse_toml(f"{header}\n{line}"))
    return ((key.lower(), value) for piece in pieces for key, value in piece.items())
