"""`keyboard = true`."""

import re
from pathlib import Path

import pytest

import arcade
from arcade import MS, SECOND, Game, Press
from arcade.config.file import parse_config
from arcade.config.keyboard import KEYS, caps_of, spare_keys
from arcade.names import INPUTS
from arcade.testing import Bench


class Listener(Game):
    name, title = "listener", "Listener"

    def __init__(self, host):
        super().__init__(host)
        self.heard = []

    def handle(self, event, now):
        if isinstance(event, Press):
            self.heard.append(event.button)


def key(bench, name, *states):
    for is_down in states:
        bench.board.ports.set_input(name, is_down)
        bench.wait(100 * MS)


def test_the_keys_are_those_of_the_virtual_page():
    page = Path(arcade.__file__).parent / "web/virtual/page"
    pushes = re.findall(
        r'data-input="(\w+)" data-key="(\w+)"(?: data-alias="([\w ]+)")?', (page / "index.html").read_text()
    )
    switches = re.findall(r'(\w+): "((?:Key|Digit)\w)"()', (page / "parts.js").read_text())

    def kernels(code):
        return "KEY_" + re.sub("^(Key|Digit|Arrow)", "", code).replace("Numpad", "KP").upper()

    assert {
        name: tuple(map(kernels, [first, *more.split()])) for name, first, more in pushes + switches
    } == KEYS


def test_an_input_answers_to_its_switch_and_to_each_of_its_keys():
    with Bench(Listener, config="keyboard = true") as bench:
        bench.wait(SECOND)
        bench.tap("green")
        for name in ("KEY_C", "KEY_ENTER", "KEY_2", "KEY_T"):
            key(bench, name, True, False)

        assert bench.machine.scene.heard == ["green", "green", "green", "target2"]  # no tilt is fitted


def test_it_is_one_press_for_as_long_as_anything_holds_it():
    with Bench(Listener, config="keyboard = true") as bench:
        key(bench, "KEY_Q", True)
        bench.tap("red")
        key(bench, "KEY_LEFT", True, False)
        bench.down("red")
        key(bench, "KEY_Q", False, True, False)
        assert bench.machine.scene.heard == ["red"]

        bench.up("red")
        key(bench, "KEY_Q", False, True)
        assert bench.machine.scene.heard == ["red", "red"]


def test_holding_the_space_bar_leaves_a_game_although_blacks_pin_is_open():
    with Bench(Listener, config="keyboard = true") as bench:
        key(bench, "KEY_SPACE", True)
        bench.wait(3 * SECOND)

        assert not isinstance(bench.machine.scene, Listener)


@pytest.mark.parametrize("config", ["", "defaults = false"])
def test_it_is_off_unless_asked_for(config):
    assert spare_keys(parse_config(config)) == {}


def test_with_no_defaults_it_fits_every_standard_input_that_is_not_refused_and_takes_no_pin():
    config = parse_config("defaults = false\nkeyboard = true\ninputs = { Tilt = false, red = 5 }")

    assert {*config.inputs} == {*INPUTS} - {"tilt"}
    assert [*config.pins()] == ["inputs.red"]


def test_a_key_that_the_config_gives_to_an_input_works_only_that():
    config = parse_config('keyboard = true\ninputs.red = { key = "KEY_C" }')

    assert "KEY_C" not in spare_keys(config)
    assert "green" not in caps_of(config)
