"""What the settings page may do to the config and its folder, and what it may not."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from arcade.api import settings
from arcade.api.settings import Configurable, Setting
from arcade.config.file import load_config, parse_config
from arcade.config.keys import Config
from arcade.config.tables import Table, as_table
from arcade.names import UserError
from arcade.runtime.settings import SettingsService
from arcade.web.settings.form import fields
from tests.settings.live import beep

EXAMPLES = Path(__file__).parents[2] / "examples"
FULL = (EXAMPLES / "configs/full.toml").read_text()
QUESTIONS = (EXAMPLES / "quiz/questions.csv").read_bytes()
RELAY = "rgb = false\n[lamps]\nflippers = 17\n"


def form(editor):
    return {field["key"]: field for field in fields(editor.describe()["pages"])}


def files(editor):
    folder = editor.path.parent
    found = (path for path in [*folder.glob("*"), *folder.glob("sounds/*")] if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def refused(editor, act, *args):
    before = files(editor)
    with pytest.raises(UserError) as refusal:
        act(*args)
    assert files(editor) == before
    return str(refusal.value)


def keys_of_the_config():
    for top, value in as_table(parse_config("lcd = true")).items():
        yield from (f"{top}.{name}" for name in value) if isinstance(value, dict) else [top]


def test_every_key_has_a_field_with_a_label_of_its_own(editor):
    shown = form(editor())
    entries = {entry["key"] for field in shown.values() for entry in field.get("entries", ())}

    assert {*keys_of_the_config()} - {*shown, *entries} == {"format", "defaults"}
    assert [key for key, field in shown.items() if re.search(r" (ms|s|mb)$", field["label"])] == []


def test_the_full_example_shows_every_key():
    typed = tomllib.loads(
        re.sub(r"(?m)^# \[\w+\]\n(?:# \w+ = .*\n)*", lambda table: re.sub("(?m)^# ", "", table[0]), FULL)
    )
    keys = {f"{top}.{name}" for top, table in typed.items() if isinstance(table, dict) for name in table}

    assert {*keys_of_the_config()} - {*typed, *keys} == set()


def test_a_new_key_needs_no_page_work(editor, monkeypatch):
    class Fan(Configurable):
        top_speed = Setting(3, high=9, help="How fast it turns.")

    (fan := Table(Fan)).__set_name__(Config, "fan")
    monkeypatch.setattr(Config, "fan", fan, raising=False)
    monkeypatch.setattr(settings, "_declared", settings._declared.__wrapped__)  # or Config's keys are cached
    owner = editor()

    owner.change({"fan.top_speed": 7})

    wanted = {"label": "Top speed", "help": "How fast it turns.", "kind": "number", "high": 9, "value": 7}
    assert wanted.items() <= form(owner)["fan.top_speed"].items()


def test_a_button_code_that_could_not_be_pressed_is_refused_and_check_notes_one(editor, cli):
    owner = editor((EXAMPLES / "configs/skee-ball.toml").read_text())

    assert "use only green, blue" in refused(owner, owner.change, {"owner.button_code": "red red blue green"})
    owner.change({"owner.button_code": "blue blue green blue"})
    assert "not fitted" in refused(owner, owner.change, {"inputs.blue": False})

    owner.path.write_text(owner.path.read_text().replace("blue blue", "red blue"))
    status, _, notes = cli("check", owner.path)
    assert (status, "not fitted" in notes, "red" in notes.split()) == (0, True, False)


def test_settings_that_worked_come_back_though_their_button_code_could_not_be_pressed(tmp_path):
    worked = (EXAMPLES / "configs/skee-ball.toml").read_text() + '[owner]\nbutton_code = "red red red red"\n'
    (path := tmp_path / "arcade.toml").write_text("[broken")

    SettingsService(path).replace(worked)

    assert path.read_text() == worked


def test_every_value_that_the_page_shows_can_be_sent_back(editor):
    owner = editor(FULL)
    shown = json.loads(json.dumps(form(owner)))
    every = [*shown.values(), *(entry for field in shown.values() for entry in field.get("entries", ()))]
    changes = {
        field["key"]: field["value"]
        for field in every
        if field.get("kind") not in ("table", "named", "secret") and not field["locked"]
    }

    unfitted = [key for key, field in shown.items() if field["kind"] == "part" and not field["value"]]
    owner.change({key: value for key, value in changes.items() if key.partition(".")[0] not in unfitted})

    assert as_table(load_config(owner.path)) == as_table(parse_config(FULL))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_change_alters_only_its_own_values(editor, line_end):
    owner = editor(FULL.replace("\n", line_end))

    owner.change({"inputs.red": 6, "inputs.green": 5, "audio.volume": 20, "language": "ko"})

    wanted = FULL.replace("red = 5\ngreen = 6", "red = 6\ngreen = 5").replace("volume = 70", "volume = 20")
    wanted = wanted.replace('language = "en"', 'language = "ko"')
    assert owner.path.read_bytes() == wanted.replace("\n", line_end).encode()


def test_leaving_every_part_out_and_fitting_it_again_loses_no_comment(editor):
    owner = editor(FULL)
    parts = ["rgb", "digits", "oled", "arduino", "audio", "recordings", "games.lightgame", "games.yut"]
    comments = re.findall("#.*", FULL)

    for fitted in (False, True):
        owner.change(dict.fromkeys(parts, fitted))

        text = owner.path.read_text()
        assert [comment for comment in comments if comment not in text] == []
        assert [form(owner)[part]["value"] for part in parts] == [fitted] * len(parts)


def test_one_lamp_does_not_bring_back_the_others(editor):
    owner = editor("lamps = false\n")

    owner.change({"lamps.red": 18})

    assert list(load_config(owner.path).lamps) == ["red"]


def test_a_switch_of_the_owners_own_comes_and_goes(editor):
    owner = editor()

    owner.change({"inputs.spinner": {"key": "BTN_TRIGGER", "ignore_ms": 5}})
    assert load_config(owner.path).inputs["spinner"].source.name == "BTN_TRIGGER"
    owner.change({"inputs.spinner": False})
    assert "spinner" not in owner.path.read_text()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"audio.volume": 101}, "from 0 to 100"),
        ({"audio.volume": None}, "from 0 to 100"),
        ({"audio.volume": 20, "inputs.red": 6}, "GPIO6 is used twice"),
        ({"inputs.red": {"pin": None}}, "not a GPIO"),
        ({"inputs.a.b": 14}, "cannot change"),
        ({"menu.quiet_hours": "late"}, "two times"),
        ({"mqtt.user": "\ud800"}, "cannot be saved"),
        ({"oled": {"bus": 0}}, "true or false"),
        ({"homey.port": 8422}, "use that port"),
        ({"games.pinball.balls": 99}, "Choose one"),
        ({"games.pinball.table": "arcade.toml"}, "Choose one"),
        ({"games.quiz.questions": "../elsewhere.csv"}, "Choose one"),
        ({"audio.folder": ".."}, "Choose one"),
        ({"games.folder": "sounds"}, "cannot change"),
        ({"games.FOLDER": "sounds"}, "cannot change"),
        ({"games": {"folder": "sounds"}}, "cannot change"),
        ({"web": {"enabled": False}}, "cannot change"),
        ({"web.enabled": False}, "cannot change"),
        ({"web.bind": "127.0.0.1"}, "cannot change"),
        ({"web.port": 80}, "cannot change"),
    ],
)
def test_a_bad_change_is_explained_and_nothing_is_saved(editor, changes, words):
    owner = editor(FULL)

    assert words in refused(owner, owner.change, changes)


@pytest.mark.parametrize(
    "changes",
    [{"lamps.flippers": False, "lamps.red": 17}, {"lamps.red": 17}, {"lamps": False}, {"rgb": True}],
)
def test_the_relays_pin_cannot_be_given_to_a_lamp(editor, changes):
    owner = editor(RELAY)

    refused(owner, owner.change, changes)


def test_typed_text_stays_text(editor):
    owner, text = editor(), 'x"\n[games]\nfolder = "."\n# \\'

    owner.change({"mqtt.password": text})

    assert tomllib.loads(owner.path.read_text()) == {"mqtt": {"password": text}}


def test_no_password_is_shown_and_other_changes_keep_it(editor):
    owner = editor(
        'mqtt.password = "hunter2"\nweb.owner_code = "13572468"\nowner.button_code = "red red red red"'
    )

    owner.change({"mqtt.user": "me"})

    assert not re.search("hunter2|13572468|red red red", json.dumps(owner.describe()))
    assert form(owner)["mqtt.password"]["is_set"]
    assert load_config(owner.path).mqtt.password.text == "hunter2"


def test_a_table_outside_the_folder_does_not_stand_in_the_way(editor, tmp_path):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables/castle.toml").write_bytes((EXAMPLES / "tables/castle.toml").read_bytes())
    owner = editor((EXAMPLES / "configs/castle.toml").read_text())

    owner.change({"games.pinball.balls": 5})

    assert load_config(owner.path).games["pinball"]["balls"] == 5


def test_an_upload_is_used_at_once_and_undoing_takes_it_back(editor):
    owner = editor(FULL)

    owner.add_file("games.quiz.questions", "Class 7B.csv", QUESTIONS)

    assert load_config(owner.path).games["quiz"] == {"questions": "Class 7B.csv"}
    assert [name for name, _ in form(owner)["games.quiz.questions"]["choices"]] == ["", "Class 7B.csv"]
    assert [name for name, _ in form(owner)["games.pinball.table"]["choices"]] == [""]
    owner.settings.undo()
    assert files(owner) == {"arcade.toml": FULL.encode()}
    assert "no change" in refused(owner, owner.settings.undo)


@pytest.mark.parametrize(
    ("key", "name", "data"),
    [
        ("games.pinball.table", "table.toml", b"[shots"),
        ("games.pinball.table", "castle.toml", (EXAMPLES / "tables/castle.toml").read_bytes()),
        ("games.quiz.questions", "empty.csv", b""),
        ("games.quiz.questions", "game.py", QUESTIONS),
        ("games.quiz.questions", "../quiz.csv", QUESTIONS),
        ("games.pinball.table", "Arcade.toml", b""),
        ("mqtt.user", "quiz.csv", QUESTIONS),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_a_bad_upload_leaves_nothing_behind(editor, key, name, data):
    owner = editor()

    refused(owner, owner.add_file, key, name, data)


def test_a_sound_is_checked_added_and_removed(editor):
    owner = editor()
    assert "damaged" in refused(owner, owner.add_sound, "win.wav", b"not a sound")
    refused(owner, owner.add_sound, "win.py", beep())
    refused(owner, owner.remove_sound, "../arcade.toml")

    owner.add_sound("win.wav", beep())
    assert (owner.describe()["sounds"], load_config(owner.path).audio.folder) == (["win.wav"], "sounds")
    owner.remove_sound("win.wav")
    assert owner.describe()["sounds"] == []
    owner.settings.undo()
    assert files(owner)["sounds/win.wav"] == beep()
