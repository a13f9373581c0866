"""A table on its cabinet: whether it suits the parts, and the playfield that the virtual page draws."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from arcade.api.game import Game
from arcade.api.settings import read_settings
from arcade.games.pinball.tables.file import CLASSIC, with_lines
from arcade.games.pinball.tables.keys import Remark
from arcade.games.pinball.tables.model import Table
from arcade.games.pinball.tables.reading import read_table
from arcade.names import UserError
from arcade.sounds import tunes
from arcade.text.toml import parse_toml


def check_table(
    game: type[Game],
    options: Mapping[str, Any],
    folder: Path,
    inputs: Collection[str],
    lamps: Collection[str],
) -> list[str]:
    if not (file := options["table"]):
        return []
    for name, default in read_settings(game, {}).items():
        if name.startswith("strike") and options[name] != default:
            raise UserError(f"games.pinball.{name} is for the classic table: put the points in your table")
    text, where = file["text"], f"games.pinball.table: {file.path}"
    table, findings = read_table(parse_toml(text))
    findings.check_mentions("switch", inputs, "in the config's [inputs]")
    findings.check_mentions("lamp", lamps, "in the config's [lamps]")
    if findings.mistakes:
        raise UserError("\n".join(f"{where}: {line}" for line in with_lines(findings.mistakes, text)))
    for _, name in findings.mentions.get("sound", []):
        tunes.named(name, beside=folder)  # so that `arcade check` looks for its file
    started = {name for _, name in findings.mentions.get("mode", [])}
    idle = [
        Remark(("modes", name), f'nothing starts the mode {name}: give an award start = "{name}"')
        for name in table.modes
        if name not in started
    ]
    return [f"{where}: {line}" for line in with_lines(idle, text)]


def playfield_of(table: Table) -> dict[str, object]:
    """Each part comes with its lamp, and with the number of its group, from which it takes its colour."""
    in_groups = {
        switch: {"lamp": lamp, "group": number}
        for number, group in enumerate(table.groups.values())
        for switch, lamp in zip(group.switches, group.lamps, strict=True)
    }
    return {
        "title": "" if table is CLASSIC else table.title,
        "parts": [
            {"name": name, "lamp": name, **place._asdict(), **in_groups.get(name, {})}
            for name, place in table.places.items()
        ],
        "walls": table.walls,
    }
