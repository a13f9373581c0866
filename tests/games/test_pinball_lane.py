"""A ball that falls back into the lane, and the score on the digits."""

import json

import pytest

from arcade import MS, SECOND, spell
from tests.games.pinball_rig import gains
from tests.play import play_ball, write_recording

# It rolls for 0.72 s, lies in the lane for a minute, and rolls for 2.03 s.
WEAK_PLUNGE = (1000, "up", "launch"), (1720, "down", "launch"), (61_720, "up", "launch")


@pytest.mark.parametrize(("version", "score"), [(1, 627), (2, 27)])
def test_a_ball_earns_nothing_in_the_lane_but_an_old_recording_keeps_its_score(cli, tmp_path, version, score):
    header = {"options": {"launch_on": "release"}, "held": ["launch"], "version": version}
    path = write_recording(tmp_path / "r.jsonl", "pinball", *WEAK_PLUNGE, (63_750, "down", "drain"), **header)

    assert json.loads(cli("replay", path)[1].splitlines()[-1])["scores"] == [score]


@pytest.mark.parametrize(("rolls_ms", "points", "is_saved"), [(1000, 500, True), (2500, 0, False)])
def test_the_save_and_the_skill_shot_wait_too(table, rolls_ms, points, is_saved):
    rules = 'skill_shot = { switch = "a", seconds = 3, award.points = 500 }'
    game = table(rules, launch_on="release", ball_save=3)
    game.wait(SECOND)
    game.down("launch")
    game.wait(60 * SECOND)
    assert game.text.startswith("0 Launch a ball")
    game.up("launch")
    game.wait(rolls_ms * MS)

    assert gains(game, "a") == [points]
    game.tap("drain")
    assert (game.scores is None) == is_saved


def test_a_ball_that_is_left_in_the_lane_ends_with_the_time_that_it_rolled(bench):
    game = bench("pinball", launch_on="release")
    game.tap("launch")
    game.wait(2 * SECOND)
    game.down("launch")
    game.wait(301 * SECOND)

    assert game.scores == [20]


def test_digits_that_no_group_takes_show_the_score(table):
    game = table("switches.a.points = 25", players=2)
    game.tap("a", "a")
    assert game.digits == spell("  50")
    game.tap("drain")
    assert game.digits == spell("  50")
    game.tap("launch", "a")

    assert game.digits == spell("  25")


def test_a_group_takes_four_digits_and_the_rest_show_the_score(bench):
    game = bench("pinball", config="digits.count = 8")
    game.tap("launch", "target1")

    assert game.digits == spell("3444 100")


def test_the_digits_end_with_the_best_score_and_then_each_players(bench):
    game = bench("pinball", config="oled = false\narduino = false", players=2)
    play_ball(game)
    play_ball(game, "target1")
    for shown in " 120", "P1  ", "  20", "P2  ", " 120":
        assert game.digits == spell(shown)
        game.wait(2 * SECOND)
