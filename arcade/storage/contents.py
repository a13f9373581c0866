"""What the store holds in memory, and the ways to read it."""

from typing import Any

from arcade.storage.rows import Score

Value = dict[str, Any]


class Contents:
    """The store's own are for the game's thread. Any other thread reads those that `Store.frozen` gives."""

    def __init__(
        self, tables: dict[tuple[str, str], list[Score]], recent: list[Score], memory: dict[str, Value]
    ) -> None:
        self.tables = tables  # the top ten, by game and rules
        self.recent = recent  # newest first
        self._memory = memory

    def top(self, game: str, rules: str) -> list[Score]:
        return self.tables.get((game, rules), [])

    def place(self, row: Score) -> int | None:
        """Its place from 1, if it is in its top ten."""
        ids = [other.id for other in self.top(row.game, row.rules)]
        return ids.index(row.id) + 1 if row.id in ids else None

    def recall(self, key: str) -> Value:
        """Its shape has been checked, if `rows` knows its kind. Change nothing that is nested in it."""
        return dict(self._memory.get(key, {}))

    def recall_all(self, kind: str) -> dict[str, Value]:
        """The values whose keys are `kind.NAME`, by NAME. Change none of them."""
        prefix = f"{kind}."
        return {
            key.removeprefix(prefix): value
            for key, value in self._memory.copy().items()
            if value and key.startswith(prefix)
        }
