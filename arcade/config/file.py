"""Reads a config file into checked values, and writes one back."""

import os
from pathlib import Path
from typing import Any

from arcade.api.settings import Setting, read_given, read_table, settings_of
from arcade.config.clashes import clashes
from arcade.config.keyboard import with_every_input
from arcade.config.keys import FORMAT, Config
from arcade.config.parts import without_defaults
from arcade.config.tables import OFF, OptionalTable, as_table, lowered
from arcade.names import Problem, Problems, UserError
from arcade.text.files import read_text
from arcade.text.toml import parse_toml, with_lines

MAX_BYTES = 64 * 1024
SYSTEM_CONFIG = Path("/etc/arcade/arcade.toml")


def load_config(path: Path | None) -> Config:
    """The config in `path`. With no path it is the installed config, or the defaults if there is none."""
    if path is None and not SYSTEM_CONFIG.exists():
        return parse_config("")
    path = path or SYSTEM_CONFIG
    try:
        config = parse_config(read_text(path, MAX_BYTES), path.parent)
    except UserError as error:
        if error.rest:
            error.rest.path = path
        raise error.at(file=str(path)) from None
    config.path = path
    return config


def parse_config(text: str, beside: Path = Path()) -> Config:
    """A relative games folder is looked for in `beside`. The error has every problem, and the rest."""
    typed, problems = parse_toml(text), Problems()
    if type(version := typed.get("format")) is int and version > FORMAT:
        raise UserError(f"format {version} is from a newer release", "upgrade the arcade")
    typed = read_table(typed, [*settings_of(Config), "games"], "", problems)
    games, settings = typed.pop("games", {}), settings_of(Config)
    kept = {key: raw for key, raw in typed.items() if isinstance(settings[key], OptionalTable)}
    whole = typed = typed | {key: switched(raw, key, problems) for key, raw in kept.items()}
    if typed.get("defaults") is False:
        whole = without_defaults(with_every_input(typed) if typed.get("keyboard") is True else typed)
    config = Config(read_given(Config, whole, "", problems))
    problems += clashes(config, typed)
    config.text, config.games, config.games_folder, config.tables = text, {}, None, kept
    with problems.gathering(key="games.folder"):
        _read_games(config, games, beside, problems)
    if problems:
        raise UserError(placed_in(config, problems), rest=config)
    return config


def switched(raw: Any, where: str, problems: Problems) -> Any:
    """A table without its switch, or False if that is off."""
    if not (isinstance(raw, dict) and OFF in lowered(raw)):
        return raw
    with problems.gathering():
        if Setting(False).read(lowered(raw)[OFF], f"{where}.{OFF}"):
            return False
    return {key: value for key, value in raw.items() if key.lower() != OFF}


def placed_in(config: Config, problems: list[Problem]) -> list[Problem]:
    """Each problem that is about no other file, with the config's file and its line there."""
    file = str(config.path or "")
    return [each._replace(file=each.file or file) for each in problems and with_lines(problems, config.text)]


def dump_config(config: Config, games: dict[str, Any]) -> str:
    """The config as TOML, with every default filled in. `games` has each game's own table."""
    import tomlkit

    folder = {"folder": str(config.games_folder)} if config.games_folder else {}
    return tomlkit.dumps(as_table(config) | {"games": folder | games})


def _read_games(config: Config, raw: Any, beside: Path, problems: Problems) -> None:
    tables = read_table(raw, None, "games")
    config.tables |= {f"games.{name}": table for name, table in tables.items()}
    config.games = {name: switched(table, f"games.{name}", problems) for name, table in tables.items()}
    folder = Setting("").read(config.games.pop("folder", ""), "games.folder")
    config.games_folder = (beside / os.path.expanduser(folder)).absolute() if folder else None
