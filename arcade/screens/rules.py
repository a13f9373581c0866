"""Each game's settings: the config's, under the options that were chosen on the cabinet."""

from collections.abc import Mapping
from typing import Any

from arcade.api.game import Game
from arcade.api.settings import Option, settings_of
from arcade.config.keys import Config
from arcade.storage.store import Store


class Rules:
    def __init__(self, config: Config, store: Store) -> None:
        self._config = config
        self._store = store

    def options(self, game: type[Game]) -> list[Option[Any]]:
        """Those that are on offer now."""
        values = self.values(game)
        return [
            option for option in _options(game) if all(values.get(k) in v for k, v in option.only.items())
        ]

    def values(self, game: type[Game]) -> dict[str, Any]:
        values = dict(self._config.games[game] or {})
        for option in _options(game):
            if (value := self.chosen(f"{game.name}.{option.name}", values[option.name])) in option.offered:
                values[option.name] = value
        return values

    def step(self, game: type[Game], option: Option[Any]) -> None:
        """Moves an option on to its next choice."""
        now, choices = self.values(game)[option.name], option.offered
        value = choices[(choices.index(now) + 1) % len(choices)] if now in choices else choices[0]
        self.choose(f"{game.name}.{option.name}", (self._config.games[game] or {})[option.name], value)

    def chosen(self, key: str, configured: Any) -> Any:
        choice = self._store.recall(f"chosen.{key}")
        # Editing the config is the later word, so it undoes a choice that was made before.
        return choice["value"] if choice and choice["config"] == configured else configured

    def choose(self, key: str, configured: Any, value: Any) -> None:
        self._store.remember(f"chosen.{key}", {"value": value, "config": configured})

    def table(self, game: type[Game], values: Mapping[str, Any]) -> str:
        """Names the score table. Defaults are left out, so that a new option moves no old score."""
        return " ".join(
            f"{name}={str(values[name]).lower()}"
            for name, setting in sorted(settings_of(game).items())
            if setting.scoring and values[name] != setting.default
        )


def _options(game: type[Game]) -> list[Option[Any]]:
    return [setting for setting in settings_of(game).values() if isinstance(setting, Option)]
