"""A game's options, which are remembered."""

from typing import TYPE_CHECKING, Any

from arcade.api.frame import Frame, Row
from arcade.api.game import Game
from arcade.api.scene import Now
from arcade.api.settings import Option
from arcade.screens.news import Changed
from arcade.screens.screen import ListScreen

if TYPE_CHECKING:
    from arcade.screens.lobby import Lobby


class Options(ListScreen):
    def __init__(self, lobby: "Lobby", game: type[Game]) -> None:
        super().__init__(lobby)
        self.game = game

    def items(self) -> list[Option[Any]]:
        return self.lobby.rules.options(self.game)

    def choose(self) -> None:
        option = self.items()[self.index]
        self.lobby.rules.step(self.game, option)
        self.index = self.items().index(option)  # others may have come or gone
        self.lobby.tell(Changed())

    def view(self, now: Now) -> Frame:
        name = self.items()[self.index].name
        value = self.lobby.rules.values(self.game)[name]
        shown = ("on" if value else "off") if isinstance(value, bool) else str(value)
        return self.page([name.replace("_", " ").capitalize(), Row(shown, "yellow")], choose="set")
