"""What both modes share: the opening and closing shows, the digits and the places."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from arcade import COLOURS, MS, SECOND, Frame, Now, Phase, Row, phrase, say, spell

FLASH = 500 * MS
FLASHING = 7 * FLASH  # six flashes, the last twice as long
SPIN, SPIN_STEP = "fabcde" * 3, 200 * MS
SPINNING = len(SPIN) * SPIN_STEP
AWAKE = 600 * SECOND  # with no press for this long, the screens go dark to spare the OLED
PLACES = (phrase("1st place"), phrase("2nd place"), phrase("3rd place"), phrase("4th place"))
NOTE = 1500 * MS  # how long the screens say what undo did
LOCKED = 2 * SECOND  # whoever was tapping to hurry the game on should still see who won
MAX_UNDO = 200

OPENING = Phase("flash", lasts=FLASHING, until_read=True)
COUNTING = Phase("count", lasts=5 * SECOND, until_read=True)
ENDING = Phase("ending", lasts=FLASHING)


class Progress(NamedTuple):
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

    def stop(self, tally: Progress) -> None:
        """Forgets the spins of finishes that have been taken back."""
        self._spins = {player: at for player, at in self._spins.items() if player in tally.finished}

    def view(self, tally: Progress, now: Now) -> list[str]:
        return [self._digit(tally, player, now) for player in range(len(tally.home))]

    def _digit(self, tally: Progress, player: int, now: Now) -> str:
        if player not in tally.finished:
            return spell(str(tally.home[player]))[0]
        if player in self._spins and now.within(SPINNING, self._spins[player]):
            return SPIN[now.steps(SPIN_STEP, self._spins[player])]
        return spell(f"{tally.finished.index(player) + 1}.")[0]


class UndoNote:
    """Says for a moment what yellow did."""

    def __init__(self) -> None:
        self._words, self._at = "", 0

    def tell(self, has_undone: bool, now: Now) -> None:
        self._words, self._at = say("Taken back") if has_undone else say("Nothing to undo"), now.time

    def clear(self) -> None:
        self._words = ""

    def view(self, now: Now) -> str:
        return self._words if self._words and now.within(NOTE, self._at) else ""


def flashing(text: Sequence[str], hint: str, now: Now) -> Frame:
    if now.steps(FLASH) in (0, 2, 4):
        return Frame(text, hint=hint, digits=spell("8." * 4))
    return Frame(text, hint=hint, lamps=COLOURS)


def counting(text: Sequence[str], hint: str, players: int, now: Now) -> Frame:
    shown = "1234"[: min(now.steps(SECOND) + 1, players)]
    return Frame(text, hint=hint, lamps=COLOURS[:1], digits=spell(shown))


def horses_home(home: int, horses: int) -> Row:
    return Row(say("{n} of {count} home", n=home, count=horses), role="text")


def results(tally: Progress, name_of: Callable[[str], str]) -> list[Row]:
    """The winner, and below them whoever else has a place."""
    places = sorted((place, colour) for place, colour in zip(tally.places(), COLOURS, strict=False) if place)
    if not places:
        return [Row(say("Game over"), role="title")]
    (_, winner), *others = places
    rows = [
        Row(f"{name_of(colour)}  {say(PLACES[place - 1])}", colour, role="table") for place, colour in others
    ]
    return [Row(say("{name} wins!", name=name_of(winner)), winner, role="title"), *rows]


def podium(tally: Progress, name_of: Callable[[str], str], now: Now) -> Frame:
    """The game-over screen, once somebody has finished."""
    winner = COLOURS[tally.finished[0]]
    return Frame(
        results(tally, name_of),
        hint="" if now.within(LOCKED) else say("Black: play again"),
        lamps=[winner],
        digits=spell("".join(f"{place}." if place else "-" for place in tally.places())),
    )
