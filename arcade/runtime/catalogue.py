"""The games that a cabinet has, each with the settings that the config gives it."""

from typing import Any

from arcade.api.game import Game
from arcade.api.settings import read_settings, read_table
from arcade.config.keys import Config
from arcade.names import UserError
from arcade.runtime.game_finder import find_games


class Catalogue:
    """Making one runs the files of the added games."""

    def __init__(self, config: Config) -> None:
        self._config = config
        games, self.broken = find_games(config.games_folder)  # what is wrong with each that would not load
        try:
            if not self.broken:  # otherwise a strange key may be a broken game's, and the others must run
                read_table(config.games, ["folder", *(game.name for game in games)], "games")
            self.settings = {game: self._read(game) for game in games}  # None where a game is left out
        except UserError as error:
            raise UserError(f"{config.path}: {error}" if config.path else str(error)) from None

    def playable(self) -> list[type[Game]]:
        """Those that are not left out and whose parts are fitted, in the menu's order."""
        fitted = self._config.fitted()
        return [
            game for game, values in self.settings.items() if values is not None and fitted >= {*game.needs}
        ]

    def as_table(self) -> dict[str, Any]:
        """The config's `[games]`, with every default filled in."""
        return {game.name: False if values is None else values for game, values in self.settings.items()}

    def _read(self, game: type[Game]) -> dict[str, Any] | None:
        raw = self._config.games.get(game.name, True)
        return None if raw is False else read_settings(game, {} if raw is True else raw, f"games.{game.name}")
