"""Each game's checkpoint, from which it goes on after a power cut.

Its envelope holds the options, the party, and any older envelope that was set aside for it. Each write is a
`change`, so that a game which is played before the store can be read costs no saved one.
"""

import json
import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from arcade.api.game import Game
from arcade.api.settings import settings_of
from arcade.names import UserError
from arcade.services.seating import Party
from arcade.storage.contents import Value
from arcade.storage.store import Store

log = logging.getLogger(__name__)

FORMAT = 1
ANY_TRY = 1000  # release 2 did not note which try a match was


class SavedGame(NamedTuple):
    game: type[Game]
    options: dict[str, Any]
    facts: str  # as JSON, so that no game can change them
    party: Party


class SavedGames:
    def __init__(self, store: Store, games: Sequence[type[Game]]) -> None:
        self._store = store
        self._games = games

    @property
    def writes(self) -> int:
        return self._store.writes

    def newest(self) -> SavedGame | None:
        newest_first = sorted(self._games, key=self._number, reverse=True)
        return next(filter(None, map(self.of, newest_first)), None)

    def has(self, game: type[Game]) -> bool:
        """Whether there is one that can be continued. Unlike `of`, it is quick and logs nothing."""
        return _can_go_on(game, self._envelope(game))

    def of(self, game: type[Game]) -> SavedGame | None:
        if not (envelope := self._envelope(game)):
            return None
        try:
            return SavedGame(game, _options(game, envelope), json.dumps(envelope["facts"]), _party(envelope))
        except UserError as error:
            log.warning("the saved game of %s cannot be continued: %s", game.name, error)
            return None

    def save(
        self, game: type[Game], options: Mapping[str, Any], party: Party, facts: Any, is_first: bool
    ) -> None:
        """A first save sets any older game aside, since a launch or a bridge asks nobody."""
        others = (self._number(other) for other in self._games if other is not game)
        envelope = {"format": FORMAT, "game": game.name, "version": game.version}
        envelope |= {"number": max(others, default=0) + 1, "options": dict(options), "facts": facts}
        envelope["party"] = {"people": party.people, "night": party.night, "attempt": party.attempt}

        def on_top_of(old: Value) -> Value:
            aside = old.pop("aside", {})
            if is_first and _can_go_on(game, old):
                aside = old
            return envelope | {"aside": aside} if aside else envelope

        self._change(game, on_top_of)

    def forget(self, game: type[Game]) -> None:
        """One that was set aside takes its place."""
        self._change(game, lambda old: old.get("aside", {}))

    def _envelope(self, game: type[Game]) -> Value:
        return self._brought_up_to_date(game, self._store.recall(f"checkpoint.{game.name}"))

    def _brought_up_to_date(self, game: type[Game], own: Value) -> Value:
        """Older releases kept the parts under keys of their own. The party was that of the newer game."""
        if "party" in own:
            return own
        shared, aside, seated = map(self._store.recall, _old_keys(game))
        envelope = shared if shared.get("game") == game.name else own
        return envelope and envelope | {"party": seated, "aside": aside and aside | {"party": {}}}

    def _number(self, game: type[Game]) -> int:
        """It is highest for the game that was saved last. A Pi's date can jump, so that would not do."""
        number = self._envelope(game).get("number")
        return number if isinstance(number, int) else 0

    def _change(self, game: type[Game], change: Callable[[Value], Value]) -> None:
        with self._store.together():
            self._store.change(
                f"checkpoint.{game.name}", lambda own: change(self._brought_up_to_date(game, own))
            )
            for key in _old_keys(game):
                if (old := self._store.recall(key)) and old.get("game", game.name) == game.name:
                    self._store.remember(key, {})


def _old_keys(game: type[Game]) -> tuple[str, str, str]:
    """Release 1's one checkpoint for all games, and release 2's set-aside one and party."""
    return "checkpoint", f"checkpoint.{game.name}.aside", f"seated.{game.name}"


def _can_go_on(game: type[Game], envelope: Value) -> bool:
    if envelope:
        with suppress(UserError):
            _options(game, envelope)
            return True
    return False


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
