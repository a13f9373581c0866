"""What the store holds in memory, and the ways to read it."""

from typing import Any

from arcade.storage.database import TOP
from arcade.storage.rows import Score
from arcade.storage.trouble import Unavailable

Value = dict[str, Any]
Tables = dict[tuple[str, str], list[Score]]  # each top ten, by game and rules


class Contents:
    """The store's own are for the game's thread. Any other thread reads those that `Store.frozen` gives."""

    def __init__(
        self, tables: Tables, recent: list[Score], memory: dict[str, Value], has_been_read: bool = True
    ) -> None:
        self.tables = tables
        self.recent = recent  # tonight's scores and the last few, newest first
        self.has_been_read = has_been_read  # until then, the file may hold any amount more
        self._memory = memory

    def require_read(self) -> None:
        """For whoever would take a store that could not be read for an empty one."""
        if not self.has_been_read:
            raise Unavailable("it has not been read yet")

    def top(self, game: str, rules: str) -> list[Score]:
        return self.tables.get((game, rules), [])

    def best_since(self, played_at: str) -> Tables:
        """The top tens of the recent scores from a time on."""
        return with_rows({}, [row for row in self.recent if row.played_at >= played_at])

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


def with_rows(tables: Tables, rows: list[Score]) -> Tables:
    """New tables, in which each row has its place, or takes that of the row with its id."""
    tables = tables.copy()
    for row in rows:
        others = [other for other in tables.get((row.game, row.rules), []) if other.id != row.id]
        tables[row.game, row.rules] = sorted([*others, row], key=lambda other: other.order)[:TOP]
    return tables
