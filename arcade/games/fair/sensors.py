"""Tells a true strike from a ball that rattles on a switch, or has stuck there."""

from collections.abc import Iterable

from arcade import MS, SECOND, Event, Now, Press, Release, Setting, Start, Timer, label_of, phrase, say

STUCK = 3 * SECOND
FREED = 500 * MS  # a switch that was stuck must stay open this long, since the ball wobbles as it is freed
LOOK = 50 * MS  # a switch that was closed before the game sends no Release, so it is looked at this often


def rattle_setting(default: int) -> Setting[int]:
    return Setting(default, high=10_000, label=phrase("Open before it counts again"), unit=phrase("{n} ms"))


class Sensors:
    """A press is a strike if its switch has been open for `rattle`. Otherwise the last strike goes on."""

    def __init__(self, names: Iterable[str], rattle: int = 0) -> None:
        self.rattle = rattle
        self.struck = dict.fromkeys(filter(None, names), 0)  # when each last was
        self.ready = dict(self.struck)  # from when each can be struck again
        self.unheard: list[str] = []  # those that have been closed since before the game

    def hear(self, event: Event, now: Now) -> str:
        """It is given every event. The answer is the switch that has been struck, or ""."""
        match event:
            case Start() | Timer("look at sensors"):
                self.look(now, list(self.struck) if event == Start() else self.unheard)
            case Release(name) if name in self.struck:
                self.opened(name, now)
            case Press(name) if name in self.struck:
                if name in self.unheard:
                    self.opened(name, now)
                if now.time >= self.ready[name]:
                    self.struck[name] = now.time
                    return name
        return ""

    def look(self, now: Now, names: list[str]) -> None:
        for name in [name for name in self.unheard if not now.is_pressed(name)]:
            self.opened(name, now)
        self.unheard = [name for name in names if now.is_pressed(name)]
        if self.unheard:
            now.start_timer("look at sensors", LOOK)

    def opened(self, name: str, now: Now) -> None:
        was_stuck = now.time - self.struck[name] >= STUCK
        self.ready[name] = now.time + max(self.rattle, FREED if was_stuck else 0)
        if name in self.unheard:
            self.unheard.remove(name)

    def stuck(self, now: Now) -> list[str]:
        return [n for n, at in self.struck.items() if now.is_pressed(n) and not now.within(STUCK, since=at)]

    def warning(self, now: Now) -> str:
        """A hint that names the first stuck switch, or ""."""
        return next((say("Stuck: {name}", name=label_of(name)) for name in self.stuck(now)), "")
