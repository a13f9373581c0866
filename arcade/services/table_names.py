"""Words for a score table's rules. A file's table is filed under a checksum, so its title is remembered."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from arcade.api.file import File
from arcade.api.game import Game
from arcade.api.settings import settings_of
from arcade.storage.contents import Contents
from arcade.storage.store import Store
from arcade.text.language import say


class TableNames:
    def __init__(self, store: Store) -> None:
        self._store = store

    def learn(self, game: type[Game], values: Mapping[str, Any]) -> None:
        """Remembers the title of each file among these settings that has scores."""
        for name, setting in settings_of(game).items():
            if isinstance(setting, File) and (rule := setting.rule(values[name])):
                key, value = _key(game, rule), {"title": setting.title_of(values[name])}
                has_scores = any(of == game.name and rule in rules for of, rules in self._store.tables)
                if has_scores and self._store.recall(key) != value:
                    self._store.remember(key, value)

    def in_words(self, game: type[Game], rules: str) -> Iterator[str]:
        return rules_in_words(game, rules, self._store)


def rules_in_words(game: type[Game], rules: str, kept: Contents) -> Iterator[str]:
    """Turns a table's `ball_save=10 balls=3` into "Ball save: 10 s" and "Balls: 3"."""
    settings = settings_of(game)
    for name, spelt in re.findall(r"(\w+)=(.*?)(?= \w+=|$)", rules):
        setting = settings.get(name)
        if isinstance(setting, File):
            title = kept.recall(_key(game, f"{name}={spelt}")).get("title")
            words = title or say("another file ({code})", code=spelt[:4])
            yield f"{setting.title()}: {words}"
        else:
            yield f"{setting.title()}: {setting.show_rule(spelt)}" if setting else f"{name}: {spelt}"


def _key(game: type[Game], rule: str) -> str:
    return f"file.{game.name}.{rule}"
