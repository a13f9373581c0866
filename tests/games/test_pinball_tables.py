"""The rules of a builder's table, played at the pins."""

import json
from pathlib import Path

import pytest

from arcade import MS, SECOND, spell
from arcade.sounds import tunes
from tests.games.pinball_rig import CABINET, gains
from tests.play import play_ball

CASTLE = Path(__file__).parents[2] / "examples" / "configs" / "castle.toml"


def test_own_and_group_points_add_up_and_the_multiplier_is_the_one_before_the_strike(table):
    game = table("""
        switches.a.points = 1
        [groups.g]
        switches = ["a", "b"]
        points = [10, 20]
        digits = true
        award = { points = 1000, times_multiplier = 3, add_multiplier = 2 }
    """)

    assert gains(game, "a", "a", "a", "b") == [11, 21, 1, 10]
    assert (game.lamps, game.digits) == (["b"], spell("01  "))
    assert gains(game, "b", "a") == [1020, 11 * (1 * 3 + 2)]
    assert (game.lamps, game.digits) == (["a", "b"], spell("12  "))


def test_an_ordered_group_moves_on_when_its_switch_is_spent(table):
    game = table('groups.g = { switches = ["b", "a"], points = [10, 20], ordered = true, award.points = 5 }')

    assert gains(game, "a", "b", "a", "b", "b", "a", "a", "a") == [0, 10, 0, 20, 0, 10, 25, 0]
    assert "Hit B next" in game.text


MODES = """
    groups.one = { switches = ["a"], award.start = "fast" }
    groups.two = { switches = ["b"], award.start = "slow" }
    groups.rest = { switches = ["c", "d"], points = [1] }
    modes.fast = { seconds = 5, points = { c = 100 }, music = "win" }
    modes.slow = { seconds = 20, points = { c = 7 } }
"""


def test_the_newest_mode_replaces_the_points_even_of_a_spent_switch(table):
    game = table(MODES)

    assert gains(game, "a", "c", "c", "b", "c", "a", "c") == [0, 100, 100, 0, 7, 0, 100]
    assert (game.lamps, game.music) == (["a", "b", "fast"], tunes.WIN)
    game.wait(2 * SECOND)
    assert "Fast 3 s" in game.text
    game.wait(3 * SECOND)
    assert (gains(game, "c"), game.lamps, game.music) == ([7], ["a", "b"], tunes.MUSIC)


@pytest.mark.parametrize(("ms", "points"), [(4999, 100), (5000, 1)])
def test_starting_a_mode_again_resets_its_time(table, ms, points):
    game = table(MODES)
    game.tap("a")
    game.wait(4 * SECOND)
    restarted = game.now
    game.tap("a")
    game.wait(restarted + ms * MS - game.now)

    assert gains(game, "c") == [points]


def test_a_mode_and_the_music_end_with_the_ball(table):
    game = table(MODES, balls=2)
    game.tap("a", "drain")
    assert game.music == ()
    game.tap("launch")

    assert gains(game, "c") == [1]


def test_a_hurry_up_falls_on_the_screen_and_is_collected_once(table):
    game = table("""
        groups.g = { switches = ["a"], award = { start = "fast", add_multiplier = 1 } }
        modes.fast = { seconds = 10, hurry_up = { switch = "b", points = 5000, down_to = 1000 } }
    """)
    game.tap("a")
    game.wait(2500 * MS)

    assert "Fast 8000" in game.text
    assert gains(game, "b", "b") == [2 * 4000, 0]


@pytest.mark.parametrize(
    ("seconds", "switches", "points"), [(2, "aa", [500, 0]), (2, "ba", [1, 0]), (3, "a", [0])]
)
def test_a_skill_shot_is_the_first_strike_and_in_time(table, seconds, switches, points):
    game = table('switches.b.points = 1\nskill_shot = { switch = "a", seconds = 3, award.points = 500 }')
    game.wait(seconds * SECOND - game.now)

    assert gains(game, *switches) == points


def test_a_saved_ball_gets_no_second_skill_shot(table):
    game = table('skill_shot = { switch = "a", seconds = 3, award.points = 500 }', ball_save=5)
    game.tap("drain", "launch")

    assert game.scores is None
    assert gains(game, "a") == [0]


BONUS = 'switches.a.bonus = 10\ngroups.g = { switches = ["b"], award = { bonus = 5, add_multiplier = 1 } }'


def test_the_bonus_is_multiplied_at_the_real_end_of_the_ball_and_explained(table):
    game = table(BONUS, launch=False, balls=2, ball_save=3, ms_per_point=100)
    play_ball(game, "a", "a", seconds=1)
    assert "Score: 10 " in game.text
    play_ball(game, "b", seconds=2)
    game.wait(SECOND)

    assert game.text == "Score: 80 High: 80 Time +20, bonus +50 Launch ball 2/2"


def test_no_time_is_spoken_of_where_it_earns_nothing(table):
    game = table(BONUS, balls=2)
    game.tap("a", "drain")
    game.wait(2 * SECOND)

    assert "Bonus +" in game.text and "Time" not in game.text


def test_a_tilt_loses_the_bonus(table):
    game = table(BONUS, tilt_warnings=0)
    game.tap("a", "tilt", "drain")

    assert game.scores == [0]


def test_extra_balls_go_to_the_same_player_up_to_the_limit(table):
    game = table('max_extra_balls = 1\ngroups.g = { switches = ["a"], award.extra_ball = true }', players=2)
    game.tap("a", "a")
    assert "extra_ball" in game.lamps
    game.tap("drain")
    assert game.text == "Extra ball! Score: 0 Red: launch a ball"
    play_ball(game, "a")

    assert game.text.endswith("Green: launch a ball")


def test_a_strike_says_and_plays_what_the_table_gives_it(table, tmp_path):
    game = table("""
        switches.a = { points = 5, says = "Pop", sound = "pop.wav" }
        groups.g = { switches = ["b"], award = { points = 9, says = "Well done!", sound = "Victory" } }
    """)
    game.wait(SECOND)
    game.tap("a")
    clip = game.sounds[-1][1]
    assert (game.text, clip.name, clip.beside) == ("5 Pop +5 Multiplier x1", "pop.wav", tmp_path)
    game.tap("b")

    assert (game.text, game.sounds[-1][1]) == ("14 Well done! G +9 Multiplier x1", tunes.VICTORY)


@pytest.mark.parametrize(
    ("pattern", "steps"),
    [
        ("chase", "a b c a b"),
        ("bounce", "a b c b a"),
        ("blink", "abc - abc - abc"),
        ("alternate", "ac b ac b ac"),
        ("fill", "a ab abc - a"),
    ],
)
def test_a_mode_shows_its_pattern(table, pattern, steps):
    game = table(f"""
        groups.g = {{ switches = ["d"], award.start = "m" }}
        modes.m = {{ seconds = 9, show = {{ lamps = ["a", "b", "c"], pattern = "{pattern}" }} }}
    """)
    game.tap("d")
    seen = []
    for _ in range(5):
        seen.append("".join(game.lamps) or "-")
        game.wait(200 * MS)

    assert seen == steps.split()


def test_a_table_alone_greets_with_its_title_and_has_its_own_attract_show(bench, tmp_path):
    (tmp_path / "t.toml").write_text('title = "Castle"\nattract = { lamps = ["a", "b"], step_ms = 500 }')
    config = CABINET + f'games.pinball.table = "{tmp_path}/t.toml"\ngames.simon = false\n'
    cabinet = bench(config=config)
    assert cabinet.text == "Castle Launch a ball"
    cabinet.wait(60_100 * MS)
    assert cabinet.lamps == ["a"]
    cabinet.wait(500 * MS)
    assert cabinet.lamps == ["b"]

    greeting = 'games.pinball.greeting = ["Class 7B", "Pinball"]'
    assert bench(config=config + greeting).text == "Class 7B Pinball Launch a ball"


def test_high_scores_are_kept_apart_by_scoring_alone(bench, cli, tmp_path):
    four = (
        'groups.x = { switches = ["target2", "target1", "target3", "target4"], award.times_multiplier = 2, '
    )
    tables = [
        four + "points = [100, 200, 300, 1000] }",
        four + "points = [100] }",
        'title = "Other"\nswitches.target1.sound = "win"\n' + four + "points = [100] }",
    ]
    for text in ["", *tables]:
        (tmp_path / "t.toml").write_text(text)
        with bench("pinball", state_dir=tmp_path, table=text and tmp_path / "t.toml") as game:
            play_ball(game, "target1")

    rules = sorted(row["rules"] for row in json.loads(cli("scores", "--json", "--state-dir", tmp_path)[1]))
    assert rules[:2] == ["", ""]
    assert rules[2] == rules[3] == "table=b4eece1c"  # stored scores are filed under it, so it must not change


def test_the_example_is_short_and_passes_the_check_with_no_note(cli):
    status, _, errors = cli("check", CASTLE)

    assert (status, errors) == (0, "")
    assert len((CASTLE.parents[1] / "tables" / "castle.toml").read_text().splitlines()) < 120
