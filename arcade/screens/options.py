"""A game's options, which are remembered."""

from typing import Any

from arcade.api.frame import Frame, Row
from arcade.api.game import Game
from arcade.api.scene import Now
from arcade.api.settings import Option
from arcade.screens.screen import Basics, ListScreen
from arcade.services.options import GameOptions


class Options(ListScreen):
    def __init__(self, basics: Basics, options: GameOptions, game: type[Game]) -> None:
        super().__init__(basics)
        self.options = options
        self.game = game

    def items(self) -> list[Option[Any]]:
        return self.options.offered(self.game)

    def choose(self) -> None:
        option = self.items()[self.index]
        self.options.step(self.game, option)
        self.index = self.items().index(option)  # others may have come or gone

    def view(self, now: Now) -> Frame:
        name = self.items()[self.index].name
        value = self.options.values(self.game)[name]
        shown = ("on" if value else "off") if isinstance(value, bool) else str(value)
        return self.page([name.replace("_", " ").capitalize(), Row(shown, "yellow")], choose="set")
