"""What has been played, and what seems to be broken."""

from collections.abc import Callable, Sequence
from pathlib import PurePath

from arcade.api.frame import Row
from arcade.api.game import Game
from arcade.screens.screen import ScreenContext
from arcade.screens.service.menu import Item
from arcade.services.usage import SUSPECT_AFTER, Usage
from arcade.text.language import say


def items(
    context: ScreenContext,
    games: Sequence[type[Game]],
    usage: Usage,
    prizes: Callable[[], list[tuple[str, str, int]]],
) -> list[Item]:
    played = [f"{say(game.title)}  {usage.played.get(game.name, 0)}" for game in games]
    given = [f"{says}  {count}" for _, says, count in prizes()]
    suspects = [name for name in usage.suspects if name in context.fitted]
    broken = [PurePath(why.file).name for why in context.health.broken_games]
    return [
        *_report(say("Games played"), played),
        *(_report(say("Prizes given"), given) if given else ()),
        *_report(say("Open for {n} games", n=SUSPECT_AFTER), suspects),
        *_report(say("Not working"), [*context.health.faults, *broken]),
    ]


def _report(title: str, rows: list[str]) -> list[Item]:
    rows = rows or [say("none")]
    table = [Row(row, role="table") for row in rows]
    return [
        Item([Row(title, "yellow", role="title"), *table[first : first + 3]])
        for first in range(0, len(rows), 3)
    ]
