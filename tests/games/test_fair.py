"""The fairground's machines on a cabinet: their config, their titles, stuck switches and power cuts."""

import json
import subprocess
import sys

import pytest

from arcade import MS, SECOND, Game, Over, spell
from arcade.api.slip import Slip
from arcade.games.fair.throws import Throws
from arcade.runtime.settings import SettingsService
from arcade.services.scores import table_key
from arcade.web.settings.editor import Editor
from arcade.web.settings.form import fields

SKEE_BALL = """
inputs = { ring10 = 14, ring50 = 15 }
[games.throws]
title = "Skee-ball"
points = { ring10 = 10, Ring50 = 50 }
balls = 3
"""


def roll(bench, *switches):
    for switch in switches:
        bench.tap(switch)
        bench.wait(1100 * MS)


def test_a_machine_that_is_off_is_not_imported():
    look = """import sys; from arcade.testing import Bench
Bench(config="games.goals = false\\ngames.wire = true").close()
print(*sorted(name.split(".")[-1] for name in sys.modules if "games.fair." in name))"""
    said = subprocess.run([sys.executable, "-c", look], capture_output=True, text=True, check=True).stdout

    assert said.split() == ["sensors", "show", "turns", "wire"]


def test_the_machine_leads_the_menu_under_its_own_title(bench):
    cabinet = bench(config=SKEE_BALL)
    assert cabinet.text.startswith("Skee-ball")
    roll(cabinet, "green", "ring50")
    assert cabinet.text == "50 2 balls left"
    assert cabinet.digits == spell("  50")
    assert cabinet.machine.scene.scoreboard_extras() == {"caption": "2 balls left"}
    assert bench(config="games.throws = true").text.startswith("Throws")


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("throws.points = { targt1 = 10 }", "targt1 is not one of the inputs: did you mean target1?"),
        ("throws.points = { target1 = 1.5 }", "games.throws.points.target1 must be a whole number"),
        ("throws.points = {}", "must have 1 to 128 names, and has none"),
        ('throws.points = ["target1"]', "must be a table"),
        ('throws.fire = "gate"', "gate is not one of the servos or coils"),
        ('goals.red = "target2"', "games.goals.green and games.goals.red both have target2"),
        ('moles.holes = ["red", "target1"]', "target1 is not one of the lamps"),
        ('buzzers.teams = ["blue", "Blue"]', "has blue twice"),
        ('cyclone.button = "black"', "black is heard only as it is let go"),
        ("throw.balls = 3", "did you mean throws?"),
    ],
)
def test_check_names_a_wrong_switch(cli, tmp_path, table, words):
    (path := tmp_path / "arcade.toml").write_text(f"[games]\n{table}")
    status, _, errors = cli("check", path)

    assert status == 1 and words in errors and "line 2" in errors


def test_what_check_prints_is_a_config_that_checks(cli, tmp_path):
    (path := tmp_path / "arcade.toml").write_text(SKEE_BALL)
    status, filled_in, notes = cli("check", path)
    path.write_text(filled_in)

    assert (status, notes) == (0, "") and "ring50 = 50" in filled_in
    assert cli("check", path)[:2] == (0, filled_in)


def test_a_typed_recording_replays_on_a_cabinet_without_the_machine(cli, tmp_path):
    header = {"format": 2, "game": "throws", "seed": 1, "options": {"points": {"hoop": 7}, "balls": 1}}
    (path := tmp_path / "game.jsonl").write_text(f'{json.dumps(header)}\n{{"ms": 500, "down": "hoop"}}')

    assert json.loads(cli("replay", path)[1].splitlines()[-1])["scores"] == [7]


def test_scores_are_kept_apart_by_what_switches_are_worth_and_not_by_their_names():
    usual = {"balls": 9, "seconds": 0, "double_last_s": 0}
    keys = [table_key(Throws, usual | {"points": p}) for p in ({"a": 5}, {"b": 5}, {"a": 6})]

    assert keys[0] == keys[1] != keys[2]


@pytest.mark.parametrize("game", ["throws", "goals", "wire", "buzzers"])
def test_a_switch_that_was_stuck_before_the_game_is_named_and_scores_nothing_as_it_is_freed(bench, game):
    cabinet = bench(config=f"games.{game} = true")
    cabinet.down("target2")
    roll(cabinet, "green")
    cabinet.wait(3 * SECOND)
    assert "Stuck: Target 2" in cabinet.text
    cabinet.up("target2")
    cabinet.wait(100 * MS)
    roll(cabinet, "target2")

    assert "Stuck" not in cabinet.text and "Target 2" not in cabinet.machine.frame.text
    assert not any(cabinet.machine.frame.scores)


@pytest.mark.parametrize(
    ("rules", "before", "after", "scores"),
    [
        ("throws = { balls = 2, players = 2 }", "target1 target2 2 target4", "target1", [30, 60]),
        ("throws = { seconds = 5, players = 2 }", "3 target1 10 target4", "3 target2", [10, 20]),
        ("goals.first_to = 2", "target1 target2", "yellow target1", [2, 0]),
        ("cyclone = { lamps = ['red', 'blue', 'yellow'], tries = 1 }", "3 green", "3 green green", [2]),
        ("buzzers.first_to = 2", "target3 green target1 red", "target1 target3 green", [0, 0, 2, 0]),
    ],
)
def test_a_game_goes_on_after_a_power_cut(bench, tmp_path, rules, before, after, scores):
    for presses in (before, after):
        with bench(config=f"games.{rules}", state_dir=tmp_path) as cabinet:
            for press in ["green", *presses.split()]:
                cabinet.wait(int(press) * SECOND) if press.isdigit() else roll(cabinet, press)
            if presses is after:
                cabinet.until(lambda: cabinet.scores)

    assert cabinet.scores == scores


def test_the_gate_opens_as_each_turn_begins_and_not_during_its_countdown(bench):
    cabinet = bench("throws", config="servos.gate = 14", fire="gate", seconds=1, players=2)
    for turn, begins in enumerate((3, 10), start=1):
        cabinet.until(lambda turn=turn: cabinet.fired == ["gate"] * turn)
        assert cabinet.now == pytest.approx(begins * SECOND, abs=50 * MS)


def test_cyclone_runs_on_the_strip_and_is_judged_by_what_that_shows(bench):
    cabinet = bench("cyclone", config="defaults = false\ninputs.green = 5\npixels.count = 5")
    cabinet.wait(3100 * MS)
    white, _, green, _, _ = cabinet.pixels
    assert cabinet.pixels == [white, "#000000", green, "#000000", "#000000"] and white != green
    cabinet.until(lambda: cabinet.pixels[2] == white)
    cabinet.tap("green")

    assert cabinet.machine.frame.scores == (1,)


def test_on_a_party_night_a_run_that_was_given_up_is_no_score_and_its_player_is_called_again(bench):
    cabinet = bench(config="games.wire = true")
    services = cabinet.machine.services
    services.seating.nights.begin("best", ["wire"], ["Ann", "Bo"], 1, 4, {}, "")
    cabinet.machine.go(cabinet.machine.flow.home())
    roll(cabinet, "green", "target1", "target2")
    cabinet.until(lambda: cabinet.scores, limit=400 * SECOND)
    [call] = services.seating.calls()

    assert services.seating.names_of(call.people) == {"red": "Bo"}


def test_only_a_game_with_no_high_scores_ends_with_more_than_four(bench):
    class Crowd(Game):
        name, title = "crowd", "Crowd"

        def handle(self, event, now):
            return Over([0] * 5)

    with pytest.raises(Slip, match="one to four"):
        bench(Crowd)


def test_the_settings_page_offers_the_cabinet_s_own_switches_and_saves_a_table(tmp_path):
    (path := tmp_path / "arcade.toml").write_text("inputs.hoop = 14")
    editor = Editor(SettingsService(path))
    editor.change({"games.throws": True, "games.throws.points": {"hoop": 2}, "games.throws.counter": "drain"})
    shown = {field["key"]: field for field in fields(editor.describe()["pages"])}

    assert shown["games.throws"]["value"] and not shown["games.goals"]["value"]
    assert shown["games.throws.points"]["value"] == {"hoop": 2}
    assert ("hoop", "Hoop") in shown["games.goals.red"]["choices"]
