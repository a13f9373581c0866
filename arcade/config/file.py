"""Reads a config file into checked values, and writes one back."""

import os
from pathlib import Path
from typing import Any

from arcade.api.settings import Setting, read_table, settings_of
from arcade.config.clashes import clashes
from arcade.config.keys import FORMAT, Config
from arcade.config.parts import without_defaults
from arcade.config.tables import Mistakes, Problems, as_table, known_keys, read_section
from arcade.names import UserError
from arcade.text.files import read_text
from arcade.text.toml import parse_toml

MAX_BYTES = 64 * 1024
SYSTEM_CONFIG = Path("/etc/arcade/arcade.toml")


def load_config(path: Path | None) -> Config:
    """The config in `path`. With no path it is the installed config, or the defaults if there is none."""
    if path is None and not SYSTEM_CONFIG.exists():
        return parse_config("")
    path = path or SYSTEM_CONFIG
    text = read_text(path, MAX_BYTES)
    try:
        config = parse_config(text, path.parent)
    except Mistakes as mistakes:
        mistakes.rest.path = path
        raise Mistakes([f"{path}: {line}" for line in str(mistakes).split("\n")], mistakes.rest) from None
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    config.path = path
    return config


def parse_config(text: str, beside: Path = Path()) -> Config:
    """A relative games folder is looked for in `beside`. The error has every mistake, one to a line."""
    typed = parse_toml(text)
    if type(version := typed.get("format")) is int and version > FORMAT:
        raise UserError(f"format {version} is from a newer release: upgrade the arcade")
    problems = Problems()
    typed = known_keys(typed, [*settings_of(Config), "games"], "", problems)
    games = typed.pop("games", {})
    try:
        config = read_section(Config, without_defaults(typed) if typed.get("defaults") is False else typed)
    except Mistakes as mistakes:
        config = mistakes.rest
        problems.lines += str(mistakes).split("\n")
    problems.lines += clashes(config, typed)
    config.games, config.games_folder = {}, None
    with problems:
        _read_games(config, games, beside)
    return problems.settle(config)


def dump_config(config: Config, games: dict[str, Any]) -> str:
    """The config as TOML, with every default filled in. `games` has each game's own table."""
    import tomli_w

    folder = {"folder": str(config.games_folder)} if config.games_folder else {}
    return tomli_w.dumps(as_table(config) | {"games": folder | games})


def _read_games(config: Config, raw: Any, beside: Path) -> None:
    config.games = read_table(raw, {key.lower() for key in raw} if isinstance(raw, dict) else (), "games")
    folder = Setting("").read(config.games.pop("folder", ""), "games.folder")
    config.games_folder = (beside / os.path.expanduser(folder)).absolute() if folder else None
