"""What users stored with a release opens whole. Add a folder for each format, and edit no old one."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from arcade import MS, SECOND, spell
from arcade.games.pinball.tables.file import parse_table
from tests.play import go_to, play_ball, watch_simon
from tests.released.surface import flat

RELEASES = sorted(Path(__file__).parent.glob("release-*"))
RELEASE, SECOND_RELEASE = RELEASES[:2]
LATER_RECORDINGS = [path for release in RELEASES[1:] for path in sorted(release.glob("recordings/*"))]


def state(tmp_path, name, release=RELEASE):
    tmp_path.mkdir(exist_ok=True)
    shutil.copy(release / name, tmp_path / "arcade.db")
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


@pytest.mark.parametrize(
    "path", [each / "arcade.toml" for each in RELEASES], ids=lambda path: path.parent.name
)
def test_a_config_with_every_key_keeps_every_value(cli, path):
    written, understood = (
        dict(flat(tomllib.loads(text))) for text in (path.read_text(), cli("check", path)[1])
    )

    assert written.items() <= understood.items()


@pytest.mark.parametrize("path", LATER_RECORDINGS, ids=lambda path: path.stem)
def test_later_recordings_replay_to_the_scores_that_they_hold(cli, caplog, path):
    held = json.loads(path.read_text().splitlines()[-1])["scores"]
    status, out, _ = cli("replay", path)

    assert (status, json.loads(out.splitlines()[-1])["scores"], caplog.text) == (0, held, "")


def test_release_2_s_pinball_table_opens():
    assert parse_table((SECOND_RELEASE / "castle.toml").read_text()).title == "Castle"


def test_release_2_s_saved_games_all_resume(bench, tmp_path):
    def resumed(title):
        cabinet = bench(state_dir=state(tmp_path / title, "saved-games.db", SECOND_RELEASE))
        if title != "Simon":  # which is the newest, and is offered first
            cabinet.hold("black", 2100 * MS)
            go_to(cabinet, title).tap("green")
            cabinet.wait(SECOND)
        cabinet.tap("green")
        return cabinet

    simon = resumed("Simon")
    simon.tap(*watch_simon(simon, 3))
    assert simon.digits == spell("   3")

    yut = resumed("Yut")
    yut.until(lambda: yut.digits == spell("100 "), 10 * SECOND)

    lightgame = resumed("Lightgame")
    lightgame.until(lambda: lightgame.scores, 300 * SECOND)
    assert lightgame.scores == [200 + 2 * 3000] * 2  # one answer each, and then two missed

    pinball = resumed("Pinball")
    for _ in range(2):
        play_ball(pinball, seconds=1)
        pinball.wait(3 * SECOND)
    assert pinball.scores == [120 + 10 + 10]


def test_release_2_s_names_and_party_night_open(bench, cli, tmp_path):
    cabinet = bench(state_dir=state(tmp_path, "party-night.db", SECOND_RELEASE), config="web.enabled = true")
    rows = json.loads(cli("scores", "--json", "--state-dir", tmp_path)[1])

    assert cabinet.text.startswith("Next: Pinball Di Red Ed Green")
    assert [(row["name"], row["score"]) for row in rows] == [("Bo", 30), ("지우", 20), ("Ann", 10)]
