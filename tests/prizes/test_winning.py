"""Who wins which prize, and what the cabinet then shows, plays and moves."""

from inspect import getsource

import pytest

from arcade import MS, SECOND, Frame, Game, Over, Press, Setting
from arcade.runtime.door import Controls
from arcade.sounds import tunes
from tests.play import go_to, leave, play_ball, play_simon, react, to_the_menu
from tests.prizes.stall import BEAR, MOVERS, NOTHING, STALL, STICKER, SWEET, THROWS, given, throw


def for_game(name, prizes):
    return f"games.{name}.prizes = [{prizes}]\n{MOVERS}"


@pytest.mark.parametrize(
    ("switch", "says", "fired"),
    [
        (NOTHING, "", []),
        (STICKER, "A sticker!", []),
        (SWEET, "A sweet!", ["tickets"]),
        (BEAR, "A bear!", ["gate"]),
    ],
)
def test_only_the_best_one_reached_is_given_and_once(bench, switch, says, fired):
    stall = throw(bench("throws", config=STALL), switch)
    assert stall.text.startswith(f"{says} Game over".strip())
    assert (stall.sounds[-1][1] == tunes.PRIZE) == bool(says)

    stall.tap(switch, switch)
    stall.wait(100 * SECOND)
    assert stall.fired == fired
    assert given(stall) == ({says: 1} if says else {})


def test_the_words_come_back_after_the_signing_and_leave_with_the_result(bench):
    stall = throw(bench("throws", config=STALL), SWEET)
    stall.until(lambda: "sweet" not in stall.text)
    stall.until(lambda: stall.text.startswith("A sweet! Game over"))
    stall.wait(3 * SECOND)
    stall.tap("green")

    assert "sweet" not in throw(stall, NOTHING).text


def test_each_player_wins_and_a_coil_that_must_rest_pays_them_in_turn(bench):
    stall = throw(bench("throws", config=STALL, players=4), SWEET, NOTHING, SWEET, SWEET)
    assert stall.text.startswith("Red, Blue, Yellow: A sweet!")
    assert stall.until(lambda: len(stall.fired) == 2) >= 7 * SECOND
    to_the_menu(stall)
    assert Controls(stall.machine).is_in_play  # so a change of pins does not restart it yet
    stall.wait(60 * SECOND)

    assert stall.fired == ["tickets"] * 3
    assert given(stall) == {"A sweet!": 3}


def test_four_players_keep_their_scores_on_the_screen_beside_three_kinds_of_prize(bench):
    stall = throw(bench("throws", config=STALL, players=4), SWEET, BEAR, STICKER, BEAR)
    stall.wait(10 * SECOND)
    assert sorted(stall.fired) == ["gate", "gate", "tickets"]

    stall = throw(bench("throws", config=STALL, players=4), SWEET, BEAR, STICKER, BEAR)
    rows = stall.machine.frame.text
    assert rows[0] == "Red: A sweet! / Green, Yellow: A bear! / Blue: A sticker!"
    assert rows[2:] == ("Red  450", "Green  900", "Blue  300", "Yellow  900")


def test_a_prize_waits_for_the_gate_that_its_own_game_has_just_opened(bench):
    stall = throw(bench("throws", config=STALL, fire="gate"), BEAR)
    stall.wait(10 * SECOND)

    assert stall.fired == ["gate", "gate"]


@pytest.mark.parametrize(("seconds", "says"), [(2, "Gold"), (4, "Silver"), (6, "Game over")])
def test_where_the_lowest_wins_at_is_the_most_that_wins_it(bench, seconds, says):
    prizes = '{ at = 5000, says = "Silver" }, { at = 2000, says = "Gold" }'
    wire = bench("wire", config=for_game("wire", prizes))
    wire.down("target1")
    wire.wait(SECOND)
    wire.up("target1")
    wire.wait(seconds * SECOND)
    wire.tap("target2")

    assert wire.scores == [seconds * 1000]
    assert wire.text.startswith(says)


@pytest.mark.parametrize("game", ["wire", "lightgame", "goals", "yut"])
def test_a_game_that_nobody_finishes_wins_nothing(bench, game):
    at = 0 if game == "goals" else 10**9
    stall = bench(game, config="menu.dark_s = 30\n" + for_game(game, f'{{ at = {at}, fire = "tickets" }}'))
    if game == "yut":
        stall.tap("black")
        leave(stall)
    stall.until(lambda: stall.scores, limit=4000 * SECOND)
    stall.wait(60 * SECOND)

    assert (stall.fired, given(stall)) == ([], {})


def test_a_game_that_is_left_wins_nothing_whatever_it_had_scored(bench):
    stall = throw(bench("throws", config=STALL, balls=2), BEAR)
    leave(stall)
    stall.wait(60 * SECOND)

    assert (stall.fired, given(stall)) == ([], {})


def test_a_game_that_a_bridge_starts_wins_nothing_unless_somebody_plays(bench):
    stall = bench(config=for_game("throws", '{ at = 0, fire = "tickets" }'))
    Controls(stall.machine).start_game("throws")
    stall.until(lambda: stall.scores, limit=70 * SECOND)
    stall.tap("red")
    assert (stall.fired, given(stall)) == ([], {})

    Controls(stall.machine).start_game("throws")
    stall.tap("target1")
    stall.until(lambda: stall.fired, limit=70 * SECOND)


def test_yut_pays_by_place_and_never_the_computer(bench):
    config = "arduino = false\n" + for_game("yut", '{ at = 1, says = "Gold" }, { at = 2, says = "Silver" }')
    rules = {"mode": "referee", "players": 2, "horses": 1, "pace_ms": 100, "green_seat": "computer"}
    prizes = {}
    for seed in range(4):
        yut = bench("yut", config=config, seed=seed, **rules)
        while not yut.scores:
            yut.tap("black")
            yut.wait(400 * MS)
        prizes[tuple(yut.scores)] = given(yut)

    assert prizes == {(1, 2): {"Gold": 1}, (2, 1): {"Silver": 1}}


def test_teams_are_named(bench):
    quiz = bench("buzzers", prizes=[{"at": 1}], first_to=1)
    quiz.tap("target2", "green")

    assert quiz.text.startswith("Target 2: A prize!")


def lose_simon(simon):
    play_simon(simon, 1)
    simon.until(lambda: simon.scores)


PLAYS = {
    "pinball": ({"balls": 1}, 0, play_ball),
    "simon": ({}, 1, lose_simon),
    "lightgame": ({"players": 1, "turns": 1}, 9000, lambda bench: react(bench, 200)),
    "moles": ({}, 0, lambda bench: None),
    "throws": ({"balls": 1}, 0, lambda bench: bench.tap("target1")),
}


@pytest.mark.parametrize("screen", ["", "oled = false\narduino = false\nlcd = true\n"], ids=["oled", "lcd"])
@pytest.mark.parametrize("game", PLAYS)
def test_any_games_prize_can_be_read_on_the_glass(bench, game, screen):
    options, at, play = PLAYS[game]
    stall = bench(
        game, config=f'{screen}games.{game}.prizes = [{{ at = {at}, says = "A sweet!" }}]', **options
    )
    play(stall)
    stall.until(lambda: stall.scores, limit=100 * SECOND)
    tenths = 0
    for _ in range(60):  # a small screen turns its pages
        tenths += "A sweet!" in stall.text
        stall.wait(100 * MS)

    assert tenths >= 20


def test_a_coil_that_does_not_answer_sends_the_winner_to_the_owner_and_stays_still_later(bench):
    stall = bench("throws", config=STALL)
    uno = stall.board.bus.chips.pop((1, 0x08))
    stall.wait(6 * SECOND)
    assert throw(stall, SWEET).text.startswith("A sweet! Ask the owner for it")

    stall.board.bus.chips[1, 0x08] = uno
    stall.wait(30 * SECOND)
    assert stall.fired == []


def test_service_mode_says_how_many_were_given(bench):
    stall = throw(bench("throws", config=STALL), SWEET)
    to_the_menu(stall)
    go_to(stall, "Service").tap("green")

    assert go_to(stall, "Prizes given").text.startswith("Prizes given A sweet! 1 A bear! 0 A sticker! 0")


class Tombola(Game):
    name, title = "tombola", "Tombola"
    prizes = Setting(["a duck"])

    def handle(self, event, now):
        return Over([500]) if event == Press("red") else None

    def view(self, now):
        return Frame(self.prizes)


def test_a_game_with_a_setting_of_that_name_keeps_it(bench, tmp_path):
    (tmp_path / "tombola.py").write_text("from arcade import *\n" + getsource(Tombola))
    config = f'games.folder = "{tmp_path}"\ngames.tombola.prizes = ["a goose"]\n{MOVERS}{THROWS}'
    tombola = bench("tombola", config=config)
    tombola.tap("red")

    assert tombola.text.startswith("a goose") and given(tombola) == {}
