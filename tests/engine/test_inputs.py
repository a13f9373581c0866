"""Contacts as they really behave, at the pins."""

import json

import pytest

from arcade import MS, SECOND, spell
from arcade.testing import Bench
from arcade.virtual.board import Board

US = 1000


@pytest.fixture
def table(bench):
    table = bench("pinball")
    table.tap("launch")
    return table


def wiggle(bench, name, *spans):
    """Closes and opens an input in turn, for each span in microseconds."""
    for step, span in enumerate(spans):
        bench.board.set_input(name, step % 2 == 0)
        bench.wait(span * US)
    bench.up(name)
    bench.wait(20 * MS)


def lose_next_edge(bench, gpio):
    pin = bench.board.pins.pin(gpio)
    pin._call_when_changed = lambda: delattr(pin, "_call_when_changed")


@pytest.mark.parametrize(
    ("spans", "strikes"),
    [
        pytest.param([50], 0, id="a spike"),
        pytest.param([199, 1000] * 9, 0, id="many spikes"),
        pytest.param([200], 1, id="the shortest press"),
        pytest.param([3000], 1, id="a ball"),
        pytest.param([500, 500, 500, 1500, 40_000, 2000, 1000, 300, 100], 1, id="chatter on both edges"),
        pytest.param([50, 50, 100, 100, 3000], 1, id="spikes and then a press"),
        pytest.param([1000, 9999, 1000], 1, id="open for just under 10 ms"),
        pytest.param([1000, 10_000, 1000], 2, id="a very short tap and another"),
        pytest.param([1000, 6000, 50, 6000, 1000], 1, id="it must stay open"),
        pytest.param([33_000, 33_667] * 4, 4, id="15 a second"),
    ],
)
def test_closures_become_strikes(table, spans, strikes):
    wiggle(table, "target1", *spans)

    assert table.digits == spell(f"{4 - strikes}444")


def test_a_press_is_timed_at_its_leading_edge(table):
    table.wait(SECOND - 100 * US - table.now)
    wiggle(table, "drain", 300, 2000, 5000)

    assert table.scores == [9]


@pytest.mark.parametrize("lost", ["press", "release"])
def test_two_edges_of_one_level_do_no_harm(table, lost):
    table.down("target1") if lost == "release" else None
    table.wait(30 * MS)
    lose_next_edge(table, 23)
    table.tap("target1", "target1", "target1")

    assert table.digits == spell("2444")


def test_a_lost_release_never_ends_a_yut_game_and_is_recorded(bench):
    yut = bench("yut")
    yut.tap("green")
    yut.down("black")
    yut.wait(50 * MS)
    lose_next_edge(yut, 12)
    yut.up("black")
    yut.wait(10 * SECOND)

    assert (yut.scores, yut.lamps) == (None, ["red"])  # nobody knows that it was short enough for a tap
    [path] = yut.state_dir.glob("recordings/*")
    assert json.loads(path.read_text().splitlines()[-1])["up"] == "black"


@pytest.mark.parametrize(("ms", "lamp"), [(599, "green"), (600, "red"), (1999, "red")])
def test_black_acts_on_release_unless_it_was_a_broken_hold(bench, ms, lamp):
    yut = bench("yut")
    yut.tap("green")
    yut.down("black")
    yut.wait(ms * MS)
    assert yut.lamps == ["red"]

    yut.up("black")
    yut.wait(20 * MS)
    assert (yut.lamps, yut.digits) == ([lamp], spell("0000"))


def test_a_hold_survives_chatter_at_its_deadline(bench):
    yut = bench("yut")
    yut.tap("green")
    wiggle(yut, "black", 1_999_000, 3000, 100_000)

    assert "Game over" in yut.text


def test_a_switch_closed_at_start_up_is_no_press_and_blocks_nothing(monkeypatch):
    class Stuck(Board):
        def __init__(self, *args):
            super().__init__(*args)
            for name in ("green", "black", "launch"):
                self.set_input(name, True)

    monkeypatch.setattr("arcade.testing.Board", Stuck)
    with Bench() as menu:
        menu.wait(5 * SECOND)
        menu.tap("blue")
        menu.up("black")
        menu.wait(SECOND)
        assert menu.digits == spell("2   ")

        menu.up("green")
        menu.wait(20 * MS)
        menu.tap("green")
        assert "Get ready!" in menu.text


def test_an_active_high_sensor_and_an_active_low_lamp(bench):
    table = bench(config='inputs.launch.active = "high"\nlamps.red = { pin = 18, active = "low" }')
    launch, lamp = table.board.pins.pin(13), table.board.pins.pin(18)
    assert (launch.pull, lamp.state) == ("down", True)

    launch.drive_high()
    table.wait(MS)
    assert "Good Luck!" in table.text
    assert lamp.state is False


def test_a_strike_delivered_far_too_late_still_counts(table):
    struck = table.now
    table.wait(30 * MS)
    table.tap("target2")
    for at, level in [(struck, 0), (struck + MS, 1), (struck + 2 * MS, 0), (struck + 3 * MS, 1)]:
        table.board.pins.pin(23).when_changed(at / SECOND, level)
    table.wait(50 * MS)

    assert table.digits == spell("3344")
