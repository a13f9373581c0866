"""Awards from switches, groups of groups and milestones, and the further keys of groups and modes."""

import json
from pathlib import Path

import pytest

from arcade import MS, SECOND
from arcade.games.pinball import Pinball
from tests.games.pinball_rig import CABINET, gains
from tests.play import closure, write_recording

RELEASE_2 = (Path(__file__).parents[1] / "storage/release-2/castle.toml").read_text()


def test_one_strike_runs_through_everything_at_the_multiplier_and_modes_from_before_it(table):
    game = table("""
        switches.a = { points = 1, award = { points = 2, times_multiplier = 2, start = "fast" } }
        groups.all = { switches = ["one", "two"], points = [10], award = {points = 100, add_multiplier = 5} }
        groups.one = { switches = ["a"], points = [1000], award.add_multiplier = 1 }
        groups.two = { switches = ["a"], award = { points = 10000, times_multiplier = 3 } }
        groups.later = { switches = ["a"], during = "fast", points = [7] }
        modes.fast.points.a = 50
        milestones = [{ at = 11123, award = { points = 100000, times_multiplier = 2 } }]
    """)

    assert gains(game, "a") == [1 + 2 + 1000 + 10_000 + 2 * 10 + 100 + 100_000]
    assert gains(game, "a") == [(50 + 2 + 10_000 + 2 * 10 + 100) * ((1 * 2 + 1) * 3 + 5) * 2]


def test_a_group_counts_another_s_completions_on_its_lamps(table):
    game = table("""
        groups.lap = { switches = ["d", "green"], ordered = true }
        groups.laps = { switches = ["lap"], lit = "hit", lamps = ["a", "b", "c"], award.points = 9 }
    """)
    seen = [(sum(gains(game, "green", "d", "green")), game.lamps) for _ in range(3)]

    assert seen == [(0, ["a"]), (0, ["a", "b"]), (9, [])]


def test_a_score_never_falls_below_nothing(table):
    game = table("switches = { a.points = 30, b.points = -20, drain.points = 7 }")
    game.wait(SECOND)

    assert gains(game, "a", "b") == [30, -20]
    assert "B -20" in game.text
    assert gains(game, "b", "b", "drain") == [-10, 0, 7]


@pytest.mark.parametrize(("ms", "points"), [(1499, [5, 0]), (1500, [0, 5])])
def test_a_timed_group_refills_so_long_after_its_first_strike(table, ms, points):
    game = table('groups.g = { switches = ["a", "b", "c"], seconds = 1.5, award.points = 5 }')
    game.tap("a", "b")
    game.wait((ms - 100) * MS)

    assert [sum(gains(game, "c")), sum(gains(game, "a", "b"))] == points


def test_a_timed_group_s_lamps_come_back_by_themselves(table):
    game = table('groups.g = { switches = ["a", "b"], seconds = 2 }')
    game.tap("a")

    assert game.until(lambda: game.lamps == ["a", "b"]) == pytest.approx(1950 * MS, abs=MS)


def test_a_reset_is_for_a_new_ball_and_not_for_a_saved_one(table):
    game = table(
        """
        groups.g = { switches = ["a", "d"], reset = "ball", lit = "hit" }
        groups.h = { switches = ["b", "d"], lit = "hit" }
        """,
        balls=2,
        ball_save=5,
    )
    game.tap("a", "b", "drain", "launch")
    assert game.lamps == ["a", "b"]
    game.tap("drain", "launch")

    assert game.lamps == ["b"]


def test_one_goal_opens_another_until_it_is_stopped(table):
    game = table("""
        switches.a.award.start = "fast"
        groups.g = { switches = ["b", "c"], during = "fast", award = { points = 5, stop = "fast" } }
        modes.fast = {}
    """)
    assert (gains(game, "b", "c"), game.lamps) == ([0, 0], [])
    game.tap("a")
    game.wait(200 * SECOND)
    assert (game.text.split()[0], game.lamps) == ("0", ["b", "c", "fast"])

    assert (gains(game, "b", "c", "b", "c"), game.lamps) == ([0, 5, 0, 0], [])


def test_two_inputs_move_the_lanes_either_way_and_round_the_ends(table):
    game = table(
        'groups.g = { switches = ["a", "b", "c"], lit = "hit", rotate = ["d", "green"], points = [1] }'
    )
    game.tap("a")
    seen = []
    for button in "green", "green", "green", "d":
        game.tap(button)
        seen += game.lamps

    assert seen == ["b", "c", "a", "c"]
    assert gains(game, "c", "a") == [0, 1]


KEPT = """
    switches = { a.award.start = "fast", b.award.start = "plain" }
    modes.fast = { seconds = 10, keep = true, points.c = 100 }
    modes.plain.points.d = 1
"""


def test_a_kept_mode_waits_for_its_own_player_with_the_time_that_it_had_left(table):
    game = table(KEPT, players=2, balls=2)
    game.tap("a", "b")
    game.wait(4 * SECOND)
    game.tap("drain", "launch", "c", "drain")
    game.wait(60 * SECOND)
    assert (game.machine.frame.scores, game.lamps) == ((0, 0), ["fast"])
    game.tap("launch")
    game.wait(5 * SECOND)
    assert gains(game, "c", "d") == [100, 0]
    game.wait(SECOND)

    assert gains(game, "c") == [0]


def test_a_mode_with_no_time_limit_outlasts_a_save(table):
    game = table(KEPT, ball_save=5)
    game.tap("b", "drain", "launch")

    assert gains(game, "d") == [1]


def test_each_player_gets_a_milestone_once_even_from_the_bonus(table):
    game = table(
        """
        switches = { a.points = 10, b.points = -10, c.bonus = 100 }
        milestones = [{ at = 100, award.extra_ball = true }, { at = 10, award.points = 1 }]
        """,
        players=2,
    )
    assert gains(game, "a", "b", "a") == [11, -10, 10]
    game.tap("c", "drain")
    assert game.text.startswith("Extra ball!")
    game.tap("launch", "drain", "launch", "a", "drain")

    assert game.scores == [111, 11]


def test_a_power_cut_keeps_progress_kept_modes_and_milestones(bench, tmp_path):
    (tmp_path / "t.toml").write_text(f"""{KEPT}
        groups.g = {{ switches = ["c", "d"], award.points = 1000 }}
        milestones = [{{ at = 50, award.points = 5 }}]
    """)
    config = CABINET + f'games.pinball = {{ table = "{tmp_path}/t.toml", balls = 2, ms_per_point = 0 }}'
    with bench("pinball", config=config, state_dir=tmp_path) as game:
        game.tap("launch", "a", "c", "drain", "launch", "d")
    game = bench(config=config, state_dir=tmp_path)
    game.tap("green", "launch", "d", "c", "drain")

    assert game.scores == [100 + 5 + 1000 + 100]


def test_an_old_recording_whose_group_has_the_name_of_a_switch_keeps_its_score(cli, tmp_path):
    text = (
        "groups.ramp = { switches = ['a'], points = [1] }\ngroups.g = { switches = ['ramp'], points = [20] }"
    )
    options = {"table": {"file": "t.toml", "text": text}, "ms_per_point": 1_000_000}
    edges = [
        edge for n, name in enumerate(["launch", "a", "a", "ramp", "drain"]) for edge in closure(n * 99, name)
    ]
    path = write_recording(tmp_path / "r.jsonl", "pinball", *edges, options=options, version=1)

    assert json.loads(cli("replay", path)[1].splitlines()[-1])["scores"] == [22]


def rule_of(text):
    return Pinball.table.rule(Pinball.table.read({"file": "t.toml", "text": text}, "table"))


def test_a_bad_target_undoes_one_strike_of_a_group(table):
    game = table("""
        switches.a.award.undo = ["g"]
        groups.g = { switches = ["b", "c"], points = [1, 2], award.points = 100 }
    """)

    assert gains(game, "a", "b", "b", "c", "a", "a") == [0, 1, 2, 1, 0, 0]
    assert gains(game, "b", "c", "c") == [2, 1, 102]


def test_release_2_s_castle_keeps_its_high_scores():
    assert rule_of(RELEASE_2) == "table=cfe6790d"  # as release 2 filed them


def test_each_key_that_changes_a_score_gives_a_score_table_of_its_own():
    def with_key(heading, key):
        return RELEASE_2.replace(heading, f"{heading}\n{key}")

    in_group = "seconds = 5", 'reset = "ball"', 'during = "dragon"', 'rotate = ["x"]', 'rotate = ["x", "y"]'
    in_award = 'stop = "frenzy"', "add_balls = 1", 'undo = ["lanes"]'
    tables = [
        RELEASE_2,
        *(with_key("[groups.lanes]", key) for key in in_group),
        *(with_key("[modes.frenzy]", key) for key in ("keep = true", "multiball = true")),
        *(with_key("[switches]", f"x.award = {{ {key} }}") for key in in_award),
        *(with_key("format = 1", key) for key in ("max_balls = 2", "milestones = [{ at = 1, award = {} }]")),
        *(f"{RELEASE_2}\n[groups.all]\nswitches = [{name!r}]" for name in ("lanes", "guards", "lane1")),
    ]
    same = (
        with_key("[groups.lanes]", 'lit = "hit"'),
        with_key("[switches]", 'x = { fire = "y", award.says = "Z" }'),
    )

    assert len({*map(rule_of, tables)}) == len(tables)
    assert {*map(rule_of, same)} == {rule_of(RELEASE_2)}
