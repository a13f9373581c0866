"""Each game's settings: the config's, under the options that were chosen on the cabinet."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from arcade.api.game import Game
from arcade.api.settings import Option, read_settings, settings_of
from arcade.names import UserError
from arcade.services.preferences import Preferences


class GameOptions:
    def __init__(
        self,
        configured: Mapping[type[Game], dict[str, Any] | None],
        has_parts_for: Callable[[type[Game], Mapping[str, Any]], bool],
        preferences: Preferences,
    ) -> None:
        self.configured = configured
        self._has_parts_for = has_parts_for
        self._preferences = preferences
        for game, values in configured.items():
            for option in _options(game):
                if values is not None:
                    preferences.drop_if_overruled(f"games.{game.name}.{option.name}", values[option.name])

    def offered(self, game: type[Game]) -> list[Option[Any]]:
        """The options that can be changed, given the values of the others."""
        values = self.values(game)
        return [
            option for option in _options(game) if all(values.get(k) in v for k, v in option.only.items())
        ]

    def values(self, game: type[Game]) -> dict[str, Any]:
        values = self._from_the_config(game)
        for option in _options(game):
            key = f"games.{game.name}.{option.name}"
            if self._preferences.has_choice(key):  # finding the playable ones is slow
                choices = self._choices(game, option, values)
                values[option.name] = self._preferences.chosen(key, values[option.name], choices)
        return values

    def values_as_kept(self, game: type[Game], kept: Mapping[str, Any]) -> dict[str, Any]:
        """Under those that a night stored. Today's value stands where the game no longer takes that one."""
        values, settings = self.values(game), settings_of(game)
        for name in kept.keys() & values.keys():
            if kept[name] != values[name]:  # the same file is not parsed again, and still knows its folder
                with suppress(UserError):
                    values[name] = settings[name].read(kept[name], name)
        return values

    def step(self, game: type[Game], option: Option[Any]) -> None:
        """Moves an option on to its next choice."""
        values = self.values(game)
        now, choices = values[option.name], self._choices(game, option, values)
        value = choices[(choices.index(now) + 1) % len(choices)] if now in choices else choices[0]
        configured = self._from_the_config(game)[option.name]
        self._preferences.choose(f"games.{game.name}.{option.name}", configured, value)

    def _from_the_config(self, game: type[Game]) -> dict[str, Any]:
        """A screen may still hold a game that has just been switched off."""
        return dict(self.configured[game] or read_settings(game, {}))

    def _choices(self, game: type[Game], option: Option[Any], values: dict[str, Any]) -> list[Any]:
        """Those that the fitted parts can play. Two buttons cannot seat three players."""
        playable = [c for c in option.offered if self._has_parts_for(game, values | {option.name: c})]
        return playable or list(option.offered)


def _options(game: type[Game]) -> list[Option[Any]]:
    return [setting for setting in settings_of(game).values() if isinstance(setting, Option)]
