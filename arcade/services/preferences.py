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
