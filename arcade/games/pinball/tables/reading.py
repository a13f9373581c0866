"""From the keys of a table's file to a `PinballTable`."""

from typing import Any

from arcade.api.settings import Setting
from arcade.names import Problem, UserError
from arcade.games.pinball.tables.keys import Keys, TableCheck, list_of
from arcade.games.pinball.tables.model import (
    MAX_BALLS,
    Award,
    Group,
    HurryUp,
    Milestone,
    Mode,
    Place,
    Show,
    SkillShot,
    SwitchRule,
    PinballTable,
)
from arcade.sounds import tunes
from arcade.sounds.clip import is_file_name

FORMAT = 1
RESERVED_SWITCHES = ("launch", "drain", "tilt", "black")
RELAY = "flippers"
PATTERNS = ("chase", "blink", "alternate", "fill", "bounce")
SWITCH_KINDS = ("target", "bumper", "lane", "rollover", "spinner", "sling", "saucer")
WIDTH, LENGTH = 100, 200
POINTS = Setting(0, low=-1_000_000)


def read_table(raw: Any) -> tuple[PinballTable, TableCheck]:
    """The table is of use only if the check has no problems."""
    check = TableCheck()
    keys = Keys(raw, ("format", *PinballTable._fields), "", check)
    if keys.value("format", FORMAT, low=1) > FORMAT:
        check.problems[:] = [
            Problem("this format is from a newer release", "upgrade the arcade", key="format")
        ]
        return read_table({})[0], check
    switches = {name: _switch(name, each) for name, each in keys.sections("switches", SwitchRule._fields)}
    groups = _groups(keys)
    modes = {name: _mode(name, each) for name, each in keys.sections("modes", Mode._fields)}
    skill_shot = _skill_shot(keys)
    listed = enumerate(keys.each("milestones", lambda raw, where: raw), start=1)
    milestones = [_milestone(Keys(each, Milestone._fields, f"milestones.{n}", check)) for n, each in listed]
    places = {name: _place(name, each) for name, each in keys.sections("places", Place._fields)}
    named = {name: SwitchRule() for name in _sort_members(check, groups, places)}
    table = PinballTable(
        title=keys.words("title"),
        max_multiplier=keys.value("max_multiplier", 0),
        max_extra_balls=keys.value("max_extra_balls", 2, high=99),
        max_balls=keys.value("max_balls", MAX_BALLS, low=1, high=MAX_BALLS),
        serve=keys.name("serve", "coil"),
        switches=named | switches,
        groups=groups,
        modes=modes,
        milestones=tuple(sorted(milestones, key=lambda milestone: milestone.at)),
        skill_shot=skill_shot,
        attract=_show(keys, "attract"),
        places=places,
        walls=keys.each("walls", list_of(_point)),
    )
    check.mentions["mode"] += check.mentions["started"]
    check.require_known("mode", modes, "of this table")
    check.require_known("group", groups, "of this table")
    _check_sounds(check)
    _refuse_reserved(check, "switch", RESERVED_SWITCHES, "has a job of its own, so it cannot score")
    _refuse_reserved(check, "rotator", RESERVED_SWITCHES, "has a job of its own")
    _refuse_reserved(check, "lamp", (RELAY,), "is the flippers' relay, which no rule may switch")
    return table, check


def _switch(name: str, keys: Keys) -> SwitchRule:
    award = _award(keys) if "award" in keys.given else None
    if name != "drain":
        keys.check.mentions["switch"].append((keys.where, name))
    elif award and award.add_balls:
        keys.refuse("award.add_balls", "would make a ball that never ends", "remove it")
    bonus, fire = keys.value("bonus", 0), keys.name("fire", "coil")
    return SwitchRule(_points(keys), bonus, keys.words("says"), _sound(keys), award, fire)


def _groups(table: Keys) -> dict[str, Group]:
    groups: dict[str, Group] = {}
    for name, keys in table.sections("groups", Group._fields):
        group = _group(keys)
        for switch in {each for each in group.switches if group.switches.count(each) > 1}:
            keys.refuse("switches", f"has {switch}, which is in {name} too", "keep one", switch)
        if group.digits and any(other.digits for other in groups.values()):
            keys.refuse("digits", "is true in an earlier group too", "keep one")
        groups[name] = group
    return groups


def _group(keys: Keys) -> Group:
    keys.require(switches='["target1", "target2"]')
    switches, lamps = keys.names("switches", "member"), keys.names("lamps", "lamp")
    lit = keys.value("lit", "left", choices=("left", "hit"))
    counts_on_lamps = lit == "hit" and len(switches) == 1
    points = keys.each("points", POINTS.read) or (0,) * (len(lamps) if counts_on_lamps and lamps else 1)
    digits, rotate = keys.value("digits", False), keys.names("rotate", "rotator")
    if counts_on_lamps and len(lamps) > len(points):
        keys.refuse("lamps", f"has more lamps than the {len(points)} strikes in points", "remove some")
    elif not counts_on_lamps and lamps and switches and len(lamps) != len(switches):
        keys.refuse("lamps", f"must name one lamp for each of the {len(switches)} switches")
    if digits and (len(switches) > 4 or len(points) > 9):
        keys.refuse("digits", "can count up to 4 switches of up to 9 strikes", "remove it")
    if len(rotate) > 2 or len({*rotate}) < len(rotate):
        keys.refuse("rotate", 'must be one input or two different ones, as in ["left", "right"]')
    return Group(
        switches=switches,
        points=points,
        ordered=keys.value("ordered", False),
        award=_award(keys),
        lamps=lamps or switches,
        digits=digits,
        seconds=keys.value("seconds", 0.0, low=0.1, high=3600),
        reset=keys.value("reset", "never", choices=("never", "ball")),
        during=keys.name("during", "mode"),
        lit=lit,
        rotate=rotate,
    )


def _sort_members(check: TableCheck, groups: dict[str, Group], places: dict[str, Place]) -> list[str]:
    """Tells the groups' switches from their groups, and returns every switch that a rule names.

    A name that is both a group's and a switch's means the switch.
    """
    placed = {(f"places.{name}", name) for name in places}
    switches = {name for _, name in check.mentions["switch"]}
    switches |= {name for name, group in groups.items() if name in group.switches}
    for key, name in check.mentions["member"]:
        is_group = name in groups and name not in switches and name not in RESERVED_SWITCHES
        check.mentions["group" if is_group else "switch"].append((key, name))
    return [name for key, name in check.mentions["switch"] if (key, name) not in placed]


def _award(parent: Keys) -> Award:
    keys = parent.section("award", Award._fields)
    return Award(
        points=_points(keys),
        bonus=keys.value("bonus", 0),
        times_multiplier=keys.value("times_multiplier", 1, low=1, high=10),
        add_multiplier=keys.value("add_multiplier", 0, high=100),
        start=keys.name("start", "started"),
        stop=keys.name("stop", "mode"),
        undo=keys.names("undo", "group"),
        extra_ball=keys.value("extra_ball", False),
        add_balls=keys.value("add_balls", 0, high=MAX_BALLS - 1),
        fire=keys.name("fire", "coil"),
        says=keys.words("says"),
        sound=_sound(keys),
    )


def _mode(name: str, keys: Keys) -> Mode:
    if "hurry_up" in keys.given:
        keys.require(seconds="20")
    if name == RELAY:  # a mode lights the lamp of its name
        keys.refuse("", "has the name of the flippers' relay", "choose another")
    points = keys.section("points", None)
    return Mode(
        seconds=keys.value("seconds", 0, low=1, high=3600),
        points={points.mention(each, "switch", each): _points(points, each) for each in points.given},
        hurry_up=_hurry_up(keys),
        show=_show(keys, "show"),
        says=keys.words("says"),
        music=_sound(keys, "music"),
        keep=keys.value("keep", False),
        multiball=keys.value("multiball", False),
    )


def _milestone(keys: Keys) -> Milestone:
    keys.require(at="10000", award="{ extra_ball = true }")
    return Milestone(keys.value("at", 1, low=1, high=10**12), _award(keys))


def _hurry_up(mode: Keys) -> HurryUp | None:
    if "hurry_up" not in mode.given:
        return None
    keys = mode.section("hurry_up", HurryUp._fields)
    keys.require(switch='"target1"', points="5000")
    points = keys.read("points", POINTS.read, 1_000_000)
    down_to = keys.value("down_to", 0, low=POINTS.low, high=points)
    return HurryUp(keys.name("switch", "switch"), points, down_to, _award(keys))


def _skill_shot(table: Keys) -> SkillShot | None:
    if "skill_shot" not in table.given:
        return None
    keys = table.section("skill_shot", SkillShot._fields)
    keys.require(switch='"lane1"', award="{ points = 1000 }")
    return SkillShot(keys.name("switch", "switch"), keys.value("seconds", 5, low=1, high=3600), _award(keys))


def _show(parent: Keys, key: str) -> Show | None:
    if key not in parent.given:
        return None
    keys = parent.section(key, Show._fields)
    keys.require(lamps='["red", "green"]')
    pattern = keys.value("pattern", PATTERNS[0], choices=PATTERNS)
    return Show(keys.names("lamps", "lamp"), pattern, keys.value("step_ms", 200, low=50, high=10_000))


def _points(keys: Keys, key: str = "points") -> int:
    return keys.read(key, POINTS.read, 0)


def _sound(keys: Keys, key: str = "sound") -> str:
    return keys.mention(key, "sound", keys.value(key, ""))


def _check_sounds(check: TableCheck) -> None:
    for key, name in check.mentions["sound"]:
        try:
            if not is_file_name(name):  # `arcade check` looks for the files
                tunes.named(name)
        except ValueError as error:
            check.problems.append(Problem(f"{key}: {error}", key=key))


def _place(name: str, keys: Keys) -> Place:
    keys.require(at="[46, 60]")
    kind = keys.value("kind", "target", choices=(*SWITCH_KINDS, "lamp", "post"))
    if kind != "post":
        keys.check.mentions["lamp" if kind == "lamp" else "switch"].append((keys.where, name))
    return Place(kind, keys.read("at", _point, (0.0, 0.0)), keys.value("angle", 0.0, low=-360, high=360))


def _point(raw: Any, where: str) -> tuple[float, float]:
    if not (isinstance(raw, list) and len(raw) == 2):
        raise UserError(f"{where}: a point is two numbers, across and down, as in [46, 60], not {raw!r:.60}")
    return Setting(0.0, high=WIDTH).read(raw[0], where), Setting(0.0, high=LENGTH).read(raw[1], where)


def _refuse_reserved(check: TableCheck, kind: str, reserved: tuple[str, ...], why: str) -> None:
    for key, name in check.mentions[kind]:
        if name in reserved:
            check.problems.append(Problem(f"{key}: {name} {why}", "remove it", key=key, entry=name))
