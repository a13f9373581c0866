"""The steps that are requests: all that guests and the host may do next."""

import os
from copy import deepcopy

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.ledger.evening import Evening
from tests.ledger.ledger import TURNS, Ledger

NAMES = ["Ann", "Bo", "Cy", "Dee", "Eli"]
names = st.sampled_from(NAMES)
lists = st.lists(names, min_size=2, unique=True)
phones = st.sampled_from(range(3))
picks = st.sampled_from(range(12))
NIGHTS = [
    ("best", ["pinball"]),
    ("points", ["pinball", "lightgame"]),
    ("points", ["lightgame", "pinball"]),
    ("best", ["lightgame"]),
]


def one_of(things, pick):
    """The newest is the likeliest."""
    return list(things)[-1 - pick % len(things)]


def when(condition):
    return precondition(lambda self: not self.is_blind and condition(self.ledger))


class Guests(Evening):
    def phone_asks(self, what, phone, method, path, change, *args, **fields):
        browser, secret = self.cabinet.phones[phone], self.secrets[phone]
        self.ask(what, browser, method, path, lambda it: change(it, secret, *args), **fields)

    @rule(phone=phones, name=names)
    def join(self, phone, name):
        """A phone that has a name is handed on, with its cookies cleared."""
        self.cabinet.phones[phone].cookies.clear()
        self.secrets[phone] = os.urandom(8)
        self.phone_asks("join", phone, "POST", "/api/me", Ledger.join, name, name=name)

    @rule(phone=phones, name=names)
    def rename(self, phone, name):
        self.phone_asks("rename", phone, "PUT", "/api/me/name", Ledger.rename, name, name=name)

    @rule(phone=phones, colour=st.sampled_from(["red", "green", "red", "blue"]))
    def sit(self, phone, colour):
        self.phone_asks(
            "sit", phone, "PUT", "/api/me/seat", Ledger.sit, colour, self.cabinet.now, colour=colour
        )

    @when(lambda it: it.seats)
    @rule(phone=phones)
    def stand(self, phone):
        self.phone_asks("stand", phone, "DELETE", "/api/me/seat", Ledger.stand)

    @precondition(lambda self: self.offered and not self.is_blind)
    @rule(phone=phones, pick=picks)
    def claim(self, phone, pick):
        """The page may be stale: it is any score that has ever been offered."""
        key = one_of(self.offered, pick)
        path = f"/api/scores/{self.offered[key]}/claim"
        self.phone_asks("claim", phone, "POST", path, Ledger.claim, key, self.cabinet.now)

    @when(lambda it: any(score.claimed_with for score in it.scores.values()))
    @rule(phone=phones | st.none(), pick=picks)
    def give_back(self, phone, pick):
        """With no `phone`, it is the one that made the claim."""
        key = one_of([key for key, score in self.ledger.scores.items() if score.claimed_with], pick)
        if phone is None:
            secret = self.ledger.scores[key].claimed_with
            phone = self.secrets.index(secret) if secret in self.secrets else 0
        path = f"/api/scores/{self.offered[key]}/claim"
        self.phone_asks("give back", phone, "DELETE", path, Ledger.give_back, key, self.cabinet.now)


class Host(Evening):
    backups = ()

    def host_asks(self, what, method, path, change, *args, **fields):
        self.ask(what, self.cabinet.owner, method, path, lambda it: change(it, *args), **fields)

    def begin(self, what, kind, games, names, tries, seats, group=""):
        fields = {
            "class": group,
            "kind": kind,
            "games": games,
            "tries": tries,
            "seats": seats,
            "turns": TURNS,
        }
        args = kind, games, names, tries, seats, group
        self.host_asks(
            what, "POST", "/api/night", Ledger.begin_night, *args, names="\n".join(names), **fields
        )

    @rule(
        night=st.sampled_from(NIGHTS),
        names=lists,
        tries=st.sampled_from([1, 2]),
        seats=st.sampled_from([2, 1, 4]),
    )
    def begin_a_night(self, night, names, tries, seats):
        self.begin("night", *night, names, tries, seats)

    @when(lambda it: not (it.night and it.night.call()))
    @rule(names=lists, seats=st.sampled_from([2, 1, 4]), group=st.sampled_from(["7a", "7b"]))
    def begin_a_lesson(self, names, seats, group):
        self.begin("lesson", "lesson", ["lightgame"], names, 1, seats, group)

    @precondition(lambda self: self.ledger.night)
    @rule()
    def end_the_night(self):
        self.host_asks("end a night", "DELETE", "/api/night", Ledger.end_night)

    @precondition(lambda self: self.ledger.night)
    @rule(name=names)
    def add_a_latecomer(self, name):
        self.host_asks("latecomer", "POST", "/api/night/players", Ledger.add_to_night, name, names=name)

    @when(lambda it: it.night and it.night.players)
    @rule(pick=picks)
    def mark_away_or_back(self, pick):
        key = one_of(self.ledger.night.players, pick)
        away = key not in self.ledger.night.away
        self.host_asks(
            "away", "PUT", f"/api/night/players/{self.ids[key]}", Ledger.set_away, key, away, away=away
        )

    @when(lambda it: it.night and it.night.results)
    @rule(pick=picks)
    def play_again(self, pick):
        index = pick % len(self.ledger.night.results)
        number = self.cabinet.owner.get("/api/night")["night"]["matches"][index]["number"]
        self.host_asks("play again", "DELETE", f"/api/night/matches/{number}", Ledger.play_again, index)

    @when(lambda it: it.people)
    @rule(pick=picks)
    def release_a_name(self, pick):
        key = one_of(self.ledger.people, pick)
        self.host_asks("new phone", "DELETE", f"/api/players/{self.ids[key]}/phone", Ledger.release, key)

    @precondition(lambda self: self.ledger.people)
    @rule(pick=picks)
    def erase(self, pick):
        key = one_of(self.ledger.people, pick)
        self.host_asks("erase", "DELETE", f"/api/players/{self.ids[key]}", Ledger.erase, [key])

    @precondition(lambda self: any(person.group for person in self.ledger.people.values()))
    @rule()
    def erase_all_pupils(self):
        keys = [key for key, person in self.ledger.people.items() if person.group]
        self.host_asks("erase pupils", "DELETE", "/api/pupils", Ledger.erase, keys)

    @rule()
    def back_up(self):
        answer = self.cabinet.owner.ask("GET", "/api/backup")
        assert answer.status == 200 or (answer.status == 503 and self.cabinet.trouble), answer.body
        if answer.status == 200:
            self.backups += ((answer.body, deepcopy(self.ledger)),)
            self.count("backup")

    @precondition(lambda self: self.backups)
    @rule(pick=picks)
    def restore(self, pick):
        file, then = one_of(self.backups, pick)
        had = set(self.ledger.scores)
        self.host_asks("restore", "PUT", "/api/backup", Ledger.restore, then, body=file)
        if self.ledger.scores.keys() - had:
            self.count("restore of lost scores")
