"""The checkpoint of a game that is under way, from which it goes on after a power cut."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from arcade.api.game import Game
from arcade.storage.store import Store

FORMAT = 1


class SavedGame(NamedTuple):
    game: type[Game]
    options: dict[str, Any]
    facts: Any


class SavedGames:
    def __init__(self, store: Store) -> None:
        self._store = store

    def newest(self, games: Iterable[type[Game]]) -> SavedGame | None:
        envelope = self._store.recall("checkpoint")
        for game in games:
            if game.name == envelope.get("game"):
                return SavedGame(game, envelope["options"], deepcopy(envelope["facts"]))
        return None

    def save(self, game: type[Game], options: Mapping[str, Any], facts: Any) -> None:
        envelope = {"format": FORMAT, "game": game.name, "options": options, "facts": facts}
        self._store.remember("checkpoint", envelope)

    def forget(self, game: type[Game]) -> None:
        if self._store.recall("checkpoint").get("game") == game.name:
            self._store.remember("checkpoint", {})
