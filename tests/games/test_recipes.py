"""Each fairground machine of examples/configs, as its builder would find it."""

import json
from pathlib import Path

import pytest

from arcade import MS, SECOND

CONFIGS = Path(__file__).parents[2] / "examples/configs"
SENSORS = {
    "skee-ball": "ring10",
    "hoops": "hoop",
    "wall": "pad2",
    "football": "left_goal",
    "buzz-wire": "wire",
    "cyclone": "button",
    "buzzers": "owls",
}


def recipe(name):
    return (CONFIGS / f"{name}.toml").read_text()


def play(bench, steps):
    """A number is so many seconds, `+name` closes a switch, `-name` opens it, and `name` does both."""
    for step in steps.split():
        if step[0].isdigit():
            bench.wait(round(float(step) * SECOND))
        elif step[0] in "+-":
            (bench.down if step[0] == "+" else bench.up)(step[1:])
        else:
            bench.tap(step)
            bench.wait(200 * MS)


@pytest.mark.parametrize("name", SENSORS)
def test_it_is_short_and_checks_with_no_note(cli, name):
    status, _, notes = cli("check", CONFIGS / f"{name}.toml")

    assert (status, notes) == (0, "") and len(recipe(name).splitlines()) <= 25


@pytest.mark.parametrize(
    ("name", "steps", "scores"),
    [
        ("skee-ball", "green corner gutter ring50" + " ring10" * 6, [210]),
        ("hoops", "green hoop 3 hoop 36 hoop", [6]),
        ("football", "green right_goal 2 yellow" + " left_goal 1" * 10, [10, 0]),
        ("cyclone", "button 3.8 button 1 button 1 button 1 button", [1]),
        ("buzzers", "green owls red foxes green" + " otters 0.2 green" * 10, [0, 1, 0, 10]),
    ],
)
def test_it_is_played_and_replayed(bench, cli, tmp_path, name, steps, scores):
    with bench(config=recipe(name), state_dir=tmp_path) as cabinet:
        play(cabinet, steps)
        cabinet.until(lambda: cabinet.scores)
    replay = cli("replay", max(tmp_path.glob("recordings/*")))[1]

    assert cabinet.scores == json.loads(replay.splitlines()[-1])["scores"] == scores


@pytest.mark.parametrize("name", SENSORS)
def test_even_a_small_lcd_names_a_stuck_switch(bench, name):
    lines = [
        line for line in recipe(name).splitlines() if not line.startswith(("oled", "hdmi", "lcd", "matrix"))
    ]
    cabinet = bench(config="\n".join(["lcd = { columns = 16, rows = 2 }", *lines]))
    play(cabinet, f"{cabinet.machine.config.roles().choose} 8 +{SENSORS[name]}")
    if name == "buzzers":
        play(cabinet, "1 red")  # until it is judged, a team may lean on its button

    cabinet.until(lambda: "Stuck: " in cabinet.text, limit=12 * SECOND)


def test_the_matrix_counts_down_in_figures(bench):
    cabinet = bench(config=recipe("hoops"))
    cabinet.tap("green")
    for figure in "321":
        cabinet.until(lambda figure=figure: cabinet.text == figure, limit=1100 * MS)


def test_a_run_that_the_power_cut_short_begins_again_and_the_one_before_it_stands(bench, tmp_path):
    config = recipe("buzz-wire") + "players = 2"
    with bench(config=config, state_dir=tmp_path) as cabinet:
        play(cabinet, "+left_post green -left_post 1 +right_post 1 -right_post +left_post 9 -left_post wire")
    with bench(config=config, state_dir=tmp_path) as cabinet:
        play(cabinet, "+left_post green -left_post 2 +right_post 1")

    assert cabinet.scores == [1000, 2000]


@pytest.mark.parametrize(
    ("answer", "text"),
    [("blue green", "Skee-ball"), ("blue blue green", "50 8 balls"), ("green", "50 8 balls")],
)
def test_two_buttons_are_enough_to_refuse_a_saved_game(bench, tmp_path, answer, text):
    for steps in ("green ring50", answer):
        with bench(config=recipe("skee-ball"), state_dir=tmp_path) as cabinet:
            play(cabinet, steps)
            shown = cabinet.text

    assert shown.startswith(text)
