"""Keeps the night in the store, a row for each match, so that it outlasts a power cut."""

from collections.abc import Callable, Container, Mapping, Sequence
from math import ceil
from typing import Any

from arcade.api.game import Game
from arcade.api.settings import settings_of
from arcade.names import COLOURS, UserError
from arcade.services.news import Announcer, Changed
from arcade.services.night import LESSON, Match, Night, Stage
from arcade.services.options import GameOptions
from arcade.services.people import LISTED, PUPIL, People, Person, Register, new_id
from arcade.storage.contents import Contents, Value
from arcade.storage.store import Store
from arcade.text.language import say

MAX_PLAYERS = 200


def night_in(store: Contents, playable: Container[str]) -> Night | None:
    """It leaves out whoever has been erased since, and any game that has gone."""
    if not (kept := store.recall("night")):
        return None
    games = [Stage(*map(game.get, Stage._fields)) for game in kept["games"] if game["name"] in playable]
    players = [*filter(Register(store).has, kept["players"])]
    rows = store.recall_all(f"match.{kept['id']}").values()
    matches = [Match(*(row[field] for field in Match._fields)) for row in rows]
    matches.sort(key=lambda match: match.number)
    is_open = kept.get("open", False)
    return Night(kept["id"], kept["kind"], games, kept["tries"], players, kept["away"], matches, is_open)


def may_join(night: Night, person: Person) -> bool:
    """The cabinet could not call up somebody whose name it may not show."""
    return night.is_open and bool(person.public_name) and person.id not in night.players


def _require_room(players: int) -> None:
    if players > MAX_PLAYERS:
        raise UserError(say("A night has at most {n} players.", n=MAX_PLAYERS))


class Nights:
    def __init__(
        self,
        store: Store,
        games: Sequence[type[Game]],
        options: GameOptions,
        has_parts_for: Callable[[type[Game], Mapping[str, Any]], bool],
        people: People,
        news: Announcer,
    ) -> None:
        self._playable = games
        self._store = store
        self._options = options
        self._has_parts_for = has_parts_for
        self._people = people
        self._news = news

    @property
    def games(self) -> dict[str, type[Game]]:
        """Those that a night can have."""
        return {game.name: game for game in self._playable if game.ranking}

    def tonight(self) -> Night | None:
        return night_in(self._store, self.games)

    def begin(
        self,
        kind: str,
        games: Sequence[str],
        names: Sequence[str],
        tries: int,
        seats: int,
        options: Mapping[str, Any] = {},
        group: str = "",
    ) -> None:
        """It takes the place of any other night.

        `seats` is the most that are to play at once. `options` stand in for the cabinet's own.
        `group` is the class whose pupils these are.
        """
        players = self._enrol(kind, group, [], names)
        stages = [
            self._stage(self.games[name], kind, len(players), seats, options)._asdict()
            for name in dict.fromkeys(games)
        ]
        self.end()
        night = {"id": new_id(), "kind": kind, "games": stages, "tries": tries, "group": group}
        self._keep("night", night | {"players": players, "away": []})

    def end(self) -> None:
        for key in self._store.recall_all("match"):
            self._store.remember(f"match.{key}", {})
        self._keep("night", {})

    def add(self, names: Sequence[str]) -> None:
        if night := self._store.recall("night"):
            players = self._enrol(night["kind"], night.get("group", ""), night["players"], names)
            self._keep("night", night | {"players": players})

    def set_open(self, is_open: bool) -> None:
        if night := self._store.recall("night"):
            if is_open and night["kind"] == LESSON:
                raise UserError(say("Only the teacher adds pupils to a lesson."))
            self._keep("night", night | {"open": is_open})

    def join(self, person: Person) -> None:
        """A guest's own doing. To join twice is to join once."""
        night = self.tonight()
        if night and person.id in night.players:
            return
        if not (night and may_join(night, person)):
            raise UserError(say("Ask the host to put you on the list."))
        _require_room(len(night.players) + 1)
        self._keep("night", self._store.recall("night") | {"players": [*night.players, person.id]})

    def set_away(self, person: str, is_away: bool) -> None:
        def change(night: Value) -> Value:
            if person not in night.get("players", ()):
                return night
            others = [other for other in night["away"] if other != person]
            return night | {"away": [*others, person] if is_away else others}

        self._store.change("night", change)  # the cabinet's buttons do this too, beside any command
        self._news.tell(Changed())

    def record(
        self,
        night: Night,
        game: str,
        people: dict[str, str],
        scores: dict[str, int],
        trials: list[dict[str, Any]],
    ) -> None:
        number = night.matches[-1].number + 1 if night.matches else 1
        self._keep(f"match.{night.id}.{number}", Match(number, game, people, scores, trials)._asdict())

    def replay(self, night: Night, number: int) -> None:
        self._keep(f"match.{night.id}.{number}", {})

    def _enrol(self, kind: str, group: str, players: list[str], names: Sequence[str]) -> list[str]:
        _require_room(len(players) + len(names))
        people = self._people.enrol(names, PUPIL if kind == LESSON else LISTED, group)
        if twice := [person.name for person in people if person.id in players]:
            raise UserError(say("{name} is on the list already.", name=twice[0]))
        return [*players, *(person.id for person in people)]

    def _stage(self, game: type[Game], kind: str, count: int, most: int, options: Mapping[str, Any]) -> Stage:
        """Groups differ in size only if any number can play, and that changes nobody's place."""
        values = self._options.values(game) | dict(options)
        stage = Stage(game.name, 1, game.ranking == "lowest", values)
        offered = next((o.offered for o in self._options.offered(game) if o.name == "players"), ())
        numbers = (n for n in range(1, len(COLOURS) + 1) if n in offered)
        if not (sizes := [n for n in numbers if self._has_parts_for(game, values | {"players": n})]):
            return stage
        sizes = [n for n in sizes if n <= most] or sizes[:1]
        size_matters = settings_of(game)["players"].scoring and kind != LESSON
        if not size_matters and sizes[-1] == len(sizes):
            return stage._replace(seats=sizes[-1])
        # The fewest matches, and of those the fewest volunteers.
        return stage._replace(seats=min(sizes, key=lambda n: ceil(count / n)), one_size=True)

    def _keep(self, key: str, value: dict[str, Any]) -> None:
        self._store.remember(key, value)
        self._news.tell(Changed())
