"""Yut Nori: the scorekeeper for a real board and sticks. Each player brings four horses home."""

from typing import NamedTuple

from arcade import (
    COLOURS,
    MS,
    SECOND,
    Event,
    Frame,
    Game,
    Hold,
    Host,
    Now,
    Option,
    Over,
    Phase,
    Press,
    Row,
    Start,
    Timeout,
    spell,
)  # fmt: skip
from arcade.sounds import tunes

HORSES = 4
FLASH = 500 * MS
FLASHING = 7 * FLASH  # six flashes, the last twice as long
SPIN, SPIN_STEP = "fabcde" * 3, 200 * MS
PLACES = ("1st", "2nd", "3rd", "4th")
MAX_UNDO = 200


class Tally(NamedTuple):
    turn: int
    home: list[int]  # each player's horses
    finished: list[int]  # players, in the order that they finished


class Yut(Game):
    name = "yut"
    title = "Yut Nori"
    needs = ("black", "blue", "red", "lamps", "digits")
    ranking = None
    waiting = Frame()

    players = Option(4, (2, 3, 4))

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.history = [Tally(*past) for past in host.saved or [(0, [0] * self.players, [])]]
        self.spins: dict[int, int] = {}  # when each player's digit began to spin

    @property
    def tally(self) -> Tally:
        return self.history[-1]

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        match now.phase, event:
            case _, Start():
                return Phase("play") if self.host.saved else Phase("flash", lasts=FLASHING)
            case "flash", Timeout():
                return Phase("count", lasts=5 * SECOND)
            case "flash" | "count", Timeout() | Press("black" | "red" | "green" | "blue" | "yellow"):
                return Phase("play")
            case "play", Press("black" | "red" | "blue" | "yellow" as button):
                self.act(button, now)
            case "play", Hold():
                return Phase("ending", lasts=FLASHING)
            case "ending", Press("yellow"):
                return Phase("play")
            case "ending", Timeout() | Hold():
                return Over(self.places(), leave=True)
        return None

    def act(self, button: str, now: Now) -> None:
        turn, home, finished = self.tally
        if button == "yellow":
            self.history = self.history[:-1] or self.history
            self.host.play(tunes.BACK)
        elif button == "black":
            after = [(turn + step) % self.players for step in range(1, self.players + 1)]
            self.record(Tally(next((p for p in after if p not in finished), turn), home, finished))
            self.host.play(tunes.MOVE)
        elif 0 <= (horses := home[turn] + (1 if button == "blue" else -1)) <= HORSES:
            finished = [*finished, turn] if horses == HORSES else [p for p in finished if p != turn]
            self.record(Tally(turn, [*home[:turn], horses, *home[turn + 1 :]], finished))
            self.host.play(
                tunes.VICTORY if horses == HORSES else tunes.WIN if button == "blue" else tunes.BACK
            )
            if horses == HORSES:
                self.spins[turn] = now.time
        self.spins = {player: at for player, at in self.spins.items() if player in self.tally.finished}
        self.host.save(self.history)

    def record(self, tally: Tally) -> None:
        if tally != self.tally:
            self.history = [*self.history[-MAX_UNDO:], tally]

    def places(self) -> list[int]:
        finished = self.tally.finished
        still_out = self.players if len(finished) == self.players - 1 else 0
        return [finished.index(p) + 1 if p in finished else still_out for p in range(self.players)]

    def view(self, now: Now) -> Frame:
        if now.phase == "count":
            shown = "1234"[: min(now.steps(SECOND) + 1, self.players)]
            return Frame([self.title], hint="Tap to skip", lamps=COLOURS[:1], digits=spell(shown))
        if now.phase != "play":
            return self.flashing(now)
        colour = COLOURS[self.tally.turn]
        return Frame(
            [Row(f"{colour.title()}'s turn", colour), f"{self.tally.home[self.tally.turn]} of {HORSES} home"],
            hint="Blue +1  Red -1\nBlack pass  Yellow undo",
            lamps=[colour],
            digits=[self.digit(player, now) for player in range(self.players)],
        )

    def flashing(self, now: Now) -> Frame:
        text, hint = [self.title], "Tap to skip"
        if now.phase != "flash":
            places = zip(COLOURS, self.places(), strict=False)
            text = [
                "Game over",
                *(Row(f"{c.title()} {PLACES[place - 1]}", c) for c, place in places if place),
            ]
            hint = "Yellow: play on"
        if now.steps(FLASH) in (0, 2, 4):
            return Frame(text, hint=hint, digits=spell("8." * 4))
        return Frame(text, hint=hint, lamps=COLOURS)

    def digit(self, player: int, now: Now) -> str:
        if player not in self.tally.finished:
            return spell(str(self.tally.home[player]))[0]
        if player in self.spins and now.within(len(SPIN) * SPIN_STEP, self.spins[player]):
            return SPIN[now.steps(SPIN_STEP, self.spins[player])]
        return spell(f"{self.tally.finished.index(player) + 1}.")[0]
