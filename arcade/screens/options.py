"""A game's options, which are remembered."""

from typing import Any

from arcade.api.frame import Frame, Row
from arcade.api.game import Game
from arcade.api.scene import Now
from arcade.api.settings import Option
from arcade.screens.screen import ListScreen, ScreenContext
from arcade.services.options import GameOptions
from arcade.text.language import phrase


class Options(ListScreen):
    def __init__(self, context: ScreenContext, options: GameOptions, game: type[Game]) -> None:
        super().__init__(context)
        self.options = options
        self.game = game

    def items(self) -> list[Option[Any]]:
        return self.options.offered(self.game)

    def choose(self) -> None:
        option = self.items()[self.index]
        self.options.step(self.game, option)
        self.index = self.items().index(option)  # others may have come or gone

    def view(self, now: Now) -> Frame:
        option = self.items()[self.index]
        value = option.show(self.options.values(self.game)[option.name])
        text = [Row(option.title(), role="text"), Row(value, "yellow", role="title")]
        return self.page(text, choose=phrase("set"))
