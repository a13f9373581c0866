"""Which lamps a table lights."""

from collections.abc import Collection

from arcade import MS, SECOND, Now
from arcade.games.pinball.player import Player
from arcade.games.pinball.scoring import Ball
from arcade.games.pinball.tables.model import Show, PinballTable

SKILL_SHOT_BLINK_MS = 200


def all_of(table: PinballTable) -> set[str]:
    """Every lamp that the table can light, if the cabinet has it."""
    shows = [table.attract, *(mode.show for mode in table.modes.values())]
    lamps = [lamp for show in shows if show for lamp in show.lamps]
    lamps += [lamp for group in table.groups.values() for lamp in group.lamps]
    return {*lamps, *table.modes, *([table.skill_shot.switch] if table.skill_shot else []), "extra_ball"}


def at_rest(ball: Ball) -> set[str]:
    return _standing(ball.player, ball.player.kept)


def _standing(player: Player, modes: Collection[str]) -> set[str]:
    """The lamps that tell how the player stands."""
    lit = {*modes, "extra_ball"} if player.extra_balls_waiting else {*modes}
    for name in player.counting(modes):
        group = player.table.groups[name]
        if group.lit == "hit" and len(group.switches) == 1:
            lit.update(group.lamps[: player.struck(name, group.switches[0])])
        else:
            pairs = zip(group.switches, group.lamps, strict=True)
            lit.update(lamp for each, lamp in pairs if bool(player.left(name, each)) == (group.lit == "left"))
    return lit


def in_play(ball: Ball, now: Now) -> set[str]:
    """A show takes its lamps over, and a newer mode's goes on top of an older one's."""
    table, lit = ball.table, _standing(ball.player, ball.modes)
    shows = [(table.modes[name].show, began) for name, began in ball.modes.items()]
    if (shot := table.skill_shot) and ball.is_fresh and ball.clock.within(shot.seconds * SECOND, now):
        shows.append((Show((_lamp_of(ball, shot.switch),), "blink", SKILL_SHOT_BLINK_MS), ball.clock.began))
    for show, began in shows:
        if show:
            lit = lit - {*show.lamps} | {*step_of(show, now, began)}
    return lit


def step_of(show: Show, now: Now, began: int | None = None) -> tuple[str, ...]:
    lamps, step = show.lamps, now.steps(show.step_ms * MS, began)
    match show.pattern:
        case "blink":
            return () if step % 2 else lamps
        case "alternate":
            return lamps[step % 2 :: 2]
        case "fill":
            return lamps[: (step + 1) % (len(lamps) + 1)]
        case "bounce":
            lamps += lamps[-2:0:-1]
    return (lamps[step % len(lamps)],)


def _lamp_of(ball: Ball, switch: str) -> str:
    groups = (group for group in ball.table.groups.values() if switch in group.switches)
    return next((group.lamps[group.switches.index(switch)] for group in groups), switch)
