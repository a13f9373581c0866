"""The scorekeeper for a real board and sticks. It knows only whose turn it is, and the horses home."""

from collections.abc import Callable
from typing import Any

from arcade import COLOURS, Event, Frame, Host, Now, Phase, Press, Row, Timeout, say
from arcade.games.yut import show
from arcade.games.yut.rules import next_player
from arcade.games.yut.show import Progress
from arcade.sounds import tunes

HORSES = 4


class Scorekeeper:
    def __init__(self, host: Host, players: int, save: Callable[[], None]) -> None:
        self.host = host
        self.save = save
        self.history = [Progress(0, (0,) * players, ())]
        if host.saved:
            self.history = [Progress(turn, (*home,), (*done,)) for turn, home, done in host.saved["history"]]
        self.digits, self.note = show.DigitShow(), show.UndoNote()

    @property
    def tally(self) -> Progress:
        return self.history[-1]

    @property
    def over(self) -> bool:
        """One player is left. In version 1 only a hold of black ended the game."""
        return self.host.version != 1 and len(self.tally.finished) >= len(self.tally.home) - 1

    @property
    def can_undo(self) -> bool:
        return len(self.history) > 1

    def facts(self) -> dict[str, Any]:
        return {"history": self.history}

    def stations(self) -> list[list[int]]:
        return []

    def carry_on(self) -> Phase:
        return Phase("decided", lasts=show.SPINNING) if self.over else Phase("play")

    def take_ending_back(self, now: Now) -> Phase:
        if self.over:
            self.act("yellow", now)
        return self.carry_on()

    def handle(self, event: Event, now: Now) -> Phase | None:
        match now.phase, event:
            case "decided", Timeout():
                return show.ENDING
            case (_, Press("red" | "yellow" as button)) | ("play", Press("black" | "blue" as button)):
                self.act(button, now)
                return self.carry_on()
            case "play", Press("green"):  # it only wakes the screens
                return self.carry_on()
        return None

    def act(self, button: str, now: Now) -> None:
        horses = self.tally.home[self.tally.turn]
        self.note.clear()
        match button:
            case "yellow":
                self.undo(now)
            case "black":
                self.pass_turn()
            case "blue" if horses < HORSES:
                self.set_home(horses + 1, now)
                self.host.play(tunes.VICTORY if horses + 1 == HORSES else tunes.WIN)
            case "red" if horses > 0:
                self.set_home(horses - 1, now)
                self.host.play(tunes.BACK)
        self.digits.stop(self.tally)
        self.save()

    def undo(self, now: Now) -> None:
        self.note.tell(self.can_undo, now)
        if self.can_undo:
            self.history.pop()
        self.host.play(tunes.BACK)

    def pass_turn(self) -> None:
        turn, home, finished = self.tally
        self.record(Progress(next_player(turn, len(home), finished), home, finished))
        self.host.play(tunes.MOVE)

    def set_home(self, horses: int, now: Now) -> None:
        turn, home, finished = self.tally
        finished = tuple(player for player in finished if player != turn)
        if horses == HORSES:
            finished = (*finished, turn)
            self.digits.spin(turn, now)
        self.record(Progress(turn, (*home[:turn], horses, *home[turn + 1 :]), finished))

    def record(self, tally: Progress) -> None:
        if tally != self.tally:
            self.history = [*self.history[-show.MAX_UNDO :], tally]

    def view(self, now: Now) -> Frame:
        turn, home, finished = self.tally
        colour, name = COLOURS[turn], self.host.name_of(COLOURS[turn])
        board = Frame(lamps=[colour], digits=self.digits.view(self.tally, now), scores=home)
        if not now.within(show.AWAKE):  # the lamp and digits are the whole game, so every press still counts
            return board
        has_yellow = "yellow" in self.host.roles
        passing = say("Black pass, Yellow undo") if has_yellow else say("Black: pass")
        if turn in finished:
            place = Row(say(show.PLACES[finished.index(turn)]), role="text")
            text = [Row(name, colour, role="title"), Row(say("All home!"), role="text"), place]
            hint = (say("Yellow: undo") if has_yellow else "") if self.over else passing
        else:
            heading = Row(say("{name}'s turn", name=name), colour, role="title")
            text = [heading, show.horses_home(home[turn], HORSES)]
            hint = f"{say('Blue +1 home, Red -1')}\n{passing}"
        if note := self.note.view(now):
            text.append(Row(note, "yellow", role="text"))
        return board.replace(text=text, hint=hint)
