"""What Undo takes back, and what switching off and a power cut leave alone."""

import json
import os
import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from arcade.config.file import load_config
from arcade.names import UserError
from arcade.services.preferences import choices_in
from tests.settings.test_any_changes import full_disk

RELEASE_2 = Path(__file__).parents[1] / "storage/release-2"
TABLE = b"[switches.target1]\npoints = 10\n"


def typed(cabinet):
    return tomllib.loads(cabinet.path.read_text())


def test_only_the_phones_change_goes_back_and_not_what_an_editor_added(live):
    cabinet = live("")
    cabinet.save({"audio.volume": 30})
    with cabinet.path.open("a") as file:
        file.write('[inputs]\nred = 14\n[owner]\nbutton_code = "red red blue green"\n')

    cabinet.undo()

    assert typed(cabinet) == {"inputs": {"red": 14}, "owner": {"button_code": "red red blue green"}}
    assert cabinet.services.sound.volume == 70


def test_a_choice_on_the_cabinet_is_a_step_like_any_other(live):
    cabinet = live("[audio]\nvolume = 70\n")
    cabinet.save({"inputs.red": 14})
    for volume in (60, 50):
        cabinet.services.sound.volume = volume
        cabinet.catch_up()
    cabinet.save({"audio.volume": 70})

    seen = []
    for _ in range(3):
        cabinet.undo()
        seen.append((cabinet.services.sound.volume, load_config(cabinet.path).inputs["red"].source.gpio))

    assert seen == [(50, 14), (70, 14), (70, 5)]
    assert not cabinet.settings.awaits_restart


def test_a_step_shows_the_value_that_a_default_stood_for(editor):
    owner = editor()

    owner.change({"audio.volume": 30, "inputs.moat": 14})

    keys = owner.describe()["steps"][0]["keys"]
    assert (keys["audio.volume"], keys["inputs.moat"]) == ([70, 30], [False, 14])


def test_a_choice_that_is_made_while_the_last_is_being_saved_stands(live):
    cabinet = live("")
    cabinet.services.sound.volume = 60
    cabinet.settings.refresh()
    cabinet.services.sound.volume = 50
    cabinet.wait(0)

    assert cabinet.services.sound.volume == 50
    cabinet.catch_up()
    assert (typed(cabinet), choices_in(cabinet.machine.store)) == ({"audio": {"volume": 50}}, {})


def test_after_a_save_that_failed_the_last_good_one_is_undone(live, monkeypatch):
    def refuse(descriptor):
        raise full_disk()

    cabinet = live("")
    cabinet.save({"language": "de"})
    with monkeypatch.context() as patch, pytest.raises(UserError, match="No space left"):
        patch.setattr(os, "fsync", refuse)
        cabinet.save({"audio.volume": 5})

    cabinet.undo()

    assert (typed(cabinet), cabinet.services.languages.current.code) == ({}, "en")


def test_a_step_that_the_owner_has_not_seen_is_not_undone(live):
    cabinet = live("")
    cabinet.save({"audio.volume": 5})
    seen = cabinet.editor.describe()["steps"][0]["number"]
    cabinet.services.languages.choose("ko")

    with pytest.raises(UserError):
        cabinet.settings.undo(seen)
    assert typed(cabinet) == {"language": "ko", "audio": {"volume": 5}}


def test_twenty_steps_are_kept_with_only_the_files_that_they_need(editor):
    owner = editor()
    for points in range(1, 24):
        owner.add_file("games.pinball.table", "ours.toml", TABLE.replace(b"10", b"%d" % points))

    assert len(owner.settings.steps()) == 20
    assert len(list(owner.path.parent.rglob("*.old"))) <= 21
    for _ in range(20):
        owner.settings.undo()
    assert owner.path.with_name("ours.toml").read_bytes() == TABLE.replace(b"10", b"3")


def test_undoing_takes_away_neither_the_first_code_nor_the_page_nor_the_relay(editor):
    owner = editor()
    owner.settings.change({"web.owner_code": "83741920", "web.enabled": True})
    assert owner.settings.steps() == []

    owner.settings.change({"rgb": False, "lamps.flippers": 17}, source="card")
    with pytest.raises(UserError, match=r"lamps\.flippers"):
        owner.settings.undo()


def test_a_password_is_in_no_step_that_is_shown_and_in_no_file_that_others_can_read(editor):
    owner = editor()
    owner.path.chmod(0o644)
    for password in ("hunter2", "hunter3"):
        owner.change({"mqtt.password": password})

    assert "hunter" not in str(owner.describe())
    holders = [
        path for path in owner.path.parent.rglob("*") if path.is_file() and "hunter" in path.read_text()
    ]
    assert {path.name: path.stat().st_mode & 0o777 for path in holders} == {
        "arcade.toml": 0o640,
        "steps.json": 0o600,
    }


@pytest.mark.parametrize(
    "config",
    [
        '[games.pinball]\ntable = "t.toml"\n[audio]\nfolder = "sounds"\n[rgb]\nred = 14\n',
        'games.pinball.table = "t.toml"\naudio.folder = "sounds"\nrgb.red = 14\n',
        'games = { pinball = { table = "t.toml" } }\nAudio = { Folder = "sounds" }\nrgb = { red = 14 }\n',
    ],
)
def test_what_is_switched_off_keeps_its_settings(editor, config):
    owner, things = editor(config), ("games.pinball", "audio", "rgb")
    owner.path.with_name("t.toml").write_bytes(TABLE)
    owner.path.with_name("sounds").mkdir()

    owner.change(dict.fromkeys(things, False))
    off = load_config(owner.path)
    assert (off.games["pinball"], off.audio, off.rgb) == (False, None, None)
    assert all(kept in str(owner.describe()["pages"]) for kept in ("'value': 't.toml'", "'value': 'sounds'"))

    owner.change(dict.fromkeys(things, True))
    assert tomllib.loads(owner.path.read_text()) == tomllib.loads(config)


def test_what_release_2_had_chosen_moves_into_the_file_unless_the_config_has_overruled_it(live, tmp_path):
    (tmp_path / "state").mkdir()
    shutil.copy(RELEASE_2 / "party-night.db", store := tmp_path / "state/arcade.db")
    chosen = {"volume": (30, 70), "card": ("USB", "auto"), "language": ("de", "en"), "pinball.balls": (5, 1)}
    chosen |= {"web.enabled": (True, False), "web.approve_names": (True, False), "gone.size": (1, 2)}
    with closing(sqlite3.connect(store)) as sql, sql:
        for name, (value, config) in chosen.items():
            row = f"chosen.{name}", json.dumps({"value": value, "config": config})
            sql.execute("INSERT INTO memory VALUES (?, ?)", row)
    cabinet = live('language = "ko"')

    cabinet.catch_up()

    assert typed(cabinet) == {
        "language": "ko",
        "audio": {"volume": 30, "card": "USB"},
        "web": {"enabled": True, "approve_names": True},
        "games": {"pinball": {"balls": 5}},
    }
    assert (cabinet.services.sound.volume, cabinet.services.scoreboard.is_on) == (30, True)
    assert list(choices_in(cabinet.machine.store)) == ["games.gone.size"]


def test_a_virtual_cabinets_page_is_never_opened_to_the_room_by_its_switch(live):
    cabinet = live("")
    cabinet.services.scoreboard.settle_default(on_anyway=True)

    for is_on in (False, True):
        cabinet.services.scoreboard.switch(is_on)
        cabinet.catch_up()
        assert (cabinet.services.scoreboard.is_on, typed(cabinet)) == (is_on, {})
