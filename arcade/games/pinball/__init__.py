"""Pinball: balls, turns, tilt and the ball save. What a strike is worth is the table's business."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, ClassVar

from arcade import COLOURS, MS, SECOND, File, Frame, Game, Host, Option, Setting, phrase, say
from arcade import Event, Hold, Now, Over, Phase, Press, Release, Start, Timeout, Timer
from arcade.games.pinball import lamps, screens
from arcade.games.pinball.clock import BallClock
from arcade.games.pinball.sounds import Sounds
from arcade.games.pinball.scoring import Ball, Drain, Player
from arcade.games.pinball.tables import cabinet
from arcade.games.pinball.tables.file import CLASSIC, MAX_KIB, parse_table
from arcade.games.pinball.tables.model import PinballTable
from arcade.sounds import tunes


class Pinball(Game):
    name = "pinball"
    title = phrase("Pinball")
    launcher = "launch"
    version = 2  # a ball's clock stops in the lane
    kept_versions: ClassVar = {1: {}}

    players = Option(1, (1, 2, 3, 4), label=phrase("Players"))
    balls = Option(1, (1, 2, 3, 4, 5), scoring=True, label=phrase("Balls"))
    ball_save = Option(
        0, (0, 3, 5, 10, 15, 20, 30), high=300, scoring=True, label=phrase("Ball save"), unit=phrase("{n} s")
    )
    table = File(parse_table, CLASSIC, scoring=PinballTable.scoring, max_kib=MAX_KIB, label=phrase("Table"))
    launch_on = Setting(
        "press",
        choices=("press", "release"),
        label=phrase("A ball starts"),
        words={"press": phrase("As the launch switch closes"), "release": phrase("As it opens")},
    )
    greeting = Setting[tuple[str, ...]]((), most=4, label=phrase("Greeting"))
    music = Setting(True, label=phrase("Music"))
    strike1_points = Setting(100, scoring=True, label=phrase("First strike"))
    strike2_points = Setting(200, scoring=True, label=phrase("Second strike"))
    strike3_points = Setting(300, scoring=True, label=phrase("Third strike"))
    strike4_points = Setting(1000, scoring=True, label=phrase("Fourth strike"))
    ms_per_point = Setting(100, low=1, scoring=True, label=phrase("Time for a point"), unit=phrase("{n} ms"))
    tilt_warnings = Setting(2, high=9, scoring=True, label=phrase("Tilt warnings"))
    tilt_settle_ms = Setting(
        0, high=10_000, label=phrase("Time for the tilt to settle"), unit=phrase("{n} ms")
    )
    idle_s = Setting(300, low=10, high=3600, label=phrase("A ball is lost after"), unit=phrase("{n} s"))
    dark_s = Setting(600, low=10, high=86_400, label=phrase("Goes dark after"), unit=phrase("{n} s"))

    @classmethod
    def table_of(cls, options: Mapping[str, Any]) -> PinballTable:
        return cls.table.parsed(options.get("table"))

    @classmethod
    def parts_needed(cls, options: Mapping[str, Any]) -> Collection[str]:
        return ("launch", "drain", *cls.table_of(options).switches)

    @classmethod
    def parts_used(cls, options: Mapping[str, Any]) -> Collection[str]:
        table = cls.table_of(options)
        return ("tilt", "lamps.flippers", *(f"lamps.{lamp}" for lamp in lamps.all_of(table)))

    @classmethod
    def parts_opening(cls, options: Mapping[str, Any]) -> Collection[str]:
        return ("launch",) if options.get("launch_on") == "release" else ()

    @classmethod
    def waiting_frame_for(cls, options: Mapping[str, Any]) -> Frame:
        return Frame(screens.greeting(options["greeting"], cls.table_of(options)), hint=say("Launch a ball"))

    @classmethod
    def attract_lamps_for(cls, options: Mapping[str, Any], now: Now) -> Collection[str]:
        show = cls.table_of(options).attract
        return lamps.step_of(show, now) if show else ()

    @classmethod
    def check(
        cls, options: Mapping[str, Any], inputs: Collection[str], lamps: Collection[str]
    ) -> cabinet.Notes:
        return cabinet.check_table(cls, options, table_folder(options), inputs, lamps)

    @classmethod
    def playfield_for(cls, options: Mapping[str, Any]) -> Mapping[str, object] | None:
        table = cls.table_of(options)
        return cabinet.playfield_of(table, bool(cls.parts_opening(options))) if table.places else None

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        table = self._classic_table() if self.table is CLASSIC else self.table
        self.sounds = Sounds(host, table, table_folder(host.options))
        self.seats = [Player(colour) for colour in COLOURS[: self.players]]
        self.ball, *self.to_come = (Ball(table, p, n + 1) for n in range(self.balls) for p in self.seats)
        self.drained: Drain | None = None  # the end of the last ball
        self.senses_lane = self.launch_on == "release" and host.version != 1
        if host.saved:
            self.restore(host.saved)

    def _classic_table(self) -> PinballTable:
        points = (self.strike1_points, self.strike2_points, self.strike3_points, self.strike4_points)
        return CLASSIC._replace(groups={"targets": CLASSIC.groups["targets"]._replace(points=points)})

    def save(self) -> None:
        """At each launch and drain, so a ball that a power cut ends is played again from its launch."""
        ball = {"extra": self.ball.extra, "saved": self.ball.saved, "bonus": self.ball.bonus}
        self.host.save({"seats": list(map(asdict, self.seats)), "to_come": len(self.to_come), "ball": ball})

    def restore(self, facts: dict[str, Any]) -> None:
        for player, saved in zip(self.seats, facts["seats"], strict=True):
            vars(player).update(saved)
        ball, *self.to_come = [self.ball, *self.to_come][-1 - facts["to_come"] :]
        self.ball = replace(ball, **facts["ball"])

    @property
    def tilted(self) -> bool:
        return len(self.ball.nudges) > self.tilt_warnings

    def powers_flippers(self, phase: str) -> bool:
        return phase == "ball" and not self.tilted

    @property
    def top(self) -> int:
        return max(player.score for player in self.seats)

    @property
    def leads(self) -> bool:
        """Whether the ball's player is past the record that stood as the game began, and everybody else."""
        player, record = self.ball.player, self.host.best or 0
        rivals = (other.score for other in self.seats if other is not player)
        return record > 0 and player.score > max([record, *rivals])

    def is_in_lane(self, now: Now) -> bool:
        """Whether a ball is known to lie on the launch switch, which is pressed as the ball leaves."""
        return self.senses_lane and not now.is_pressed("launch")

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        if now.phase == "ball":
            self.ball.clock.run(not self.is_in_lane(now), now.time)
        answer = self.follow_the_rules(event, now)
        is_rolling = (
            answer.name == "ball" if isinstance(answer, Phase) else not answer and now.phase == "ball"
        )
        self.sounds.accompany(self.ball if self.music and is_rolling and not self.tilted else None)
        return answer

    def follow_the_rules(self, event: Event, now: Now) -> Phase | Over | None:
        rolling = Phase("ball", lasts=self.idle_s * SECOND)
        match now.phase, event:
            case _, Start():
                return Phase("waiting")
            case "waiting" | "drained", Press("launch"):
                self.launch(now)
                return rolling
            case "waiting" | "drained", Hold() if any(player.played for player in self.seats):
                return self.finish()
            case "drained", Timeout():
                return Phase("waiting")
            case "waiting", Press():  # wakes the screens
                return Phase("waiting")
            case "ball", Press(switch) if switch in self.table.switches:
                self.strike(switch, now)
                return rolling
            case "ball", Press("launch") | Release("launch") if self.senses_lane:
                return rolling
            case "ball", Timer(mode):
                self.ball.modes.pop(mode, None)
            case "ball", Press("tilt"):
                self.nudge(now)
                return rolling
            case "ball", Press("drain") if self.can_save(now):
                self.drain(now, saved=True)
                self.save()
                self.host.effect(tunes.SAVED)
                return Phase("waiting")
            case "ball", Press("drain"):
                self.drain(now)
                return self.next_ball()
            case "ball", Timeout():
                self.drain(now, lost_for=now.elapsed)  # since the last switch
                return self.next_ball()
            case "ball", Hold():
                self.drain(now)
                return self.finish()
        return None

    def launch(self, now: Now) -> None:
        self.ball.clock, self.ball.player.played = BallClock(now.time), True
        self.save()
        self.host.effect(tunes.LAUNCH)

    def strike(self, switch: str, now: Now) -> None:
        if self.tilted:
            return
        led = self.leads
        strike = self.ball.strike(switch, now.time)
        for _, award in strike.awards:
            if award.start:
                now.start_timer(award.start, self.table.modes[award.start].seconds * SECOND)
        self.host.effect(tunes.RECORD if self.leads and not led else self.sounds.of(strike))

    def nudge(self, now: Now) -> None:
        nudges = self.ball.nudges
        still_swinging = nudges and now.within(self.tilt_settle_ms * MS, nudges[-1])
        if not (self.tilted or still_swinging):
            nudges.append(now.time)
            self.host.effect(tunes.TILT if self.tilted else tunes.WARNING)

    def can_save(self, now: Now) -> bool:
        forfeit = self.ball.saved or self.tilted
        return not forfeit and self.ball.clock.within(self.ball_save * SECOND, now)

    def drain(self, now: Now, lost_for: int = 0, saved: bool = False) -> None:
        """A ball that is saved keeps its bonus for its real end."""
        ball, player = self.ball, self.ball.player
        time_points = bonus = 0
        if not self.tilted:
            time_points = ball.clock.at(now.time - lost_for) // (self.ms_per_point * MS)
            bonus = 0 if saved else ball.bonus * player.multiplier
        player.score += time_points + bonus
        self.drained = Drain(player, now.time, time_points, bonus)
        ball.saved, ball.modes, ball.last_strike, ball.last_award = saved, {}, None, None

    def next_ball(self) -> Phase | Over:
        ball, player = self.ball, self.ball.player
        if player.extra_balls_waiting:
            player.extra_balls_waiting -= 1
            self.ball = Ball(ball.table, player, ball.number, extra=True)
        elif self.to_come:
            self.ball = self.to_come.pop(0)
        else:
            return self.finish()
        self.save()
        self.host.effect(tunes.SAVED if self.ball.extra else tunes.DRAIN)
        return Phase("drained", lasts=3 * SECOND, until_read=True)

    def finish(self) -> Over:
        self.host.effect(tunes.RECORD if self.top > (self.host.best or 0) else tunes.DRAIN)
        absent = [seat for seat, player in enumerate(self.seats) if not player.played]
        return Over([player.score for player in self.seats], absent=absent, again=["launch"])

    def view(self, now: Now) -> Frame:
        match now.phase:
            case "ball":
                return screens.rolling(self, now)
            case "over":
                return screens.over(self, now)
        # A game can stand between balls for days, and that would burn into the OLED.
        return screens.waiting(self, now) if now.within(self.dark_s * SECOND) else Frame()


def table_folder(options: Mapping[str, Any]) -> Path:
    """Where a table's own sound files are."""
    return Path(Pinball.table.write(options.get("table"))).parent
