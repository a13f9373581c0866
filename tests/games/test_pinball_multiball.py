"""Several balls, kick-outs, and balls that go astray. PINBALL_GAMES=1000 plays that many at random."""

import json
import os

import pytest

from arcade import MS, SECOND
from arcade.games.pinball import Pinball
from tests.games.pinball_machine import CABINET, TABLE, Playfield
from tests.play import closure, leave, write_recording

GAMES = int(os.environ.get("PINBALL_GAMES", "6"))


@pytest.fixture
def fired():
    """As the Uno's pins saw them."""
    return []


@pytest.fixture
def machine(bench, tmp_path, fired):
    def machine(**options):
        (tmp_path / "t.toml").write_text(TABLE)
        options = {"table": tmp_path / "t.toml", "ms_per_point": 0, "state_dir": tmp_path} | options
        game = bench("pinball", **{"config": CABINET} | options)
        fired.extend(game.fired)
        game.board.on_fire = fired.append
        return game

    return machine


def has_flippers(game):
    return "flippers" in game.lamps


def slowly(game, *switches):
    for switch in switches:
        game.tap(switch)
        game.wait(1100 * MS)


def test_a_ball_is_served_for_each_turn_and_each_save(machine, fired):
    game = machine(balls=2, ball_save=3)
    game.wait(SECOND)
    assert fired == ["trough"]
    slowly(game, "launch", "drain", "launch", "drain", "launch", "c", "c", "c", "drain")

    assert game.scores and fired == ["trough"] * 3


def test_a_launch_that_begins_the_game_needs_no_ball(cli, tmp_path, fired):
    options = {"table": {"file": "t.toml", "text": TABLE}}
    edges = *closure(0, "launch"), *closure(5000, "drain")
    path = write_recording(tmp_path / "r.jsonl", "pinball", *edges, options=options, version=2)

    assert (cli("replay", path)[0], fired) == (0, [])


def test_added_balls_are_served_in_turn_and_only_the_last_drain_ends_the_ball(machine, fired):
    game = machine()
    slowly(game, "launch", "saucer", "saucer")
    assert fired == ["kicker", "kicker", "trough", "trough"]
    assert "many" in game.lamps
    slowly(game, "launch", "launch", "drain")
    assert game.lamps == ["flippers", "many"]
    slowly(game, "drain")
    assert game.lamps == ["flippers"]
    game.tap("drain")

    assert game.scores == [100 + 1 + 100 + 2 + 3 * 5]


def test_no_ball_is_served_onto_another_and_the_clock_runs_meanwhile(machine, fired):
    game = machine(launch_on="release", ms_per_point=1000)
    game.wait(10 * MS)
    slowly(game, "launch", "saucer")
    game.tap("saucer")
    game.down("launch")
    game.wait(10 * SECOND)
    assert fired.count("trough") == 2  # the first ball, and one more
    game.up("launch")
    slowly(game, "c", "launch", "drain", "drain")
    assert fired.count("trough") == 3
    game.tap("drain")

    assert game.scores == [203 - 20 + 15 + 16]


def test_a_ball_that_does_not_reach_the_lane_is_served_three_times_and_reported(machine, fired):
    game = machine(launch_on="release", config=CABINET + "oled = true")
    game.wait(20 * SECOND)
    assert fired == ["trough"] * 3 and game.text.startswith("Ball stuck! Trough")
    game.down("launch")
    game.wait(SECOND)

    assert "stuck" not in game.text


def test_a_kick_is_tried_three_times_then_reported_and_tried_again_at_the_next_ball(machine, fired, caplog):
    game = machine(balls=2, config=CABINET + "oled = true")
    game.tap("launch")
    game.down("saucer")
    for tries in 1, 2, 3, 3, 3:
        game.wait(500 * MS)
        assert fired == ["kicker"] * tries
        game.wait(500 * MS)
    assert game.text.startswith("Ball stuck! Saucer")
    assert "a ball is stuck on saucer: 3 kicks of kicker failed" in caplog.text
    game.tap("drain")
    assert fired.count("kicker") == 4
    game.up("saucer")
    game.wait(5 * SECOND)

    assert fired.count("kicker") == 4 and "stuck" not in game.text


def test_a_ball_that_keeps_falling_back_gets_no_more_kicks_than_one_that_lies_still(machine, fired):
    game = machine()
    game.tap("launch")
    for _ in range(14):
        game.hold("saucer", 170 * MS)

    assert fired.count("kicker") == 3


def test_a_tilted_ball_is_kicked_out_for_no_points(machine, fired):
    game = machine(tilt_warnings=0)
    slowly(game, "launch", "tilt", "saucer", "drain")

    assert (game.scores, fired) == ([0], ["kicker"])


@pytest.mark.parametrize("has_drained", [True, False])
def test_a_ball_that_was_left_in_the_saucer_is_freed_and_cannot_end_the_next(machine, fired, has_drained):
    game = machine()
    leave(game)
    fired.clear()
    game.down("saucer")
    game.wait(10 * SECOND)
    assert fired == []
    game.machine.go(game.machine.services.plays.new_game(Pinball))
    game.wait(100 * MS)
    game.up("saucer")
    assert fired == ["kicker", "trough"]
    slowly(game, *["drain"] * has_drained, "launch", "drain")

    assert has_flippers(game) != has_drained


def test_a_drain_that_closes_twice_leaves_the_flippers_to_the_other_ball(machine):
    game = machine()
    game.tap("launch", "a", "b", "launch", "drain", "drain")
    game.wait(4 * SECOND)
    slowly(game, *"c" * 9)
    assert has_flippers(game)
    game.tap("drain")

    assert game.scores


def test_a_tilted_ball_that_was_miscounted_does_not_roll_into_the_next_turn(machine):
    game = machine(tilt_warnings=0, players=2)
    game.tap("launch", "a", "b", "launch", "tilt", "drain", "drain")
    slowly(game, "c", "drain", "launch", "c")

    assert has_flippers(game) and game.machine.frame.scores == (50, 0)


@pytest.mark.parametrize(("drains", "seconds"), [(2, 5), (30, 4), (1, 60)])
def test_a_ball_ends_however_wrong_the_count(machine, drains, seconds):
    game = machine()
    game.tap("launch", "a", "b", *["drain"] * drains)

    assert game.until(lambda: game.scores) / SECOND == pytest.approx(seconds, abs=0.5)


@pytest.mark.parametrize("miscounts", [False, True])
@pytest.mark.parametrize("seed", range(GAMES))
def test_a_random_game_ends_with_its_balls_counted_and_replays(
    machine, fired, cli, tmp_path, seed, miscounts
):
    options = {"balls": 3, "players": 1 + seed % 2, "ball_save": seed % 3 * 2, "ms_per_point": 100}
    with machine(launch_on="release", **options) as bench:
        game, seen = bench.machine.scene, []

        def check(playfield):
            balls = playfield.balls
            if balls["rolling"] + balls["saucer"] and not game.tilted:
                assert has_flippers(bench)
            if has_flippers(bench) and not miscounts:
                assert game.balls_out == 3 - balls["trough"]
            seen.append(balls.total() - balls["trough"])

        Playfield(bench, fired, seed, miscounts).play(check)
    live = fired.copy()
    (recording,) = (tmp_path / "recordings").iterdir()

    assert max(seen) > 1
    lines = [json.loads(line) for line in cli("replay", recording)[1].splitlines()]
    assert lines[-1]["scores"] == bench.scores
    assert [line["fire"] for line in lines if "fire" in line] == fired == live
