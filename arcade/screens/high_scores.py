"""The score tables, a few rows to a page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from arcade.frame import Frame, Row
from arcade.scene import Now
from arcade.screens.screen import ListScreen

if TYPE_CHECKING:
    from arcade.screens.lobby import Lobby

ROWS = 4


class VenueScore(NamedTuple):
    cabinet: str
    initials: str
    score: int


def score_pages(lobby: "Lobby") -> list[list[str]]:
    pages: list[list[str]] = []
    for game in lobby.games:
        for (name, rules), table in sorted(lobby.store.tables.items()):
            if name == game.name:
                heading = [Row(game.title, "yellow"), *([Row(rules, "grey")] if rules else [])]
                rows = [f"{place}. {row.initials}  {row.score}" for place, row in enumerate(table, start=1)]
                room = ROWS + 1 - len(heading)
                pages += [[*heading, *rows[first : first + room]] for first in range(0, len(rows), room)]
    return pages


class HighScores(ListScreen):
    def items(self) -> Sequence[Sequence[str]]:
        return score_pages(self.lobby) or [["No scores yet"]]

    def view(self, now: Now) -> Frame:
        pages = self.items()
        return self.page(pages[self.index % len(pages)])
