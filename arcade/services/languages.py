"""The cabinet's language: the config's, until another is chosen on the cabinet."""

import sys
from collections.abc import Iterable
from pathlib import Path

from arcade.api.game import Game
from arcade.services.news import Announcer, Changed
from arcade.services.preferences import Preferences
from arcade.text.language import Language, languages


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
