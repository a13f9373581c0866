"""What a part can tell the sheet, the doctor and the set-up, with no edit to any of them."""

# ruff: noqa: F811

import json
from types import SimpleNamespace

import pytest

from arcade.config.file import load_config
from arcade.config.pins import Pin
from arcade.drivers.rgb import RgbKeys
from arcade.kit.circuit import Circuit, Component, From, Leg, Passive
from arcade.kit.probe import Probe, fail
from tests.builder.scripted import Builder
from tests.builder.test_doctor import pi  # noqa: F401
from tests.builder.test_wiring import wiring, words_by_id  # noqa: F401


def circuits(keys):
    gate = Leg("G", keys.red, Passive("resistor", "220 Ω"), across=Passive("resistor", "10k"))
    coil = Leg("+", "+12V", Passive("fuse", "2 A"), across=Passive("diode", "1N4007"))
    components = [
        Component("MOSFET", [gate, Leg("S", "GND")], "IRLZ44N"),
        Component("Coil", [coil, Leg("-", From("D"))]),
        Component(
            "Supply", [Leg("plus", "+12V", across=Passive("capacitor", "1000 µF")), Leg("minus", "GND")]
        ),
    ]
    yield Circuit("Kicker", components, notes=["A <short> lead."], cautions=["Hot."], boot=["dtparam=spi=on"])


@pytest.fixture
def modules(monkeypatch):
    """They stand in for those in the RGB LED's folder."""
    own = {"wiring": SimpleNamespace(circuits=circuits)}
    usual = RgbKeys.module
    monkeypatch.setattr(RgbKeys, "module", staticmethod(lambda name: own.get(name) or usual(name)))
    return own


def test_a_circuit_of_several_components_is_spelt_out_and_drawn(modules, wiring):
    sheet, svg = " ".join(wiring("").split()), wiring("", "--svg")
    legs = words_by_id(svg, "data-leg")

    assert "G GPIO17 (pin 11), through a 220 ohm resistor, with a 10k resistor to S" in sheet
    assert "+ +12V, through a 2 A fuse, with a 1N4007 diode to -, its cathode on this leg" in sheet
    assert "- MOSFET: D" in sheet and "1000 uF" in sheet and "config.txt: dtparam=spi=on" in sheet
    assert legs["+"] == ["+12V", "2 A fuse", "1N4007", "+"] and legs["-"] == ["D", "-"]
    assert words_by_id(svg)["pin11"] == ["G", "RGB LED: red", "11", "GPIO17"]
    assert all(words in svg for words in ("A &lt;short&gt; lead.", "Hot.", "config.txt: dtparam=spi=on"))


def test_the_doctor_looks_for_its_boot_lines_and_runs_its_check(modules, pi):
    pi.file("boot/firmware/config.txt", "#dtparam=spi=on\n")
    pi.passes("config.txt lacks dtparam=spi=on")

    pi.file("boot/firmware/config.txt", "[all]\r\ndtparam=spi=on\r\n")
    assert "lacks" not in str(pi.doctor())

    modules["probe"] = SimpleNamespace(PROBE=Probe(lambda keys, _: [fail("kicker", str(keys.red), "oil it")]))
    pi.fails("kicker GPIO17 -> oil it")


def test_a_bus_may_have_the_pins_of_a_part_that_is_on_it(pi, monkeypatch):
    pi.holders = {17: "spi0 CS0"}
    pi.fails("SPI has GPIO17 (rgb.red)")

    monkeypatch.setattr(RgbKeys, "bus_pins", lambda keys: {17: "SPI"})
    pi.passes()


def test_the_set_up_writes_its_answers(modules, tmp_path):
    modules["questions"] = SimpleNamespace(learn=lambda interview: {"red": Pin(14, False)})
    Builder().set_up(tmp_path / "arcade.toml")

    assert load_config(tmp_path / "arcade.toml").rgb.red == Pin(14, False)


def test_the_doctors_json_gives_each_fault_its_file_key_and_cure(pi, cli):
    pi.board.bus.chips[1, 0x3D] = pi.board.bus.chips.pop((1, 0x3C))
    pi.config.write_text("[oled]\naddress = 0x3C")
    pi.doctor()
    status, output, _ = cli("doctor", "--json", "--config", pi.config, "--state-dir", pi.state)
    report = json.loads(output)
    (fault,) = report["problems"]

    assert (status, report["format"], fault["file"], fault["key"]) == (1, 1, str(pi.config), "oled.address")
    assert (fault["line"], fault["cure"]) == (2, "set oled.address = 0x3d")
    assert [each["topic"] for each in report["notes"]] == ["service"]
    assert "board" in [each["topic"] for each in report["passed"]]


def test_a_config_that_does_not_load_is_json_too(pi, cli):
    pi.config.write_text("[oled]\nheight = 5")
    status, output, _ = cli("doctor", "--json", "--config", pi.config)

    assert (status, [fault["key"] for fault in json.loads(output)["problems"]]) == (1, ["oled.height"])
