"""What both modes share: the opening and closing shows, the digits and the places."""

from collections.abc import Sequence
from typing import NamedTuple

from arcade import COLOURS, MS, SECOND, Frame, Now, Phase, Row, spell

FLASH = 500 * MS
FLASHING = 7 * FLASH  # six flashes, the last twice as long
SPIN, SPIN_STEP = "fabcde" * 3, 200 * MS
SPINNING = len(SPIN) * SPIN_STEP
AWAKE = 600 * SECOND  # with no press for this long, the screens go dark to spare the OLED
PLACES = ("1st", "2nd", "3rd", "4th")
MAX_UNDO = 200

OPENING = Phase("flash", lasts=FLASHING)
COUNTING = Phase("count", lasts=5 * SECOND)
ENDING = Phase("ending", lasts=FLASHING)


class Tally(NamedTuple):
    turn: int
    home: tuple[int, ...]  # each player's horses
    finished: tuple[int, ...]  # players, in the order that they finished

    def places(self) -> list[int]:
        """A lone player still out takes the last place, and several get 0."""
        players = len(self.home)
        still_out = players if len(self.finished) == players - 1 else 0
        return [self.finished.index(p) + 1 if p in self.finished else still_out for p in range(players)]


class DigitShow:
    """Each player's horses home, until their digit spins and shows their place."""

    def __init__(self) -> None:
        self._spins: dict[int, int] = {}  # when each player's digit began to spin

    def spin(self, player: int, now: Now) -> None:
        self._spins[player] = now.time

    def stop(self, tally: Tally) -> None:
        """Forgets the spins of finishes that have been taken back."""
        self._spins = {player: at for player, at in self._spins.items() if player in tally.finished}

    def view(self, tally: Tally, now: Now) -> list[str]:
        return [self._digit(tally, player, now) for player in range(len(tally.home))]

    def _digit(self, tally: Tally, player: int, now: Now) -> str:
        if player not in tally.finished:
            return spell(str(tally.home[player]))[0]
        if player in self._spins and now.within(SPINNING, self._spins[player]):
            return SPIN[now.steps(SPIN_STEP, self._spins[player])]
        return spell(f"{tally.finished.index(player) + 1}.")[0]


def flashing(text: Sequence[str], hint: str, now: Now) -> Frame:
    if now.steps(FLASH) in (0, 2, 4):
        return Frame(text, hint=hint, digits=spell("8." * 4))
    return Frame(text, hint=hint, lamps=COLOURS)


def counting(text: Sequence[str], hint: str, players: int, now: Now) -> Frame:
    shown = "1234"[: min(now.steps(SECOND) + 1, players)]
    return Frame(text, hint=hint, lamps=COLOURS[:1], digits=spell(shown))


def results(tally: Tally) -> list[Row]:
    places = sorted(zip(tally.places(), COLOURS, strict=False))
    return [Row(f"{colour.title()} {PLACES[place - 1]}", colour) for place, colour in places if place]


def podium(tally: Tally) -> Frame:
    """The game-over screen of a game that was played out."""
    winner = COLOURS[tally.finished[0]]
    return Frame(
        [Row(f"{winner.title()} wins!", winner), *results(tally)[1:]],
        hint="Green: play again",
        lamps=[winner],
        digits=spell("".join(f"{place}." if place else "-" for place in tally.places())),
    )
