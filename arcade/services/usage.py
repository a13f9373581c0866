"""Counts the games played, and the games for which each switch has stayed open."""

from arcade.api.game import Game
from arcade.names import INPUTS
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
        return [name for name, games in self._open_for().items() if games >= SUSPECT_AFTER]

    def count(self, game: type[Game]) -> None:
        # Only games that use a switch count against it: nobody hits a target in Simon.
        open_for = self._open_for()
        open_for |= {n: open_for.get(n, 0) + 1 for n in game.needs if n in INPUTS and n not in self.closed}
        self._store.remember("open_for", open_for)
        self._store.remember("played", self.played | {game.name: self.played.get(game.name, 0) + 1})
        self.closed = set()

    def _open_for(self) -> dict[str, int]:
        return {name: n for name, n in self._store.recall("open_for").items() if name not in self.closed}
