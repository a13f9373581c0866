"""Every score is its own player's, through seats, call-ups, set-aside games and power cuts."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from arcade import SECOND, Frame, Game, Over, Press
from arcade.services.news import Ended
from arcade.services.night import BEST
from arcade.services.people import LISTED
from tests.play import go_to, leave, next_light, play_ball, react

MINUTE = 60 * SECOND
QUIET = "menu.attract_s = 120\nmenu.dark_s = 120\n"  # an attract show is slow to simulate
TWO_BALLS = "games.pinball.balls = 2\n"
PARTY_NIGHT = Path(__file__).parents[1] / "storage" / "release-2" / "party-night.db"


@pytest.fixture
def start(bench, tmp_path_factory):
    """A cabinet; or, given one, that cabinet after its plug was pulled."""

    def start(before=None, config=""):
        folder = tmp_path_factory.mktemp("card") / "state"
        if before:
            before.wait(0)
            shutil.copytree(before.state_dir, folder)
        return bench(state_dir=folder, config=QUIET + config)

    return start


def seating(cabinet):
    return cabinet.machine.services.seating


def sit(cabinet, colour, name):
    seating(cabinet).sit(colour, cabinet.machine.services.scores.people.enrol([name], LISTED)[0].id)


def seats(cabinet):
    return seating(cabinet).names_of(seating(cabinet).seats)


def begin(cabinet, names, game="pinball", tries=1, most=4):
    seating(cabinet).nights.begin(BEST, [game], names.split(), tries, most)
    cabinet.machine.go(cabinet.machine.flow.home())
    cabinet.wait(0)
    return cabinet


def scores(cabinet):
    """Oldest first, each with its player's name."""
    people = cabinet.machine.services.scores.people
    return [(people.public_name(row.person), row.score) for row in reversed(cabinet.machine.store.recent)]


def totals(cabinet):
    people, night = cabinet.machine.services.scores.people, seating(cabinet).nights.tonight()
    return {people.public_name(standing.person): standing.total for standing in night.standings()}


def balls(cabinet, *points):
    for each in points:
        play_ball(cabinet, seconds=each // 10)
        cabinet.wait(SECOND)


def move_on(cabinet):
    cabinet.wait(3 * SECOND)
    cabinet.tap("green")


def test_a_game_that_was_set_aside_comes_back_with_its_own_player(start):
    first = start(config=TWO_BALLS)
    sit(first, "red", "Ann")
    balls(first, 10)
    again = start(first, TWO_BALLS)
    sit(again, "red", "Bo")
    balls(again, 30, 40)
    last = start(again, TWO_BALLS)
    last.tap("green")
    balls(last, 10)

    assert scores(last) == [("Bo", 70), ("Ann", 20)]


def test_release_2_s_party_goes_with_its_checkpoint_even_when_that_is_set_aside(start, bench, tmp_path):
    played = start(config=TWO_BALLS)
    balls(played, 10)
    envelope = played.machine.store.recall("checkpoint.pinball")
    del envelope["party"]
    with closing(sqlite3.connect(shutil.copy(PARTY_NIGHT, tmp_path / "arcade.db"))) as file, file:
        file.execute("INSERT INTO memory VALUES ('checkpoint.pinball', ?)", [json.dumps(envelope)])
    old = bench(state_dir=tmp_path)  # whose seated.pinball has Ann on red, in a match that she has had
    balls(old, 40)
    old = start(old)
    old.tap("black", "black")  # no signing, and then carry on
    balls(old, 50)

    assert scores(old)[3:] == [("", 40), ("Ann", 60)]
    assert totals(old)["Ann"] == 10


@pytest.mark.parametrize("balls_while_locked", [1, 2])
def test_a_game_played_before_the_store_can_be_read_costs_no_saved_one(
    start, bench, tmp_path, balls_while_locked
):
    first = start(config=TWO_BALLS)
    sit(first, "red", "Ann")
    balls(first, 10)
    with closing(sqlite3.connect(shutil.copy(first.state_dir / "arcade.db", tmp_path))) as file:
        file.execute("BEGIN EXCLUSIVE")
        again = bench(state_dir=tmp_path, config=TWO_BALLS)
        balls(again, *[10] * balls_while_locked)
    again.wait(2 * SECOND)
    balls(again, *[10] * (2 - balls_while_locked))
    leave(again)
    last = start(again)
    last.until(lambda: "Carry on?" in last.text)
    last.tap("green")
    balls(last, 40)

    assert scores(last) == [("", 20), ("Ann", 50)]


def test_a_launch_carries_a_match_on(start):
    night = begin(start(), "Ann Bo")
    balls(night, 30)
    night = start(night)
    assert "Launch a ball: yes" in night.text
    balls(night, 40)

    assert totals(night) == {"Ann": 30, "Bo": 40}


def test_a_match_that_was_played_afresh_does_not_count_again_from_its_checkpoint(start):
    night = begin(start(), "Ann Bo", tries=2)
    balls(night, 90)
    night = start(night)
    leave(night)
    balls(night, 10, 20)
    night = start(night)
    night.tap("green")
    balls(night, 80)

    assert totals(night) == {"Ann": 10, "Bo": 20}
    assert len(seating(night).calls()) == 1


def test_a_match_carries_on_without_a_player_who_has_gone(start):
    night = begin(start(), "Ann Bo")
    balls(night, 30)
    night.machine.store.remember(f"person.{seating(night).playing.people['red']}", {})
    night = start(night)
    balls(night, 40)

    assert (totals(night), scores(night)) == ({"Bo": 40}, [("", 30), ("Bo", 40)])


def test_whoever_got_no_turn_is_called_again(start):
    night = begin(start(), "Ann Bo Cy Di")
    balls(night, 30)
    leave(night)
    move_on(night)

    assert night.text.startswith("Next: Pinball Bo Red Cy Green Di Blue")
    assert totals(night) == {"Ann": 30, "Bo": None, "Cy": None, "Di": None}


def test_the_called_game_from_the_menu_is_a_free_game(start):
    night = begin(start(), "Ann Bo")
    sit(night, "red", "Cy")
    leave(night)
    go_to(night, "Pinball").tap("green")
    balls(night, 30)

    assert (totals(night), scores(night)) == ({"Ann": None, "Bo": None}, [("Cy", 30)])


def test_the_menu_leads_back_to_the_call_up(start):
    night = begin(start(), "Ann Bo")
    leave(night)
    go_to(night, "Who is next?").tap("green")

    assert night.text.startswith("Next: Pinball Ann Red")


def test_a_launch_at_a_result_is_no_match_of_people_who_were_never_called(start):
    night = begin(start(), "Ann Bo", most=1)
    balls(night, 30, 40)

    assert (totals(night), scores(night)) == ({"Ann": 30, "Bo": None}, [("Ann", 30), ("", 40)])


def test_a_call_up_starts_no_match_that_it_has_not_shown(start):
    night = begin(start(), "Ann Bo", most=1)
    seating(night).nights.set_away(seating(night).calls()[0].people["red"], True)
    assert night.text.startswith("Next: Pinball Ann")
    night.tap("green")
    assert night.text.startswith("Next: Pinball Bo")
    balls(night, 30)

    assert scores(night) == [("Bo", 30)]


@pytest.mark.parametrize(
    ("game", "players", "sizes"),
    [("moles", 3, [2, 2]), ("quiz", 5, [3, 3]), ("lightgame", 7, [4, 4]), ("pinball", 5, [3, 2])],
)
def test_groups_are_of_one_size_where_the_size_changes_the_scoring(start, game, players, sizes):
    night = begin(start(), " ".join("ABCDEFG"[:players]), game)

    assert [len(call.colours) for call in seating(night).calls()] == sizes


def test_a_volunteer_fills_the_group_and_is_not_ranked(start):
    night = begin(start(), "Ann Bo Cy", "moles")
    night.tap("green")
    night.until(lambda: night.scores)
    move_on(night)
    assert night.text.startswith("Next: Moles Cy Red Volunteer Green")
    night.tap("green")
    night.until(lambda: night.lamps)
    night.tap("green" if "green" in night.lamps else "yellow")
    night.until(lambda: not seating(night).playing)

    assert (night.scores, totals(night)) == ([0, 1], {"Ann": 0, "Bo": 0, "Cy": 0})


def test_a_night_keeps_a_rule_that_only_the_config_can_give(start):
    night = begin(start(config="games.moles.seconds = 45"), "Ann", "moles")
    night = start(night, "games.moles.seconds = 30")
    night.tap("green")

    assert round(night.until(lambda: night.scores) / SECOND) == 3 + 45


def test_a_night_keeps_its_table_and_the_rules_that_are_no_options(start, tmp_path):
    (table := tmp_path / "table.toml").write_text("switches.target1.points = 7")
    night = begin(start(config=f"games.pinball.table = '{table}'"), "Ann")
    table.write_text("switches.target1.points = 900")
    night = start(night, f"games.pinball.table = '{table}'\ngames.pinball.ms_per_point = 1")
    play_ball(night, "target1", seconds=2)

    assert totals(night) == {"Ann": 7 + 20}


def test_a_seat_lapses_15_minutes_after_it_was_taken_whatever_others_play(start):
    cabinet = start()
    sit(cabinet, "green", "Ann")
    cabinet.wait(9 * MINUTE)
    balls(cabinet, 10)
    cabinet.wait(15 * MINUTE - SECOND - cabinet.now)
    assert seats(cabinet) == {"green": "Ann"}
    cabinet.wait(SECOND)

    assert seats(cabinet) == {}


def test_a_seat_is_used_up_only_by_its_player_s_turn(start):
    cabinet = start(config="games.pinball.players = 2")
    for colour, name in {"red": "Ann", "green": "Bo", "blue": "Cy"}.items():
        sit(cabinet, colour, name)
    balls(cabinet, 10)
    assert seats(start(cabinet)) == {"blue": "Cy"}
    leave(cabinet)
    assert seats(cabinet) == {"green": "Bo", "blue": "Cy"}
    cabinet.wait(15 * MINUTE - cabinet.now)

    assert seats(cabinet) == {}


@pytest.mark.parametrize(("minutes_by_the_date", "minutes_left"), [(10, 5), (20, 0), (-100_000, 15)])
def test_a_seat_outlasts_a_restart_but_not_its_time(start, monkeypatch, minutes_by_the_date, minutes_left):
    monkeypatch.setattr("arcade.storage.system_clock.time", lambda: 1e9)
    cabinet = start()
    cabinet.wait(60 * MINUTE)
    sit(cabinet, "red", "Ann")
    monkeypatch.setattr("arcade.storage.system_clock.time", lambda: 1e9 + 60 * minutes_by_the_date)
    cabinet = start(cabinet)
    if minutes_left:
        cabinet.wait(minutes_left * MINUTE - SECOND)
        assert seats(cabinet) == {"red": "Ann"}
        cabinet.wait(SECOND)

    assert seats(cabinet) == {}


def test_a_jump_of_the_date_costs_nobody_their_seat(start, monkeypatch):
    cabinet = start()
    sit(cabinet, "red", "Ann")
    monkeypatch.setattr("arcade.storage.system_clock.time", lambda: 1e10)

    assert seats(cabinet) == {"red": "Ann"}


def test_a_signing_that_the_power_cut_off_is_offered_again_once(start):
    cabinet = start(config="games.pinball.players = 2")
    balls(cabinet, 10, 20)
    cabinet.until(lambda: "Your initials" in cabinet.text)
    cabinet.tap("green", "green", "green", "blue")
    cabinet = start(cabinet)
    assert cabinet.text.startswith("Red: 10 Your initials: BAA")
    cabinet.tap("green", "blue", "green", "green")
    cabinet = start(cabinet)

    assert [row.initials for row in cabinet.machine.store.top("pinball", "")] == ["AAA", "BBA"]
    assert "initials" not in cabinet.text


def results_of(cabinet):
    results = []
    cabinet.machine.services.news.listeners.append(lambda n: isinstance(n, Ended) and results.append(n))
    return results


def test_a_result_says_why_a_score_is_in_no_table(bench):
    game = bench("lightgame", players=1, turns=2)
    results = results_of(game)
    react(game, 200)
    next_light(game)
    game.until(lambda: results)
    table = bench("pinball", players=2)
    table_results = results_of(table)
    balls(table, 10)
    leave(table)

    assert results[0].unranked == {"red": "You missed a light, so this score is not in the high scores."}
    assert table_results[0].unranked == {"green": "You had no turn, so there is no score."}


@pytest.mark.parametrize(("score", "is_record"), [(-45, False), (0, False), (1, True)])
def test_a_record_is_more_than_nothing(bench, score, is_record):
    class Fixed(Game):
        name, title = "fixed", "Fixed"

        def handle(self, event, now):
            return Over([score]) if event == Press("red") else None

        def view(self, now):
            return Frame()

    game = bench(Fixed)
    results = results_of(game)
    game.tap("red")

    assert results[0].record == is_record
