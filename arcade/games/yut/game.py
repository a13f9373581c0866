"""The options, and the shows that open and close a game. Between them, one of the modes has the cabinet."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from arcade import COLOURS, MS, Frame, Game, Host, Option, Row, Setting, phrase, say
from arcade import Event, Hold, Now, Over, Phase, Press, Start, Timeout
from arcade.games.yut import show

if TYPE_CHECKING:  # each mode is imported as it is chosen
    from arcade.games.yut.referee import Referee
    from arcade.games.yut.scorekeeper import Scorekeeper

CHECKPOINT_VERSION = 1
BUTTONS = (*COLOURS, "black")

REFEREE = {"mode": ["referee"]}
MODES = {"scorekeeper": phrase("Scorekeeper"), "referee": phrase("Referee")}
SEATS = {"person": phrase("Person"), "computer": phrase("Computer")}
LEVELS = {"easy": phrase("Easy"), "normal": phrase("Normal"), "hard": phrase("Hard")}
STICKS = {"cabinet": phrase("On the screen"), "real": phrase("Real ones")}
SHORTCUTS = {"optional": phrase("Your choice"), "forced": phrase("Always")}
THROWS = {"banked": phrase("Saved up"), "at once": phrase("Used at once")}


def _seat(label: str, number: int) -> Option[str]:
    only = {**REFEREE, "players": range(max(2, number), 5)}
    return Option("person", SEATS, only=only, label=label, words=SEATS)


class Yut(Game):
    name = "yut"
    title = phrase("Yut Nori")
    version = 3  # 1 took every double tap and its scorekeeper never ended. 2's scorekeeper took them too
    kept_versions: ClassVar = {1: {"level": "hard"}, 2: {"level": "hard"}}
    ranking = None
    scores_are_places = True
    waiting = Frame()

    players = Option(4, (2, 3, 4), label=phrase("Players"))
    mode = Option("scorekeeper", MODES, label=phrase("Mode"), words=MODES)
    red_seat = _seat(phrase("Red is played by"), 1)
    green_seat = _seat(phrase("Green is played by"), 2)
    blue_seat = _seat(phrase("Blue is played by"), 3)
    yellow_seat = _seat(phrase("Yellow is played by"), 4)
    sticks = Option("cabinet", STICKS, only=REFEREE, label=phrase("Sticks"), words=STICKS)
    level = Option("easy", LEVELS, only=REFEREE, label=phrase("The computer's level"), words=LEVELS)
    horses = Option(4, (1, 2, 3, 4), only=REFEREE, label=phrase("Horses"))
    shortcuts = Option("optional", SHORTCUTS, only=REFEREE, label=phrase("Shortcuts"), words=SHORTCUTS)
    throws = Option("banked", THROWS, only=REFEREE, label=phrase("Extra throws"), words=THROWS)
    back_do = Option(False, (False, True), only=REFEREE, label=phrase("Back-do"))
    flat_chance = Option(
        0.6, (0.4, 0.5, 0.6, 0.7), high=0.7, only=REFEREE, label=phrase("Chance of a flat side")
    )
    pace_ms = Setting(1200, low=100, high=10_000, label=phrase("Time to read a move"), unit=phrase("{n} ms"))

    @classmethod
    def parts_needed(cls, options: Mapping[str, Any]) -> Collection[str]:
        outputs = [*(f"lamps.{colour}" for colour in COLOURS[: options["players"]]), "digits"]
        if options["mode"] == "referee":  # its picture says all that the lamps and the digits do
            outputs = [f"{output} or picture" for output in outputs]
        return ["black", "blue", "red", *outputs]

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        if host.saved and host.saved["version"] != CHECKPOINT_VERSION:
            raise ValueError(f"this release cannot open a Yut game saved as version {host.saved['version']}")
        self.keeper = self.referee() if self.mode == "referee" else self.scorekeeper()

    def scorekeeper(self) -> "Scorekeeper":
        from arcade.games.yut.scorekeeper import Scorekeeper

        return Scorekeeper(self.host, self.players, self.save)

    def referee(self) -> "Referee":
        from arcade.games.yut.match import YutMatch
        from arcade.games.yut.referee import Referee
        from arcade.games.yut.rules import Rules

        rules = Rules(
            self.horses, self.shortcuts == "forced", self.throws == "banked", self.back_do, self.flat_chance
        )
        return Referee(
            self.host,
            YutMatch(rules, self.players, self.host.seed),
            self.save,
            people=self.people(),
            level=self.level,
            real_sticks=self.sticks == "real",
            pace=self.pace_ms * MS,
        )

    def people(self) -> set[int]:
        """The players who are not the computer."""
        seats = (self.red_seat, self.green_seat, self.blue_seat, self.yellow_seat)[: self.players]
        return {player for player, seat in enumerate(seats) if seat == "person" or self.mode != "referee"}

    def save(self) -> None:
        self.host.save({"version": CHECKPOINT_VERSION, **self.keeper.facts()})

    def stations(self) -> list[list[int]]:
        """Where each player's horses stand. The scorekeeper knows no board."""
        return self.keeper.stations()

    def scoreboard_extras(self) -> Mapping[str, Any]:
        return {
            "stations": self.stations(),
            "caption": say("Horses at home"),
            "result_caption": say("Places"),
        }

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        answer, version = self.play(event, now), self.host.version
        takes_every_tap = version == 1 or (version == 2 and self.mode != "referee")
        if (
            isinstance(event, Press)
            and not takes_every_tap
            and _changed_the_screen(event.button, now, answer)
        ):
            now.drop_double_tap()
        return answer

    def play(self, event: Event, now: Now) -> Phase | Over | None:
        match now.phase, event:
            case _, Start():
                self.save()
                return self.keeper.carry_on() if self.host.saved else show.OPENING
            case "flash", Timeout():
                return show.COUNTING
            case "count", Timeout():
                return self.keeper.carry_on()
            case "flash" | "count", Press(button) if button in BUTTONS:
                return self.keeper.carry_on()
            case "ending", Press("yellow"):
                return self.keeper.take_ending_back(now)
            case "ending", Timeout() | Hold():
                places, winners = self.keeper.tally.places(), self.keeper.tally.finished[:1]
                unranked = [
                    seat for seat, place in enumerate(places) if not (place and seat in self.people())
                ]
                return Over(places, unranked, locked=show.LOCKED, leave=not winners, winners=winners)
            case "flash" | "count" | "ending", _:
                return None
            case _, Hold():
                return show.ENDING
        return self.keeper.handle(event, now)

    def view(self, now: Now) -> Frame:
        tally, name_of = self.keeper.tally, self.host.name_of
        match now.phase:
            case "flash":
                frame = show.flashing(self.greeting(), say("Tap to skip"), now)
            case "count":
                frame = show.counting(self.how_to_play(), say("Tap to skip"), self.players, now)
            case "over" if tally.finished:
                frame = show.podium(tally, name_of, now)
            case "ending" | "over":
                frame = show.flashing(show.results(tally, name_of), self.way_back(), now)
            case _:
                return self.keeper.view(now)
        return frame.replace(scores=tally.home)

    def greeting(self) -> list[Row]:
        aim = say("Race all your horses round the board and home")
        return [Row(say(self.title), role="title"), Row(aim, role="text")]

    def how_to_play(self) -> list[Row]:
        if self.mode == "referee":
            tips = [
                say("Land on a rival's horse to send it back."),
                say("Stop on a top corner for a shortcut."),
            ]
        else:
            tips = [
                say("Play on a real board, and count your horses here."),
                say("No board? Set the mode to Referee."),
            ]
        return [Row(tip, role="text") for tip in tips]

    def way_back(self) -> str:
        """What yellow does during the closing show."""
        if "yellow" not in self.host.roles:
            return ""
        if not self.keeper.over:
            return say("Yellow: play on")
        return say("Yellow: undo") if self.keeper.can_undo else ""


def _changed_the_screen(button: str, now: Now, answer: Phase | Over | None) -> bool:
    """Counting sticks or horses and looking through the moves are no such change, so they can be quick."""
    if not isinstance(answer, Phase):
        return False
    has_woken, has_undone = now.elapsed >= show.AWAKE and now.phase != "play", button == "yellow"
    has_passed = (now.phase, button) == ("play", "black")
    return has_woken or has_undone or has_passed or answer.name not in (now.phase, "enter")
