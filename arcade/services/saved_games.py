"""Each game's checkpoint, from which it goes on after a power cut."""

import json
import logging
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from arcade.api.game import Game
from arcade.api.settings import settings_of
from arcade.names import UserError
from arcade.storage.store import Store

log = logging.getLogger(__name__)

FORMAT = 1
SHARED_KEY = "checkpoint"  # release 1 kept one checkpoint for all games


class SavedGame(NamedTuple):
    game: type[Game]
    options: dict[str, Any]
    facts: str  # as JSON, so that no game can change them


class SavedGames:
    def __init__(self, store: Store, games: Iterable[type[Game]]) -> None:
        self._store = store
        self._games = list(games)

    def newest(self) -> SavedGame | None:
        newest_first = sorted(self._games, key=self._number, reverse=True)
        return next(filter(None, map(self.of, newest_first)), None)

    def of(self, game: type[Game]) -> SavedGame | None:
        envelope, settings = self._envelope(game), settings_of(game)
        if envelope.get("format") != FORMAT:
            return None
        try:
            options = {k: settings[k].read(v, k) for k, v in envelope["options"].items() if k in settings}
        except UserError as error:
            log.warning("the saved game of %s cannot be continued: %s", game.name, error)
            return None
        return SavedGame(game, options, json.dumps(envelope["facts"]))

    def save(self, game: type[Game], options: Mapping[str, Any], facts: Any) -> None:
        others = (self._number(other) for other in self._games if other is not game)
        envelope = {"format": FORMAT, "game": game.name, "version": game.version}
        envelope |= {"number": max(others, default=0) + 1, "options": dict(options), "facts": facts}
        self._replace(game, envelope)

    def forget(self, game: type[Game]) -> None:
        self._replace(game, {})

    def _envelope(self, game: type[Game]) -> dict[str, Any]:
        own, shared = self._store.recall(f"checkpoint.{game.name}"), self._store.recall(SHARED_KEY)
        return shared if shared.get("game") == game.name else own

    def _number(self, game: type[Game]) -> int:
        """It is highest for the game that was saved last. A Pi's date can jump, so that would not do."""
        number = self._envelope(game).get("number")
        return number if isinstance(number, int) else 0

    def _replace(self, game: type[Game], envelope: dict[str, Any]) -> None:
        self._store.remember(f"checkpoint.{game.name}", envelope)
        if self._store.recall(SHARED_KEY).get("game") == game.name:
            self._store.remember(SHARED_KEY, {})
