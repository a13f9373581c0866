"""A table on its cabinet: whether it suits the parts, and the playfield that the virtual page draws."""

from collections.abc import Collection, Mapping
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from arcade.api.game import Game
from arcade.api.settings import read_settings
from arcade.games.pinball.tables.file import CLASSIC, MAX_TOLD
from arcade.games.pinball.tables.keys import TableCheck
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
    movers: Collection[str],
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
    _refuse_circles(table, check, inputs)
    check.mentions["switch"] += check.mentions["rotator"]
    check.require_known("switch", inputs, "in the config's [inputs]", "inputs")
    check.require_known("lamp", lamps, "in the config's [lamps]", "lamps")
    check.require_known("coil", movers, "in the config's [coils] or [servos]")
    for key, name in check.mentions["group"]:
        if name in inputs:
            words = f"{key}: {name} is both a group and one of the config's [inputs]"
            check.problems.append(Problem(words, "rename the group", key=key, entry=name))
    if check.problems:
        raise UserError(placed(check.problems))
    for _, name in check.mentions["sound"]:
        tunes.named(name, beside=folder)  # so that `arcade check` looks for its file
    started = {name for _, name in check.mentions["started"]}
    idle = [
        Problem(f"nothing starts the mode {name}", f'give an award start = "{name}"', key=f"modes.{name}")
        for name in table.modes
        if name not in started
    ]
    return placed(idle)


def _refuse_circles(table: PinballTable, check: TableCheck, inputs: Collection[str]) -> None:
    """A group that waits for itself could never be completed."""
    holds = {
        name: [each for each in group.switches if each in table.groups and each not in inputs]
        for name, group in table.groups.items()
    }
    try:
        TopologicalSorter(holds).prepare()
    except CycleError as error:
        first, *rest = reversed(error.args[1])
        key, circle = f"groups.{first}.switches", ", which has ".join(rest)
        words = f"{key} makes a circle of groups: {first} has {circle}"
        check.problems.append(Problem(words, f"take {rest[0]} out", key=key, entry=rest[0]))
        check.mentions["switch"] = [each for each in check.mentions["switch"] if each[1] not in rest]


def playfield_of(table: PinballTable, senses_lane: bool = False) -> dict[str, object]:
    """Each part comes with its lamp, and with the number of its group, from which it takes its colour."""
    in_groups = {
        switch: {"lamp": lamp, "group": number}
        for number, group in reversed(list(enumerate(table.groups.values())))
        if len(group.lamps) == len(group.switches)
        for switch, lamp in zip(group.switches, group.lamps, strict=True)
    }
    turns = {name: way for group in table.groups.values() for name, way in group.turns.items()}
    return {
        "title": "" if table is CLASSIC else table.title,
        "parts": [
            {"name": name, "lamp": name, **place._asdict(), **in_groups.get(name, {})}
            for name, place in table.places.items()
        ],
        "walls": table.walls,
        "sensesLane": senses_lane,
        # The inputs that the flippers' buttons close too.
        "buttons": {
            side: [name for name in turns if turns[name] == way and name not in table.switches]
            for side, way in (("left", -1), ("right", 1))
        },
    }
