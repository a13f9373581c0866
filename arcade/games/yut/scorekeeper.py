"""The scorekeeper for a real board and sticks. It knows only whose turn it is, and the horses home."""

from collections.abc import Callable
from typing import Any

from arcade import COLOURS, Event, Frame, Host, Now, Phase, Press, Row
from arcade.games.yut.rules import next_player
from arcade.games.yut.show import AWAKE, MAX_UNDO, DigitShow, Tally
from arcade.sounds import tunes

HORSES = 4


class Scorekeeper:
    over = False  # only the players can say so

    def __init__(self, host: Host, players: int, save: Callable[[dict[str, Any]], None]) -> None:
        self.host = host
        self.save = save
        self.history = [Tally(0, (0,) * players, ())]
        if host.saved:
            self.history = [Tally(turn, (*home,), (*done,)) for turn, home, done in host.saved["history"]]
        self.digits = DigitShow()

    @property
    def tally(self) -> Tally:
        return self.history[-1]

    def carry_on(self) -> Phase:
        return Phase("play")

    def take_ending_back(self) -> Phase:
        return self.carry_on()

    def handle(self, event: Event, now: Now) -> Phase | None:
        match event:
            case Press("black" | "red" | "blue" | "yellow" as button):
                self.act(button, now)
                return self.carry_on()
            case Press("green"):  # it only wakes the screens
                return self.carry_on()
        return None

    def act(self, button: str, now: Now) -> None:
        turn, home, finished = self.tally
        if button == "yellow":
            self.history = self.history[:-1] or self.history
            self.host.play(tunes.BACK)
        elif button == "black":
            self.record(Tally(next_player(turn, len(home), finished), home, finished))
            self.host.play(tunes.MOVE)
        elif 0 <= (horses := home[turn] + (1 if button == "blue" else -1)) <= HORSES:
            finished = (*finished, turn) if horses == HORSES else tuple(p for p in finished if p != turn)
            self.record(Tally(turn, (*home[:turn], horses, *home[turn + 1 :]), finished))
            self.host.play(
                tunes.VICTORY if horses == HORSES else tunes.WIN if button == "blue" else tunes.BACK
            )
            if horses == HORSES:
                self.digits.spin(turn, now)
        self.digits.stop(self.tally)
        self.save({"history": self.history})

    def record(self, tally: Tally) -> None:
        if tally != self.tally:
            self.history = [*self.history[-MAX_UNDO:], tally]

    def view(self, now: Now) -> Frame:
        colour, digits = COLOURS[self.tally.turn], self.digits.view(self.tally, now)
        if not now.within(AWAKE):  # the lamp and digits are the whole game, so every press still counts
            return Frame(lamps=[colour], digits=digits)
        return Frame(
            [Row(f"{colour.title()}'s turn", colour), f"{self.tally.home[self.tally.turn]} of {HORSES} home"],
            hint="Blue +1  Red -1\nBlack pass  Yellow undo",
            lamps=[colour],
            digits=digits,
        )
