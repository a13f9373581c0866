"""The files that release 3 wrote open whole. test_releases.py has its config and its recordings."""

import json
import shutil
import time
import tomllib
from pathlib import Path

import pytest

from arcade import MS, SECOND, spell
from arcade.appliance.network.link import own_password
from tests.play import go_to, play_ball, watch_simon
from tests.prizes.stall import NOTHING, given, throw
from tests.scoreboard.room import Room
from tests.settings.live import Live, beep
from tests.storage.test_releases import state

RELEASE = Path(__file__).with_name("release-3")
STALL = (RELEASE / "stall.toml").read_text()
PLAYED = {("Ann", 300), ("지우", 450), ("Bo", 900)}


def named_scores(cli, state_dir):
    return {
        (row["name"], row["score"])
        for row in json.loads(cli("scores", "--json", "--state-dir", state_dir)[1])
    }


@pytest.mark.parametrize("path", sorted(RELEASE.glob("configs/*")), ids=lambda path: path.stem)
def test_each_machine_is_accepted(cli, path):
    assert cli("check", path)[0] == 0


def test_saved_games_resume(bench, tmp_path):
    cabinet = bench(state_dir=state(tmp_path, "saved-games.db", RELEASE))
    cabinet.tap("green")
    play_ball(cabinet, seconds=1)
    assert cabinet.scores == [100 + 20 + 10]

    simon = bench(state_dir=state(tmp_path / "simon", "saved-games.db", RELEASE))
    simon.hold("black", 2100 * MS)
    go_to(simon, "Simon").tap("green")
    simon.wait(SECOND)
    simon.tap("green")
    simon.tap(*watch_simon(simon, 3))
    assert simon.digits == spell("   3")


def test_a_night_goes_on_in_mid_match_with_its_prizes_counted(cli, tmp_path):
    with Room(config=STALL, state_dir=state(tmp_path, "stall.db", RELEASE)) as room:
        assert given(room) == {"A sticker!": 1, "A sweet!": 1, "A bear!": 1}
        room.tap("green")
        room.wait(SECOND)
        throw(room, NOTHING, NOTHING)
        assert room.fired == ["tickets"]

    assert named_scores(cli, tmp_path) == PLAYED | {("Cy", 450), ("Di", 299), ("Ed", 299)}


def test_a_backup_brings_its_scores_settings_and_sounds(cli, tmp_path):
    with Room(config=STALL, state_dir=tmp_path) as room:
        room.owner().ok("PUT", "/api/backup?settings=yes", (RELEASE / "backup.db").read_bytes())

    assert named_scores(cli, tmp_path) == PLAYED
    assert tomllib.loads(room.config_path.read_text())["audio"] == {"volume": 30}
    assert room.config_path.with_name("sounds").joinpath("strike.wav").read_bytes() == beep(80)


def test_undo_takes_back_its_steps(tmp_path):
    folder = shutil.copytree(RELEASE / "changed", tmp_path / "etc")
    (folder / "changes").rename(folder / ".arcade.toml.changes")
    with Live(tmp_path) as cabinet:
        cabinet.undo()
        assert (folder / "sounds/strike.wav").read_bytes() == beep(80)
        cabinet.undo()
        cabinet.undo()

        assert (cabinet.services.sound.volume, [*folder.glob("sounds/*")]) == (50, [])


def test_the_owner_is_still_signed_in(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1_798_900_000.0)  # within the session's day
    shutil.copy(RELEASE / "owner-sessions.json", tmp_path)
    cookie = {"Cookie": "arcade_owner=ySRplKhDCSf55VxpHhpxq4y7QdudcmcZ"}
    with Room(state_dir=tmp_path) as room:
        assert room.guest().ask("GET", "/api/players", headers=cookie).status == 200


def test_the_hotspot_keeps_its_password(tmp_path):
    assert own_password(Path(shutil.copy(RELEASE / "hotspot.json", tmp_path))) == "dt2xc3ss"
