"""A problem is a value: its file, line and key are right, and `arcade check --json` gives them."""

import json
import os
import subprocess
import sys
import tomllib

import pytest

from arcade.config.file import parse_config
from arcade.names import UserError


@pytest.fixture
def report(cli, tmp_path):
    def check(text):
        (config := tmp_path / "arcade.toml").write_text(text)
        status, output, _ = cli("check", "--json", config)
        return status, json.loads(output)

    return check


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "line", "key"),
    [
        ("# volume = 101\n\n[audio]\nvolume = 101", 4, "audio.volume"),
        ('[ "Audio" ]  # [oled]\nVOLUME = 101', 2, "audio.volume"),
        ("oled.bus = 1\n[arduino]\nbus = -1", 3, "arduino.bus"),
        ("\ninputs = { red = { pin = 5, noise_ms = 99 } }", 2, "inputs.red.noise_ms"),
        ('mqtt.password = """\n[audio]\nvolume = 1 \\""" "\n"""\naudio.volume = 101', 5, "audio.volume"),
        ("mqtt.password = '''[\n#'''''\naudio.volume = 101", 3, "audio.volume"),
        ("mqtt.password = '[{\\'\naudio.volume = 101", 2, "audio.volume"),
        ("games.x.y = [\n  [1],  # ]\n]\naudio.volume = 101", 4, "audio.volume"),
        ("\n[[audio]]\n[[audio]]", 2, "audio"),
        ("\n\ninputs.red = 18", 3, "inputs.red"),  # the red lamp's default pin
        ("\n[audio\n", 2, ""),
    ],
)
def test_a_problem_has_the_line_and_the_key(text, line, key, line_end):
    with pytest.raises(UserError) as refused:
        parse_config(text.replace("\n", line_end))

    assert [(problem.line, problem.key) for problem in refused.value.problems] == [(line, key)]


def test_json_has_every_field_of_a_problem(report, tmp_path):
    problem = {"words": "oled.buss is not a key", "cure": "did you mean bus?", "key": "oled.buss", "line": 2}
    problem |= {"file": str(tmp_path / "arcade.toml"), "entry": "", "rival": "", "named_by": "", "wants": ""}

    assert report("[oled]\nbuss = 1") == (
        1,
        {"format": 1, "starts": False, "problems": [problem], "notes": []},
    )


@pytest.mark.parametrize("key", ["web.port", "homey.port"])
def test_a_port_that_the_service_may_not_open_is_refused(report, key):
    status, said = report(f"{key} = 80")

    assert (status, [problem["key"] for problem in said["problems"]]) == (1, [key])
    assert "from 1024" in said["problems"][0]["words"]


def test_json_has_notes_apart(report):
    status, said = report("\ninputs.bumper = 14")

    assert (status, said["starts"], said["problems"]) == (0, True, [])
    assert [(note["key"], note["line"]) for note in said["notes"]] == [("inputs.bumper", 2)]


def test_every_wrong_key_of_one_game_is_told(report):
    _, said = report("[games.pinball]\nballs = 0\nball_save = -1")

    assert [problem["key"] for problem in said["problems"]] == [
        "games.pinball.balls",
        "games.pinball.ball_save",
    ]


def test_a_problem_in_a_table_has_that_file_and_the_key_that_names_it(report, tmp_path):
    (table := tmp_path / "t.toml").write_text('[groups.top]\nswitches = [\n"target1",\n"lane9",\n]\n')
    _, said = report('games.pinball.table = "t.toml"')
    fields = ("file", "line", "key", "entry", "named_by")

    assert [said["problems"][0][field] for field in fields] == [
        str(table),
        4,
        "groups.top.switches",
        "lane9",
        "games.pinball.table",
    ]


def test_a_broken_game_that_prints_spoils_neither_the_json_nor_the_start(report, tmp_path):
    (tmp_path / "games").mkdir()
    (game := tmp_path / "games/mine.py").write_text("print('hello')\n1 / 0")
    status, said = report('games.folder = "games"')

    assert (status, said["starts"]) == (1, True)
    assert [(problem["file"], problem["line"]) for problem in said["problems"]] == [(str(game), 2)]


def test_the_config_is_printed_as_toml_in_an_ascii_locale(tmp_path):
    (config := tmp_path / "arcade.toml").write_bytes('mqtt.user = "Grüße \\u001b 놀이"'.encode())
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    output = subprocess.check_output([sys.executable, "-m", "arcade", "check", config], env=ascii_only)

    assert tomllib.loads(output.decode())["mqtt"]["user"] == "Grüße \x1b 놀이"
