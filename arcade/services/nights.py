"""Keeps the night in the store, a row for each match, so that it outlasts a power cut."""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any

from arcade.api.game import Game
from arcade.names import COLOURS, UserError
from arcade.services.news import Announcer, Changed
from arcade.services.night import LESSON, Match, Night, Stage
from arcade.services.options import GameOptions
from arcade.services.people import LISTED, PUPIL, People, Register, new_id
from arcade.storage.contents import Contents
from arcade.storage.store import Store
from arcade.text.language import say

MAX_PLAYERS = 200


def night_in(store: Contents, playable: Container[str]) -> Night | None:
    """It leaves out whoever has been erased since, and any game that has gone."""
    if not (kept := store.recall("night")):
        return None
    games = [Stage(*map(game.get, Stage._fields)) for game in kept["games"] if game["name"] in playable]
    players = list(filter(Register(store).get, kept["players"]))
    rows = store.recall_all(f"match.{kept['id']}").values()
    matches = [Match(*(row[field] for field in Match._fields)) for row in rows]
    matches.sort(key=lambda match: match.number)
    return Night(kept["id"], kept["kind"], games, kept["tries"], players, kept["away"], matches)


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
        self.games = {game.name: game for game in games if game.ranking}  # those that a night can have
        self._store = store
        self._options = options
        self._has_parts_for = has_parts_for
        self._people = people
        self._news = news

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
    ) -> None:
        """It takes the place of any other night.

        `seats` is the most that are to play at once. `options` stand in for the cabinet's own.
        """
        stages = [self._stage(self.games[name], seats, options)._asdict() for name in dict.fromkeys(games)]
        players = self._enrol(kind, [], names)
        self.end()
        night = {"id": new_id(), "kind": kind, "games": stages, "tries": tries}
        self._keep("night", night | {"players": players, "away": []})

    def end(self) -> None:
        for key in self._store.recall_all("match"):
            self._store.remember(f"match.{key}", {})
        self._keep("night", {})

    def add(self, names: Sequence[str]) -> None:
        if night := self._store.recall("night"):
            self._keep("night", night | {"players": self._enrol(night["kind"], night["players"], names)})

    def set_away(self, person: str, is_away: bool) -> None:
        if (night := self._store.recall("night")) and person in night["players"]:
            others = [other for other in night["away"] if other != person]
            self._keep("night", night | {"away": [*others, person] if is_away else others})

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

    def _enrol(self, kind: str, players: list[str], names: Sequence[str]) -> list[str]:
        if len(players) + len(names) > MAX_PLAYERS:
            raise UserError(say("A night has at most {n} players.", n=MAX_PLAYERS))
        people = self._people.enrol(names, PUPIL if kind == LESSON else LISTED)
        if twice := [person.name for person in people if person.id in players]:
            raise UserError(say("{name} is on the list already.", name=twice[0]))
        return [*players, *(person.id for person in people)]

    def _stage(self, game: type[Game], most: int, options: Mapping[str, Any]) -> Stage:
        """A game is played in groups only if it can be played by any number up to theirs, as some will be."""
        offered = {option.name: option.offered for option in self._options.offered(game)}
        values = self._options.values(game) | dict(options)
        sizes = {n for n in offered.get("players", ()) if self._has_parts_for(game, values | {"players": n})}
        seats = 1
        while seats < min(most, len(COLOURS)) and {seats, seats + 1} <= sizes:
            seats += 1
        return Stage(game.name, seats, game.ranking == "lowest", {name: values[name] for name in offered})

    def _keep(self, key: str, value: dict[str, Any]) -> None:
        self._store.remember(key, value)
        self._news.tell(Changed())
