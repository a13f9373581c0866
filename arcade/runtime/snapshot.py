"""The cabinet at one instant, for the pages and the bridges. It never changes, so any thread may read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from arcade.api.game import Game
from arcade.services.night import Call, Night
from arcade.services.nights import night_in
from arcade.services.people import Register
from arcade.services.scores import TableKey, VenueScore
from arcade.services.seating import Party, calls_after
from arcade.storage.contents import Contents
from arcade.text.language import say


@dataclass(frozen=True)
class Snapshot:
    """Taking one is cheap. The rest is worked out by the first thread that asks for it."""

    kept: Contents
    games: Sequence[type[Game]]  # those that can be played, in the menu's order
    playing: Party | None
    seats: Mapping[str, str]  # who waits for the next game, by colour
    venue: Mapping[TableKey, list[VenueScore]]
    faults: Mapping[str, str]

    @cached_property
    def people(self) -> Register:
        return Register(self.kept)

    @cached_property
    def night(self) -> Night | None:
        return night_in(self.kept, [game.name for game in self.games if game.ranking])

    @cached_property
    def calls(self) -> list[Call]:
        """The night's matches that have not begun."""
        return calls_after(self.night, self.playing)

    def game(self, name: str) -> type[Game] | None:
        return next((game for game in self.games if game.name == name), None)

    def title(self, name: str) -> str:
        return say(game.title) if (game := self.game(name)) else name
