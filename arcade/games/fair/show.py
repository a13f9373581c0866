"""What the machines show alike: who has won, the table of scores, and a bar on the strip."""

from collections.abc import Sequence
from typing import NamedTuple

from arcade import SECOND, Frame, Host, Now, Row, say

LOCKED = 2 * SECOND  # the last blows must not start another game
MOST_ROWS = 4


class Side(NamedTuple):
    """A player or a team."""

    name: str
    colour: str
    score: str  # as the screens put it


def leaders(scores: Sequence[int]) -> list[int]:
    """Those who have the highest score, unless that is nothing."""
    return [n for n, score in enumerate(scores) if score == max(scores) > 0]


def table(sides: Sequence[Side]) -> list[Row]:
    return [Row(f"{side.name}  {side.score}", side.colour, role="table") for side in sides[:MOST_ROWS]]


def verdict(winners: Sequence[Side], otherwise: str) -> Row:
    if len(winners) == 1:
        return Row(say("{name} wins!", name=winners[0].name), winners[0].colour, role="title")
    return Row(say("A shared win!") if winners else otherwise, role="title")


def result(host: Host, now: Now, sides: Sequence[Side], winners: Sequence[Side]) -> Frame:
    colours = [side.colour for side in winners] or ["white"]
    pixels = [colours[n % len(colours)] for n in range(host.pixels)]
    if len(sides) == 1:
        rows = [verdict([], say("Game over")), Row(sides[0].score, role="number")]
    else:
        rows = [verdict(winners, say("Game over")), *table(sides)]
    return Frame(rows, hint=invitation(host, now), lamps=colours if winners else [], pixels=pixels)


def invitation(host: Host, now: Now) -> str:
    return "" if now.within(LOCKED) else host.roles.hint("{choose}: play again")


def bar(pixels: int, part: int, whole: int, colour: str) -> list[str | None]:
    """So many pixels, of which that share is lit."""
    return [colour if n * whole < part * pixels else None for n in range(pixels)]
