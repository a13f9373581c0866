"""What a player carries from ball to ball, and how a strike runs through their groups."""

from collections.abc import Collection, Iterator, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from arcade import SECOND
from arcade.games.pinball.tables.model import PinballTable


class Share(NamedTuple):
    """One group's share of a strike."""

    group: str
    member: str  # the switch, or a group that the strike has completed
    points: int
    spent: bool
    completed: bool


class Player:
    def __init__(self, table: PinballTable, colour: str) -> None:
        self.table = table
        self.colour = colour
        self.played = False
        self.score = 0
        self.multiplier = 1
        self.extra_balls_won = 0
        self.extra_balls_waiting = 0
        self.progress: dict[str, dict[str, int]] = {}  # strikes, by group and then by member
        self.refills: dict[str, int] = {}  # when each timed group runs out
        self.kept: dict[str, int] = {}  # modes that wait for the launch, with their time so far
        self.milestones = 0  # how many have been given

    def facts(self) -> dict[str, Any]:
        """For a checkpoint. No timed group outlasts a power cut."""
        facts = {key: value for key, value in vars(self).items() if key not in ("table", "refills")}
        return facts | {
            "progress": {name: p for name, p in self.progress.items() if name not in self.refills}
        }

    def restore(self, facts: Mapping[str, Any]) -> None:
        facts = deepcopy(dict(facts))
        if struck := facts.pop("struck", None):  # version 1 had each switch in one group
            for name, group in self.table.groups.items():
                self.progress[name] = {each: struck[each] for each in group.switches if each in struck}
        vars(self).update(facts)

    def struck(self, group: str, member: str) -> int:
        return self.progress.get(group, {}).get(member, 0)

    def left(self, group: str, member: str) -> int:
        """How many more strikes a member takes before it is spent."""
        return len(self.table.groups[group].points) - self.struck(group, member)

    def alive(self, group: str) -> list[str]:
        return [member for member in self.table.groups[group].switches if self.left(group, member)]

    def counting(self, modes: Collection[str]) -> list[str]:
        """The groups that count while these modes run."""
        return [
            name for name, group in self.table.groups.items() if not group.during or group.during in modes
        ]

    def advance(self, switch: str, modes: Collection[str], at: int) -> Iterator[Share]:
        """Strikes the switch's groups, in the file's order. Each that completes is struck in its turn."""
        counting, members = self.counting(modes), [switch]
        while members:
            shares = [
                share for name in counting for member in members if (share := self._strike(name, member, at))
            ]
            yield from shares
            members = [
                share.group for share in shares if share.completed and share.group not in self.table.switches
            ]

    def rotate(self, button: str, modes: Collection[str]) -> None:
        for name in self.counting(modes):
            group = self.table.groups[name]
            if way := group.turns.get(button):
                before = group.switches[-way:] + group.switches[:-way]
                self.progress[name] = {
                    member: self.struck(name, source)
                    for member, source in zip(group.switches, before, strict=True)
                }

    def undo(self, group: str) -> None:
        """Takes one strike back, from the last of the group's members that has any."""
        struck = [member for member in self.table.groups[group].switches if self.struck(group, member)]
        if struck:
            self.progress[group][struck[-1]] -= 1
        if not any(self.progress.get(group, {}).values()):
            self.refill(group)  # which stops its clock

    def refill(self, group: str) -> None:
        self.progress.pop(group, None)
        self.refills.pop(group, None)

    def _strike(self, name: str, member: str, at: int) -> Share | None:
        group = self.table.groups[name]
        if member not in group.switches or member not in self.alive(name)[: 1 if group.ordered else None]:
            return None
        earlier = self.struck(name, member)
        self.progress.setdefault(name, {})[member] = earlier + 1
        share = Share(name, member, group.points[earlier], not self.left(name, member), not self.alive(name))
        if share.completed:
            self.refill(name)
        elif group.seconds:
            self.refills.setdefault(name, at + round(group.seconds * SECOND))
        return share
