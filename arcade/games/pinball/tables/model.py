"""A table, once it has been read. Each field is a key of the file, and docs/pinball.md explains it."""

from typing import NamedTuple

MAX_BALLS = 8


class Award(NamedTuple):
    points: int = 0
    bonus: int = 0
    times_multiplier: int = 1
    add_multiplier: int = 0
    start: str = ""  # a mode
    stop: str = ""
    undo: tuple[str, ...] = ()  # groups
    extra_ball: bool = False
    add_balls: int = 0
    fire: str = ""  # a servo or a coil
    says: str = ""
    sound: str = ""


class SwitchRule(NamedTuple):
    points: int = 0
    bonus: int = 0
    says: str = ""
    sound: str = ""
    award: Award | None = None
    fire: str = ""  # what kicks the ball out


class Group(NamedTuple):
    switches: tuple[str, ...]  # or other groups
    points: tuple[int, ...]  # for each strike that a switch takes before it is spent
    ordered: bool
    award: Award
    lamps: tuple[str, ...]  # one for each switch, or for each strike of a lone one
    digits: bool
    seconds: float  # 0 for no limit
    reset: str
    during: str
    lit: str
    rotate: tuple[str, ...]

    @property
    def turns(self) -> dict[str, int]:
        """Which way each input moves its state along. A lone one moves it towards the last switch."""
        return dict(zip(reversed(self.rotate), (1, -1), strict=False))


class Show(NamedTuple):
    lamps: tuple[str, ...]
    pattern: str
    step_ms: int


class HurryUp(NamedTuple):
    switch: str
    points: int
    down_to: int
    award: Award


class Mode(NamedTuple):
    seconds: int  # 0 for no limit
    points: dict[str, int]  # by switch
    hurry_up: HurryUp | None
    show: Show | None
    says: str
    music: str
    keep: bool
    multiball: bool


class Milestone(NamedTuple):
    at: int
    award: Award


class SkillShot(NamedTuple):
    switch: str
    seconds: int
    award: Award


class Place(NamedTuple):
    """Where the virtual page puts a part, on a playfield that is 100 wide and 200 long."""

    kind: str
    at: tuple[float, float]
    angle: float


class PinballTable(NamedTuple):
    title: str
    max_multiplier: int  # 0 for no limit
    max_extra_balls: int  # for each player in a game
    max_balls: int  # in play at once
    serve: str
    switches: dict[str, SwitchRule]  # every switch that the rules name
    groups: dict[str, Group]
    modes: dict[str, Mode]
    milestones: tuple[Milestone, ...]  # the lowest first
    skill_shot: SkillShot | None
    attract: Show | None
    places: dict[str, Place]
    walls: tuple[tuple[tuple[float, float], ...], ...]

    @property
    def members(self) -> list[str]:
        """What the groups are made of. A name that is not in `switches` is another group's."""
        return [name for group in self.groups.values() for name in group.switches]

    @property
    def rotators(self) -> list[str]:
        return [name for group in self.groups.values() for name in group.rotate]

    @property
    def movers(self) -> list[str]:
        """Every servo and coil that it fires."""
        shots = [self.skill_shot, *(mode.hurry_up for mode in self.modes.values())]
        givers: list[SwitchRule | Group | Milestone | SkillShot | HurryUp | None]
        givers = [*self.switches.values(), *self.groups.values(), *self.milestones, *shots]
        names = [each.award.fire for each in givers if each and each.award]
        return sorted({self.serve, *names, *(rule.fire for rule in self.switches.values())} - {""})

    def scoring(self) -> object:
        """All that bears on a score, whatever the order of the file. Equal tables share their high scores.

        High scores are filed under a checksum of this, so what it gives for a table must never change. A key
        that is added later goes through `_if_any`, and so adds nothing to a table that does not use it.
        """
        switches = [
            (name, *each[:2], *_if_any(_worth_if_any(each.award)))
            for name, each in self.switches.items()
            if each.points or each.bonus or _worth_if_any(each.award)
        ]
        groups = [
            (
                each.ordered,
                list(each.switches) if each.ordered or each.rotate else sorted(each.switches),
                each.points,
                _worth(each.award),
                *_if_any(each.seconds, each.reset == "ball", each.during, each.rotate),
            )
            for each in self.groups.values()
        ]
        modes = [
            (
                name,
                each.seconds,
                sorted(each.points.items()),
                _prize(each.hurry_up),
                *_if_any(each.keep, each.multiball),
            )
            for name, each in self.modes.items()
        ]
        limits = (self.max_multiplier, self.max_extra_balls, *_if_any(MAX_BALLS - self.max_balls))
        # Once groups share a switch or hold each other, their names and their order count too.
        are_linked = len({*self.members} & {*self.switches}) < len(self.members)
        links = [(name, sorted(each.switches)) for name, each in self.groups.items() if are_linked]
        later = _if_any(links, [(each.at, _worth(each.award)) for each in self.milestones])
        return sorted(switches), sorted(groups), sorted(modes), _prize(self.skill_shot), limits, *later


def _if_any(*values: object) -> tuple[object, ...]:
    return values if any(values) else ()


def _worth(award: Award) -> tuple[object, ...]:
    multiplier = (award.times_multiplier, award.add_multiplier)
    later = _if_any(award.stop, award.add_balls, award.undo)
    return award.points, award.bonus, multiplier, award.start, award.extra_ball, *later


def _worth_if_any(award: Award | None) -> tuple[object, ...]:
    return _worth(award) if award and _worth(award) != _worth(Award()) else ()


def _prize(shot: HurryUp | SkillShot | None) -> tuple[object, ...]:
    return (*shot[:-1], *_worth(shot.award)) if shot else ()
