"""Who plays on which colour: those whom the night calls up, or else those who have taken a seat."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from arcade.api.game import Game
from arcade.api.scene import Over
from arcade.api.trials import HasTrials
from arcade.names import COLOURS, SECOND, UserError
from arcade.services.news import Announcer, Changed
from arcade.services.night import LESSON, Call, Night
from arcade.services.nights import Nights
from arcade.services.people import People, Register, new_id
from arcade.storage.contents import Value
from arcade.storage.store import Store
from arcade.text.language import say

SEAT_LASTS = 15 * 60 * SECOND  # so that a stranger's score does not go to somebody who has long gone


class Seats:
    """Each change is made to the stored value, so that it can be made again on top of a command's."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._run = new_id()
        self._started = store.clock(), self._date()

    def waiting(self) -> dict[str, str]:
        """By colour. Any thread may ask."""
        kept = self._store.frozen()
        seats = self._unlapsed(kept.recall("seats"))
        return {colour: s["person"] for colour, s in seats.items() if Register(kept).get(s["person"])}

    def sit(self, colour: str, person: str) -> None:
        seat = {"person": person, "run": self._run, "at": self._store.clock(), "date": self._date()}
        self._store.change("seats", lambda seats: self._without(seats, person) | {colour: seat})

    def stand(self, person: str) -> None:
        self._store.change("seats", lambda seats: self._without(seats, person))

    def use(self, people: Mapping[str, str]) -> Value:
        """Frees the seats that these people have on these colours, and returns them for `give_back`."""

        def others(seats: Value) -> Value:
            return {c: seat for c, seat in self._unlapsed(seats).items() if seat["person"] != people.get(c)}

        before = self._store.recall("seats")
        self._store.change("seats", others)
        return {colour: seat for colour, seat in before.items() if seat["person"] == people.get(colour)}

    def give_back(self, used: Value) -> None:
        """Each lapses when it would have. A seat that was taken meanwhile, or a move to another, stands."""

        def with_them(seats: Value) -> Value:
            seats = self._unlapsed(seats)
            seated = {seat["person"] for seat in seats.values()}
            return {
                c: seat for c, seat in self._unlapsed(used).items() if seat["person"] not in seated
            } | seats

        self._store.change("seats", with_them)

    def _without(self, seats: Value, person: str) -> Value:
        return {colour: seat for colour, seat in self._unlapsed(seats).items() if seat["person"] != person}

    def _unlapsed(self, seats: Value) -> Value:
        return {colour: seat for colour, seat in seats.items() if self._age(seat) < SEAT_LASTS}

    def _age(self, seat: Value) -> int:
        """Only the date spans a restart. It can jump, so it may shorten a seat's time but never stop it."""
        now, (started, start_date) = self._store.clock(), self._started
        if seat["run"] == self._run:
            return int(now - seat["at"])
        return int(max(self._date() - seat["date"], max(0, start_date - seat["date"]) + now - started))

    def _date(self) -> int:
        return self._store.calendar.now().date * SECOND


class Party(NamedTuple):
    """The players of one game. It is saved, set aside and resumed with that game."""

    game: str
    people: dict[str, str]  # their ids, by colour
    night: str = ""  # its id, if this is one of its matches
    attempt: int = 0  # which of their tries that match is, from 0


class Seating:
    def __init__(self, store: Store, people: People, nights: Nights, news: Announcer) -> None:
        self.playing: Party | None = None
        self.was_a_match = False  # the last game to end
        self.nights = nights
        self._people = people
        self._news = news
        self._seats = Seats(store)
        self._used: Value | None = None  # the seats that the game in play took, if it is a new free one

    @property
    def seats(self) -> dict[str, str]:
        """Who waits for the next free game, by colour."""
        return self._seats.waiting()

    def sit(self, colour: str, person: str) -> None:
        if self.seats.get(colour, person) != person:
            raise UserError(say("That seat is taken."))
        self._seats.sit(colour, person)
        self._news.tell(Changed())

    def stand(self, person: str) -> None:
        self._seats.stand(person)
        self._news.tell(Changed())

    def calls(self) -> list[Call]:
        """The night's matches that have not begun."""
        return calls_after(self.nights.tonight(), self.playing)

    def names_of(self, people: dict[str, str]) -> dict[str, str]:
        """The cabinet's own screens may name a pupil, but not somebody who awaits approval."""
        found = {colour: self._people.get(person) for colour, person in people.items()}
        return {colour: person.shown_name for colour, person in found.items() if person and person.shown_name}

    def seated_for(self, game: type[Game], options: Mapping[str, Any]) -> Party:
        """The party of a new free game."""
        colours = COLOURS[: _players(options) or None]
        return Party(game.name, {colour: who for colour, who in self.seats.items() if colour in colours})

    def is_match(self, party: Party) -> bool:
        """Whether its result would still count in a night."""
        night = self.nights.tonight()
        return bool(night and _still_due(night, party))

    def began(self, party: Party, options: Mapping[str, Any], resumed: bool) -> None:
        """A game that does not say how many play is sure only of red."""
        self.playing, self._used = party, None
        if not (party.night or resumed):
            sure = COLOURS[: _players(options) or 1]
            self._used = self._seats.use({c: who for c, who in party.people.items() if c in sure})

    def ended(self, game: Game | None, how: str, over: Over | None) -> dict[str, str]:
        """Returns whose the scores are, by colour."""
        party, self.playing = self.playing, None
        assert party
        seated = enumerate(over.scores[: len(COLOURS)] if over else ())
        scores = {COLOURS[n]: score for n, score in seated if over and n not in over.absent}
        people = {seat: who for seat, who in party.people.items() if seat in scores and self._people.get(who)}
        self.was_a_match = bool(over) and self.is_match(party)
        if self.was_a_match:
            self._record(party._replace(people=people), game, scores)
        elif self._used is not None:
            self._seats.use({colour: who for colour, who in people.items() if colour not in self._used})
            if how != "stopped":  # such a game may be carried on, and its players with it
                self._seats.give_back({c: seat for c, seat in self._used.items() if c not in scores})
        return people

    def _record(self, party: Party, game: object, scores: dict[str, int]) -> None:
        if (night := self.nights.tonight()) and (people := _still_due(night, party)):
            trials = game.trial_rows() if night.kind == LESSON and isinstance(game, HasTrials) else []
            self.nights.record(night, party.game, people, {seat: scores[seat] for seat in people}, trials)


def calls_after(night: Night | None, party: Party | None) -> list[Call]:
    """The matches that are to come, once the party in play has had its game."""
    if not night:
        return []
    return night.calls([(party.game, who) for who in _still_due(night, party).values()] if party else ())


def _still_due(night: Night, party: Party) -> dict[str, str]:
    """While its game was set aside, the night may have ended, or its players have had that try afresh."""
    return night.still_due(party.game, party.people, party.attempt) if party.night == night.id else {}


def _players(options: Mapping[str, Any]) -> int:
    """0 if the game does not say."""
    players = options.get("players")
    return players if type(players) is int else 0
