"""The score tables, a few rows to a page."""

import re
from collections.abc import Iterator, Sequence

from arcade.api.frame import Frame, Row
from arcade.api.game import Game
from arcade.api.scene import Now
from arcade.api.settings import settings_of
from arcade.screens.screen import Basics, ListScreen
from arcade.services.scores import Scores
from arcade.services.signatures import is_an_achievement
from arcade.text.language import say

LINES = 5  # above a hint
MOST_RULES = 2  # lines of a heading; any further rules are only counted


def score_pages(scores: Scores, game: type[Game], most: int | None = None) -> list[list[Row]]:
    """The game's tables, each followed by the venue's, with at most `most` pages of each."""
    pages: list[list[Row]] = []
    for key in sorted(key for key in {*scores.tables, *scores.venue} if key[0] == game.name):
        own = [(scores.label(row), row.score) for row in scores.tables.get(key, [])]
        venue = [(f"{row.label} {row.cabinet[:8]}", row.score) for row in scores.venue.get(key, [])]
        title = say(game.title)
        for name, table in ((title, own), (say("Venue: {game}", game=title), venue)):
            heading = [Row(name, "yellow", role="text"), *_rule_lines(game, key[1])]
            rows = [
                Row(f"{place}. {who}  {score}", role="table")
                for place, (who, score) in enumerate(table, start=1)
                if is_an_achievement(game, score)
            ]
            room = LINES - len(heading)
            pages += [[*heading, *rows[first : first + room]] for first in range(0, len(rows), room)][:most]
    return pages


def rules_in_words(game: type[Game], rules: str) -> Iterator[str]:
    """Turns a table's `ball_save=10 balls=3` into "Ball save: 10 s" and "Balls: 3"."""
    settings = settings_of(game)
    for name, spelt in re.findall(r"(\w+)=(.*?)(?= \w+=|$)", rules):
        setting = settings.get(name)
        yield f"{setting.title()}: {setting.show_rule(spelt)}" if setting else f"{name}: {spelt}"


def _rule_lines(game: type[Game], rules: str) -> list[Row]:
    lines = list(rules_in_words(game, rules))
    if len(lines) > MOST_RULES:
        lines[MOST_RULES - 1 :] = [say("and {n} more rules", n=len(lines) - MOST_RULES + 1)]
    return [Row(line, "grey", role="text") for line in lines]


class HighScores(ListScreen):
    def __init__(self, basics: Basics, games: Sequence[type[Game]], scores: Scores) -> None:
        super().__init__(basics)
        self.games = games
        self.scores = scores

    def items(self) -> list[list[Row]]:
        pages = [page for game in self.games for page in score_pages(self.scores, game)]
        return pages or [[Row(say("No scores yet"), role="text")]]

    def view(self, now: Now) -> Frame:
        pages = self.items()  # the venue's can come and go
        return self.page(pages[self.index % len(pages)])
