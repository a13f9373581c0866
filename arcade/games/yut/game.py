"""The options, and the shows that open and close a game. Between them, one of the modes has the cabinet."""

from typing import Any

from arcade import COLOURS, MS, SECOND, Frame, Game, Host, Option, Setting
from arcade import Event, Hold, Now, Over, Phase, Press, Start, Timeout
from arcade.games.yut import show
from arcade.games.yut.match import Match
from arcade.games.yut.referee import Referee
from arcade.games.yut.rules import Rules
from arcade.games.yut.scorekeeper import Scorekeeper

CHECKPOINT_VERSION = 1
REFEREE = {"mode": ["referee"]}
SEATS = ("person", "computer")


class Yut(Game):
    name = "yut"
    title = "Yut Nori"
    needs = ("black", "blue", "red", "lamps", "digits")
    ranking = None
    waiting = Frame()

    players = Option(4, (2, 3, 4))
    mode = Option("scorekeeper", ("scorekeeper", "referee"))
    red_seat = Option("person", SEATS, only=REFEREE)
    green_seat = Option("person", SEATS, only=REFEREE)
    blue_seat = Option("person", SEATS, only={**REFEREE, "players": [3, 4]})
    yellow_seat = Option("person", SEATS, only={**REFEREE, "players": [4]})
    sticks = Option("cabinet", ("cabinet", "real"), only=REFEREE)
    horses = Option(4, (1, 2, 3, 4), only=REFEREE)
    shortcuts = Option("optional", ("optional", "forced"), only=REFEREE)
    throws = Option("banked", ("banked", "at once"), only=REFEREE)
    back_do = Option(False, (False, True), only=REFEREE)
    flat_chance = Option(0.6, (0.4, 0.5, 0.6, 0.7), high=0.7, only=REFEREE)
    pace_ms = Setting(1200, low=100, high=10_000)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        if host.saved and host.saved["version"] != CHECKPOINT_VERSION:
            raise ValueError(f"this release cannot open a Yut game saved as version {host.saved['version']}")
        self.keeper = self.referee() if self.mode == "referee" else Scorekeeper(host, self.players, self.save)

    def referee(self) -> Referee:
        rules = Rules(
            self.horses, self.shortcuts == "forced", self.throws == "banked", self.back_do, self.flat_chance
        )
        seats = (self.red_seat, self.green_seat, self.blue_seat, self.yellow_seat)[: self.players]
        return Referee(
            self.host,
            Match(rules, self.players, self.host.seed),
            self.save,
            people={player for player, seat in enumerate(seats) if seat == "person"},
            real_sticks=self.sticks == "real",
            pace=self.pace_ms * MS,
        )

    def save(self, facts: dict[str, Any]) -> None:
        self.host.save({"version": CHECKPOINT_VERSION, **facts})

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        match now.phase, event:
            case _, Start():
                return self.keeper.carry_on() if self.host.saved else show.OPENING
            case "flash", Timeout():
                return show.COUNTING
            case "count", Timeout():
                return self.keeper.carry_on()
            case "flash" | "count", Press(button) if button in (*COLOURS, "black"):
                return self.keeper.carry_on()
            case "ending", Press("yellow"):
                return self.keeper.take_ending_back()
            case "ending", Timeout() | Hold():
                # Whoever was tapping to hurry the game on should still see who won.
                return Over(self.keeper.tally.places(), locked=2 * SECOND, leave=not self.keeper.over)
            case "flash" | "count" | "ending", _:
                return None
            case _, Hold():
                return show.ENDING
        return self.keeper.handle(event, now)

    def view(self, now: Now) -> Frame:
        match now.phase:
            case "flash":
                return show.flashing([self.title], "Tap to skip", now)
            case "count":
                return show.counting([self.title], "Tap to skip", self.players, now)
            case "over" if self.keeper.over:
                return show.podium(self.keeper.tally)
            case "ending" | "over":
                hint = "Yellow: undo" if self.keeper.over else "Yellow: play on"
                return show.flashing(["Game over", *show.results(self.keeper.tally)], hint, now)
        return self.keeper.view(now)
