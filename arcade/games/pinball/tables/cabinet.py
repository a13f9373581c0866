"""A table on its cabinet: whether it suits the parts, and the playfield that the virtual page draws."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from arcade.api.game import Game
from arcade.api.settings import read_settings
from arcade.games.pinball.tables.file import CLASSIC, MAX_TOLD
from arcade.games.pinball.tables.model import PinballTable
from arcade.games.pinball.tables.reading import read_table
from arcade.names import Problem, UserError
from arcade.sounds import tunes
from arcade.text.toml import parse_toml, with_lines

Notes = list[Problem]


def check_table(
    game: type[Game],
    options: Mapping[str, Any],
    folder: Path,
    inputs: Collection[str],
    lamps: Collection[str],
) -> Notes:
    if not (file := options["table"]):
        return []
    for name, default in read_settings(game, {}).items():
        if name.startswith("strike") and options[name] != default:
            key = f"games.pinball.{name}"
            raise UserError(f"{key} is for the classic table", "put the points in your table", key=key)

    def placed(problems: list[Problem]) -> list[Problem]:
        found = with_lines(problems[:MAX_TOLD], file["text"])
        return [each._replace(file=file.path, named_by="games.pinball.table") for each in found]

    raw = parse_toml(file["text"])
    if {key.lower() for key in raw} <= {"format"}:
        cure = "add a line such as switches.target1.points = 100"
        raise UserError(placed([Problem("this table is empty", cure)]))
    table, check = read_table(raw)
    check.require_known("switch", inputs, "in the config's [inputs]", "inputs")
    check.require_known("lamp", lamps, "in the config's [lamps]", "lamps")
    if check.problems:
        raise UserError(placed(check.problems))
    for _, name in check.mentions["sound"]:
        tunes.named(name, beside=folder)  # so that `arcade check` looks for its file
    started = {name for _, name in check.mentions["mode"]}
    idle = [
        Problem(f"nothing starts the mode {name}", f'give an award start = "{name}"', key=f"modes.{name}")
        for name in table.modes
        if name not in started
    ]
    return placed(idle)


def playfield_of(table: PinballTable, senses_lane: bool = False) -> dict[str, object]:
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
        "sensesLane": senses_lane,
    }
