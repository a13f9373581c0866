"""Choices made on the cabinet, which stand in for keys of the config."""

import sys
from collections.abc import Callable, Container, Iterable
from pathlib import Path
from typing import Any

from arcade.api.game import Game
from arcade.config.web import Web
from arcade.services.news import Announcer, Changed
from arcade.storage.store import Store
from arcade.text.language import Language, languages


class Preferences:
    def __init__(self, store: Store) -> None:
        self._store = store

    def chosen(self, key: str, configured: Any, allowed: Container[Any]) -> Any:
        """The value that was chosen, if it is still allowed, and otherwise the config's."""
        choice = self._store.recall(f"chosen.{key}")
        is_chosen = choice and choice["config"] == configured and choice["value"] in allowed
        return choice["value"] if is_chosen else configured

    def drop_if_overruled(self, key: str, configured: Any) -> None:
        """Editing the config is the later word. The choice is gone for good, even if the edit is undone."""
        self._store.change(
            f"chosen.{key}", lambda choice: choice if choice.get("config") == configured else {}
        )

    def forget(self, key: str) -> None:
        self._store.remember(f"chosen.{key}", {})

    def choose(self, key: str, configured: Any, value: Any) -> None:
        self._store.remember(f"chosen.{key}", {"value": value, "config": configured})


class Scoreboard:
    """Whether it is on, and what the service menu shows of it."""

    def __init__(self, keys: Web, preferences: Preferences, news: Announcer) -> None:
        self.on_by_default = keys.enabled
        self.address: Callable[[], str] = lambda: ""  # empty unless it is listening
        self.new_code: Callable[[], str] = lambda: ""  # for the owner to sign in with
        self.gives_codes: Callable[[], bool] = lambda: True
        self._keys = keys
        self._preferences = preferences
        self._news = news
        preferences.drop_if_overruled("web.approve_names", keys.approve_names)

    def settle_default(self, on_anyway: bool) -> None:
        """A virtual cabinet's is on, whatever the config says."""
        self.on_by_default |= on_anyway
        self._preferences.drop_if_overruled("web.enabled", self.on_by_default)

    @property
    def is_on(self) -> bool:
        return bool(self._preferences.chosen("web.enabled", self.on_by_default, (False, True)))

    def switch(self, on: bool) -> None:
        self._preferences.choose("web.enabled", self.on_by_default, on)
        self._news.tell(Changed())

    @property
    def approves_names(self) -> bool:
        return bool(self._preferences.chosen("web.approve_names", self._keys.approve_names, (False, True)))

    def require_approval(self, required: bool) -> None:
        self._preferences.choose("web.approve_names", self._keys.approve_names, required)
        self._news.tell(Changed())


class Languages:
    def __init__(
        self, configured: str, games: Iterable[type[Game]], preferences: Preferences, news: Announcer
    ) -> None:
        self._configured = configured
        self._game_files = files_of(games)
        self._preferences = preferences
        self._news = news
        preferences.drop_if_overruled("language", configured)
        self.current = Language(preferences.chosen("language", configured, languages()), self._game_files)
        self.current.use()

    def choose(self, code: str) -> None:
        self._preferences.choose("language", self._configured, code)
        self.current = Language(code, self._game_files)
        self.current.use()
        self._news.tell(Changed())


def files_of(games: Iterable[type[Game]]) -> list[Path]:
    """The file that each game is written in, beside which it may have catalogues."""
    files = (getattr(sys.modules.get(game.__module__), "__file__", None) for game in games)
    return [Path(file) for file in files if file]
