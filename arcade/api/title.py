"""A game's title, where the builder may give another."""

from collections.abc import Mapping
from typing import Any

from arcade.api.settings import Setting, settings_of
from arcade.names import UserError
from arcade.text.language import phrase

LONGEST = 32


class Title(Setting[str]):
    """It reads as plain text, on the class too. There it is the running cabinet's, as the language is."""

    def __init__(self, default: str) -> None:
        super().__init__(default, label=phrase("Title"))
        self.in_use = default

    def __get__(self, instance: Any, owner: type) -> Any:
        return self.in_use if instance is None else super().__get__(instance, owner)

    def read(self, raw: Any, where: str) -> str:
        if len(title := " ".join(super().read(raw, where).split())) > LONGEST:
            raise UserError(f"{where} has more than {LONGEST} characters", "shorten it", key=where)
        return title or self.default


def use_title(game: type, options: Mapping[str, Any]) -> None:
    if isinstance(title := settings_of(game).get("title"), Title):
        title.in_use = options.get("title", title.default)
