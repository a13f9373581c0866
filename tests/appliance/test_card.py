"""Files that are saved on the card's boot partition, and the folder that they are taken into."""

import io
import os
import wave
from functools import partial
from pathlib import Path

import pytest

from arcade.appliance.card.files import BootCard, offer
from arcade.names import UserError
from arcade.runtime.settings import SettingsService

OLD, NEW = b"# Mine\n[audio]\nvolume = 10\n", b"\xef\xbb\xbf[AUDIO]\r\nvolume = 20\r\n"


@pytest.fixture
def config(tmp_path):
    (tmp_path / "etc").mkdir()
    (path := tmp_path / "etc/arcade.toml").write_bytes(OLD)
    return path


@pytest.fixture
def card(tmp_path):
    (path := tmp_path / "boot/arcade").mkdir(parents=True)
    return path


@pytest.fixture
def boot(card, config, tmp_path):
    def boot(join=None):
        return BootCard(card.parent, tmp_path / "taken.json").take(
            partial(offer, SettingsService(config)), join
        )

    return boot


def test_a_config_is_taken_once_so_that_a_later_change_from_a_phone_stands(boot, card, config):
    (card / "arcade.toml").write_bytes(NEW)
    assert boot() == []
    assert config.read_bytes() == NEW

    config.write_bytes(OLD)

    assert boot() == []
    assert config.read_bytes() == OLD


@pytest.mark.parametrize("name", ["arcade/Arcade.TOML", "arcade/arcade.toml.txt", "arcade.toml"])
def test_a_config_is_found_as_a_laptop_saves_it(boot, card, config, name):
    config.write_bytes(b"")
    (card.parent / name).write_bytes(OLD)
    for clutter in ("._arcade.toml", ".DS_Store", "Thumbs.db", "README.txt", "../config.txt"):
        (card / clutter).write_bytes(b"\0")

    assert boot() == []
    assert config.read_bytes() == OLD
    assert sorted(path.name for path in config.parent.iterdir()) == [".arcade.toml.changes", "arcade.toml"]


def test_a_bad_config_is_explained_beside_it_until_it_is_mended_and_holds_nothing_else_up(boot, card, config):
    (card / "arcade.toml").write_text("oled.buss = 0")
    (card / "spare.csv").write_text("kept")

    assert boot() == ["arcade.toml: line 1: oled.buss is not a key: did you mean bus?"]
    assert "did you mean bus?" in (card / "arcade.toml.problem.txt").read_text()
    assert config.read_bytes() == OLD
    assert config.with_name("spare.csv").read_text() == "kept"

    (card / "arcade.toml").write_bytes(NEW)

    assert boot() == []
    assert not (card / "arcade.toml.problem.txt").exists()


def test_a_table_comes_with_the_config_that_names_it_and_outlasts_a_bad_one(boot, card, config):
    table = "format = 1\n[switches.target1]\npoints = 10\n"
    (card / "arcade.toml").write_text('games.pinball.table = "castle.toml"')
    (card / "castle.toml").write_text(table)
    assert boot() == []

    (card / "castle.toml").write_text(table.replace("points", "pionts"))

    assert len(boot()) == 1
    assert "pionts" in (card / "castle.toml.problem.txt").read_text()
    assert config.with_name("castle.toml").read_text() == table
    assert "castle.toml" in config.read_text()


def test_a_bad_sound_is_not_blamed_on_one_whose_name_is_in_its_own(boot, card, config):
    (card / "arcade.toml").write_text('audio.folder = "sounds"')
    (card / "sounds").mkdir()
    (card / "sounds/bigwin.wav").write_text("no sound")
    with wave.open(str(card / "sounds/win.wav"), "wb") as writer:
        writer.setparams((1, 2, 22050, 0, "NONE", ""))
        writer.writeframes(bytes(4000))

    assert [problem.partition(":")[0] for problem in boot()] == ["sounds/bigwin.wav"]
    assert [path.name for path in (config.parent / "sounds").iterdir()] == ["win.wav"]


def test_a_workbook_is_taken_under_the_name_that_a_mac_gives_it(boot, card, config):
    workbook = (Path(__file__).parents[1] / "sheets/files/quiz-german.ods").read_bytes()
    (card / "Pru\u0308fung #1 \u2013 5b.ods").write_bytes(workbook)
    (card / "~$Quiz.xlsx").write_bytes(b"\0")
    (card / "arcade.toml").write_text('games.quiz.questions = "Prüfung #1 \u2013 5b.ods"', encoding="utf-8")

    assert boot() == []
    assert [path.name for path in config.parent.glob("*.[ox]*")] == ["Prüfung #1 \u2013 5b.ods"]


def test_code_and_a_huge_file_are_refused(boot, card, config):
    (card / "game.py").write_text("")
    with (card / "long.wav").open("wb") as file:
        file.truncate(21 << 20)

    assert [problem[:27] for problem in boot()] == [
        "game.py: A quiz is an .xlsx",
        "long.wav: That is over the ",
    ]
    assert list(config.parent.iterdir()) == [config]


@pytest.mark.parametrize("name", ["arcade/wifi.txt", "WiFi.txt.txt"])
def test_a_wifi_file_is_handed_over_and_deleted(boot, card, name):
    (card.parent / name).write_bytes(b"\xef\xbb\xbfname = Home")
    joined = []

    assert boot(joined.append) == []
    assert joined == ["name = Home"]
    assert list(card.parent.rglob("*")) == [card]


def test_a_wifi_file_that_cannot_be_read_is_explained_and_deleted_too(boot, card):
    (card / "wifi.txt").write_text("password = sesame123", encoding="utf-16")

    boot()

    (note,) = card.iterdir()
    assert note.name == "wifi.txt.problem.txt"
    assert "save the file as UTF-8" in note.read_text()


def test_a_change_keeps_the_configs_mode_and_is_undone_after_a_restart(config):
    config.chmod(0o640)
    SettingsService(config).change({}, {"arcade.toml": NEW, "spare.csv": b"new"})
    assert (config.read_bytes(), config.stat().st_mode & 0o777) == (NEW, 0o640)

    (folder := SettingsService(config)).undo()

    assert folder.keys() == {"audio": True, "audio.volume": 10}
    assert not config.with_name("spare.csv").exists()
    assert folder.steps() == []


def test_a_power_cut_in_a_save_never_leaves_the_config_naming_a_missing_file(config, monkeypatch):
    def naming(table):
        return f'games.pinball.table = "{table}"\n'.encode()

    def write_and_look(*args):
        named.append((config.parent / config.read_text().split('"')[1]).exists())
        write(*args)
        named.append((config.parent / config.read_text().split('"')[1]).exists())

    named, write, table = [], os.replace, b"switches.target1.points = 1"
    config.write_bytes(naming("old.toml"))
    (config.parent / "old.toml").write_bytes(table)
    monkeypatch.setattr(os, "replace", write_and_look)

    SettingsService(config).change(
        {}, {"old.toml": None, "arcade.toml": naming("new.toml"), "new.toml": table}
    )

    assert config.read_bytes() == naming("new.toml")
    assert set(named) == {True}


def test_any_user_can_check_a_sound_that_the_service_has_saved(config):
    with wave.open(sound := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, 22050, 0, "NONE", ""))
        writer.writeframes(b"\0\x10\0\xf0" * 2000)
    umask = os.umask(0o027)
    try:
        SettingsService(config).change({}, {"sounds/win.wav": sound.getvalue()})
    finally:
        os.umask(umask)

    assert (config.parent / "sounds").stat().st_mode & 0o777 == 0o755
    assert (config.parent / "sounds/win.wav").stat().st_mode & 0o777 == 0o644


@pytest.mark.parametrize(
    "name", ["../x.toml", "/x.toml", "games/x.toml", "sounds/../x.wav", ".x.csv", "x.py"]
)
def test_nothing_is_saved_outside_the_folder_or_as_code(config, name):
    with pytest.raises(UserError, match=r"Rename it|A quiz is"):
        SettingsService(config).change({}, {name: b"x"})


def test_a_folder_of_code_can_be_kept_with_its_broken_game_but_not_named(config):
    (config.parent / "games").mkdir()
    (config.parent / "games/broken.py").write_text("1 / 0")
    named = b'[Games]\nFolder = "games"\n'
    with pytest.raises(UserError, match="only a terminal"):
        SettingsService(config).change({}, {"arcade.toml": named})

    config.write_bytes(named)
    SettingsService(config).change({}, {"arcade.toml": named + OLD})

    assert config.read_bytes() == named + OLD
