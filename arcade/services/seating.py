"""Who plays on which colour: those whom the night calls up, or else those who have taken a seat."""

from typing import Any, NamedTuple

from arcade.api.game import Game
from arcade.api.scene import Over
from arcade.api.settings import Option, settings_of
from arcade.games.lightgame import Lightgame
from arcade.names import COLOURS, SECOND, UserError
from arcade.services.news import Announcer, Changed
from arcade.services.night import LESSON, Call, Night, Stage
from arcade.services.nights import Nights
from arcade.services.people import People
from arcade.storage.store import Store
from arcade.text.language import say

SEAT_LASTS = 15 * 60 * SECOND  # so that a stranger's score does not go to somebody who has long gone


class Party(NamedTuple):
    """The players of one game."""

    game: str
    people: dict[str, str]  # their ids, by colour
    names: dict[str, str]  # what the cabinet may call them
    options: dict[str, Any]  # that the night asks for
    night: str  # its id, if this is one of its matches
    resumed: bool


class Seating:
    def __init__(self, store: Store, people: People, nights: Nights, news: Announcer) -> None:
        self.playing: Party | None = None
        self.was_a_match = False  # the last game to end
        self._store = store
        self._people = people
        self.nights = nights
        self._news = news
        self._seats: dict[str, tuple[str, int]] = {}  # who took each, and when. A change makes a new mapping

    @property
    def seats(self) -> dict[str, str]:
        """Who waits for the next game, by colour."""
        since = self._store.clock() - SEAT_LASTS
        return {seat: who for seat, (who, at) in self._seats.items() if at > since and self._people.get(who)}

    def sit(self, colour: str, person: str) -> None:
        if self.seats.get(colour, person) != person:
            raise UserError(say("That seat is taken."))
        self.stand(person)
        self._seats = self._seats | {colour: (person, self._store.clock())}
        self._news.tell(Changed())

    def stand(self, person: str) -> None:
        self._seats = {colour: seat for colour, seat in self._seats.items() if seat[0] != person}
        self._news.tell(Changed())

    def calls(self) -> list[Call]:
        """The night's matches that have not begun."""
        return calls_after(self.nights.tonight(), self.playing)

    def names_of(self, people: dict[str, str]) -> dict[str, str]:
        """The cabinet's own screens may name a pupil, but not somebody who awaits approval."""
        found = {colour: self._people.get(person) for colour, person in people.items()}
        return {colour: person.name for colour, person in found.items() if person and person.approved}

    def party_for(self, game: type[Game], resumed: bool) -> Party:
        night, calls = self.nights.tonight(), self.calls()
        people, options, night_id = self.seats, {}, ""
        if resumed:
            kept = self._store.recall(f"seated.{game.name}")
            people, night_id = kept.get("people", {}), kept.get("night", "")
        elif night and calls and calls[0].stage.name == game.name:
            people, night_id = calls[0].people, night.id
            options = _still_offered(game, calls[0].stage.options | {"players": len(people)})
        return Party(game.name, people, self.names_of(people), options, night_id, resumed)

    def began(self, party: Party) -> None:
        self.playing = party
        seated = {"people": party.people, "night": party.night}
        self._store.remember(f"seated.{party.game}", seated if party.people else {})
        if not (party.night or party.resumed):
            self._seats = {}

    def ended(self, game: Game | None, how: str, over: Over | None) -> dict[str, str]:
        """Returns whose the scores are, by colour."""
        party, self.playing = self.playing, None
        assert party
        scores = dict(zip(COLOURS, over.scores if over else (), strict=False))
        people = {seat: who for seat, who in party.people.items() if seat in scores and self._people.get(who)}
        self.was_a_match = bool(party.night and over)
        if party.night:
            self._record(party, game, people, scores)
        elif how != "stopped":  # whoever has not played keeps their seat
            waiting = self.seats
            for colour, person in party.people.items():
                if colour not in scores and colour not in waiting and person not in waiting.values():
                    self.sit(colour, person)
        return people

    def _record(
        self, party: Party, game: Game | None, people: dict[str, str], scores: dict[str, int]
    ) -> None:
        night = self.nights.tonight()
        if not night or night.id != party.night:
            return
        due = night.still_due(party.game, people.values())
        if people := {colour: person for colour, person in people.items() if person in due}:
            trials = game.trial_rows() if night.kind == LESSON and isinstance(game, Lightgame) else []
            self.nights.record(night, party.game, people, {seat: scores[seat] for seat in people}, trials)


def calls_after(night: Night | None, party: Party | None) -> list[Call]:
    """The matches that are to come, once the party in play has had its game."""
    if not night:
        return []
    stage = party and party.night == night.id and _stage_of(night.games, party.game)
    return night.calls(Call(stage, party.people) if party and stage else None)


def _stage_of(stages: list[Stage], game: str) -> Stage | None:
    return next((stage for stage in stages if stage.name == game), None)


def _still_offered(game: type[Game], options: dict[str, Any]) -> dict[str, Any]:
    settings = settings_of(game)
    return {
        name: value
        for name, value in options.items()
        if isinstance(option := settings.get(name), Option) and value in option.offered
    }
