"""Draws the board and the sticks for the OLED, which has no colour.

A horse is its player's initial, and a stack has its number too. Those that may move are drawn solid.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from arcade.games.yut.rules import HOME, WAITING, Move, Position, on_board, station

WIDTH, HEIGHT = 66, 64
LEFT, TOP, SPAN = 5, 4, 55  # of the square that the ring's stations are centred on

Point = tuple[int, int]

INITIALS = (
    "####. #...# #...# ####. #.#.. #..#. #...#",
    ".###. #...# #.... #.### #...# #...# .###.",
    "####. #...# #...# ####. #...# #...# ####.",
    "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#..",
)
COUNTS = {
    2: "... ... ### ..# ### #.. ###",
    3: "... ... ### ..# ### ..# ###",
    4: "... ... #.# #.# ### ..# ..#",
}
DOT = ".#. ### .#."
CORNER = ".###. #...# #...# #...# .###."
HOUSE = "...#... ..#.#.. .#...#. #.....# .#...#. .#.#.#. .#####."
PEN = "## ##"
CROSS = "#...# .#.#. ..#.. .#.#. #...#"
MARK = ".###. ##### ##### ##### .###."


class Sprite(NamedTuple):
    width: int
    rows: tuple[int, ...]  # a bit for each pixel


class Canvas:
    """Unlike a `Picture`, it draws a whole row at once, so a hopping horse does not hold up the buttons."""

    def __init__(self, rows: Iterable[int] = (0,) * HEIGHT) -> None:
        self.rows = list(rows)

    def draw(self, sprite: Sprite, at: Point, lit: bool = True) -> None:
        """Lights or darkens the sprite's pixels, centred on a point."""
        shift = WIDTH - 1 - at[0] - (sprite.width - 1) // 2
        for y, row in enumerate(sprite.rows, at[1] - len(sprite.rows) // 2):
            self.rows[y] = self.rows[y] | row << shift if lit else self.rows[y] & ~(row << shift)

    def horse(self, player: int, count: int, place: int, solid: bool) -> None:
        label, at = _label(player, count), _point(place)
        self.draw(_tile(min(11, label.width + 4), 9), at, solid)
        self.draw(label, at, not solid)

    def horses(self, position: Position, solid: bool) -> None:
        for player, team in enumerate(position.teams):
            for place in filter(on_board, dict.fromkeys(team)):
                self.horse(player, team.count(place), place, solid and player == position.turn)

    def picture(self) -> list[str]:
        return [f"{row:0{WIDTH}b}".replace("0", ".").replace("1", "#") for row in self.rows]


def board(position: Position) -> list[str]:
    canvas = Canvas(_stations())
    canvas.horses(position, solid=True)
    return canvas.picture()


def plan(position: Position, move: Move, blink: bool) -> list[str]:
    """The horse that would move is solid, and a line leads from it to a frame, into which it blinks."""
    canvas = Canvas(_stations())
    for start, end in pairwise(map(_point, (move.start, *move.path))):
        for point in _between(start, end, 11):
            canvas.draw(_sprite(PEN), point)
    end = _point(move.end)
    canvas.draw(_tile(11, 9), end, lit=False)
    canvas.horses(position, solid=False)
    canvas.horse(position.turn, _carried(position, move), move.end if blink else move.start, solid=True)
    if not blink:
        if move.end == HOME and position.holder(20) is None:
            canvas.draw(_sprite(HOUSE), end)
        canvas.draw(_tile(11, 9, filled=False), end)
    return canvas.picture()


def hop(position: Position, move: Move, step: int) -> list[str]:
    """The horse on its way, `step` stations past its first."""
    teams = [tuple(place for place in team if place != move.start) for team in position.teams]
    canvas = Canvas(_stations())
    canvas.horses(position._replace(teams=tuple(teams)), solid=False)
    place = move.path[min(step, len(move.path) - 1)]
    canvas.horse(position.turn, _carried(position, move), place, solid=True)
    return canvas.picture()


def sticks(flats: Sequence[bool], marked: bool = False, tossed: bool = False) -> list[str]:
    """A flat side is solid, and a round one has three crosses. The first can bear the back-do's mark."""
    canvas = Canvas()
    for n, flat in enumerate(flats):
        x, y = 10 + 15 * n, 32 + tossed * (6 if flat else -6)
        canvas.draw(_tile(11, 49, filled=flat), (x, y))
        for down in () if flat else (-14, 0, 14):
            canvas.draw(_sprite(CROSS), (x, y + down))
        if marked and flat and n == 0:
            canvas.draw(_sprite(MARK), (x, y), lit=False)
    return canvas.picture()


def _carried(position: Position, move: Move) -> int:
    return 1 if move.start == WAITING else position.teams[position.turn].count(move.start)


@cache
def _stations() -> tuple[int, ...]:
    canvas = Canvas()
    for number in range(1, 30):
        shape = HOUSE if number == 20 else CORNER if number in (5, 10, 15, 23) else DOT
        canvas.draw(_sprite(shape), _point(number))
    return tuple(canvas.rows)


@cache
def _point(place: int) -> Point:
    """A horse starts from the home corner, and leaves by it."""
    right, bottom = LEFT + SPAN, TOP + SPAN
    corners = {20: (right, bottom), 5: (right, TOP), 10: (LEFT, TOP), 15: (LEFT, bottom)}
    lines = [
        (20, 1, 2, 3, 4, 5), range(5, 11), range(10, 16), range(15, 21),
        (10, 26, 27, 23, 28, 29, 20), (5, 21, 22, 23, 24, 25, 15),
    ]  # fmt: skip
    number = station(place) if on_board(place) else 20
    line = next(line for line in lines if number in line)
    return list(_between(corners[line[0]], corners[line[-1]], len(line) - 1))[line.index(number)]


def _between(start: Point, end: Point, steps: int) -> Iterator[Point]:
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    return ((x + round(across * n / steps), y + round(down * n / steps)) for n in range(steps + 1))


@cache
def _label(player: int, count: int) -> Sprite:
    if count == 1:
        return _sprite(INITIALS[player])
    return _sprite(" ".join(map(".".join, zip(INITIALS[player].split(), COUNTS[count].split(), strict=True))))


@cache
def _tile(width: int, height: int, filled: bool = True) -> Sprite:
    """A box with rounded corners."""
    edge = "." + "#" * (width - 2) + "."
    middle = "#" + ("#" if filled else ".") * (width - 2) + "#"
    return _sprite(" ".join([edge, *[middle] * (height - 2), edge]))


@cache
def _sprite(art: str) -> Sprite:
    rows = art.replace(".", "0").replace("#", "1").split()
    return Sprite(len(rows[0]), tuple(int(row, 2) for row in rows))
