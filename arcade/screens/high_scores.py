"""The score tables, a few rows to a page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from arcade.api.frame import Frame, Row
from arcade.api.game import Game
from arcade.api.scene import Now
from arcade.screens.screen import ListScreen

if TYPE_CHECKING:
    from arcade.screens.lobby import Lobby

LINES = 5  # above a hint


class VenueScore(NamedTuple):
    cabinet: str
    initials: str
    score: int


def score_pages(lobby: "Lobby", game: type[Game], most: int | None = None) -> list[list[str]]:
    """The game's tables, each followed by the venue's, with at most `most` pages of each."""
    pages: list[list[str]] = []
    for key in sorted(key for key in {*lobby.store.tables, *lobby.venue} if key[0] == game.name):
        own = [f"{row.initials}  {row.score}" for row in lobby.store.top(*key)]
        venue = [f"{row.initials} {row.cabinet[:8]}  {row.score}" for row in lobby.venue.get(key, [])]
        for title, rows in ((game.title, own), (f"Venue: {game.title}", venue)):
            heading = [Row(title, "yellow"), *([Row(key[1], "grey")] if key[1] else [])]
            rows, room = [f"{place}. {row}" for place, row in enumerate(rows, start=1)], LINES - len(heading)
            pages += [[*heading, *rows[first : first + room]] for first in range(0, len(rows), room)][:most]
    return pages


class HighScores(ListScreen):
    def items(self) -> Sequence[Sequence[str]]:
        return [page for game in self.lobby.games for page in score_pages(self.lobby, game)] or [
            ["No scores yet"]
        ]

    def view(self, now: Now) -> Frame:
        pages = self.items()  # the venue's can come and go
        return self.page(pages[self.index % len(pages)])
