"""All that the players and bad luck may do next, and the evening that has every step."""

from typing import NamedTuple

from hypothesis import strategies as st
from hypothesis.stateful import initialize, precondition, rule

from arcade import SECOND
from tests.ledger.asking import NAMES, NIGHTS, Guests, Host, one_of, picks, when
from tests.ledger.cabinet import TITLES, TROUBLES
from tests.ledger.evening import Evening
from tests.ledger.ledger import COLOURS, TURNS, Ledger
from tests.play import leave

troubles = st.sampled_from(list(TROUBLES))


class Play(NamedTuple):
    turns: int = 8  # at most
    then: str = ""  # a cut or a hold of black
    paces: tuple[int, ...] = (1, 2, 2, 3)  # of each colour. There are so few that players tie


paces = st.tuples(*[st.sampled_from([1, 2, 3])] * 4)
plays = st.builds(Play, st.sampled_from([8, 1, 8, 3]), st.sampled_from(["", "cut", "leave"]), paces)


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
