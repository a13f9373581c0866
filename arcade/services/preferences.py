"""Choices made on the cabinet, which stand in for keys of the config."""

from collections.abc import Container
from typing import Any

from arcade.storage.store import Store


class Preferences:
    def __init__(self, store: Store) -> None:
        self._store = store

    def chosen(self, key: str, configured: Any, allowed: Container[Any]) -> Any:
        """The value that was chosen, if it is still allowed, and otherwise the config's."""
        choice = self._store.recall(f"chosen.{key}")
        # Editing the config is the later word, so it undoes a choice that was made before.
        stands = choice and choice["config"] == configured and choice["value"] in allowed
        return choice["value"] if stands else configured

    def choose(self, key: str, configured: Any, value: Any) -> None:
        self._store.remember(f"chosen.{key}", {"value": value, "config": configured})
