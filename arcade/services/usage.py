"""Counts the games played, and the games for which each switch has stayed open."""

from collections.abc import Mapping
from typing import Any

from arcade.api.game import Game
from arcade.api.wired import needs_of
from arcade.config.kinds import is_part
from arcade.names import is_name
from arcade.storage.store import Store

SUSPECT_AFTER = 10  # games


class Usage:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.closed: set[str] = set()  # inputs that have closed since the last game ended

    @property
    def played(self) -> dict[str, int]:
        return self._store.recall("played")

    @property
    def suspects(self) -> list[str]:
        open_for = self._store.recall("open_for")
        return [
            name for name, games in open_for.items() if games >= SUSPECT_AFTER and name not in self.closed
        ]

    def count(self, game: type[Game], options: Mapping[str, Any]) -> None:
        closed, self.closed = self.closed, set()
        # Only games that use a switch count against it: nobody hits a target in Simon.
        needs = needs_of(game, options)
        unused = [name for name in needs if is_name(name) and not is_part(name) and name not in closed]
        self._store.change(
            "open_for", lambda old: _one_more({k: old[k] for k in old if k not in closed}, unused)
        )
        self._store.change("played", lambda old: _one_more(old, [game.name]))


def _one_more(counts: dict[str, int], names: list[str]) -> dict[str, int]:
    return counts | {name: counts.get(name, 0) + 1 for name in names}
