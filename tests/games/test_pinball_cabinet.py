"""Pinball and its hardware: the plunger's switch, the flippers' relay, and a power cut."""

import json
from types import SimpleNamespace

import pytest

from arcade import MS, SECOND, Frame, Game, spell
from arcade.appliance import flippers
from arcade.games.pinball import Pinball, screens
from arcade.names import UserError
from arcade.virtual.pins import WiredFactory
from tests.play import TARGETS, leave, play_ball, write_recording

RELAY = "rgb = false\nlamps.flippers = 17\ninputs.tilt = 14\n"
ON_RELEASE = 'games.pinball.launch_on = "release"\n'


def is_powered(cabinet):
    return bool(cabinet.board.pins.pin(17).state)


def test_a_ball_that_rests_on_the_switch_begins_as_it_leaves(cli, tmp_path):
    edges = (1000, "down", "launch"), (21_000, "up", "launch"), (25_000, "down", "drain")
    path = write_recording(tmp_path / "r.jsonl", "pinball", *edges, options={"launch_on": "release"})

    assert json.loads(cli("replay", path)[1].splitlines()[-1])["scores"] == [40]


def test_the_save_runs_from_the_plunge_and_a_returning_ball_starts_no_game(bench):
    table = bench(config=ON_RELEASE + "games.pinball.ball_save = 5")
    for seconds in (4, 1):
        table.down("launch")
        table.wait(20 * SECOND)
        assert table.scores is None
        table.up("launch")
        table.wait(seconds * SECOND)
        table.tap("drain")
    table.down("launch")
    table.wait(SECOND)

    assert table.scores == [50]
    assert table.text.startswith("Score: 50")


def test_a_ball_that_lay_there_at_start_up_is_launched_too(bench, monkeypatch):
    from arcade import testing

    class BoardWithABall(testing.Board):
        def __init__(self, *args):
            super().__init__(*args)
            self.set_input("launch", True)

    monkeypatch.setattr(testing, "Board", BoardWithABall)
    table = bench(config=ON_RELEASE)
    table.wait(20 * SECOND)
    table.up("launch")
    table.wait(4 * SECOND)
    table.tap("drain")

    assert table.scores == [40]


@pytest.mark.parametrize(
    "end",
    [
        lambda table: table.tap("drain"),
        lambda table: table.tap("tilt", "tilt", "tilt"),
        lambda table: table.wait(301 * SECOND),
        leave,
        lambda table: table.close(),
    ],
    ids=["drain", "tilt", "lost", "left", "stop"],
)
def test_the_relay_is_on_only_while_a_ball_is_in_play(bench, end):
    table = bench("pinball", config=RELAY, balls=2, ball_save=5)
    assert not is_powered(table)
    table.tap("launch")
    assert is_powered(table)
    end(table)

    assert not is_powered(table)


def test_the_relay_goes_off_when_the_game_fails(bench, monkeypatch):
    table = bench("pinball", config=RELAY, strict=False)
    table.tap("launch")
    monkeypatch.setattr(screens, "rolling", None)
    table.tap("target1")

    assert not is_powered(table)


class Reckless(Game):
    name = title = "reckless"

    def view(self, now):
        return Frame(lamps=["red", "flippers"])


@pytest.mark.parametrize("game", [Reckless, type("Copy", (Pinball,), {"name": "copy"})])
def test_no_added_game_switches_the_relay_on(bench, game):
    table = bench(game, config=RELAY)
    table.tap("launch")

    assert "red" in table.lamps
    assert not is_powered(table)


@pytest.mark.parametrize(
    "pin", ["4", "14", "15", '{ pin = 17, active = "low" }', '{ chip = "mcp23017", pin = 9 }']
)
def test_a_relay_that_could_be_on_at_power_on_is_refused(bench, pin):
    with pytest.raises(UserError, match="flippers must be off at power-on"):
        bench(config=f"rgb = false\ndigits = false\nlamps.flippers = {pin}")


def test_after_a_kill_the_unit_drives_the_noted_pin_low(monkeypatch, tmp_path):
    pins = WiredFactory(lambda: 0)
    pins.pin(17).output_with_state(True)
    monkeypatch.setattr("arcade.drivers.factory.open_pins", lambda name: SimpleNamespace(factory=pins))
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    flippers.switch_off()
    assert pins.pin(17).state

    flippers.note_relay("gpiod", 17)
    flippers.switch_off()

    assert not pins.pin(17).state


@pytest.mark.parametrize(
    ("config", "presses"), [("", ["green", "launch"]), ("inputs.green = false", ["launch"])]
)
def test_after_a_power_cut_the_ball_is_played_again_as_it_was_launched(bench, tmp_path, config, presses):
    with bench("pinball", config=config, state_dir=tmp_path, balls=2) as table:
        play_ball(table, *TARGETS * 4, "target1")
        table.tap("launch", "target1", "target2")

    table = bench(config=config, state_dir=tmp_path)
    table.tap(*presses)
    assert table.digits == spell("3444")
    table.tap("target1", "drain")

    assert table.scores == [6620 + 2 * 200 + 1]


def test_the_first_ball_is_saved_too_with_its_players(bench, tmp_path):
    with bench("pinball", state_dir=tmp_path, players=2) as table:
        table.tap("launch", "target1")

    table = bench(state_dir=tmp_path)
    table.tap("green")

    assert table.text == "Red is up Red 0 Green 0 Red: launch a ball"


def test_only_the_leader_is_told_of_a_record(bench):
    table = bench("pinball", players=2)
    play_ball(table, "target1")
    play_ball(table)
    play_ball(table, *["target1"] * 4)
    table.tap("launch", "target1", "target1")
    assert "record" not in table.text
    table.tap("target1", "target1", "target2")

    assert "record!" in table.text


def test_each_change_of_the_score_is_shown_with_its_reason(bench):
    table = bench("pinball")
    table.hold("launch", 1980 * MS)
    table.tap("target2", "target2")
    assert table.text == "300 Target 2 +200 Multiplier x1"
    table.tap("drain")
    table.wait(SECOND)

    assert table.text.startswith("Score: 321 High: 321 New record! Time +21")
