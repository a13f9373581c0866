"""What a strike is worth on a table, and what each player and each ball carries with it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from arcade import MS, SECOND, say
from arcade.games.pinball.clock import BallClock
from arcade.games.pinball.tables.model import Award, Group, HurryUp, PinballTable

HURRY_UP_STEP = 100 * MS
LARGEST_MULTIPLIER = 10**4000  # a score can have only a few more digits than this


@dataclass
class Player:
    colour: str
    played: bool = False
    score: int = 0
    multiplier: int = 1
    struck: dict[str, int] = field(default_factory=dict)  # by switch, since its group was last refilled
    extra_balls_won: int = 0
    extra_balls_waiting: int = 0

    def left(self, group: Group, switch: str) -> int:
        """How many more strikes a switch takes before it is spent."""
        return len(group.points) - self.struck.get(switch, 0)

    def alive(self, group: Group) -> list[str]:
        return [switch for switch in group.switches if self.left(group, switch)]


class Strike(NamedTuple):
    """What came of a strike, for the screens and the sound."""

    switch: str
    at: int
    points: int
    counted: bool  # whether it did anything at all
    spent: bool
    awards: list[tuple[str, Award]]  # each with what it was given for
    extra_ball: bool


@dataclass
class Ball:
    table: PinballTable
    player: Player
    number: int
    extra: bool = False
    saved: bool = False
    bonus: int = 0  # paid at the drain
    clock: BallClock = field(default_factory=BallClock)
    nudges: list[int] = field(default_factory=list)  # when the tilt switch counted against it
    modes: dict[str, int] = field(default_factory=dict)  # when each running mode began, the newest last
    last_strike: Strike | None = None
    last_award: Strike | None = None

    def strike(self, switch: str, at: int) -> Strike:
        own, player = self.table.switches[switch], self.player
        from_group, spent, awards = self._advance_group(switch)
        in_mode = self._points_in_mode(switch)
        points = own.points + (from_group or 0) if in_mode is None else in_mode
        awards += self._skill_shot(switch, at) + self._collect_hurry_ups(switch, at)
        points = (points + sum(award.points for _, award in awards)) * player.multiplier
        player.score += points
        self.bonus += own.bonus
        won_before = player.extra_balls_won
        for _, award in awards:
            self._give(award, at)
        counted = bool(points or own.bonus or awards) or from_group is not None
        extra_ball = player.extra_balls_won > won_before
        self.last_strike = Strike(switch, at, points, counted, spent, awards, extra_ball)
        if awards:
            self.last_award = self.last_strike
        return self.last_strike

    def hurry_up_value(self, mode: str, hurry_up: HurryUp, steps: int) -> int:
        """What it is worth, before the multiplier, so many steps after its mode began."""
        all_steps = self.table.modes[mode].seconds * SECOND // HURRY_UP_STEP
        return hurry_up.points - (hurry_up.points - hurry_up.down_to) * min(steps, all_steps) // all_steps

    def _advance_group(self, switch: str) -> tuple[int | None, bool, list[tuple[str, Award]]]:
        """Returns the group's points, if the strike counts; whether that spent the switch; and any award."""
        player = self.player
        for name, group in self.table.groups.items():
            alive = player.alive(group)
            if switch not in (alive[:1] if group.ordered else alive):
                continue
            points = group.points[player.struck.get(switch, 0)]
            player.struck[switch] = player.struck.get(switch, 0) + 1
            if player.alive(group):
                return points, not player.left(group, switch), []
            for refilled in group.switches:
                del player.struck[refilled]
            return points, True, [(label(name), group.award)]
        return None, False, []

    def _points_in_mode(self, switch: str) -> int | None:
        newest_first = (self.table.modes[name].points for name in reversed(self.modes))
        return next((points[switch] for points in newest_first if switch in points), None)

    def _skill_shot(self, switch: str, at: int) -> list[tuple[str, Award]]:
        shot = self.table.skill_shot
        if shot and shot.switch == switch and self.is_fresh and self.clock.at(at) < shot.seconds * SECOND:
            return [(say("Skill shot"), shot.award)]
        return []

    @property
    def is_fresh(self) -> bool:
        """Whether it has struck nothing yet, and so can still make the skill shot."""
        return not (self.last_strike or self.saved)

    def _collect_hurry_ups(self, switch: str, at: int) -> list[tuple[str, Award]]:
        awards = []
        for name, began in list(self.modes.items()):
            mode = self.table.modes[name]
            if (hurry_up := mode.hurry_up) and hurry_up.switch == switch:
                value = self.hurry_up_value(name, hurry_up, (at - began) // HURRY_UP_STEP)
                award = hurry_up.award._replace(points=hurry_up.award.points + value)
                awards.append((mode.says or label(name), award))
                del self.modes[name]
        return awards

    def _give(self, award: Award, at: int) -> None:
        player = self.player
        raised = player.multiplier * award.times_multiplier + award.add_multiplier
        player.multiplier = min(raised, self.table.max_multiplier or LARGEST_MULTIPLIER)
        self.bonus += award.bonus
        if award.start:
            self.modes.pop(award.start, None)
            self.modes[award.start] = at
        if award.extra_ball and player.extra_balls_won < self.table.max_extra_balls:
            player.extra_balls_won += 1
            player.extra_balls_waiting += 1


class Drain(NamedTuple):
    """What the end of a ball earned."""

    player: Player
    at: int
    time_points: int
    bonus: int


def label(name: str) -> str:
    """A builder's name as the screens put it: `left_ramp2` is "Left ramp 2"."""
    stem = name.rstrip("0123456789")
    number = name.removeprefix(stem)
    if stem == "target" and number:
        return say("Target {n}", n=number)
    return " ".join([*stem.replace("_", " ").split(), number]).strip().capitalize()
