"""The scorekeeper for a real board and sticks. It knows only whose turn it is, and the horses home."""

from collections.abc import Callable
from typing import Any

from arcade import COLOURS, Event, Frame, Host, Now, Phase, Press, Row, Timeout, say
from arcade.games.yut.rules import next_player
from arcade.games.yut.show import (
    AWAKE,
    ENDING,
    MAX_UNDO,
    PLACES,
    SPINNING,
    DigitShow,
    Tally,
    UndoNote,
    horses_home,
)
from arcade.sounds import tunes

HORSES = 4


class Scorekeeper:
    def __init__(self, host: Host, players: int, save: Callable[[], None]) -> None:
        self.host = host
        self.save = save
        self.history = [Tally(0, (0,) * players, ())]
        if host.saved:
            self.history = [Tally(turn, (*home,), (*done,)) for turn, home, done in host.saved["history"]]
        self.digits, self.note = DigitShow(), UndoNote()

    @property
    def tally(self) -> Tally:
        return self.history[-1]

    @property
    def over(self) -> bool:
        """One player is left. In version 1 only a hold of black ended the game."""
        return self.host.version != 1 and len(self.tally.finished) >= len(self.tally.home) - 1

    def facts(self) -> dict[str, Any]:
        return {"history": self.history}

    def stations(self) -> list[list[int]]:
        return []

    def carry_on(self) -> Phase:
        return Phase("decided", lasts=SPINNING) if self.over else Phase("play")

    def take_ending_back(self, now: Now) -> Phase:
        if self.over:
            self.act("yellow", now)
        return self.carry_on()

    def handle(self, event: Event, now: Now) -> Phase | None:
        match now.phase, event:
            case "decided", Timeout():
                return ENDING
            case (_, Press("red" | "yellow" as button)) | ("play", Press("black" | "blue" as button)):
                self.act(button, now)
                return self.carry_on()
            case "play", Press("green"):  # it only wakes the screens
                return self.carry_on()
        return None

    def act(self, button: str, now: Now) -> None:
        turn, home, finished = self.tally
        self.note.clear()
        if button == "yellow":
            self.note.tell(len(self.history) > 1, now)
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
        self.save()

    def record(self, tally: Tally) -> None:
        if tally != self.tally:
            self.history = [*self.history[-MAX_UNDO:], tally]

    def view(self, now: Now) -> Frame:
        turn, home, finished = self.tally
        colour, name = COLOURS[turn], self.host.name_of(COLOURS[turn])
        board = Frame(lamps=[colour], digits=self.digits.view(self.tally, now), scores=home)
        if not now.within(AWAKE):  # the lamp and digits are the whole game, so every press still counts
            return board
        if turn in finished:
            place = Row(say(PLACES[finished.index(turn)]), role="text")
            text = [Row(name, colour, role="title"), Row(say("All home!"), role="text"), place]
            hint = say("Yellow: undo") if self.over else say("Black pass, Yellow undo")
        else:
            text = [
                Row(say("{name}'s turn", name=name), colour, role="title"),
                horses_home(home[turn], HORSES),
            ]
            hint = f"{say('Blue +1, Red -1')}\n{say('Black pass, Yellow undo')}"
        if note := self.note.view(now):
            text.append(Row(note, "yellow", role="text"))
        return board.replace(text=text, hint=hint)
