"""Pinball: the scoring of a table with a launch sensor, four targets and a drain."""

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
    Over,
    Phase,
    Press,
    Setting,
    Start,
    Timeout,
    spell,
)  # fmt: skip
from arcade.sounds import tunes

TARGETS = ("target1", "target2", "target3", "target4")
FULL = 4
GREETING = ("Hell Yeah!", "Pinball!")


class Pinball(Game):
    name = "pinball"
    title = "Pinball"
    needs = ("launch", "drain", *TARGETS)
    launcher = "launch"
    waiting = Frame(GREETING, hint="Launch a ball")

    strike1_points = Setting(100, scoring=True)
    strike2_points = Setting(200, scoring=True)
    strike3_points = Setting(300, scoring=True)
    strike4_points = Setting(1000, scoring=True)
    ms_per_point = Setting(100, low=1, scoring=True)
    idle_s = Setting(300, low=10, high=3600)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.health = dict.fromkeys(TARGETS, FULL)
        self.multiplier = 1
        self.score = 0
        self.launched = 0

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        match now.phase, event:
            case _, Start():
                return Phase("waiting")
            case "waiting", Press("launch"):
                self.launched = now.time
                self.host.play(tunes.LAUNCH)
                return Phase("ball", lasts=self.idle_s * SECOND)
            case "ball", Press(target) if target in TARGETS:
                self.strike(target)
                return Phase("ball", lasts=self.idle_s * SECOND)
            case "ball", Press("drain") | Hold():
                return self.drain(now.time)
            case "ball", Timeout():
                return self.drain(now.time - now.elapsed)  # the ball was lost at the last switch
        return None

    def strike(self, target: str) -> None:
        if self.health[target]:
            points = (self.strike1_points, self.strike2_points, self.strike3_points, self.strike4_points)
            self.score += points[FULL - self.health[target]] * self.multiplier
            self.health[target] -= 1
        if not any(self.health.values()):
            self.health = dict.fromkeys(TARGETS, FULL)
            self.multiplier *= 2

    def drain(self, at: int) -> Over:
        self.score += (at - self.launched) // (self.ms_per_point * MS)
        self.host.play(tunes.DRAIN)
        return Over([self.score], again=["launch"])

    def view(self, now: Now) -> Frame:
        hint = "Launch a ball"
        if now.phase == "waiting":
            text = [*GREETING]
        elif now.phase == "over":
            text = [f"Score: {self.score}", f"High: {max(self.score, self.host.best or 0)}"]
        else:
            text = (
                ["Good Luck!", "You Will Need It!"]
                if now.within(SECOND, self.launched)
                else [str(self.score)]
            )
            hint = f"Multiplier x{self.multiplier}"
        health = list(self.health.values())
        lamps = [colour for colour, left in zip(COLOURS, health, strict=True) if left]
        return Frame(text, hint=hint, lamps=lamps, digits=spell("".join(map(str, health))))
