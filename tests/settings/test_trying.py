"""The live test of the switches and lamps, read at the pins."""

import pytest

from arcade.names import MS, SECOND, UserError
from arcade.runtime.door import Controls, Refused
from arcade.web.settings import live_test


@pytest.fixture
def begin(bench):
    def begin(config=""):
        cabinet = bench(config=config)
        live_test.begin(Controls(cabinet.machine))
        cabinet.wait(0)
        return cabinet, cabinet.machine.scene

    return begin


def test_a_switch_is_shown_and_starts_no_game(begin):
    cabinet, test = begin()

    cabinet.tap("launch", "launch")
    cabinet.down("green")
    cabinet.wait(SECOND)

    seen = {each["name"]: (each["closed"], each["presses"]) for each in test.report()["inputs"]}
    assert (seen["launch"], seen["green"], seen["red"]) == ((False, 2), (True, 1), (False, 0))
    assert cabinet.machine.scene is test


def test_each_output_lights_alone(begin):
    cabinet, test = begin()
    shown = {}
    for output in ("lamps.blue", "rgb.1", "digits.2", ""):
        test.light(output)
        cabinet.wait(100 * MS)
        shown[output] = (cabinet.lamps, cabinet.rgb, sum(map(len, cabinet.digits)))

    assert shown == {
        "lamps.blue": (["blue"], None, 0),
        "rgb.1": ([], "red", 0),
        "digits.2": ([], None, 8),
        "": ([], None, 0),
    }


def test_a_lamp_is_never_held_on_however_often_it_is_asked_for(begin):
    cabinet, test = begin("lamps.gate = 14")
    seen = ""
    for _ in range(60):
        test.light("lamps.gate")
        cabinet.wait(50 * MS)
        seen += "#" if "gate" in cabinet.lamps else "."

    assert "####" in seen and "######" not in seen and seen.count("#") <= len(seen) / 3


def test_nothing_switches_the_flippers_on(begin):
    cabinet, test = begin("rgb = false\nlamps.flippers = 17")

    with pytest.raises(UserError):
        test.light("lamps.flippers")
    for output in test.report()["outputs"]:
        test.light(output)
        cabinet.tap("launch")
        assert "flippers" not in cabinet.lamps


def test_a_page_that_has_gone_gives_the_cabinet_back(begin):
    cabinet, test = begin()
    for _ in range(5):
        cabinet.wait(5 * SECOND)
        test.report()
    assert cabinet.machine.scene is test

    cabinet.wait(12 * SECOND)

    assert "Simon Says" in cabinet.text


def test_it_never_takes_the_cabinet_from_a_player(bench):
    cabinet = bench("pinball")

    with pytest.raises(Refused, match="Somebody is playing"):
        live_test.begin(Controls(cabinet.machine))
