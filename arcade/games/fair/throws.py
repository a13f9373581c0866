"""Throws: skee-ball, hoops or a shooting gallery. Each switch has its points, until balls or time run out."""

from collections.abc import Mapping
from typing import Any

from arcade import MS, SECOND, Frame, Host, Input, Mover, Setting, Title, phrase, say, say_n
from arcade import Event, Now, Over, Phase, Timer
from arcade.games.fair.sensors import Sensors, rattle_setting
from arcade.games.fair.show import bar
from arcade.games.fair.turns import FLASH, Turns
from arcade.sounds import tunes

WORTH = {"target1": 10, "target2": 20, "target3": 30, "target4": 50}
LIMIT: dict[str, Any] = {"words": {0: phrase("No limit")}, "help": phrase("0 is no limit.")}


class Throws(Turns):
    name = "throws"
    title = Title(phrase("Throws"))

    points = Input(
        WORTH,
        low=-1_000_000,
        scoring=True,
        label=phrase("Points"),
        help=phrase("The rings of skee-ball, a hoop, or the targets of a shooting gallery."),
    )
    balls = Setting(9, high=999, scoring=True, label=phrase("Balls"), **LIMIT)
    seconds = Setting(0, high=3600, scoring=True, label=phrase("Time"), unit=phrase("{n} s"), **LIMIT)
    counter = Input(
        "",
        shared=True,
        label=phrase("Switch that counts the balls"),
        help=phrase("Every ball passes it at the end, so that a miss counts too."),
    )
    one_score_ms = Setting(0, high=60_000, label=phrase("Pause after a score"), unit=phrase("{n} ms"))
    rattle_ms = rattle_setting(150)
    double_last_s = Setting(
        0, high=3600, scoring=True, label=phrase("Double for the last"), unit=phrase("{n} s")
    )
    fire = Mover("", label=phrase("Gate to open for each turn"))

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.sensors = Sensors([*self.points, self.counter], self.rattle_ms * MS)
        self.counts_down = self.seconds > 0
        self.thrown: int = host.saved.get("thrown", 0) if host.saved else 0
        self.seconds_left = self.seconds
        self.last: tuple[str, int] | None = None  # the switch that scored last in this turn, and when

    @classmethod
    def parts_used(cls, options: Mapping[str, Any]) -> list[str]:
        return [f"lamps.{name}" for name in options["points"]]

    def begin(self, now: Now) -> Phase:
        if self.fire:
            self.host.fire(self.fire)
        if self.seconds:
            now.start_timer("second", SECOND)
        return Phase("play")

    def play(self, event: Event, struck: str, now: Now) -> Phase | Over | None:
        if event == Timer("second"):
            return self.tick(now)
        is_the_same_ball = self.last is not None and now.time - self.last[1] < self.one_score_ms * MS
        if has_scored := struck in self.points and not is_the_same_ball:
            self.score(struck, now)
        if is_a_ball := struck == self.counter if self.counter else has_scored:
            self.thrown += 1
        if is_a_ball and self.thrown == self.balls:
            return self.turn_over(now)
        if (has_scored or is_a_ball) and not self.seconds:  # a turn against the clock is played again
            self.save(thrown=self.thrown)
        return None

    def score(self, switch: str, now: Now) -> None:
        points = self.points[switch]
        self.scores[self.turn] = max(0, self.scores[self.turn] + points * (2 if self.is_double else 1))
        self.last = switch, now.time
        good = tunes.SPENT if points == max(self.points.values()) else tunes.STRIKE
        self.host.effect(good if points > 0 else tunes.DUD)

    def tick(self, now: Now) -> Phase | Over | None:
        self.seconds_left -= 1
        if not self.seconds_left:
            return self.turn_over(now)
        if self.seconds_left == self.double_last_s:
            self.host.play(tunes.MULTIPLIER)
        now.start_timer("second", SECOND)
        return None

    def turn_over(self, now: Now) -> Phase | Over:
        now.stop_timer("second")
        self.thrown, self.seconds_left, self.last = 0, self.seconds, None
        return self.end_turn()

    def has_a_score(self) -> bool:
        return self.thrown > 0 or super().has_a_score()

    @property
    def is_double(self) -> bool:
        return 0 < self.seconds_left <= self.double_last_s

    def status(self) -> str:
        balls = self.balls - self.thrown
        if not self.seconds:
            return say_n("{n} ball left", "{n} balls left", balls) if self.balls else ""
        time = say("{n} s", n=self.seconds_left) + " x2" * self.is_double
        return f"{say_n('{n} ball', '{n} balls', balls)}, {time}" if self.balls else time

    def face(self, now: Now) -> Frame:
        lit = [self.last[0]] if self.last and now.within(FLASH, since=self.last[1]) else []
        left = (self.seconds_left, self.seconds) if self.seconds else (self.balls - self.thrown, self.balls)
        pixels = bar(self.host.pixels, *(left if left[1] else (1, 1)), "white" if lit else self.colour)
        return self.scoring(self.status(), lamps=[self.colour, *lit], rgb=self.colour, pixels=pixels)
