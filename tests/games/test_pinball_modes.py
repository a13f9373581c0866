import json

import pytest

from arcade import COLOURS, MS, SECOND, spell
from arcade.names import UserError
from arcade.sounds import tunes
from tests.play import TARGETS, leave, play_ball

TILT = "inputs.tilt = 14\n"
MINUTE = 60 * SECOND


def heard(table):
    return table.sounds[-1][1]


def test_a_player_keeps_score_targets_and_multiplier_from_ball_to_ball(bench):
    table = bench("pinball", balls=3)
    assert table.text == "Hell Yeah! Pinball! Launch ball 1/3"
    play_ball(table, *TARGETS * 4, "target1")
    assert table.text == "Score: 6620 High: 6620 Launch ball 2/3"
    table.tap("target1", "drain", "black")
    table.wait(10 * SECOND)
    play_ball(table, "target1")
    assert table.scores is None
    play_ball(table)

    assert table.scores == [6400 + 200 + 400 + 3 * 20]
    table.tap("launch")
    assert table.digits == spell("4444")
    assert "Ball 1/3 Multiplier x1" in table.text


def test_players_take_balls_in_turn_with_their_own_targets_and_multiplier(bench):
    table = bench("pinball", players=2, balls=2, config="menu.initials_after_s = 50")
    play_ball(table, *TARGETS * 4, "target1")
    assert table.text == "Red Score: 6620 High: 6620 Green: launch ball 1/2"
    assert table.digits == spell("4444")
    play_ball(table, "target2")
    table.wait(3 * SECOND)
    assert table.text == "Red is up Red 6620 Green 120 Red: launch ball 2/2"
    assert table.digits == spell("3444")
    play_ball(table, "target1")
    play_ball(table, "target2")

    assert table.scores == [6620 + 420, 120 + 220]
    assert table.text.startswith("Red wins! Red 7040 Green 340")
    table.wait(5 * SECOND)
    assert table.text.startswith("Red wins! Score: 7040 High: 7040")


def test_four_players_with_five_balls_each_can_tie(bench):
    table = bench("pinball", players=4, balls=5)
    for colour in COLOURS * 5:
        assert f"{colour.title()}: launch" in table.text
        play_ball(table, "target3")

    assert table.scores == [1600 + 5 * 20] * 4
    assert table.text.startswith("A shared win!")


def test_a_ball_that_is_lost_for_five_minutes_passes_the_turn(bench):
    table = bench("pinball", players=2, ball_save=10)
    table.tap("launch", "target1")
    table.wait(5 * MINUTE)
    play_ball(table, seconds=10)

    assert table.scores == [100, 100]


def test_an_early_drain_earns_its_time_and_gives_the_ball_back_once(bench):
    table = bench("pinball", config="games.pinball.ball_save = 7")
    play_ball(table, "target1", seconds=3)
    assert table.text == "Ball saved! Score: 130 Launch a ball"
    assert (table.scores, heard(table)) == (None, tunes.SAVED)
    table.tap("target1", "drain")
    table.wait(MINUTE)
    play_ball(table, "target1", seconds=1)

    assert table.scores == [130 + 210]


@pytest.mark.parametrize(("ms", "scores"), [(4999, None), (5000, [50])])
def test_the_save_lasts_its_seconds_and_the_screen_says_so(bench, ms, scores):
    table = bench("pinball", ball_save=5)
    table.tap("launch")
    assert "ball save" in table.text
    table.wait(ms * MS - table.now)
    table.tap("drain")

    assert table.scores == scores


def test_the_config_may_give_seconds_that_the_cabinet_does_not_offer_but_not_nonsense(bench):
    menu = bench(config="games.pinball.ball_save = 45")
    menu.tap("blue", "blue", "yellow", "red")
    assert menu.text.startswith("Ball save 45")
    menu.tap("green")
    assert menu.text.startswith("Ball save 0")

    with pytest.raises(UserError, match="ball_save must be a whole number from 0 to 300, not -1"):
        bench(config="games.pinball.ball_save = -1")


def test_each_ball_has_a_save_of_its_own(bench):
    table = bench("pinball", players=2, balls=2, ball_save=5)
    for _ in range(8):
        assert table.scores is None
        play_ball(table)

    assert table.scores == [80, 80]


def test_after_two_warnings_a_tilted_ball_earns_nothing_more_and_is_not_saved(bench):
    table = bench("pinball", config=TILT, balls=2, ball_save=5)
    table.tap("launch")
    for warning in (1, 2):
        table.tap("target1", "tilt")
        assert f"Warning {warning}/2" in table.text
        assert heard(table) == tunes.WARNING
    table.tap("target1", "tilt", "target1", "target2", "tilt")
    assert (table.text, heard(table)) == ("TILT 600 Let the ball drain", tunes.TILT)
    assert (table.lamps, table.digits) == ([], spell("----"))
    table.tap("drain", "tilt")
    assert (table.text, table.digits) == ("Score: 600 High: 600 Launch ball 2/2", spell("1444"))

    play_ball(table, "tilt", "tilt", "target1", seconds=6)
    assert table.scores == [600 + 1000 + 60]


def test_a_saved_ball_keeps_its_warnings(bench):
    table = bench("pinball", config=TILT, ball_save=5)
    play_ball(table, "tilt", "tilt")
    play_ball(table, "tilt", "target1")

    assert table.scores == [20]


def test_a_swinging_bob_can_be_given_time_to_settle(bench):
    table = bench("pinball", config=TILT, tilt_settle_ms=1000)
    table.tap("launch", *["tilt"] * 5)
    assert "Warning 1/2" in table.text
    table.wait(SECOND)
    table.tap("tilt")
    assert "Warning 2/2" in table.text


@pytest.mark.parametrize(
    ("options", "scores"),
    [({"balls": 3}, [120]), ({"ball_save": 5}, [120]), ({"players": 3}, [120, 0, 0])],
)
def test_holding_black_between_balls_records_those_who_played(bench, cli, options, scores):
    table = bench("pinball", **options)
    play_ball(table, "target1")
    table.wait(11 * MINUTE)
    leave(table)

    assert table.scores == scores
    rows = json.loads(cli("scores", "--json", "--state-dir", table.state_dir)[1])
    assert [(row["player"], row["score"]) for row in rows] == [("red", 120)]


def test_holding_black_during_a_ball_ends_the_whole_game_with_no_save(bench):
    table = bench("pinball", balls=3, ball_save=10)
    table.tap("launch", "target1")
    leave(table)

    assert table.scores == [100 + 21]


def test_holding_black_before_any_launch_records_nothing(bench):
    table = bench("pinball", balls=3)
    leave(table)

    assert (table.scores, table.digits) == (None, spell("3   "))


def test_waiting_goes_dark_after_ten_minutes_and_a_press_wakes_it_and_a_launch_plays(bench):
    table = bench("pinball", balls=2)
    play_ball(table, "target1")
    assert table.until(lambda: not table.text, limit=11 * MINUTE) == pytest.approx(10 * MINUTE, rel=0.01)
    assert (table.lamps, table.digits, table.board.arduino.rows()) == ([], spell("    "), [])
    table.tap("green")
    assert table.text.startswith("Score: 120")

    table.wait(11 * MINUTE)
    assert table.text == ""
    play_ball(table, "target1")
    assert table.scores == [120 + 220]


def test_a_strike_a_spent_target_and_the_multiplier_each_have_a_sound(bench):
    table = bench("pinball")
    table.tap("launch", *["target1"] * 5, *TARGETS[1:] * 4)

    strike, spent = [tunes.STRIKE], [tunes.SPENT]
    expected = [tunes.LAUNCH, *strike * 3, *spent, tunes.DUD, *strike * 9, *spent * 2, tunes.MULTIPLIER]
    assert table.sounds == [("speaker", notes) for notes in expected]


def test_a_record_is_heard_and_shown_as_it_falls_and_at_the_end(bench):
    table = bench("pinball")
    play_ball(table, "target1")
    table.tap("launch", "target1")
    assert "record" not in table.text
    table.tap("target2")
    assert (heard(table), "record!" in table.text) == (tunes.RECORD, True)
    table.tap("target3")
    assert heard(table) == tunes.STRIKE
    table.tap("drain")
    assert (heard(table), "New record!" in table.text) == (tunes.RECORD, True)

    play_ball(table, "target1")
    assert (heard(table), "record" in table.text) == (tunes.DRAIN, False)
