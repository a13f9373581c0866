"""Choices made on the cabinet. Each waits in the store, and is in effect, until the config file has it."""

import sys
from collections.abc import Callable, Container, Iterable
from pathlib import Path
from typing import Any

from arcade.api.game import Game
from arcade.config.keys import Config
from arcade.config.web import Web
from arcade.services.news import Announcer, Changed
from arcade.storage.contents import Contents, Value
from arcade.storage.store import Store
from arcade.text.language import Language, languages


class Preferences:
    """Its keys are the config's, such as `audio.volume`."""

    def __init__(self, store: Store, news: Announcer) -> None:
        self._store = store
        self._news = news

    def chosen(self, key: str, configured: Any, allowed: Container[Any]) -> Any:
        """The value that was chosen, if it is still allowed, and otherwise the config's."""
        choice = self._store.recall(_stored_as(key))
        is_chosen = choice and choice["config"] == configured and choice["value"] in allowed
        return choice["value"] if is_chosen else configured

    def has_choice(self, key: str) -> bool:
        return bool(self._store.recall(_stored_as(key)))

    def drop_if_overruled(self, key: str, configured: Any) -> None:
        """Editing the config is the later word. The choice is gone for good, even if the edit is undone."""
        self._store.change(
            _stored_as(key), lambda choice: choice if choice.get("config") == configured else {}
        )

    def forget(self, key: str) -> None:
        self._store.remember(_stored_as(key), {})

    def choose(self, key: str, configured: Any, value: Any) -> None:
        self._store.remember(_stored_as(key), {"value": value, "config": configured})
        self._news.tell(Changed())


def choices_in(kept: Contents) -> dict[str, Value]:
    """Each has its `value`, and the value that the `config` had when it was made."""
    return {_key_of(name): choice for name, choice in kept.recall_all("chosen").items()}


def _stored_as(key: str) -> str:
    return "chosen." + key.removeprefix("games." if key.startswith("games.") else "audio.")


def _key_of(name: str) -> str:
    if name in ("volume", "card"):
        return f"audio.{name}"
    return name if name == "language" or name.startswith("web.") else f"games.{name}"


class Scoreboard:
    """Whether it is on, and what the service menu shows of it."""

    def __init__(self, keys: Web, preferences: Preferences) -> None:
        self.address: Callable[[], str] = lambda: ""  # empty unless it is listening
        self.new_code: Callable[[], str] = lambda: ""  # for the owner to sign in with
        self.gives_codes: Callable[[], bool] = lambda: True
        self._keys = keys
        self._preferences = preferences
        self._on_anyway = False
        preferences.drop_if_overruled("web.approve_names", keys.approve_names)

    @property
    def on_by_default(self) -> bool:
        return self._keys.enabled or self._on_anyway

    def settle_default(self, on_anyway: bool) -> None:
        """A virtual cabinet's is on, whatever the config says."""
        self._on_anyway = on_anyway and not self._keys.enabled
        self._preferences.drop_if_overruled("web.enabled", self.on_by_default)

    @property
    def is_on(self) -> bool:
        return bool(self._preferences.chosen("web.enabled", self.on_by_default, (False, True)))

    def switch(self, on: bool) -> None:
        self._preferences.choose("web.enabled", self.on_by_default, on)

    @property
    def approves_names(self) -> bool:
        return bool(self._preferences.chosen("web.approve_names", self._keys.approve_names, (False, True)))

    def require_approval(self, required: bool) -> None:
        self._preferences.choose("web.approve_names", self._keys.approve_names, required)


class Languages:
    def __init__(self, config: Config, games: Iterable[type[Game]], preferences: Preferences) -> None:
        self._config = config
        self._games = games
        self._preferences = preferences
        preferences.drop_if_overruled("language", config.language)
        self.load()

    def load(self) -> None:
        """Reads the catalogues of the language that is in effect, and uses them."""
        self._use(self._preferences.chosen("language", self._config.language, languages()))

    def follow_the_config(self) -> None:
        if self._preferences.chosen("language", self._config.language, languages()) != self.current.code:
            self.load()

    def choose(self, code: str) -> None:
        self._use(code)
        self._preferences.choose("language", self._config.language, code)

    def _use(self, code: str) -> None:
        self.current = Language(code, files_of(self._games))
        self.current.use()


def files_of(games: Iterable[type[Game]]) -> list[Path]:
    """The file that each game is written in, beside which it may have catalogues."""
    files = (getattr(sys.modules.get(game.__module__), "__file__", None) for game in games)
    return [Path(file) for file in files if file]
