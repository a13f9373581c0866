"""Each game's checkpoint, from which it goes on after a power cut."""

import json
import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from arcade.api.game import Game
from arcade.api.settings import settings_of
from arcade.names import UserError
from arcade.services.seating import Party
from arcade.storage.store import Store

log = logging.getLogger(__name__)

FORMAT = 1
SHARED_KEY = "checkpoint"  # release 1 kept one checkpoint for all games
ANY_TRY = 1000  # release 2 did not note which try a match was


class SavedGame(NamedTuple):
    game: type[Game]
    options: dict[str, Any]
    facts: str  # as JSON, so that no game can change them
    party: Party


class SavedGames:
    def __init__(self, store: Store, games: Iterable[type[Game]]) -> None:
        self._store = store
        self._games = list(games)

    def newest(self) -> SavedGame | None:
        newest_first = sorted(self._games, key=self._number, reverse=True)
        return next(filter(None, map(self.of, newest_first)), None)

    def has(self, game: type[Game]) -> bool:
        """Whether there is one that can be continued. Unlike `of`, it is quick and logs nothing."""
        if envelope := self._envelope(game):
            with suppress(UserError):
                _options(game, envelope)
                return True
        return False

    def of(self, game: type[Game]) -> SavedGame | None:
        if not (envelope := self._envelope(game)):
            return None
        try:
            return SavedGame(game, _options(game, envelope), json.dumps(envelope["facts"]), _party(envelope))
        except UserError as error:
            log.warning("the saved game of %s cannot be continued: %s", game.name, error)
            return None

    def save(self, game: type[Game], options: Mapping[str, Any], party: Party, facts: Any) -> None:
        others = (self._number(other) for other in self._games if other is not game)
        envelope = {"format": FORMAT, "game": game.name, "version": game.version}
        envelope |= {"number": max(others, default=0) + 1, "options": dict(options), "facts": facts}
        envelope["party"] = {"people": party.people, "night": party.night, "attempt": party.attempt}
        self._replace(game, envelope)

    def set_aside(self, game: type[Game]) -> None:
        """Makes room for a new game that a launch or a bridge has started, where nobody could be asked."""
        if self.has(game):
            self._store.remember(_aside_key(game), self._envelope(game))

    def forget(self, game: type[Game]) -> None:
        """One that was set aside takes its place."""
        self._replace(game, self._store.recall(_aside_key(game)))
        self._store.remember(_aside_key(game), {})

    def _envelope(self, game: type[Game]) -> dict[str, Any]:
        own, shared = self._store.recall(f"checkpoint.{game.name}"), self._store.recall(SHARED_KEY)
        envelope = shared if shared.get("game") == game.name else own
        return envelope and {"party": self._store.recall(_seated_key(game))} | envelope

    def _number(self, game: type[Game]) -> int:
        """It is highest for the game that was saved last. A Pi's date can jump, so that would not do."""
        number = self._envelope(game).get("number")
        return number if isinstance(number, int) else 0

    def _replace(self, game: type[Game], envelope: dict[str, Any]) -> None:
        self._store.remember(f"checkpoint.{game.name}", envelope)
        self._store.remember(_seated_key(game), {})
        if self._store.recall(SHARED_KEY).get("game") == game.name:
            self._store.remember(SHARED_KEY, {})


def _aside_key(game: type[Game]) -> str:
    return f"checkpoint.{game.name}.aside"


def _seated_key(game: type[Game]) -> str:
    """Release 2 kept the party here. It goes with the newer checkpoint, and never with one set aside."""
    return f"seated.{game.name}"


def _party(envelope: dict[str, Any]) -> Party:
    party = {"people": {}, "night": "", "attempt": ANY_TRY} | envelope["party"]
    return Party(envelope["game"], party["people"], party["night"], party["attempt"])


def _options(game: type[Game], envelope: dict[str, Any]) -> dict[str, Any]:
    """Checks the envelope, and gives the options that its game was played with."""
    if envelope["format"] != FORMAT:
        raise UserError(f"its format is {envelope['format']}, and this release reads {FORMAT}")
    version = envelope.get("version", 1)
    # Release 1 wrote no version, and left it to each game to check its own facts.
    if "version" in envelope and version not in (game.version, *game.kept_versions):
        raise UserError(f"version {version!r:.20} of the game saved it, and this is version {game.version}")
    settings = settings_of(game)
    options = {**game.kept_versions.get(version, {}), **envelope["options"]}
    return {name: settings[name].read(value, name) for name, value in options.items() if name in settings}
