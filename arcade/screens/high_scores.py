"""The score tables, a few rows to a page."""

from collections.abc import Sequence

from arcade.api.frame import Frame, Row
from arcade.api.game import Game
from arcade.api.scene import Now, Scene
from arcade.screens.screen import ListScreen, ScreenContext
from arcade.services.scores import PODIUM, Scores, TableKey
from arcade.services.signatures import is_an_achievement
from arcade.storage.rows import Score
from arcade.text.language import phrase, say

LINES = 5  # above a hint
MOST_RULES = 2  # lines of a heading; more rules than that get a page of their own

Entries = list[tuple[str, int]]  # whose each score is


def score_pages(scores: Scores, game: type[Game], most: int | None = None) -> list[list[Row]]:
    """The game's tables of today, of all time and of the venue, with at most `most` pages of each."""
    pages, title = winners_pages(scores, game), say(game.title)
    today = scores.best_of(scores.calendar.today())
    for key in sorted(key for key in {*scores.tables, *scores.venue} if key[0] == game.name):
        own = _entries(scores, scores.tables.get(key, []))
        venue = [(f"{row.label} {row.cabinet[:8]}", row.score) for row in scores.venue.get(key, [])]
        if (todays := _entries(scores, today.get(key, []))) != own:
            pages += _table(scores, game, key, say("Today: {game}", game=title), todays, most)
        pages += _table(scores, game, key, title, own, most)
        pages += _table(scores, game, key, say("Venue: {game}", game=title), venue, most)
    return pages


def winners_pages(scores: Scores, game: type[Game]) -> list[list[Row]]:
    """None, unless the owner has just closed the day."""
    day, name = scores.calendar.just_closed(), say("Winners: {game}", game=say(game.title))
    return [
        page
        for key, rows in sorted(scores.best_of(day).items() if day else ())
        if key[0] == game.name
        for page in _table(scores, game, key, name, _entries(scores, rows[:PODIUM]), None)
    ]


def _entries(scores: Scores, rows: list[Score]) -> Entries:
    return [(scores.label(row), row.score) for row in rows]


def _table(
    scores: Scores, game: type[Game], key: TableKey, name: str, entries: Entries, most: int | None
) -> list[list[Row]]:
    rules = [Row(words, "grey", role="text") for words in scores.rules_in_words(game, key[1])]
    heading = [Row(name, "yellow", role="text"), *_shortened(rules)]
    rows = [
        Row(f"{place}. {who}  {score}", role="table")
        for place, (who, score) in enumerate(entries, start=1)
        if is_an_achievement(game, score)
    ]
    could_look_alike = rows and most is None and len(rules) > MOST_RULES
    return (_pages(heading[:1], rules) if could_look_alike else []) + _pages(heading, rows)[:most]


def _pages(heading: list[Row], rows: list[Row]) -> list[list[Row]]:
    room = LINES - len(heading)
    return [[*heading, *rows[first : first + room]] for first in range(0, len(rows), room)]


def _shortened(rules: list[Row]) -> list[Row]:
    if len(rules) <= MOST_RULES:
        return rules
    shown = rules[: MOST_RULES - 1]
    return [*shown, Row(say("and {n} more rules", n=len(rules) - len(shown)), "grey", role="text")]


class HighScores(ListScreen):
    def __init__(self, context: ScreenContext, games: Sequence[type[Game]], scores: Scores) -> None:
        super().__init__(context)
        self.games = games
        self.scores = scores

    def items(self) -> list[list[Row]]:
        pages = [page for game in self.games for page in score_pages(self.scores, game)]
        return pages or [[Row(say("No scores yet"), role="text")]]

    def choose(self) -> Scene | None:
        return None if self.roles.back else self.back()

    def view(self, now: Now) -> Frame:
        pages = self.items()  # the venue's can come and go
        return self.page(pages[self.index % len(pages)], "" if self.roles.back else phrase("ok"))
