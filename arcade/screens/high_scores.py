"""The score tables, a few rows to a page."""

from collections.abc import Sequence

from arcade.api.frame import Frame, Row
from arcade.api.game import Game
from arcade.api.scene import Now
from arcade.screens.screen import Basics, ListScreen
from arcade.services.scores import Scores

LINES = 5  # above a hint


def score_pages(scores: Scores, game: type[Game], most: int | None = None) -> list[list[str]]:
    """The game's tables, each followed by the venue's, with at most `most` pages of each."""
    pages: list[list[str]] = []
    for key in sorted(key for key in {*scores.tables, *scores.venue} if key[0] == game.name):
        own = [f"{row.initials}  {row.score}" for row in scores.tables.get(key, [])]
        venue = [f"{row.initials} {row.cabinet[:8]}  {row.score}" for row in scores.venue.get(key, [])]
        for title, rows in ((game.title, own), (f"Venue: {game.title}", venue)):
            heading = [Row(title, "yellow"), *([Row(key[1], "grey")] if key[1] else [])]
            rows, room = [f"{place}. {row}" for place, row in enumerate(rows, start=1)], LINES - len(heading)
            pages += [[*heading, *rows[first : first + room]] for first in range(0, len(rows), room)][:most]
    return pages


class HighScores(ListScreen):
    def __init__(self, basics: Basics, games: Sequence[type[Game]], scores: Scores) -> None:
        super().__init__(basics)
        self.games = games
        self.scores = scores

    def items(self) -> Sequence[Sequence[str]]:
        return [page for game in self.games for page in score_pages(self.scores, game)] or [["No scores yet"]]

    def view(self, now: Now) -> Frame:
        pages = self.items()  # the venue's can come and go
        return self.page(pages[self.index % len(pages)])
