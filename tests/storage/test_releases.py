"""What users stored with a release opens whole. Add a folder for each format, and edit no old one."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from arcade import MS, spell

RELEASE = Path(__file__).with_name("release-1")


def state(tmp_path, name):
    shutil.copy(RELEASE / name, tmp_path / "arcade.db")
    return tmp_path


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("000001-simon", [3]),  # three rounds, and then no press
        ("000002-lightgame", [600, 600]),  # three answers each, of 200 ms
        ("000003-pinball", [6400 + 200 + 30]),  # a clearance, one doubled strike, and 3 s
        ("000004-yut", [4, 1, 2, 3]),
        ("000005-yut", [2, 1]),  # the referee, with the computer as green
    ],
)
def test_recordings_replay(cli, caplog, name, scores):
    status, out, _ = cli("replay", RELEASE / "recordings" / f"{name}.jsonl")

    assert (status, json.loads(out.splitlines()[-1])["scores"], caplog.text) == (0, scores, "")


def test_scores_and_chosen_options_open(bench, cli, tmp_path):
    menu = bench(state_dir=state(tmp_path, "scorekeeper.db"))
    menu.hold("black", 2100 * MS)
    menu.tap("blue", "yellow")
    rows = json.loads(cli("scores", "--json", "--state-dir", tmp_path)[1])

    assert menu.text.startswith("Players 2")
    assert [(row["game"], row["rules"], row["initials"], row["score"]) for row in rows] == [
        ("lightgame", "players=2", "---", 600),
        ("lightgame", "players=2", "---", 600),
        ("pinball", "", "ABC", 6630),
        ("simon", "", "---", 3),
    ]


def test_the_scorekeeper_s_checkpoint_resumes(bench, tmp_path):
    yut = bench(state_dir=state(tmp_path, "scorekeeper.db"))
    yut.tap("green")

    assert (yut.lamps, yut.digits) == (["green"], spell("120 "))


def test_the_referee_s_checkpoint_resumes(bench, tmp_path):
    yut = bench(state_dir=state(tmp_path, "referee.db"))  # red has brought one horse in
    yut.tap("green")
    assert (yut.lamps, yut.digits) == (["green"], spell("00  "))

    yut.tap("blue", "green")
    yut.until(lambda: ("3 horses wait", "white") in yut.board.arduino.rows() and yut.lamps == ["red"])


def test_a_config_with_every_key_keeps_every_value(cli):
    def flat(table, where=""):
        for key, value in table.items():
            yield from flat(value, f"{where}{key}.") if isinstance(value, dict) else [(where + key, value)]

    path = RELEASE / "arcade.toml"

    assert (
        dict(flat(tomllib.loads(path.read_text()))).items()
        <= dict(flat(tomllib.loads(cli("check", path)[1]))).items()
    )
