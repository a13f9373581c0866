"""From the keys of a table's file to a `PinballTable`."""

from typing import Any

from arcade.api.settings import Setting
from arcade.names import Problem, UserError
from arcade.games.pinball.tables.keys import Keys, TableCheck, list_of
from arcade.games.pinball.tables.model import (
    Award,
    Group,
    HurryUp,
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
SWITCH_KINDS = ("target", "bumper", "lane", "rollover", "spinner", "sling")
WIDTH, LENGTH = 100, 200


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
    named = {name: SwitchRule() for _, name in check.mentions["switch"]}
    table = PinballTable(
        title=keys.words("title"),
        max_multiplier=keys.value("max_multiplier", 0),
        max_extra_balls=keys.value("max_extra_balls", 2, high=99),
        switches=named | switches,
        groups=groups,
        modes=modes,
        skill_shot=skill_shot,
        attract=_show(keys, "attract"),
        places={name: _place(name, each) for name, each in keys.sections("places", Place._fields)},
        walls=keys.each("walls", list_of(_point)),
    )
    check.require_known("mode", modes, "of this table")
    _check_sounds(check)
    _refuse_reserved(check, "switch", RESERVED_SWITCHES, "has a job of its own, so it cannot score")
    _refuse_reserved(check, "lamp", (RELAY,), "is the flippers' relay, which no rule may switch")
    return table, check


def _switch(name: str, keys: Keys) -> SwitchRule:
    keys.check.mentions["switch"].append((keys.where, name))
    return SwitchRule(keys.value("points", 0), keys.value("bonus", 0), keys.words("says"), _sound(keys))


def _groups(table: Keys) -> dict[str, Group]:
    groups: dict[str, Group] = {}
    owners: dict[str, str] = {}
    for name, keys in table.sections("groups", Group._fields):
        group = _group(keys)
        for switch in group.switches:
            if switch in owners:
                keys.refuse("switches", f"has {switch}, which is in {owners[switch]} too", "keep one", switch)
            owners[switch] = name
        if group.digits and any(other.digits for other in groups.values()):
            keys.refuse("digits", "is true in an earlier group too", "keep one")
        groups[name] = group
    return groups


def _group(keys: Keys) -> Group:
    keys.require(switches='["target1", "target2"]')
    switches, lamps = keys.names("switches", "switch"), keys.names("lamps", "lamp")
    points = keys.each("points", Setting(0).read) or (0,)
    digits = keys.value("digits", False)
    if lamps and switches and len(lamps) != len(switches):
        keys.refuse("lamps", f"must name one lamp for each of the {len(switches)} switches")
    if digits and (len(switches) > 4 or len(points) > 9):
        keys.refuse("digits", "can count up to 4 switches of up to 9 strikes", "remove it")
    return Group(switches, points, keys.value("ordered", False), _award(keys), lamps or switches, digits)


def _award(parent: Keys) -> Award:
    keys = parent.section("award", Award._fields)
    return Award(
        points=keys.value("points", 0),
        bonus=keys.value("bonus", 0),
        times_multiplier=keys.value("times_multiplier", 1, low=1, high=10),
        add_multiplier=keys.value("add_multiplier", 0, high=100),
        start=keys.name("start", "mode"),
        extra_ball=keys.value("extra_ball", False),
        says=keys.words("says"),
        sound=_sound(keys),
    )


def _mode(name: str, keys: Keys) -> Mode:
    keys.require(seconds="20")
    if name == RELAY:  # a mode lights the lamp of its name
        keys.refuse("", "has the name of the flippers' relay", "choose another")
    points = keys.section("points", None)
    return Mode(
        seconds=keys.value("seconds", 20, low=1, high=3600),
        points={points.mention(switch, "switch", switch): points.value(switch, 0) for switch in points.given},
        hurry_up=_hurry_up(keys),
        show=_show(keys, "show"),
        says=keys.words("says"),
        music=_sound(keys, "music"),
    )


def _hurry_up(mode: Keys) -> HurryUp | None:
    if "hurry_up" not in mode.given:
        return None
    keys = mode.section("hurry_up", HurryUp._fields)
    keys.require(switch='"target1"', points="5000")
    points = keys.value("points", 1_000_000)
    return HurryUp(keys.name("switch", "switch"), points, keys.value("down_to", 0, high=points), _award(keys))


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
