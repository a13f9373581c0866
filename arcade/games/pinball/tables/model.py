"""A table, once it has been read. Each field is a key of the file, and docs/pinball.md explains it."""

from typing import NamedTuple


class Award(NamedTuple):
    points: int = 0
    bonus: int = 0
    times_multiplier: int = 1
    add_multiplier: int = 0
    start: str = ""  # a mode
    extra_ball: bool = False
    says: str = ""
    sound: str = ""


class SwitchRule(NamedTuple):
    points: int = 0
    bonus: int = 0
    says: str = ""
    sound: str = ""


class Group(NamedTuple):
    switches: tuple[str, ...]
    points: tuple[int, ...]  # for each strike that a switch takes before it is spent
    ordered: bool
    award: Award
    lamps: tuple[str, ...]  # one for each switch
    digits: bool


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
    seconds: int
    points: dict[str, int]  # by switch
    hurry_up: HurryUp | None
    show: Show | None
    says: str
    music: str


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
    switches: dict[str, SwitchRule]  # every switch that the rules name
    groups: dict[str, Group]
    modes: dict[str, Mode]
    skill_shot: SkillShot | None
    attract: Show | None
    places: dict[str, Place]
    walls: tuple[tuple[tuple[float, float], ...], ...]

    def scoring(self) -> object:
        """All that bears on a score, whatever the order of the file. Equal tables share their high scores.

        High scores are filed under a checksum of this, so what it gives for a table must never change.
        """
        switches = [(name, *each[:2]) for name, each in self.switches.items() if each.points or each.bonus]
        groups = [
            (
                each.ordered,
                list(each.switches) if each.ordered else sorted(each.switches),
                each.points,
                _worth(each.award),
            )
            for each in self.groups.values()
        ]
        modes = [
            (name, each.seconds, sorted(each.points.items()), _prize(each.hurry_up))
            for name, each in self.modes.items()
        ]
        limits = (self.max_multiplier, self.max_extra_balls)
        return sorted(switches), sorted(groups), sorted(modes), _prize(self.skill_shot), limits


def _worth(award: Award) -> tuple[object, ...]:
    multiplier = (award.times_multiplier, award.add_multiplier)
    return award.points, award.bonus, multiplier, award.start, award.extra_ball


def _prize(shot: HurryUp | SkillShot | None) -> tuple[object, ...]:
    return (*shot[:-1], *_worth(shot.award)) if shot else ()
