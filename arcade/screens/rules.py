"""Each game's settings: the config's, under the options that were chosen on the cabinet."""

from collections.abc import Mapping
from typing import Any

from arcade.config.keys import Config
from arcade.game import Game
from arcade.settings import Option, settings_of
from arcade.storage.store import Store


class Rules:
    def __init__(self, config: Config, store: Store) -> None:
        self._config = config
        self._store = store

    def options(self, game: type[Game]) -> list[Option[Any]]:
        """Those that are on offer now."""
        values = self.values(game)
        return [option for option in _options(game) if option.only.items() <= values.items()]

    def values(self, game: type[Game]) -> dict[str, Any]:
        values = dict(self._config.games[game] or {})
        chosen = self._store.recall(f"options.{game.name}", {})
        for option in _options(game):
            choice = chosen.get(option.name)
            # Editing the config is the later word, so it undoes a choice that was made before.
            if choice and choice["config"] == values[option.name] and choice["value"] in option.choices:
                values[option.name] = choice["value"]
        return values

    def choose(self, game: type[Game], name: str, value: Any) -> None:
        key = f"options.{game.name}"
        choice = {"value": value, "config": (self._config.games[game] or {})[name]}
        self._store.remember(key, self._store.recall(key, {}) | {name: choice})

    def table(self, game: type[Game], values: Mapping[str, Any]) -> str:
        """Names the score table. Defaults are left out, so that a new option moves no old score."""
        return " ".join(
            f"{name}={str(values[name]).lower()}"
            for name, setting in sorted(settings_of(game).items())
            if setting.scoring and values[name] != setting.default
        )


def _options(game: type[Game]) -> list[Option[Any]]:
    return [setting for setting in settings_of(game).values() if isinstance(setting, Option)]
