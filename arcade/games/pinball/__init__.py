"""Pinball: balls, turns, tilt and the ball save. What a strike is worth is the table's business."""

from dataclasses import replace
from typing import Any, ClassVar

from arcade import COLOURS, MS, SECOND, Frame, Host, phrase
from arcade import Event, Hold, Now, Over, Phase, Press, Release, Start, Timeout
from arcade.games.pinball import screens
from arcade.games.pinball.kickers import PAUSE, Kickers
from arcade.games.pinball.player import Player
from arcade.games.pinball.scoring import Awards, Ball, Drain
from arcade.games.pinball.setup import PinballSetup, table_folder
from arcade.games.pinball.sounds import Sounds
from arcade.games.pinball.tables.file import CLASSIC
from arcade.games.pinball.tables.model import PinballTable, SwitchRule
from arcade.sounds import tunes

LAST_LOOK = 5 * SECOND  # for a ball that the count may have missed to strike something
MISCOUNT = 60 * SECOND  # with no switch after a multiball, and the balls that are still counted are gone


class Pinball(PinballSetup):
    name = "pinball"
    title = phrase("Pinball")
    launcher = "launch"
    version = 2  # a ball's clock stops in the lane
    kept_versions: ClassVar = {1: {}}

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        table = self._table_to_play()
        self.sounds = Sounds(host, table, table_folder(host.options))
        self.seats = [Player(table, colour) for colour in COLOURS[: self.players]]
        self.ball, *self.to_come = (Ball(p, n + 1) for n in range(self.balls) for p in self.seats)
        self.drained: Drain | None = None  # the end of the last ball
        self.senses_lane = self.launch_on == "release" and host.version != 1
        self.kickers = Kickers(host, table, self.senses_lane)
        if host.saved:
            self.restore(host.saved)

    def _table_to_play(self) -> PinballTable:
        table = self.table
        if table is not CLASSIC:
            if self.host.version == 1:  # its groups held only switches, whatever their names
                return table._replace(switches=dict.fromkeys(table.members, SwitchRule()) | table.switches)
            return table
        points = (self.strike1_points, self.strike2_points, self.strike3_points, self.strike4_points)
        return CLASSIC._replace(groups={"targets": CLASSIC.groups["targets"]._replace(points=points)})

    def save(self) -> None:
        """At each launch and drain, so a ball that a power cut ends is played again from its launch."""
        ball = {"extra": self.ball.extra, "saved": self.ball.saved, "bonus": self.ball.bonus}
        self.host.save(
            {"seats": [player.facts() for player in self.seats], "to_come": len(self.to_come), "ball": ball}
        )

    def restore(self, facts: dict[str, Any]) -> None:
        for player, saved in zip(self.seats, facts["seats"], strict=True):
            player.restore(saved)
        ball, *self.to_come = [self.ball, *self.to_come][-1 - facts["to_come"] :]
        self.ball = Ball(ball.player, ball.number, **facts["ball"])
        if self.table.serve and not self.senses_lane:  # the last ball to be served may still be in the lane
            self.ball.doubts = 1

    @property
    def tilted(self) -> bool:
        return len(self.ball.nudges) > self.tilt_warnings

    def powers_flippers(self, phase: str) -> bool:
        return phase == "ball" and not self.tilted

    @property
    def balls_out(self) -> int:
        return self.ball.in_play - self.kickers.wanted

    @property
    def top(self) -> int:
        return max(player.score for player in self.seats)

    @property
    def leads(self) -> bool:
        """Whether the ball's player is past the record that stood as the game began, and everybody else."""
        player, record = self.ball.player, self.host.best or 0
        rivals = (other.score for other in self.seats if other is not player)
        return record > 0 and player.score > max([record, *rivals])

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        self.ball.run_out(now.time)
        self.kickers.follow(event, now)
        answer = self.follow_the_rules(event, now) if now.phase == "ball" else self.between_balls(event, now)
        ball = self.ball
        is_rolling = not isinstance(answer, Over) and (answer.name if answer else now.phase) == "ball"
        if isinstance(event, Press) and not self.tilted:
            ball.player.rotate(event.button, ball.modes if is_rolling else ball.player.kept)
        if is_rolling:
            ball.clock.run(ball.in_play != 1 or not self.kickers.lane_is_taken(now), now.time)
        if due := ball.run_out(now.time):
            now.start_timer("rules", max(MS, due - now.time))
        self.sounds.accompany(ball if self.music and is_rolling and not self.tilted else None)
        return answer

    def between_balls(self, event: Event, now: Now) -> Phase | Over | None:
        match now.phase, event:
            case _, Start():
                self.call_for_a_ball(now, after=MS)
                return Phase("waiting")
            case _, Press("launch"):
                return self.launch(now)
            case _, Hold() if any(player.played for player in self.seats):
                return self.finish()
            case _, Press("drain") if self.ball.doubts:  # a ball that was freed has come down
                self.ball.doubts -= 1
            case ("drained", Timeout()) | ("waiting", Press()):  # a press wakes the screens
                return Phase("waiting")
        return None

    def follow_the_rules(self, event: Event, now: Now) -> Phase | Over | None:
        ball = self.ball
        match event:
            case Press("drain"):
                return self.lose_one(now) if ball.in_play else None
            case Press(switch) if switch in ball.table.switches:
                ball.in_play = ball.in_play or 1
                self.strike(switch, now)
                return self.rolling(now)
            case Press("launch") if self.kickers.unlaunched:
                ball.in_play, self.kickers.unlaunched = ball.in_play or 1, False
                return self.rolling(now)
            case Press("launch") if not ball.in_play:  # the next ball is in a hurry
                answer = self.end_ball(now, ago=now.elapsed)
                return answer if isinstance(answer, Over) else self.launch(now)
            case Press("launch") | Release("launch") if self.senses_lane:
                return self.rolling(now)
            case Press("tilt"):
                self.nudge(now)
                return self.rolling(now)
            case Timeout():
                return self.end_ball(now, ago=now.elapsed, is_lost=ball.in_play > 0)
            case Hold():
                self.drain(now)
                return self.finish()
        return None

    def rolling(self, now: Now) -> Phase | None:
        """Begins the wait for the next switch again, unless this is the last look for a ball."""
        lasts = self.idle_s * SECOND
        if self.ball.had_company and not self.kickers.lane_is_taken(now):
            lasts = min(lasts, MISCOUNT)
        return Phase("ball", lasts=lasts) if self.ball.in_play else None

    def call_for_a_ball(self, now: Now, after: int = PAUSE) -> None:
        self.ball.doubts += self.kickers.free(now)
        self.kickers.start_afresh()
        self.kickers.want(1, now, after)

    def launch(self, now: Now) -> Phase | None:
        self.ball.doubts += self.kickers.free(now)
        self.kickers.start_afresh()
        self.ball.launch(now.time)
        self.save()
        self.host.effect(tunes.LAUNCH)
        return self.rolling(now)

    def strike(self, switch: str, now: Now) -> None:
        if self.tilted:
            return
        led, in_play = self.leads, self.ball.in_play
        strike = self.ball.strike(switch, now.time)
        self.fire_for(strike.awards)
        self.kickers.want(self.ball.in_play - in_play, now)
        self.host.effect(tunes.RECORD if self.leads and not led else self.sounds.of(strike))

    def fire_for(self, awards: Awards) -> None:
        for name in dict.fromkeys(award.fire for _, award in awards if award.fire):
            self.host.fire(name)

    def nudge(self, now: Now) -> None:
        nudges = self.ball.nudges
        still_swinging = nudges and now.within(self.tilt_settle_ms * MS, nudges[-1])
        if not (self.tilted or still_swinging):
            nudges.append(now.time)
            self.host.effect(tunes.TILT if self.tilted else tunes.WARNING)

    def can_save(self, now: Now) -> bool:
        forfeit = self.ball.saved or self.tilted
        return not forfeit and self.ball.clock.within(self.ball_save * SECOND, now)

    def lose_one(self, now: Now) -> Phase | Over | None:
        """The count can be wrong, so the last drain is not taken on trust where there is cause for doubt."""
        ball = self.ball
        if "drain" in ball.table.switches:
            self.strike("drain", now)
        ball.lose_one(now.time)
        if not ball.in_play and self.kickers.hold_a_ball(now):
            ball.in_play, ball.had_company = 1, True
        if ball.in_play:
            return self.rolling(now)
        if ball.doubts:
            ball.doubts -= 1
            return Phase("ball", lasts=LAST_LOOK)
        return self.end_ball(now)

    def end_ball(self, now: Now, ago: int = 0, is_lost: bool = False) -> Phase | Over:
        is_saved = not is_lost and self.can_save(replace(now, time=now.time - ago))
        ball, player = self.ball, self.ball.player
        self.drain(now, ago, is_saved)
        if is_saved:
            self.ball = Ball(player, ball.number, ball.extra, saved=True, bonus=ball.bonus)
            self.ball.nudges = ball.nudges
        elif player.extra_balls_waiting:
            player.extra_balls_waiting -= 1
            self.ball = Ball(player, ball.number, extra=True)
        elif self.to_come:
            self.ball = self.to_come.pop(0)
        else:
            return self.finish()
        self.call_for_a_ball(now)
        self.save()
        self.host.effect(tunes.SAVED if is_saved or self.ball.extra else tunes.DRAIN)
        return Phase("waiting") if is_saved else Phase("drained", lasts=3 * SECOND, until_read=True)

    def drain(self, now: Now, ago: int = 0, is_saved: bool = False) -> None:
        ball, time_points = self.ball, 0
        if self.tilted:
            ball.bonus = 0
        elif self.ms_per_point:
            time_points = ball.clock.at(now.time - ago) // (self.ms_per_point * MS)
        self.drained = ball.end(now.time, time_points, is_saved)
        self.fire_for(self.drained.awards)

    def finish(self) -> Over:
        self.host.effect(tunes.RECORD if self.top > (self.host.best or 0) else tunes.DRAIN)
        absent = [seat for seat, player in enumerate(self.seats) if not player.played]
        over = Over([player.score for player in self.seats], absent=absent)
        return over if self.table.serve else replace(over, again=["launch"])

    def view(self, now: Now) -> Frame:
        if now.phase == "over":
            return screens.over(self, now)
        if now.phase != "ball" and not now.within(self.dark_s * SECOND):
            return Frame()  # a game can stand between balls for days, and that would burn into the OLED
        frame = screens.rolling(self, now) if now.phase == "ball" else screens.waiting(self, now)
        return screens.stuck(self, now, switch, frame) if (switch := self.kickers.stuck(now)) else frame
