"""Editing a config changes the keys that were meant, and nothing else that its owner typed."""

import tomllib
from random import Random

import pytest

from arcade.names import UserError
from arcade.storage.config_file import ConfigFile

STYLES = {
    "empty": "",
    "tables": "# Ours\n[inputs]\nred = 5  # big\ngreen = { pin = 6 }\n\n[OLED]\nbus = 1\n"
    "\n[games.pinball]\nballs = 3",
    "dotted": "# Ours\ninputs.red = 5  # big\noled = false\ninputs.green.pin = 6\ngames.pinball.balls = 3\n",
    "braces": "# Ours\ninputs = { red = 5, green = { pin = 6 } }\ngames = { pinball = true }\n[audio]\n",
    "scattered": "[games.pinball]\nballs = 3\n# Ours\n[inputs.green]\npin = 6\n[games]\nyut = false\n"
    "[inputs]\nred = 5\n",
}
KEYS = """oled oled.bus inputs inputs.red inputs.green inputs.green.pin games.pinball
games.pinball.balls games.yut.level games.folder audio.volume language"""
VALUES = [False, 7, 'a "b"\n[c]', ["x", "y"], {"pin": 4, "active": "high"}]


def lowered(table):
    """Without letter case, or tables that hold nothing."""
    items = {
        key.lower(): lowered(value) if isinstance(value, dict) else value for key, value in table.items()
    }
    return {key: value for key, value in items.items() if value != {}}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "arcade.toml"


@pytest.mark.parametrize("style", STYLES)
def test_any_run_of_edits_does_what_it_would_to_a_plain_table(path, style):
    path.write_text(STYLES[style])
    for seed in range(30):
        random, file, expected = Random(seed), ConfigFile(path), lowered(tomllib.loads(STYLES[style]))
        for _ in range(4):
            key, value, table = random.choice(KEYS.split()), random.choice([*VALUES, None]), expected
            before = file.text
            *parents, last = key.split(".")
            if value is None and file.get(key) is None:
                continue
            for name in parents:
                table[name] = dict(table[name]) if isinstance(table.get(name), dict) else {}
                table = table[name]
            table[last] = {} if value is None else value
            file.unset(key) if value is None else file.set(key, value)

            assert lowered(tomllib.loads(file.text)) == lowered(expected), (before, key, value, file.text)


def test_comments_order_and_spelling_stay(path):
    path.write_text(
        "# Class 7B\n[Inputs]\nRed = 5  # the big one\ngreen = 0x06\n\n# Quiet\n[audio]\nvolume = 20\n"
    )
    file = ConfigFile(path)
    file.set("inputs.red", {"pin": 14, "active": "high"})
    file.set("inputs.green", 6)
    file.set("games.pinball.balls", 2)
    file.save().unlink()

    assert [each.read_text() for each in path.parent.iterdir()] == [
        '# Class 7B\n[Inputs]\nRed = { pin = 14, active = "high" }  # the big one\ngreen = 0x06\n\n'
        "# Quiet\n[audio]\nvolume = 20\n\n[games.pinball]\nballs = 2\n"
    ]
    assert not file.changed


def test_a_value_that_would_not_load_is_not_saved(path):
    file = ConfigFile(path)
    file.set("audio.volume", 101)

    with pytest.raises(UserError, match=r"would not load: line 2: audio\.volume must be"):
        file.save()
    assert not path.exists()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# Ours\n\n[web]\n", "# Ours\noled = false\n\n[web]\n"),
        ("format = 1\n\n# Pins\n[inputs]\n", "format = 1\noled = false\n\n# Pins\n[inputs]\n"),
        ("a = '''\n[b]\n'''", "a = '''\n[b]\n'''\noled = false\n"),
    ],
)
def test_a_new_key_at_the_top_leaves_each_comment_where_it_belongs(path, before, after):
    file = ConfigFile(path, before)
    file.set("oled", False)

    assert file.text == after
