"""Service mode: the cabinet's own checks and housekeeping."""

from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from arcade.api.frame import Frame, Row
from arcade.api.scene import Now, Scene
from arcade.screens.news import Changed
from arcade.screens.screen import ListScreen
from arcade.screens.service_checks import InputView, OutputWalk
from arcade.screens.usage import SUSPECT_AFTER
from arcade.sounds import tunes

if TYPE_CHECKING:
    from arcade.screens.lobby import Lobby


class Item(NamedTuple):
    text: Sequence[str]
    verb: str = ""  # what green does
    act: Callable[[], Scene | None] = lambda: None


class Service(ListScreen):
    def items(self) -> list[Item]:
        lobby = self.lobby
        played = [f"{game.title}  {lobby.usage.played.get(game.name, 0)}" for game in lobby.games]
        suspects = [name for name in lobby.usage.suspects if name in lobby.fitted]
        broken = [PurePath(why.partition(": ")[0]).name for why in lobby.config.broken_games]
        volume = "muted" if lobby.muted else f"{lobby.volume}%"
        items = [
            Item(["Test inputs"], "go", lambda: InputView(lobby, self)),
            Item(["Test outputs"], "go", lambda: OutputWalk(lobby, self)),
            *_report("Games played", played),
            *_report(f"Open for {SUSPECT_AFTER} games", suspects),
            *_report("Not working", [*lobby.faults, *broken]),
            Item(["Volume", Row(volume, "yellow")], "set", self.turn_up),
            Item(["Clear scores"], "go", lambda: Confirm(lobby, self, "Clear all?", self.clear)),
        ]
        if lobby.power_off:
            items.append(
                Item(["Shut down"], "go", lambda: Confirm(lobby, self, "Shut down?", self.shut_down))
            )
        return items

    @property
    def item(self) -> Item:
        items = self.items()  # faults come and go
        return items[self.index % len(items)]

    def choose(self) -> Scene | None:
        return self.item.act()

    def view(self, now: Now) -> Frame:
        return self.page(self.item.text, self.item.verb)

    def turn_up(self) -> None:
        if self.lobby.muted:
            self.lobby.mute(False)
        else:
            self.lobby.volume = (self.lobby.volume // 10 + 1) % 11 * 10
        self.lobby.play(tunes.CHOOSE)

    def clear(self) -> list[str]:
        if self.lobby.store.worker.fault:
            return ["Not cleared:", "no backup can be made"]
        self.lobby.store.clear_scores()
        self.lobby.tell(Changed())
        return ["Scores cleared", "A backup is kept"]

    def shut_down(self) -> list[str]:
        if self.lobby.power_off:
            self.lobby.power_off()
        return ["Shutting down", "Unplug when the", "Pi's green light stops"]


class Confirm(ListScreen):
    """No comes first, so that tapping green twice destroys nothing."""

    def __init__(self, lobby: "Lobby", parent: Scene, question: str, act: Callable[[], list[str]]) -> None:
        super().__init__(lobby, parent)
        self.question = question
        self.act = act
        self.outcome: list[str] = []

    def items(self) -> list[str]:
        return [] if self.outcome else ["No", "Yes"]

    def choose(self) -> Scene | None:
        if self.outcome or self.index == 0:
            return self.back()
        self.outcome = self.act()
        return None

    def view(self, now: Now) -> Frame:
        if self.outcome:
            return self.page(self.outcome)
        return self.page([self.question, Row(self.items()[self.index], "yellow")], "ok")


def _report(title: str, rows: list[str]) -> list[Item]:
    rows = rows or ["none"]
    return [Item([Row(title, "yellow"), *rows[first : first + 4]]) for first in range(0, len(rows), 4)]
