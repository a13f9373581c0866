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
        if choice and choice["config"] != configured:
            # Editing the config is the later word. The choice is gone for good, even if the edit is undone.
            self._store.remember(f"chosen.{key}", choice := {})
        return choice["value"] if choice and choice["value"] in allowed else configured

    def choose(self, key: str, configured: Any, value: Any) -> None:
        self._store.remember(f"chosen.{key}", {"value": value, "config": configured})
