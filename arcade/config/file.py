"""Reads a config file into checked values, and writes one back."""

import os
from pathlib import Path
from typing import Any

from arcade.api.settings import Setting, read_settings, read_table, settings_of
from arcade.config.keys import FORMAT, Config
from arcade.config.tables import as_table
from arcade.config.toml_text import parse_toml
from arcade.names import UserError
from arcade.text.files import read_text

MAX_BYTES = 64 * 1024
SYSTEM_CONFIG = Path("/etc/arcade/arcade.toml")
I2C_PINS = {0: (0, 1), 1: (2, 3)}  # SDA and SCL, by bus


def load_config(path: Path | None) -> Config:
    """The config in `path`. With no path it is the installed config, or the defaults if there is none."""
    if path is None and not SYSTEM_CONFIG.exists():
        return parse_config("")
    path = path or SYSTEM_CONFIG
    text = read_text(path, MAX_BYTES)
    try:
        config = parse_config(text, path.parent)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    config.path = path
    return config


def parse_config(text: str, beside: Path = Path()) -> Config:
    """A relative games folder is looked for in `beside`."""
    raw = parse_toml(text)
    if type(version := raw.get("format")) is int and version > FORMAT:
        raise UserError(f"format {version} is from a newer release: upgrade the arcade")
    raw = read_table(raw, [*settings_of(Config), "games"])
    games = raw.pop("games", {})
    config = Config(read_settings(Config, raw))
    _check_wiring(config)
    _read_games(config, games, beside)
    return config


def dump_config(config: Config, games: dict[str, Any]) -> str:
    """The config as TOML, with every default filled in. `games` has each game's own table."""
    import tomli_w

    folder = {"folder": str(config.games_folder)} if config.games_folder else {}
    return tomli_w.dumps(as_table(config) | {"games": folder | games})


def _read_games(config: Config, raw: Any, beside: Path) -> None:
    config.games = read_table(raw, {key.lower() for key in raw} if isinstance(raw, dict) else (), "games")
    folder = Setting("").read(config.games.pop("folder", ""), "games.folder")
    config.games_folder = (beside / os.path.expanduser(folder)).absolute() if folder else None


def _check_wiring(config: Config) -> None:
    uses: dict[int, str] = {}
    for name, part in (("arduino", config.arduino), ("oled", config.oled)):
        if part:
            uses |= dict.fromkeys(I2C_PINS.get(part.bus, ()), f"the I2C bus of {name}")
    for key, pin in config.pins().items():
        if pin.gpio in uses:
            raise UserError(
                f"GPIO{pin.gpio} is used twice, by {uses[pin.gpio]} and by {key}: "
                "move one of them, or set it to false"
            )
        if key.startswith("inputs.") and pin.active_high and pin.gpio in I2C_PINS[1]:
            raise UserError(
                f"{key}: GPIO{pin.gpio} has a fixed pull-up, so it cannot be active high: move it"
            )
        uses[pin.gpio] = key
    oled, arduino = config.oled, config.arduino
    if oled and arduino and (oled.bus, oled.address) == (arduino.bus, arduino.address):
        raise UserError(f"oled.address and arduino.address are both {oled.address:#04x}: change one")
