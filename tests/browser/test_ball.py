"""The page's ball: its physics over many simulated balls, and whole games on the real daemon."""

import json
import re
import statistics
from pathlib import Path

import pytest

from arcade.games.pinball.tables.cabinet import playfield_of
from arcade.games.pinball.tables.file import CLASSIC, parse_table
from tests.browser import plays
from tests.browser.driving import PHONE, daemon, until, until_equal

pytestmark = pytest.mark.slow

PLAYERS = Path(__file__).with_name("players.js").read_text()
SHIPPED = {"classic": CLASSIC, "castle": parse_table((plays.EXAMPLES / "tables/castle.toml").read_text())}
# The kinds of part that neither shipped table has, and a cup that traps the ball.
OWN = """
walls = [[[36, 40], [46, 50], [56, 40]]]
[places]
button = { kind = "rollover", at = [46, 100] }
hole = { kind = "saucer", at = [70, 90], angle = 30 }
left = { kind = "sling", at = [20, 150] }
right = { kind = "sling", at = [72, 150] }
"""


def recorded(folder):
    """The switches that closed in the only game, and its last line."""
    (recording,) = (folder / "state/recordings").iterdir()
    lines = list(map(json.loads, recording.read_text().splitlines()))
    return [line["down"] for line in lines if "down" in line], lines[-1]


@pytest.fixture
def simulate(server, visit):
    page = visit(server.url).page

    def simulate(table, style, balls, at_once=1):
        playfield = playfield_of(table) | {"walls": [[list(point) for point in wall] for wall in table.walls]}
        return page.evaluate(
            PLAYERS, {"playfield": playfield, "style": style, "balls": balls, "atOnce": at_once}
        )

    return simulate


@pytest.mark.parametrize("name", SHIPPED)
def test_no_ball_escapes_or_sticks_and_a_sensible_one_lasts(simulate, name):
    wild, sensible = simulate(SHIPPED[name], "random", 1000), simulate(SHIPPED[name], "sensible", 101)

    for report in wild, sensible:
        assert [report[mishap] for mishap in ("escaped", "throughFlipper", "endless", "shakes")] == [0] * 4
    assert wild["struck"].keys() == {"launch", "drain", *SHIPPED[name].switches}
    assert wild["struck"]["launch"] == wild["struck"]["drain"] == 1000
    assert 15 <= statistics.median(sensible["seconds"]) <= 60


def test_three_balls_at_once_stay_on_the_table_and_each_closes_the_drain(simulate):
    report = simulate(SHIPPED["castle"], "random", 100, at_once=3)

    assert [report[mishap] for mishap in ("escaped", "throughFlipper", "endless")] == [0] * 3
    assert report["struck"]["drain"] == 300


def test_a_builders_own_parts_are_hit_and_a_trapped_ball_is_shaken_free(simulate):
    report = simulate(parse_table(OWN), "random", 50)

    assert report["struck"].keys() == {"launch", "drain", "button", "hole", "left", "right"}
    assert report["shakes"] > 0
    assert report["escaped"] == report["endless"] == 0


def test_a_whole_game_with_the_plunger_and_flippers_alone(tmp_path, visit):
    with daemon(tmp_path, "arduino = false\ngames.pinball.balls = 2") as url:
        visitor = visit(url)
        for prompt in "Simon", "Launch ball 2/2":
            visitor.read(prompt)
            plays.plunge(visitor, pull_ms=1200)
            plays.flip_for(visitor, seconds=4)
            until(lambda: not plays.is_rolling(visitor), seconds=120)

        shown = int(re.search(r"Score: ?(\d+)", visitor.read("Score:.*High:"))[1])

    closed, ending = recorded(tmp_path)
    assert [name for name in closed if not name.startswith("target")] == ["launch", "drain"] * 2
    assert len(closed) > 4
    assert (ending["end"], ending["scores"]) == ("over", [shown])


def test_by_touch_a_resting_ball_launches_and_nudging_tilts_and_cuts_the_flippers(tmp_path, visit):
    with daemon(tmp_path, plays.CASTLE + "tilt_warnings = 0") as url:
        visitor = visit(url, PHONE)
        visitor.read("Castle")
        until_equal(visitor.instruction, "Hold Plunger and let go to launch a ball.")
        visitor.page.wait_for_timeout(250)  # the ball must have lain on its switch for release_ms
        visitor.page.touchscreen.tap(**visitor.centre("Plunger"))
        until(visitor.lamps, lambda lit: "flippers" in lit)

        visitor.button("Nudge").evaluate("button => [1, 2, 3].forEach(() => button.click())")

        visitor.read("TILT|Score")  # the ball may drain before a busy machine looks
        assert "flippers" not in visitor.lamps()
    assert "tilt" in recorded(tmp_path)[0]


def test_each_side_of_the_table_works_its_flipper_only_while_the_relay_is_on(board, server, visit):
    board.lamp_names, board.lamps = ("flippers",), ("flippers",)
    server.tell(playfield=playfield_of(CLASSIC), games=[], moment="pinball")
    page = visit(server.url, PHONE).page
    box = page.locator(".playfield").bounding_box()
    finger = {"x": box["x"] + box["width"] * 0.8, "y": box["y"] + box["height"] / 2}

    def raised():
        return page.locator(".flipper").evaluate_all(
            "all => all.map((flipper) => flipper.transform.baseVal[2].angle < 0)"
        )

    screen = page.context.new_cdp_session(page)
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    until_equal(raised, [False, True])
    board.lamps = ()
    board.on_change()
    until_equal(raised, [False, False])
    assert board.edges() == ""


def test_launch_with_the_ball_on_the_plunger_brings_the_plunger_and_starts_no_clock(tmp_path, visit):
    with daemon(tmp_path, "arduino = false") as url:
        visitor = visit(url, PHONE)
        visitor.read("Simon")
        visitor.tap("launch")
        visitor.button("Plunger").wait_for()
        visitor.page.wait_for_timeout(1500)
        assert "Simon" in visitor.oled()
        visitor.tap("drain")

        visitor.read("Score")
    assert recorded(tmp_path)[0] == ["launch", "drain"]


def test_an_added_ball_comes_to_the_plunger_and_the_game_ends_with_the_last(tmp_path, visit):
    (tmp_path / "t.toml").write_text("""
        milestones = [{ at = 1, award.add_balls = 1 }]
        switches.target1.points = 1
        places.target1 = { kind = "saucer", at = [46, 68] }
    """)
    with daemon(tmp_path, 'arduino = false\ngames.pinball.table = "t.toml"') as url:
        visitor = visit(url)
        visitor.read("Simon")
        visitor.tap("launch")
        visitor.tap("target 1")
        visitor.read("Balls in play")
        visitor.page.keyboard.press("ArrowDown")
        until_equal(visitor.page.locator(".ball").count, 2)
        plays.plunge(visitor)
        until(lambda: "Score" in visitor.oled(), seconds=120)

    assert recorded(tmp_path)[0].count("drain") == 2
