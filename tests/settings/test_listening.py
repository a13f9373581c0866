"""How "Add a machine" hears a sensor at its pin, and what it asks of each game."""

import pytest

from arcade.config.file import parse_config
from arcade.games import GAMES, fair_games
from arcade.names import MS, SECOND
from arcade.runtime.computer import Computer
from arcade.runtime.door import Controls
from arcade.web.settings import live_test
from arcade.web.settings.listening import SensorSearch, spare_pins
from arcade.web.settings.machines import describe

NO_PI = Computer(is_pi=lambda: False)


class Ear:
    def __init__(self, cabinet, ties=()):
        self.cabinet, self.pin = cabinet, cabinet.board.pins.pin
        for gpio in ties:
            self.pin(gpio).force(False)
        self.begin()

    def begin(self):
        machine = self.cabinet.machine
        live_test.begin(Controls(machine), lambda each: SensorSearch(each, spare_pins(machine.config, NO_PI)))
        self.cabinet.wait(100 * MS)

    def hold(self, gpio, level, span):
        self.pin(gpio).force(level)
        self.cabinet.wait(span)

    def heard(self):
        """The wiring of each sensor that has been tripped."""
        sensors = self.cabinet.machine.scene.report()["sensors"]
        return {each["id"]: each["turned"] or each["wiring"] for each in sensors if each["trips"]}


def test_a_quick_ball_is_heard_on_any_pin_and_a_spike_is_not(bench):
    ear = Ear(bench())
    for gpio, span in ((14, MS), (15, MS // 20), (13, MS), (23, MS // 20)):
        ear.hold(gpio, False, span)
        ear.hold(gpio, None, 50 * MS)

    assert ear.heard() == {"GPIO14": 14, "launch": 13}


@pytest.mark.parametrize("gpio, name", [(14, "GPIO14"), (23, "target1")])
def test_a_normally_closed_switch_is_turned_round(bench, gpio, name):
    ear = Ear(bench(), ties=[gpio])
    assert ear.heard() == {}
    ear.hold(gpio, None, 2 * MS)
    ear.hold(gpio, False, 50 * MS)

    assert ear.heard() == {name: {"pin": gpio, "active": "high", "pull": "up"}}


@pytest.mark.parametrize("gpio, name", [(14, "GPIO14"), (23, "target1")])
def test_a_switch_that_was_held_at_first_is_not_turned_round(bench, gpio, name):
    ear = Ear(bench(), ties=[gpio])
    ear.hold(gpio, None, 3 * SECOND)
    ear.hold(gpio, False, 50 * MS)

    assert ear.heard() == {name: gpio}


def test_holding_black_to_leave_is_no_answer(bench):
    ear = Ear(bench())
    ear.hold(12, False, SECOND)

    assert ear.heard() == {}


def test_a_title_is_offered_in_the_cabinets_language(live):
    assert live('language = "de"').page()["games.throws.title"] == "Wurfspiel"


def test_no_pin_is_driven_and_nothing_fires(bench):
    movers = "servos.gate = { pin = 14 }\ncoils.kicker = { pin = 3 }\n"
    cabinet = bench(config=f'rgb = false\n{movers}games.throws.fire = "gate"')
    ear = Ear(cabinet)
    for gpio in (6, 13, 15, 17, 22, 27):
        ear.hold(gpio, False, 50 * MS)
        ear.hold(gpio, None, 50 * MS)

    assert [*ear.heard()] == ["green", "launch", "GPIO17", "GPIO22", "GPIO27", "GPIO15"]
    assert {ear.pin(gpio).function for gpio in (15, 17, 22, 27)} == {"input"}
    assert cabinet.fired == []


def test_the_pins_of_movers_the_relay_and_the_kernel_are_left_alone(tmp_path):
    config = parse_config(
        "rgb = false\nlamps.flippers = 17\n[servos]\nswitched_off = true\ngate = { pin = 22 }"
    )
    (tmp_path / "proc").mkdir()
    (tmp_path / "proc/cmdline").write_text("console=serial0,115200")
    pi = Computer(tmp_path, is_pi=lambda: True, holders=dict)

    assert (spare_pins(config, NO_PI), spare_pins(config, pi)) == ([27, 14, 15], [27])


def test_a_second_phone_takes_the_pins_over_and_they_are_let_go_when_nobody_looks(bench):
    ear = Ear(cabinet := bench())
    ear.begin()
    ear.hold(14, False, 50 * MS)
    assert ear.heard() == {"GPIO14": 14}

    cabinet.wait(11 * SECOND)

    assert not isinstance(cabinet.machine.scene, SensorSearch)
    assert ear.pin(14).when_changed is None and not cabinet.machine.edge_watchers


@pytest.mark.parametrize("strip", ["", "digits = false\npixels.count = 30"])
def test_the_questions_are_each_games_own_switches_and_lamps(strip):
    machines = describe([*GAMES, *fair_games()], parse_config(strip), [])["machines"]
    questions = {each["key"][6:]: each for machine in machines for each in machine["questions"]}

    def those(flag):
        return {key for key, question in questions.items() if question[flag]}

    assert [each["key"][6:] for each in machines] == [
        "moles",
        "throws",
        "goals",
        "wire",
        "cyclone",
        "buzzers",
    ]
    assert those("optional") == {"throws.counter", *["cyclone.lamps"] * bool(strip)}
    assert (those("opens"), those("lit"), those("of_lamps")) == (
        {"wire.start"},
        {"moles.holes"},
        {"cyclone.lamps"},
    )
