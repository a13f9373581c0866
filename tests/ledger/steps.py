"""All that guests, the host, the players and bad luck may do next."""

import os
from copy import deepcopy
from typing import NamedTuple

from hypothesis import strategies as st
from hypothesis.stateful import initialize, precondition, rule

from arcade import SECOND
from tests.ledger.cabinet import TITLES, TROUBLES
from tests.ledger.evening import Evening
from tests.ledger.ledger import COLOURS, TURNS, Ledger
from tests.play import leave

NAMES = ["Ann", "Bo", "Cy", "Dee", "Eli"]
names = st.sampled_from(NAMES)
lists = st.lists(names, min_size=2, unique=True)
phones = st.sampled_from(range(3))
picks = st.sampled_from(range(12))
troubles = st.sampled_from(list(TROUBLES))
NIGHTS = [
    ("best", ["pinball"]),
    ("points", ["pinball", "lightgame"]),
    ("points", ["lightgame", "pinball"]),
    ("best", ["lightgame"]),
]


class Play(NamedTuple):
    turns: int = 8  # at most
    then: str = ""  # a cut or a hold of black
    paces: tuple[int, ...] = (1, 2, 2, 3)  # of each colour. There are so few that players tie


paces = st.tuples(*[st.sampled_from([1, 2, 3])] * 4)
plays = st.builds(Play, st.sampled_from([8, 1, 8, 3]), st.sampled_from(["", "cut", "leave"]), paces)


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


class Players(Evening):
    @when(lambda it: not it.playing)
    @rule(game=st.sampled_from(list(TITLES)), play=plays)
    def start_a_free_game(self, game, play):
        """A launch sets a saved game aside, but green can only offer it."""
        if game == "lightgame" and self.ledger.saved[game]:
            return self.carry_on(0, play)
        assert self.cabinet.find_in_the_menu(game) == bool(self.ledger.saved[game])
        self.ledger.start_free_game(game)
        self.count("free game in a night" if self.ledger.night and self.ledger.night.call() else "free game")
        return self.start(play)

    @when(lambda it: not it.playing and it.night and it.night.call())
    @rule(play=plays)
    def start_the_match(self, play):
        self.cabinet.go_to_the_call_up()
        self.ledger.start_match()
        self.count("group of a lesson" if self.ledger.night.kind == "lesson" else "match")
        self.start(play)

    def start(self, play):
        if self.ledger.saved[self.ledger.playing.name][1:]:
            self.count("set aside")
        if self.ledger.playing.name != "pinball":
            self.cabinet.room.tap("green")
        self.play_on(play)

    @when(lambda it: not it.playing and any(it.saved.values()))
    @rule(pick=picks, play=plays)
    def carry_on(self, pick, play):
        game = one_of([game for game, saved in self.ledger.saved.items() if saved], pick)
        assert self.cabinet.find_in_the_menu(game)
        self.cabinet.room.tap("green")
        assert "Carry on?" in self.cabinet.room.text
        self.cabinet.room.tap("green")
        self.ledger.carry_on(game)
        self.count("match carried on" if self.ledger.playing.night else "free game carried on")
        self.play_on(play)

    @when(lambda it: it.playing)
    @rule(play=plays)
    def play_on(self, play):
        game, pace = self.ledger.playing, dict(zip(COLOURS, play.paces, strict=True))
        for _ in range(min(play.turns, TURNS * game.size - len(game.turns))):
            if game.name == "pinball":
                colour = COLOURS[len(game.turns) % game.size]
                self.cabinet.play_a_ball(points := pace[colour])
            else:
                colour, points = self.cabinet.answer_a_light(lambda colour: 200 + pace[colour])
            game.turns.append((colour, points))
        if len(game.turns) == TURNS * game.size:
            self.cabinet.room.wait(2 * SECOND)
            self.ledger.end_game(self.cabinet.now)
        if play.then:
            self.the_cabinet_agrees_with_the_ledger()
        if play.then == "cut":
            self.pull_the_plug(lasts=False)
        elif play.then == "leave" and self.ledger.playing:
            self.leave_the_game()

    @when(lambda it: it.playing)
    @rule()
    def leave_the_game(self):
        self.count("match left" if self.ledger.playing.night else "free game left")
        leave(self.cabinet.room)
        self.ledger.end_game(self.cabinet.now)

    @when(lambda it: not it.playing and (it.seats or it.scores))
    @rule()
    def go_for_a_drink(self):
        self.cabinet.pause(8 * 60)
        self.count("pause")


class BadLuck(Players):
    @rule(lasts=st.booleans())
    def pull_the_plug(self, lasts):
        """The disk's trouble may outlast it."""
        self.count("cut in a game" if self.ledger.playing else "cut")
        self.cut_the_power(trouble=self.cabinet.trouble if lasts else None)
        if self.cabinet.trouble:
            self.count("start on a failing disk")

    @when(lambda it: it.seats or any(it.saved.values()))
    @rule(paces=paces)
    def start_locked_out_and_play(self, paces):
        """The cabinet knows of no seat, night or saved game, and must spoil none of them."""
        self.cut_the_power(trouble="locked")
        known, self.ledger = self.ledger, Ledger()
        self.ledger.start_free_game("pinball")
        self.play_on(Play(paces=paces))
        known.scores |= self.ledger.scores
        self.ledger = known
        self.count("game on a store that was never read")

    @precondition(lambda self: self.cut_at_commit is None)
    @rule(commit=st.sampled_from([0, 1]))
    def pull_the_plug_in_the_next_change(self, commit):
        self.cut_at_commit = commit

    @precondition(lambda self: not self.cabinet.trouble)
    @rule(trouble=troubles)
    def spoil_the_disk(self, trouble):
        self.cabinet.spoil_the_disk(trouble)

    @precondition(lambda self: self.cabinet.trouble)
    @rule()
    def mend_the_disk(self):
        self.cabinet.mend_the_disk()
        self.is_blind = False
        self.count("mend")
        if self.ledger.playing and self.ledger.playing.name == "lightgame":  # its next light is near
            self.play_on(Play(turns=1))


class Steps(Guests, Host, BadLuck):
    @initialize(names=st.permutations(NAMES), night=st.sampled_from([None, *NIGHTS]))
    def open_the_doors(self, names, night):
        """So that even a short evening has something to lose."""
        for phone in range(3):
            self.join(phone, names[phone])
        self.sit(0, "red")
        self.back_up()
        if night:
            self.begin_a_night(night, names[1:], tries=2, seats=2)
