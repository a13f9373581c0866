"""What a scorekeeper with a pencil would write down, by the manual's rules. It imports nothing of ours."""

from dataclasses import dataclass, field
from itertools import count
from math import ceil

COLOURS = ("red", "green", "blue", "yellow")
SEAT_S, CLAIM_S = 15 * 60, 10 * 60
TURNS = 2  # balls or lights, for each player
FREE_SIZE = 2  # players in a game that is no match

_serial = count(1).__next__  # nothing is numbered twice, even after a power cut or a restore


class Refusal(Exception):
    """The rules do not allow it."""


def require(condition):
    if not condition:
        raise Refusal
    return condition


@dataclass
class Person:
    name: str
    group: str  # a pupil's class, and empty for everybody else
    phone: object = None
    can_rename: bool = False


@dataclass
class Score:
    game: str
    colour: str
    points: int
    person: int | None
    at: float
    claimed_with: object = None  # a phone


@dataclass
class Game:
    name: str
    size: int
    people: dict[str, int]
    night: int | None = None
    tries_used: int = 0
    seats: dict = field(default_factory=dict, compare=False)  # those that it took
    turns: list[tuple[str, int]] = field(default_factory=list)  # a colour and its points

    @property
    def totals(self):
        """Of those who have had a turn."""
        return {colour: sum(n for c, n in self.turns if c == colour) for colour, _ in self.turns}


@dataclass
class Night:
    kind: str
    games: list[str]
    tries: int
    seats: int
    group: str
    fixed_size: int | None  # of every group at Lightgame, which volunteers fill
    players: list[int] = field(default_factory=list)
    key: int = field(default_factory=_serial)
    away: set[int] = field(default_factory=set)
    results: list[tuple[str, dict[int, int]]] = field(default_factory=list)  # a game, and points by person

    def points_of(self, person, game):
        return [points[person] for played, points in self.results if played == game and person in points]

    def call(self):
        """The next game, its players and the tries that they have used, or None if everybody has played."""
        present = [person for person in self.players if person not in self.away]
        for game in self.games:
            for used in range(self.tries):
                if due := [person for person in present if len(self.points_of(person, game)) <= used]:
                    groups = ceil(len(due) / ((game == "lightgame" and self.fixed_size) or self.seats))
                    return game, due[: ceil(len(due) / groups)], used
        return None

    def size_of(self, game, people):
        return (game == "lightgame" and self.fixed_size) or len(people)

    def standings(self):
        """Each player's place and total, which are None until they have played."""
        played = [person for person in self.players if any(self.points_of(person, g) for g in self.games)]
        totals = dict.fromkeys(played, 0)
        for game in self.games:
            best_of = min if game == "lightgame" else max
            bests = {person: best_of(tries) for person in played if (tries := self.points_of(person, game))}
            ranks = places(bests, best_of)
            for person, place in ranks.items():
                totals[person] += len(played) + 1 - place if self.kind == "points" else bests[person]
        ranks = places(totals, max) if self.kind == "points" else ranks
        return {person: (ranks.get(person), totals.get(person)) for person in self.players}


def places(scores, best_of):
    return {
        who: 1 + sum(best_of(own, other) != own for other in scores.values()) for who, own in scores.items()
    }


@dataclass
class Ledger:
    """Times are in seconds. A method that raises `Refusal` may leave it half changed, so try it on a copy."""

    people: dict[int, Person] = field(default_factory=dict)
    scores: dict[int, Score] = field(default_factory=dict)
    seats: dict[str, tuple[int, float]] = field(default_factory=dict)  # who took each, and when
    night: Night | None = None
    saved: dict[str, list[Game]] = field(default_factory=lambda: {"pinball": [], "lightgame": []})
    playing: Game | None = None  # it is the last of its kind in `saved`

    # People.

    def named(self, name, group=""):
        return next((key for key, p in self.people.items() if (p.name, p.group) == (name, group)), None)

    def holder(self, phone):
        return next((key for key, person in self.people.items() if person.phone == phone), None)

    def name_of(self, key):
        return self.people[key].name if key in self.people else ""

    def enrol(self, name, group=""):
        key = self.named(name, group) or _serial()
        self.people.setdefault(key, Person(name, group))
        return key

    def join(self, phone, name):
        """A name that the cabinet has already goes to the first phone that gives it."""
        is_new = not self.named(name)
        person = self.people[self.enrol(name)]
        require(not person.phone)
        person.phone, person.can_rename = phone, is_new

    def rename(self, phone, name):
        key = require(self.holder(phone))
        require(self.people[key].can_rename and self.named(name) in (None, key))
        self.people[key].name = name

    def release(self, key):
        self.people[key].phone = None

    def erase(self, keys):
        require(not (self.playing and {*keys} & {*self.playing.people.values()}))
        self.people = {key: person for key, person in self.people.items() if key not in keys}
        self.scores = {key: score for key, score in self.scores.items() if score.person not in keys}
        self.seats = {colour: seat for colour, seat in self.seats.items() if seat[0] not in keys}
        for game in self.saved["pinball"] + self.saved["lightgame"]:
            game.people = {colour: key for colour, key in game.people.items() if key not in keys}
        if night := self.night:
            night.players = [key for key in night.players if key not in keys]
            left = [(game, {k: n for k, n in by.items() if k not in keys}) for game, by in night.results]
            night.results = [(game, points) for game, points in left if points]

    def restore(self, backup):
        """It adds the people and the scores that are lacking, and a name is never there twice."""
        now_called = {}
        for key, person in backup.people.items():
            namesake = key not in self.people and self.named(person.name, person.group)
            now_called[key] = namesake or key
            self.people.setdefault(now_called[key], Person(person.name, person.group))
        for key, old in backup.scores.items():
            score = Score(old.game, old.colour, old.points, now_called.get(old.person), old.at)
            self.scores.setdefault(key, score)

    # Seats and claims.

    def sit(self, phone, colour, now):
        key = require(self.holder(phone))
        require(self.seats.get(colour, [key])[0] == key)
        self.stand(phone)
        self.seats[colour] = key, now

    def stand(self, phone):
        key = require(self.holder(phone))
        self.seats = {colour: seat for colour, seat in self.seats.items() if seat[0] != key}

    def lapse(self, now):
        self.seats = {colour: seat for colour, seat in self.seats.items() if now < seat[1] + SEAT_S}

    def deadlines(self):
        return [at + SEAT_S for _, at in self.seats.values()] + [s.at + CLAIM_S for s in self.scores.values()]

    def claim(self, phone, key, now):
        score = self.scores[key]
        require((not score.person or score.claimed_with == phone) and now < score.at + CLAIM_S)
        score.person, score.claimed_with = require(self.holder(phone)), phone

    def give_back(self, phone, key, now):
        score = self.scores[key]
        require(self.holder(phone) and score.claimed_with == phone and now < score.at + CLAIM_S)
        score.person = score.claimed_with = None

    # Nights and lessons.

    def begin_night(self, kind, games, names, tries, seats, group):
        size = ceil(len(names) / ceil(len(names) / seats))
        self.night = Night(kind, games, tries, seats, group, None if kind == "lesson" else size)
        for name in names:
            self.add_to_night(name)

    def add_to_night(self, name):
        night = require(self.night)
        require(name not in map(self.name_of, night.players))
        night.players.append(self.enrol(name, night.group))

    def set_away(self, key, is_away):
        (self.night.away.add if is_away else self.night.away.discard)(key)

    def play_again(self, index):
        del self.night.results[index]

    def end_night(self):
        self.night = None

    # Games.

    def start_free_game(self, name):
        seats = {colour: self.seats.pop(colour) for colour in COLOURS[:FREE_SIZE] if colour in self.seats}
        self._start(Game(name, FREE_SIZE, {colour: key for colour, (key, _) in seats.items()}, seats=seats))

    def start_match(self):
        name, people, used = (night := self.night).call()
        size = night.size_of(name, people)
        self._start(Game(name, size, dict(zip(COLOURS, people, strict=False)), night.key, used))

    def _start(self, game):
        """One game of each kind can be set aside."""
        self.saved[game.name] = [*self.saved[game.name][-1:], game]
        self.playing = game

    def carry_on(self, name):
        self.playing = self.saved[name][-1]
        self.playing.seats = {}

    def end_game(self, now):
        """Pinball keeps its scores if it is left early, and Lightgame does not."""
        game, self.playing = self.saved[self.playing.name].pop(), None
        totals = game.totals if game.name == "pinball" or len(game.turns) == TURNS * game.size else {}
        for colour, points in totals.items():
            self.scores[_serial()] = Score(game.name, colour, points, game.people.get(colour), now)
        for colour, seat in game.seats.items():  # whoever has no score keeps it, unless they have moved
            if colour not in totals and seat[0] not in [key for key, _ in self.seats.values()]:
                self.seats.setdefault(colour, seat)
        if (night := self.night) and night.key == game.night:
            due = [key for key in night.players if len(night.points_of(key, game.name)) <= game.tries_used]
            if points := {key: totals[c] for c, key in game.people.items() if c in totals and key in due}:
                night.results.append((game.name, points))
