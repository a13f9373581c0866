"""A backup holds the settings and their files but no secret, and makes a fresh cabinet the same."""

import filecmp
import re
import shutil
import tomllib
from contextlib import closing
from pathlib import Path
from urllib.request import Request

import pytest

from arcade import SECOND
from arcade.names import UserError
from arcade.runtime.packing import pack, take_choices, unpack
from arcade.runtime.settings import SettingsService
from arcade.storage.files import OnDisk
from arcade.testing import Bench
from tests.settings.live import beep
from tests.settings.owner import API, CODE, PHONE, Cabinet, sign_in, until

TABLE = b'title = "Moat"\n[switches.moat]\npoints = 777\nsound = "splash.wav"\n'
QUIZ = b"question,right,wrong\nWho built it?,We did,Nobody\n"
OWN = """
inputs.moat = 14
inputs.launch = 15
mqtt.password = "hunter2"  # it was hunter1
owner.button_code = "red red blue green"
"""


def played(path):
    """A ball through the moat, by the pins that the first cabinet had, and the quiz's first question."""
    config = path.read_text()
    for name in ("moat.toml", "ours.csv", "sounds"):
        config = config.replace(f'"{name}"', f'"{path.with_name(name)}"')
    with Bench("pinball", config=config) as bench:
        assert [bench.machine.config.inputs[name].source.gpio for name in ("moat", "launch")] == [14, 15]
        bench.tap("launch", "moat")
        score, sounds = bench.machine.scene.top, [getattr(notes, "name", "") for _, notes in bench.sounds]
    with Bench("quiz", config=config) as bench:
        bench.until(lambda: "Who built it?" in bench.text or bench.tap("red"), 20 * SECOND)
    return score, "splash.wav" in sounds, path.with_name("sounds").joinpath("splash.wav").read_bytes()


@pytest.mark.slow
def test_a_phone_moves_a_cabinet_to_a_fresh_one_which_plays_the_same(cabinet, browser, tmp_path):
    old = cabinet(OWN).sign_in()
    uploads = {"sounds/splash.wav": beep(), "files/games.pinball.table/moat.toml": TABLE}
    for path, data in (uploads | {"files/games.quiz.questions/ours.csv": QUIZ}).items():
        assert old.ask("PUT", f"{API}/{path}", data)[0] == 200
    with browser.new_context(**PHONE) as context:
        sign_in(phone := context.new_page(), old.url, CODE)
        phone.get_by_text("Recent changes").wait_for()
        phone.goto(f"{old.url}/owner")
        with phone.expect_download() as download:
            phone.get_by_text("Download a backup").click()
        download.value.save_as(backup := tmp_path / "backup.db")
        old.close()
        for secret in ("hunter", CODE, "red red", "127.0.0.1"):
            assert secret.encode() not in backup.read_bytes()

        (tmp_path / "fresh").mkdir()
        with closing(Cabinet(tmp_path / "fresh", "").sign_in()) as new:
            before, run = new.path.read_text(), new.status()["run"]
            assert new.ask("PUT", "/api/backup", backup.read_bytes())[0] == 200
            assert new.path.read_text() == before

            sign_in(phone, new.url, CODE)
            phone.get_by_role("link", name="Sound").wait_for()
            phone.goto(f"{new.url}/owner")
            phone.locator("#restore").set_input_files(backup)
            phone.get_by_label("Take its settings too").check()
            phone.locator("dialog").get_by_role("button", name="Restore").click()
            until(lambda: new.after_restart(run))
            phone.goto(f"{new.url}/settings")
            phone.get_by_text("From a backup").wait_for()

    assert played(new.path) == played(old.path) == (777, True, beep())
    assert tomllib.loads(new.path.read_text())["web"] == tomllib.loads(before)["web"]


def peak_mib(cabinet):
    return (
        int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{cabinet.process.pid}/status").read_text())[0]) / 1024
    )


@pytest.mark.slow
def test_a_backup_full_of_sounds_is_made_restored_and_undone_in_less_memory_than_one_of_them(
    cabinet, tmp_path
):
    (sounds := tmp_path / "etc/sounds").mkdir(parents=True)
    names = [f"song{n}.wav" for n in range(11)]
    for n, name in enumerate(names):
        (sounds / name).write_bytes(beep(10_000_000 + n))
    room = cabinet('audio.folder = "sounds"').sign_in()
    room.ask("GET", API)
    before, url = peak_mib(room), f"{room.url}/api/backup"

    with room.opener.open(url) as answer, (backup := tmp_path / "backup.db").open("wb") as file:
        shutil.copyfileobj(answer, file)
    sounds.rename(originals := tmp_path / "originals")
    sounds.mkdir()
    (sounds / names[0]).write_bytes(replaced := beep(9_999_999))
    with backup.open("rb") as file:
        room.opener.open(Request(f"{url}?settings=yes", file, method="PUT")).close()

    assert backup.stat().st_size > 220_000_000
    assert filecmp.cmpfiles(originals, sounds, names, shallow=False)[0] == names
    assert room.ask("POST", f"{API}/undo")[0] == 200
    assert [path.read_bytes() == replaced for path in sounds.iterdir()] == [True]
    assert peak_mib(room) - before < 15
    shutil.rmtree(tmp_path)  # pytest would keep it


def test_sounds_that_a_phone_could_not_have_added_come_back_too(editor, tmp_path):
    owner = editor('inputs.moat = 14\ngames.pinball.table = "moat.toml"\naudio.folder = "sounds"')
    (sounds := owner.path.with_name("sounds")).mkdir()
    owner.path.with_name("moat.toml").write_bytes(TABLE)  # its sound is missing
    own = {"long.wav": beep(11_000_000), "damaged.wav": b"RIFF", "empty.wav": b""}
    for name, data in own.items():
        (sounds / name).write_bytes(data)
    keys, files = pack(owner.settings)
    (fresh := tmp_path / "fresh").mkdir()

    unpack(SettingsService(fresh / "arcade.toml"), keys, {name: OnDisk(path) for name, path in files.items()})

    assert {path.name: path.read_bytes() for path in (fresh / "sounds").iterdir()} == own


def test_files_from_other_folders_come_along_and_other_configs_do_not(editor, tmp_path):
    owner = editor('inputs.moat = 14\ngames.pinball.table = "../moat.toml"\naudio.folder = "../music"')
    (tmp_path / "music").mkdir()
    for name, data in {
        "moat.toml": TABLE,
        "splash.wav": beep(),
        "music/win.wav": beep(),
        "x.wav": b"",
    }.items():
        (tmp_path / name).write_bytes(data)
    owner.path.with_name("spare.csv").write_bytes(QUIZ)
    owner.path.with_name("old.toml").write_text('mqtt.password = "hunter2"')

    keys, files = pack(owner.settings)

    assert (keys["games.pinball.table"], keys["audio.folder"]) == ("moat.toml", "sounds")
    assert sorted(files) == ["moat.toml", "sounds/win.wav", "spare.csv", "splash.wav"]


def test_a_config_that_an_editor_has_spoilt_does_not_stop_a_backup_or_leak_into_it(editor):
    owner = editor('language = "de"\nmqtt.pasword = "hunter2"\n[oled')

    assert pack(owner.settings) == ({"language": "de"}, {})


def test_restoring_twice_is_one_step_and_leaves_what_is_this_cabinets_own(editor):
    owner = editor('language = "de"\nmqtt.password = "ours"\nweb.port = 9000\n')
    theirs = {"menu.dark_s": 5, "web.port": 1234, "games.folder": ".", "games.quiz.questions": "../x.csv"}

    for _ in range(2):
        unpack(owner.settings, theirs, {"Arcade.toml": b""})

    assert owner.settings.keys() == {"mqtt.password": "ours", "web.port": 9000, "menu.dark_s": 5}
    assert len(owner.settings.steps()) == 1


def test_a_backup_cannot_give_the_relays_pin_to_a_lamp(editor):
    owner = editor("rgb = false\nlamps.flippers = 17\n")

    with pytest.raises(UserError, match="GPIO17 is used twice"):
        unpack(owner.settings, {"rgb": False, "lamps.red": 17}, {})


def test_the_choices_in_an_older_backup_are_in_use_at_once(live):
    cabinet = live("audio.volume = 40")
    chosen = {"language": "ko", "audio.volume": 10, "games.pinball.balls": 5, "games.gone.x": 1}

    take_choices(cabinet.settings, {key: {"value": value, "config": 0} for key, value in chosen.items()})
    cabinet.wait(0)

    services = cabinet.services
    assert (services.languages.current.code, services.sound.volume) == ("ko", 10)
    assert services.options.values(cabinet.game("pinball"))["balls"] == 5
