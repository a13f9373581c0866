"""Puts what was won at the top of a game's result, for as long as that stands."""

from arcade.api.frame import MAX_ROWS, Frame, Row
from arcade.api.game import Game
from arcade.api.teams import teams_of
from arcade.names import COLOURS
from arcade.services.news import Awarded
from arcade.text.language import say

LARGE = 12  # up to so many letters are as large as a title


def with_prizes(result: Frame, awarded: Awarded) -> Frame:
    players = len(awarded.scores)
    lines = [
        f"{', '.join(_name(awarded.play, seat, players) for seat in seats)}: {says}" if players > 1 else says
        for says, seats in awarded.winners().items()
    ]
    lines += filter(None, [say(awarded.trouble)])

    def above(rows: tuple[Row, ...]) -> list[Row]:
        fitting = lines if len(lines) + len(rows) <= MAX_ROWS else [" / ".join(lines)]
        role = "title" if len(" ".join(lines)) <= LARGE else "text"
        return [*(Row(line, "yellow", role=role) for line in fitting), *rows][:MAX_ROWS]

    return result.replace(text=above(result.text), short=result.short and above(result.short))


def _name(game: Game, seat: int, players: int) -> str:
    if seat < len(teams := teams_of(game)):
        return teams[seat]
    return game.host.name_of(COLOURS[seat]) if players <= len(COLOURS) else str(seat + 1)
