"""A ball, and what a strike is worth. Switches, groups, shots and milestones all come down to awards."""

from typing import NamedTuple

from arcade import MS, SECOND, label_of, say
from arcade.games.pinball.clock import BallClock
from arcade.games.pinball.player import Player
from arcade.games.pinball.tables.model import Award, HurryUp, Mode

HURRY_UP_STEP = 100 * MS
LARGEST_MULTIPLIER = 10**4000  # a score can have only a few more digits than this
BOUNCE = 500 * MS  # two drains as close as this may be one ball's

Awards = list[tuple[str, Award]]  # each with what it was given for


class Strike(NamedTuple):
    """What came of a strike, for the screens and the sound."""

    switch: str
    at: int
    points: int
    counted: bool  # whether it did anything at all
    spent: bool
    awards: Awards
    extra_ball: bool


class Drain(NamedTuple):
    """What the end of a ball earned."""

    player: Player
    at: int
    time_points: int
    bonus: int
    awards: Awards


class Ball:
    """One turn at the table, however many balls it has in play."""

    def __init__(
        self, player: Player, number: int, extra: bool = False, saved: bool = False, bonus: int = 0
    ) -> None:
        self.table = player.table
        self.player = player
        self.number = number
        self.extra = extra
        self.saved = saved
        self.bonus = bonus  # paid at the drain
        self.clock = BallClock()
        self.in_play = 1  # with those that are yet to be served
        self.had_company = False
        self.doubts = 0  # how many more balls there may be than were counted
        self.last_drain: int | None = None
        self.nudges: list[int] = []  # when the tilt switch counted against it
        self.modes: dict[str, int] = {}  # when each running mode began, the newest last
        self.last_strike: Strike | None = None
        self.last_award: Strike | None = None

    def launch(self, at: int) -> None:
        self.clock, self.player.played = BallClock(at), True
        self.modes = {name: at - so_far for name, so_far in self.player.kept.items()}

    def strike(self, switch: str, at: int) -> Strike:
        own, player = self.table.switches[switch], self.player
        score, multiplier, won = player.score, player.multiplier, player.extra_balls_won
        shares = list(player.advance(switch, self.modes, at))
        direct = [share for share in shares if share.member == switch]
        points = self._points_in_mode(switch, own.points + sum(share.points for share in direct))
        points += sum(share.points for share in shares if share.member != switch)
        awards = [(own.says or label_of(switch), own.award)] if own.award else []
        awards += [
            (label_of(share.group), self.table.groups[share.group].award)
            for share in shares
            if share.completed
        ]
        awards += self._skill_shot(switch, at) + self._collect_hurry_ups(switch, at)
        self.bonus += own.bonus
        awards = self._settle(points, awards, multiplier, at)
        counted, spent = bool(points or own.bonus or awards or shares), any(share.spent for share in direct)
        strike = Strike(
            switch, at, player.score - score, counted, spent, awards, player.extra_balls_won > won
        )
        self.last_strike, self.last_award = strike, strike if awards else self.last_award
        return strike

    def lose_one(self, at: int) -> None:
        self.doubts += self.last_drain is not None and at - self.last_drain < BOUNCE
        self.in_play, self.last_drain = self.in_play - 1, at
        if self.in_play <= 1:
            self.modes = {name: began for name, began in self.modes.items() if not self._mode(name).multiball}

    def end(self, at: int, time_points: int, is_saved: bool) -> Drain:
        """A ball that is saved keeps its bonus for its real end, and its modes that have no time limit."""
        player, bonus, awards = self.player, 0, []
        player.score += time_points
        while True:  # the bonus can reach a milestone, and that can add to the bonus
            if not is_saved:
                paid, self.bonus = self.bonus * player.multiplier, 0
                player.score, bonus = player.score + paid, bonus + paid
            if not (reached := self._settle(0, [], player.multiplier, at)):
                break
            awards += reached
        player.kept = {
            name: at - began
            for name, began in self.modes.items()
            if not (mode := self._mode(name)).multiball and (mode.keep or (is_saved and not mode.seconds))
        }
        for name, group in self.table.groups.items():
            if group.reset == "ball" and not is_saved:
                player.refill(name)
        return Drain(player, at, time_points, bonus, awards)

    def run_out(self, at: int) -> int | None:
        """Ends each mode and refills each group whose time is up. Returns when the next one's will be."""
        timed = ((name, began) for name, began in self.modes.items() if self._mode(name).seconds)
        ends = {name: began + self._mode(name).seconds * SECOND for name, began in timed}
        self.modes = {name: began for name, began in self.modes.items() if ends.get(name, at + 1) > at}
        for name in [name for name, end in self.player.refills.items() if end <= at]:
            self.player.refill(name)
        return min((end for end in (*ends.values(), *self.player.refills.values()) if end > at), default=None)

    def hurry_up_value(self, mode: str, hurry_up: HurryUp, steps: int) -> int:
        """What it is worth, before the multiplier, so many steps after its mode began."""
        all_steps = self._mode(mode).seconds * SECOND // HURRY_UP_STEP
        return hurry_up.points - (hurry_up.points - hurry_up.down_to) * min(steps, all_steps) // all_steps

    def _mode(self, name: str) -> Mode:
        return self.table.modes[name]

    def _settle(self, points: int, awards: Awards, multiplier: int, at: int) -> Awards:
        """Scores the points and gives the awards, and then each milestone's. Returns all that it gave."""
        player, waiting = self.player, self.table.milestones
        player.score = max(0, player.score + (points + sum(award.points for _, award in awards)) * multiplier)
        for _, award in awards:
            self._give(award, at)
        if player.milestones == len(waiting) or player.score < waiting[player.milestones].at:
            return awards
        reached = [each for each in waiting[player.milestones :] if each.at <= player.score]
        player.milestones += len(reached)
        return awards + self._settle(0, [(say("Milestone"), each.award) for each in reached], multiplier, at)

    def _points_in_mode(self, switch: str, usual: int) -> int:
        newest_first = (self._mode(name).points for name in reversed(self.modes))
        return next((points[switch] for points in newest_first if switch in points), usual)

    def _skill_shot(self, switch: str, at: int) -> Awards:
        shot = self.table.skill_shot
        if shot and shot.switch == switch and self.is_fresh and self.clock.at(at) < shot.seconds * SECOND:
            return [(say("Skill shot"), shot.award)]
        return []

    @property
    def is_fresh(self) -> bool:
        """Whether it has struck nothing yet, and so can still make the skill shot."""
        return not (self.last_strike or self.saved)

    def _collect_hurry_ups(self, switch: str, at: int) -> Awards:
        awards = []
        for name, began in list(self.modes.items()):
            mode = self._mode(name)
            if (hurry_up := mode.hurry_up) and hurry_up.switch == switch:
                value = self.hurry_up_value(name, hurry_up, (at - began) // HURRY_UP_STEP)
                award = hurry_up.award._replace(points=hurry_up.award.points + value)
                awards.append((mode.says or label_of(name), award))
                del self.modes[name]
        return awards

    def _give(self, award: Award, at: int) -> None:
        player = self.player
        raised = player.multiplier * award.times_multiplier + award.add_multiplier
        player.multiplier = min(raised, self.table.max_multiplier or LARGEST_MULTIPLIER)
        self.bonus += award.bonus
        self.in_play = min(self.in_play + award.add_balls, self.table.max_balls)
        self.had_company |= self.in_play > 1
        for group in award.undo:
            player.undo(group)
        self.modes.pop(award.stop, None)
        if award.start:
            self.modes.pop(award.start, None)
            self.modes[award.start] = at
        if award.extra_ball and player.extra_balls_won < self.table.max_extra_balls:
            player.extra_balls_won += 1
            player.extra_balls_waiting += 1
