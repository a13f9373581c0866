"""The high-score tables: this cabinet's, and the venue's."""

import re
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from typing import Any, NamedTuple

from arcade.api.file import File
from arcade.api.game import Game
from arcade.api.scene import Over
from arcade.api.settings import settings_of
from arcade.names import COLOURS
from arcade.services.news import Announcer, Changed
from arcade.services.people import People, Person, Register
from arcade.storage.contents import Contents, Tables
from arcade.storage.days import SLACK, Day
from arcade.storage.rows import Score
from arcade.storage.store import NO_INITIALS, Store
from arcade.text.language import say

TableKey = tuple[str, str]  # the game's name, and its rules
CLAIM_SECONDS = 10 * 60
PODIUM = 3  # a day's winners in each table


class VenueScore(NamedTuple):
    cabinet: str
    label: str  # a name, or initials
    score: int


def table_key(game: type[Game], values: Mapping[str, Any]) -> TableKey:
    """Names the table for these settings. Defaults are left out, so that a new option moves no old score."""
    rules = (
        setting.rule(values[name]) for name, setting in sorted(settings_of(game).items()) if setting.scoring
    )
    return game.name, " ".join(filter(None, rules))


def label(row: Score, people: Register) -> str:
    """What anybody may see of whose it is."""
    return people.public_name(row.person) or row.initials


def unclaimed(kept: Contents) -> list[Score]:
    return [row for row in _claimable(kept) if not row.person]


def claimed_by(person: Person, kept: Contents) -> list[Score]:
    """The scores that they can still give back."""
    return [row for row in _claimable(kept) if row.person == person.id and row.id in person.claimed]


def _claimable(kept: Contents) -> Iterator[Score]:
    """Today's of the last minutes that nobody has signed."""
    calendar = kept.calendar
    today, since, until = calendar.today(), calendar.stamp(CLAIM_SECONDS), calendar.stamp(-SLACK)
    fresh = (row for row in kept.recent if since <= row.played_at <= until and today.holds(row))
    return (row for row in fresh if row.initials == NO_INITIALS and row.score != 0)


class Scores:
    def __init__(self, store: Store, news: Announcer) -> None:
        self.venue: dict[TableKey, list[VenueScore]] = {}  # the best of all cabinets
        self.people = People(store, news)
        self.calendar = store.calendar
        self._store = store
        self._news = news

    @property
    def tables(self) -> Mapping[TableKey, list[Score]]:
        """Each top ten. A change makes a new mapping, so another thread may keep this one."""
        return self._store.tables

    def best(self, key: TableKey) -> int | None:
        return next((row.score for row in self.tables.get(key, [])), None)

    def place(self, row: Score) -> int | None:
        """Its place from 1, if it is in its top ten."""
        return self._store.place(row)

    def best_of(self, day: Day) -> Tables:
        return self._store.best_of(day)

    def is_among_the_day_s_best(self, row: Score) -> bool:
        """Until today has a score, those of the day before count, so that a signing outlasts a power cut."""
        tables = (self.best_of(day).get((row.game, row.rules), []) for day in self.calendar.latest_days())
        return any(other.id == self._store.final_id(row.id) for table in tables for other in table)

    @property
    def has_winners(self) -> bool:
        """Where the highest score wins, nobody wins with nothing."""
        return any(table[0].score > 0 for table in self.best_of(self.calendar.today()).values())

    def take_the_time(self, date: int) -> None:
        if self.calendar.take_the_time(date):
            self._news.tell(Changed())

    def close_the_day(self) -> None:
        self.calendar.close_the_day()
        self._news.tell(Changed())

    def carry_on_the_day(self) -> None:
        self.calendar.carry_on()
        self._news.tell(Changed())

    def keep(
        self, game: type[Game], key: TableKey, over: Over, people: Mapping[str, str] = {}
    ) -> list[Score]:
        """Stores the ranked scores of a game that has ended. `people` are by colour."""
        # The winners go first, to win a tie.
        seats = sorted(range(len(over.scores)), key=lambda seat: seat not in over.winners)
        lowest_wins = game.ranking == "lowest"
        return [
            self._store.add(
                *key, COLOURS[seat], over.scores[seat], lowest_wins, people.get(COLOURS[seat], "")
            )
            for seat in seats
            if game.ranking and seat not in over.unranked
        ]

    def learn_titles(self, game: type[Game], values: Mapping[str, Any]) -> None:
        """Remembers the title of each file among these settings that has scores: its table has a checksum."""
        for name, setting in settings_of(game).items():
            if isinstance(setting, File) and (rule := setting.rule(values[name])):
                key, value = _title_key(game, rule), {"title": setting.title_of(values[name])}
                has_scores = any(of == game.name and rule in rules for of, rules in self._store.tables)
                if has_scores and self._store.recall(key) != value:
                    self._store.remember(key, value)

    def rules_in_words(self, game: type[Game], rules: str) -> Iterator[str]:
        return rules_in_words(game, rules, self._store)

    def sign(self, row: Score, initials: str) -> None:
        self._store.sign(row, initials)
        self._news.tell(Changed())

    def label(self, row: Score) -> str:
        return label(row, self.people)

    def roster(self) -> list[Person]:
        """Those whom the cabinet's buttons can pick."""
        return [person for person in self.people.all() if person.public_name]

    def is_named(self, row: Score) -> bool:
        return bool((self._store.current(row) or row).person)

    def give(self, row: Score, person: str) -> None:
        """Whoever is first keeps it."""
        if not self.is_named(row):
            self._store.give(row, person)
            self._news.tell(Changed())

    def claim(self, id_: int, person: Person) -> bool:
        """Whether it is theirs now. To claim it twice is to claim it once."""
        theirs = [row.id for row in claimed_by(person, self._store)]
        for row in unclaimed(self._store):
            if row.id == id_:
                self._store.give(row, person.id)
                self.people.change(person.id, claimed=[*theirs, id_])
                return True
        return id_ in theirs

    def give_back(self, id_: int, person: Person) -> bool:
        """Whether it was a claim of theirs that could be undone."""
        theirs = {row.id: row for row in claimed_by(person, self._store)}
        if row := theirs.pop(id_, None):
            self._store.give(row, "")
            self.people.change(person.id, claimed=list(theirs))
        return bool(row)

    def clear(self) -> Future[int]:
        return self._store.clear_scores()

    @property
    def can_bring_back(self) -> bool:
        return self._store.has_backups

    def bring_back(self) -> Future[int]:
        return self._store.bring_back_scores()


def rules_in_words(game: type[Game], rules: str, kept: Contents) -> Iterator[str]:
    """Turns a table's `ball_save=10 balls=3` into "Ball save: 10 s" and "Balls: 3"."""
    settings = settings_of(game)
    for name, spelt in re.findall(r"(\w+)=(.*?)(?= \w+=|$)", rules):
        setting = settings.get(name)
        if isinstance(setting, File):
            title = kept.recall(_title_key(game, f"{name}={spelt}")).get("title")
            words = title or say("another file ({code})", code=spelt[:4])
            yield f"{setting.title()}: {words}"
        else:
            yield f"{setting.title()}: {setting.show_rule(spelt)}" if setting else f"{name}: {spelt}"


def _title_key(game: type[Game], rule: str) -> str:
    return f"file.{game.name}.{rule}"
