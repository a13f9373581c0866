"""Moles: hit the button under each lamp before its mole ducks. Hitting an empty hole costs a point."""

from collections.abc import Mapping
from typing import Any, ClassVar

from arcade import COLOURS, MS, SECOND, Frame, Game, Host, Input, Option, Row, Title, label_of, phrase, say
from arcade import Event, Now, Over, Phase, Press, Start, Timeout, Timer, tune
from arcade.games.fair.sensors import Sensors
from arcade.games.fair.show import LOCKED, Side, bar, invitation, leaders, table, verdict
from arcade.sounds import tunes

Hole = tuple[str, ...]  # a button for each player. A mole comes up for all, and the first blow takes it
MODES = {"moles": phrase("Moles"), "wall": phrase("Reaction wall")}
FIRST_STAY, LAST_STAY = 1400 * MS, 550 * MS  # how long a mole stays up, as the game begins and as it ends
GRACE = 300 * MS  # a blow that comes this soon after the mole has gone is only late, and costs nothing
WHACK = tune("G5:25 C6:45")


class Moles(Game):
    name = "moles"
    title = Title(phrase("Moles"))
    version = 2
    # Version 1 took a stuck button's flicker for blows, and put moles under it.
    kept_versions: ClassVar[Mapping[int, Mapping[str, Any]]] = {1: {}}

    players = Option(1, (1, 2), scoring=True, label=phrase("Players"))
    seconds = Option(30, (20, 30, 60), high=600, scoring=True, label=phrase("Time"), unit=phrase("{n} s"))
    mode = Option("moles", MODES, scoring=True, label=phrase("Mode"), words=MODES)
    holes = Input(
        list(COLOURS),
        lit=True,
        least=2,
        most=32,
        scoring=True,
        label=phrase("Holes"),
        help=phrase("The lit buttons of whack-a-mole or a reaction wall."),
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        buttons = iter(self.holes)
        self.board: list[Hole] = list(zip(*[buttons] * self.players, strict=False))
        self.sensors = Sensors(self.holes if host.version != 1 else ())
        self.scores = [0] * self.players
        self.seconds_left = self.seconds
        self.up: dict[str, Hole] = {}  # by the name of its timer
        self.emptied = dict.fromkeys(self.board, -GRACE)  # when each hole's last mole went

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        struck = self.sensors.hear(event, now)
        match now.phase, event:
            case _, Start():
                self.host.play(tunes.START)
                return Phase("ready", lasts=(1 + 2 * self.players) * SECOND, until_read=True)
            case "ready", Timeout():
                now.start_timer("end", self.seconds * SECOND)
                now.start_timer("second", SECOND)
                self.light(now) if self.mode == "wall" else self.pop_up(now)
                return Phase("play")
            case "play", Timer("end"):
                self.host.play(tunes.VICTORY)
                return Over(self.scores, locked=LOCKED)
            case "play", Timer("second"):
                self.seconds_left = now.left("end")
                now.start_timer("second", SECOND)
            case "play", Timer("next"):
                self.pop_up(now)
            case "play", Timer(mole) if mole in self.up:
                self.empty(self.up[mole], now)
            case "play", Press(button) if struck or self.host.version == 1:
                for hole in self.board:
                    if button in hole:
                        self.hit(hole, hole.index(button), now)
        if self.mode == "wall" and now.phase == "play" and not {*self.up.values()} & {*self.working(now)}:
            self.light(now)
        return None

    def working(self, now: Now) -> list[Hole]:
        stuck = {*self.sensors.stuck(now)}
        return [hole for hole in self.board if stuck.isdisjoint(hole)]

    def pop_up(self, now: Now) -> None:
        stay = LAST_STAY + (FIRST_STAY - LAST_STAY) * now.left("end") // self.seconds
        rested = (hole for hole in self.working(now) if now.time - self.emptied[hole] >= GRACE)
        if free := [hole for hole in rested if str(hole) not in self.up]:
            hole = self.host.random.choice(free)
            self.up[str(hole)] = hole
            now.start_timer(str(hole), stay)
        now.start_timer("next", stay * self.host.random.randint(40, 100) // 100)

    def light(self, now: Now) -> None:
        """The wall's one light goes to another hole than the one that was just hit, if there is one."""
        holes = [hole for hole in self.working(now) if self.emptied[hole] < now.time] or self.working(now)
        self.up = {str(hole): hole for hole in self.host.random.sample(holes, min(1, len(holes)))}

    def empty(self, hole: Hole, now: Now) -> None:
        del self.up[str(hole)]
        self.emptied[hole] = now.time
        now.stop_timer(str(hole))

    def hit(self, hole: Hole, player: int, now: Now) -> None:
        if str(hole) in self.up:
            self.empty(hole, now)
            self.scores[player] += 1
            self.host.play(WHACK)
        elif now.time - self.emptied[hole] >= GRACE:
            self.scores[player] = max(0, self.scores[player] - 1)
            self.host.play(tunes.DUD)

    def scoreboard_extras(self) -> dict[str, str]:
        return {"caption": say("{n} s", n=self.seconds_left)}

    def view(self, now: Now) -> Frame:
        if now.phase == "ready":
            return Frame(self.rules(), hint=say("A miss costs a point"), scores=self.scores)
        sides = [Side(self.host.name_of(c), c, str(n)) for c, n in zip(COLOURS, self.scores, strict=False)]
        digits: int | str
        if self.players == 1:
            rows, digits = [Row(sides[0].score, role="number")], self.scores[0]
        else:
            rows, digits = table(sides), "{:2}.{:2}".format(*self.scores)
        if now.phase == "over":
            winners = [sides[n] for n in leaders(self.scores) if self.players > 1]
            rows = [verdict(winners, say("Time is up!")), *rows]
            return Frame(rows, hint=invitation(self.host, now), digits=digits, scores=self.scores)
        return Frame(
            [*rows, Row(say("{n} s", n=now.left("end")), "grey", role="text")],
            hint=self.sensors.warning(now),
            lamps=[button for hole in self.up.values() for button in hole],
            pixels=bar(self.host.pixels, now.left("end"), self.seconds, "green")
            if self.host.version != 1
            else (),
            digits=digits,
            scores=self.scores,
        )

    def rules(self) -> list[Row]:
        title = Row(say(MODES[self.mode]), role="title")
        if self.players == 1:
            return [title, Row(say("Hit each lit button"), role="text")]
        if self.holes == list(COLOURS):
            own = [phrase("{name}: red and blue"), phrase("{name}: green and yellow")]
            rules = [say(words, name=self.host.name_of(c)) for c, words in zip(COLOURS, own, strict=False)]
        else:
            sides = zip(COLOURS, self.board[0], strict=False)
            rules = [
                say("{name}: the side with {hole}", name=self.host.name_of(c), hole=label_of(h))
                for c, h in sides
            ]
        return [title, *(Row(rule, c, role="text") for c, rule in zip(COLOURS, rules, strict=False))]
