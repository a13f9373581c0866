"""The referee's turn, one phase after another.

    throw -> enter, or roll -> thrown -> choose, or (think) -> announce -> hop -> landed

Only `throw`, `enter` and `choose` wait for a person. The others pass by themselves, or sooner at a press.
The match changes at once, so a phase that shows a throw or a move draws from the position before it.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import Any

from arcade import COLOURS, MS, Event, Frame, Host, Note, Now, Phase, Press, Row, Timeout, say, tune
from arcade.games.yut import computer
from arcade.games.yut.match import YutMatch
from arcade.games.yut.rules import AGAIN, HOME, Move, Position, station
from arcade.games.yut.screens import YutScreens, Slide
from arcade.games.yut.show import AWAKE, ENDING, SPINNING, DigitShow, Progress, UndoNote
from arcade.sounds import tunes

STEP = {"blue": 1, "red": -1}
ROLL = 600 * MS  # how long the sticks are in the air
TUMBLE = 150 * MS  # how often they turn there
HOP = 180 * MS  # from one station to the next
BLINK = 400 * MS

# The computer judges a few positions and then rests, so a press never waits for more than one slice.
SLICE, REST = 4, 10 * MS


class Referee:
    def __init__(
        self,
        host: Host,
        match: YutMatch,
        save: Callable[[], None],
        *,
        people: Collection[int],
        level: str,
        real_sticks: bool,
        pace: int,
    ) -> None:
        self.host, self.match, self.rules, self.save = host, match, match.rules, save
        self.people, self.level, self.real_sticks, self.pace = people, level, real_sticks, pace
        self.screens = YutScreens(match.rules, host.name_of)
        if host.saved:
            match.restore(host.saved)
        self.digits, self.note = DigitShow(), UndoNote()
        self.before = match.position  # as it was before the throw or move that is being shown
        self.sticks: tuple[bool, ...] = ()  # as they fell, or as they are being entered
        self.moves: list[Move] = []
        self.index = 0  # of the move on the screen, or of the throw that is being entered
        self.thoughts: Iterator[Move] = iter(())

    @property
    def tally(self) -> Progress:
        return _tally(self.match.position)

    @property
    def over(self) -> bool:
        """Nobody is made to watch computers race for the last places."""
        position = self.match.position
        return position.over or (bool(self.people) and all(p in position.finished for p in self.people))

    @property
    def can_undo(self) -> bool:
        return bool(self.match.decisions)

    @property
    def move(self) -> Move:
        return self.moves[self.index]

    def carry_on(self) -> Phase:
        """The phase that the position calls for."""
        self.before = position = self.match.position
        person = position.turn in self.people
        if self.over:
            return ENDING
        if self.rules.must_throw(position):
            return Phase("throw", lasts=None if person else self.pace // 2)
        self.moves, self.index = self.rules.moves(position), 0
        if len(self.moves) == 1:
            return self.showing("announce")
        if person:
            return Phase("choose")
        self.thoughts = computer.think(self.rules, position, self.level)
        return Phase("think", lasts=self.pace // 3)

    def showing(self, phase: str) -> Phase:
        return Phase(phase, lasts=self.pace, until_read=True)

    def facts(self) -> dict[str, Any]:
        return self.match.facts()

    def stations(self) -> list[list[int]]:
        return [list(map(station, team)) for team in self.match.position.teams]

    def take_ending_back(self, now: Now) -> Phase | None:
        return self.undo(now) if self.over else self.carry_on()

    def handle(self, event: Event, now: Now) -> Phase | None:
        match event:
            case Timeout():
                return self.advance(now)
            case Press(button) if button in (*COLOURS, "black"):
                return self.press(button, now)
        return None

    def press(self, button: str, now: Now) -> Phase | None:
        person = self.before.turn in self.people
        self.note.clear()
        match now.phase, button:
            case phase, _ if now.elapsed >= AWAKE:  # it only wakes the screens
                return Phase(phase)
            case "enter", "yellow":
                return Phase("throw")
            case _, "yellow":
                return self.undo(now)
            case "throw", "blue" | "red" if person and self.real_sticks:
                return self.enter(0 if button == "blue" else -1)
            case "throw", _ if person and (self.real_sticks or button in STEP):  # no button that throws
                return Phase("throw")
            case "enter", "blue" | "red":
                return self.enter(self.index + STEP[button])
            case "enter", _:
                self.match.mark()
                self.throw(self.sticks)
                return self.thrown()
            case "choose", "blue" | "red":
                self.index = (self.index + STEP[button]) % len(self.moves)
                self.host.play(tunes.MOVE)
                return Phase("choose")
            case "choose", _:
                self.match.mark()
                return self.hop()
        return self.advance(now)

    def advance(self, now: Now) -> Phase:
        """Ends a phase that needs no decision, because its time is up or somebody has hurried it."""
        match now.phase:
            case "throw":
                self.throw(self.match.sticks())
                self.host.play(tunes.CLATTER)
                return Phase("roll", lasts=ROLL)
            case "roll":
                return self.thrown()
            case "think":
                return self.think()
            case "announce":
                return self.hop()
            case "hop":
                return self.land(now)
        return self.carry_on()

    def enter(self, index: int) -> Phase:
        throws = list(self.rules.odds())
        self.index = index % len(throws)
        self.sticks = self.rules.sticks(throws[self.index])
        self.host.play(tunes.MOVE)
        return Phase("enter")

    def throw(self, sticks: tuple[bool, ...]) -> None:
        self.sticks = sticks
        self.match.throw(self.rules.read(sticks))
        self.save()

    def thrown(self) -> Phase:
        self.host.play(tunes.AGAIN if self.rules.read(self.sticks) in AGAIN else tunes.CHOOSE)
        return self.showing("thrown")

    def think(self) -> Phase:
        best_so_far = list(islice(self.thoughts, SLICE))
        if best_so_far:
            self.index = self.moves.index(best_so_far[-1])
        has_decided = len(best_so_far) < SLICE
        return self.showing("announce") if has_decided else Phase("think", lasts=REST)

    def hop(self) -> Phase:
        self.match.move(self.move)
        self.save()
        self.host.play(_hopping_tune(len(self.move.path)))
        return Phase("hop", lasts=HOP * len(self.move.path))

    def land(self, now: Now) -> Phase:
        player, holder = self.before.turn, self.before.holder(self.move.end)
        if player in self.match.position.finished:
            self.digits.spin(player, now)
            self.host.play(tunes.VICTORY)
            return Phase("landed", lasts=SPINNING, until_read=True)
        if self.move.end == HOME:
            self.host.play(tunes.WIN)
        elif holder is not None:
            self.host.play(tunes.STACK if holder == player else tunes.CAPTURE)
        else:
            return Phase("landed", lasts=self.pace // 3)
        return self.showing("landed")

    def undo(self, now: Now) -> Phase | None:
        self.note.tell(has_undone := self.match.undo(), now)
        if not has_undone:
            self.host.play(tunes.FOUL)
            return None
        self.save()
        self.digits.stop(self.tally)
        self.host.play(tunes.BACK)
        return self.carry_on()

    def view(self, now: Now) -> Frame:
        shown = self.match.position if now.phase == "landed" else self.before
        text, hint, picture, short = self.screen(now) if now.within(AWAKE) else Slide([])
        if note := self.note.view(now):
            text = [Row(note, "yellow", role="text"), *text[1:]]
            short = text[:1]
        lamps, digits = [COLOURS[self.before.turn]], self.digits.view(_tally(shown), now)
        scores = _tally(shown).home
        return Frame(text, hint=hint, short=short, picture=picture, lamps=lamps, digits=digits, scores=scores)

    def screen(self, now: Now) -> Slide:
        screens, before, after = self.screens, self.before, self.match.position
        person = before.turn in self.people
        whose = say("The only move") if len(self.moves) == 1 else ""
        if not person:
            whose = say("Computer's move")
        match now.phase:
            case "throw" if person:
                return screens.your_throw(
                    before, self.real_sticks, self.can_undo and "yellow" in self.host.roles
                )
            case "throw" | "think":
                return screens.computer(before, is_throwing=now.phase == "throw")
            case "enter":
                return screens.enter(before, self.sticks)
            case "roll":
                return screens.roll(before, now.steps(TUMBLE))
            case "thrown":
                return screens.thrown(before, after, self.sticks)
            case "choose":
                return screens.choose(before, self.moves, self.index, blink=now.steps(BLINK) % 2 == 1)
            case "announce":
                return screens.announce(before, self.move, whose)
            case "hop":
                return screens.hop(before, self.move, whose, now.steps(HOP))
        return screens.landed(before, after, self.move, self.over)


def _hopping_tune(steps: int) -> list[Note]:
    """A tick for each step, rising."""
    pitches = ("C5", "D5", "E5", "G5", "A5")[:steps]
    return [note for pitch in pitches for note in tune(f"{pitch}:40 -:{HOP // MS - 40}")]


def _tally(position: Position) -> Progress:
    return Progress(position.turn, tuple(team.count(HOME) for team in position.teams), position.finished)
