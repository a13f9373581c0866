"""Pinball: the scoring of a table with a launch sensor, four targets and a drain."""

from dataclasses import asdict
from typing import Any

from arcade import COLOURS, MS, SECOND, Frame, Game, Host, Option, Setting
from arcade import Event, Hold, Now, Over, Phase, Press, Start, Timeout
from arcade.games.pinball import screens
from arcade.games.pinball.table import TARGETS, Ball, Player
from arcade.sounds import tunes


class Pinball(Game):
    name = "pinball"
    title = "Pinball"
    needs = ("launch", "drain", *TARGETS)
    launcher = "launch"
    waiting = Frame(screens.GREETING, hint="Launch a ball")

    players = Option(1, (1, 2, 3, 4))
    balls = Option(1, (1, 2, 3, 4, 5), scoring=True)
    ball_save = Option(0, (0, 3, 5, 10, 15, 20, 30), high=300, scoring=True)
    strike1_points = Setting(100, scoring=True)
    strike2_points = Setting(200, scoring=True)
    strike3_points = Setting(300, scoring=True)
    strike4_points = Setting(1000, scoring=True)
    ms_per_point = Setting(100, low=1, scoring=True)
    tilt_warnings = Setting(2, high=9, scoring=True)
    tilt_settle_ms = Setting(0, high=10_000)
    idle_s = Setting(300, low=10, high=3600)
    dark_s = Setting(600, low=10, high=86_400)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.points = (self.strike1_points, self.strike2_points, self.strike3_points, self.strike4_points)
        self.seats = [Player(colour) for colour in COLOURS[: self.players]]
        self.ball, *self.to_come = (Ball(p, n + 1) for n in range(self.balls) for p in self.seats)
        self.drained: Player | None = None  # whose ball drained last
        if host.saved:
            self.restore(host.saved)

    def save(self) -> None:
        """Between balls, when the cabinet may stand dark for days and be taken for another game."""
        assert self.drained
        seats = [asdict(player) for player in self.seats]
        facts = {"seats": seats, "to_come": len(self.to_come), "drained": self.seats.index(self.drained)}
        self.host.save(facts | {"ball_saved": self.ball.saved})

    def restore(self, facts: dict[str, Any]) -> None:
        for player, saved in zip(self.seats, facts["seats"], strict=True):
            vars(player).update(saved)
        self.ball, *self.to_come = [self.ball, *self.to_come][-1 - facts["to_come"] :]
        self.ball.saved, self.drained = facts["ball_saved"], self.seats[facts["drained"]]

    @property
    def tilted(self) -> bool:
        return len(self.ball.nudges) > self.tilt_warnings

    @property
    def top(self) -> int:
        return max(player.score for player in self.seats)

    @property
    def leads(self) -> bool:
        """Whether the ball's player has passed a record that stood as the game began."""
        return 0 < (self.host.best or 0) < self.ball.player.score

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        rolling = Phase("ball", lasts=self.idle_s * SECOND)
        match now.phase, event:
            case _, Start():
                return Phase("waiting")
            case "waiting" | "drained", Press("launch"):
                self.ball.launched, self.ball.player.played = now.time, True
                self.host.play(tunes.LAUNCH)
                return rolling
            case "waiting" | "drained", Hold() if self.drained:
                return self.finish()
            case "drained", Timeout():
                return Phase("waiting")
            case "waiting", Press():  # wakes the screens
                return Phase("waiting")
            case "ball", Press(target) if target in TARGETS:
                self.strike(target)
                return rolling
            case "ball", Press("tilt"):
                self.nudge(now)
                return rolling
            case "ball", Press("drain") if self.can_save(now):
                self.drain(now.time)
                self.ball.saved = True
                self.save()
                self.host.play(tunes.SAVED)
                return Phase("waiting")
            case "ball", Press("drain"):
                self.drain(now.time)
                return self.next_ball()
            case "ball", Timeout():
                self.drain(now.time - now.elapsed)  # the ball was lost at the last switch
                return self.next_ball()
            case "ball", Hold():
                self.drain(now.time)
                return self.finish()
        return None

    def strike(self, target: str) -> None:
        if not self.tilted:
            led = self.leads
            sound = self.ball.player.strike(target, self.points)
            self.host.play(tunes.RECORD if self.leads and not led else sound)

    def nudge(self, now: Now) -> None:
        nudges = self.ball.nudges
        still_swinging = nudges and now.within(self.tilt_settle_ms * MS, nudges[-1])
        if not (self.tilted or still_swinging):
            nudges.append(now.time)
            self.host.play(tunes.TILT if self.tilted else tunes.WARNING)

    def can_save(self, now: Now) -> bool:
        forfeit = self.ball.saved or self.tilted
        return not forfeit and now.within(self.ball_save * SECOND, self.ball.launched)

    def drain(self, at: int) -> None:
        self.drained = self.ball.player
        if not self.tilted:
            self.drained.score += (at - self.ball.launched) // (self.ms_per_point * MS)

    def next_ball(self) -> Phase | Over:
        if not self.to_come:
            return self.finish()
        self.ball = self.to_come.pop(0)
        self.save()
        self.host.play(tunes.DRAIN)
        return Phase("drained", lasts=3 * SECOND)

    def finish(self) -> Over:
        self.host.play(tunes.RECORD if self.top > (self.host.best or 0) else tunes.DRAIN)
        absent = [seat for seat, player in enumerate(self.seats) if not player.played]
        return Over([player.score for player in self.seats], unranked=absent, again=["launch"])

    def view(self, now: Now) -> Frame:
        match now.phase:
            case "ball":
                return screens.rolling(self, now)
            case "over":
                return screens.over(self, now)
        # A game can stand between balls for days, and that would burn into the OLED.
        return screens.waiting(self, now) if now.within(self.dark_s * SECOND) else Frame()
