"""What has been played, and what seems to be broken."""

from collections.abc import Sequence
from pathlib import PurePath

from arcade.api.frame import Row
from arcade.api.game import Game
from arcade.screens.screen import Basics
from arcade.screens.service.menu import Item
from arcade.services.usage import SUSPECT_AFTER, Usage


def items(basics: Basics, games: Sequence[type[Game]], usage: Usage) -> list[Item]:
    played = [f"{game.title}  {usage.played.get(game.name, 0)}" for game in games]
    suspects = [name for name in usage.suspects if name in basics.fitted]
    broken = [PurePath(why.partition(": ")[0]).name for why in basics.health.broken_games]
    return [
        *_report("Games played", played),
        *_report(f"Open for {SUSPECT_AFTER} games", suspects),
        *_report("Not working", [*basics.health.faults, *broken]),
    ]


def _report(title: str, rows: list[str]) -> list[Item]:
    rows = rows or ["none"]
    return [Item([Row(title, "yellow"), *rows[first : first + 4]]) for first in range(0, len(rows), 4)]
