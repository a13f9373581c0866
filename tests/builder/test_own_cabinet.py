"""The wiring sheet, the doctor and the set-up, on a cabinet that has more than the header."""
# ruff: noqa: F811

import errno
import re
from types import SimpleNamespace

import pytest

from arcade.config.file import load_config, parse_config
from arcade.config.parts import Key
from arcade.drivers.chips import KernelChip, address_of
from arcade.runtime.computer import Computer
from arcade.virtual.board import Board
from tests.builder.scripted import Builder
from tests.builder.test_doctor import pi, raising  # noqa: F401
from tests.builder.test_wiring import wiring, words_by_id  # noqa: F401
from tests.test_own_parts import big_cabinet

CHIPS = [KernelChip(2, "mcp23017", 16, 0x20), KernelChip(3, "pcf8574", 8, 0x21)]
OPTO = 'inputs.drain = { active = "high", pull = "up" }\n'


def plug_in(root, number, name, keys, axes=0):
    """As sysfs has it: words of 64 bits, the highest first."""
    bits = sum(1 << key for key in keys)
    words = " ".join(f"{bits >> 64 * n & 2**64 - 1:x}" for n in reversed(range(6)))
    (device := root / f"sys/class/input/event{number}/device/capabilities").mkdir(parents=True)
    for file, text in {
        "../name": name,
        "../phys": f"usb-1.{number}",
        "key": words,
        "abs": f"{axes:x}",
    }.items():
        (device / file).write_text(text + "\n")
    (root / "dev/input").mkdir(parents=True, exist_ok=True)
    (root / f"dev/input/event{number}").touch()


def fit(pi, wired, config=None):
    pi.config.write_text("audio = false\n" + (wired if config is None else config))
    pi.board = Board(parse_config(wired), lambda: 0)
    pi.parts = {"chips": lambda: CHIPS}


def test_the_sheet_and_the_drawing_have_every_part_the_overlays_and_the_interrupt(wiring, tmp_path):
    sheet, svg = (wiring(big_cabinet(tmp_path), *flags) for flags in ((), ("--svg",)))
    drawn = words_by_id(svg)

    for text in (sheet, svg):
        assert all(f"hole{n} switch" in text for n in range(20))
        assert all(f"mole{n} lamp" in text for n in range(12))
        assert "dtoverlay=mcp23017,addr=0x20,gpiopin=9" in text
        assert "dtoverlay=pcf857x,pcf8574,addr=0x21" in text
        assert "TM1637" in text and "595" not in text and "stamped late" in text
    assert "INTA GPIO9 (pin 21)" in " ".join(sheet.split()) and "INTA" in drawn["pin21"]
    assert "A0 3V3 A1 GND A2 GND" in " ".join(sheet.split())
    assert re.search(r"hole15 switch +GPIO16 \(pin 36\) +normally closed switch to GND", sheet)
    assert drawn["inputs.hole12"] == ["GND", "hole12 switch", "10 kΩ", "3V3", "GPB0"]
    assert re.search(r"hole12 switch +GPB0 +switch to GND, and 10k to 3V3", sheet)


def test_the_doctor_passes_the_big_cabinet_and_says_what_is_inexact(pi, tmp_path):
    (games := tmp_path / "games").mkdir()
    fit(pi, big_cabinet(games))
    plug_in(pi.root, 0, "Encoder", [0x120], axes=1)
    pi.fails("no device has KEY_A", "Encoder at usb-1.0")

    plug_in(pi.root, 1, "Keyboard", [30])
    pi.passes("mcp23017 is /dev/gpiochip2", "pcf8574 at 0x21 is", "stamped late", "all 3 buttons", "Whack")
    pi.board.set_input("hole12", True)
    pi.fails("hole12 switch on GPB0 of mcp23017 is closed", "fit its 10k to 3V3")


def test_a_chip_that_is_missing_doubled_or_has_no_interrupt(pi):
    fit(pi, 'inputs.tilt = { chip = "mcp23017", pin = 0 }')
    pi.parts = {"chips": lambda: []}
    pi.fails(
        "no GPIO chip mcp23017", "wire INTA to GPIO14 (pin 8)", "dtoverlay=mcp23017,addr=0x20,gpiopin=14"
    )

    pi.parts = {"chips": lambda: [CHIPS[0], CHIPS[0]._replace(address=0x21)]}
    pi.fails("tell them apart by address")

    pi.parts = {"chips": lambda: CHIPS}
    pi.board.ports.open = raising(OSError(errno.ENXIO, "No such device or address"))
    pi.fails("has no interrupt", "gpiopin=14")


def test_a_chips_address_is_read_from_its_place_in_sysfs(tmp_path):
    assert address_of(tmp_path / "fe804000.i2c/i2c-1/1-0021/gpiochip2") == 0x21
    assert address_of(tmp_path / "fe200000.gpio/gpiochip0") is None


def test_the_doctor_leads_to_the_right_keys_for_a_normally_closed_drain(pi):
    fit(pi, OPTO, "")
    pi.fails("drain switch", 'active = "high", pull = "up"')

    fit(pi, OPTO, 'inputs.drain.active = "high"')
    pi.fails("can never move", 'pull = "up"')

    fit(pi, OPTO)
    pi.passes("11 are open and quiet")

    fit(pi, "inputs.drain = false", OPTO)
    pi.fails("counts as pressed", "loose wire")


@pytest.mark.parametrize("number", [errno.EIO, errno.EAGAIN])
def test_a_clock_wire_that_is_held_low(pi, number):
    fit(pi, "")
    pi.board.bus.transfer = raising(OSError(number, "jammed"))
    pi.fails("bus 1 is held low", "switched off")


def test_a_service_that_cannot_start(pi):
    pi.runs(obstacle="a typo")
    pi.fails("Cannot start: a typo")


def test_a_service_that_runs_with_a_part_missing(pi):
    fit(pi, "")
    pi.runs(faults=["digits"])
    pi.fails("service running, but not working: digits")


def test_the_set_up_names_an_encoders_button_and_leaves_the_keyboard_alone(tmp_path, monkeypatch):
    plug_in(tmp_path, 0, "Keyboard", range(1, 100))
    plug_in(tmp_path, 1, "Encoder", [0x120, 0x121], axes=0b100)
    down, opened = {"ABS_Z-"}, []  # a trigger at rest

    def open_usb(node, buttons):
        opened.append(node.name)
        return SimpleNamespace(state=lambda: [(name, name in down) for name in buttons], close=lambda: None)

    monkeypatch.setattr(
        "tests.builder.scripted.Computer", lambda **parts: Computer(**parts, open_usb=open_usb)
    )
    says = {"red button": [lambda builder: down.add("BTN_THUMB")], "green button": ["done"]}
    Builder(says=says).set_up(path := tmp_path / "arcade.toml")

    assert (load_config(path).inputs["red"].source, opened) == (Key("BTN_THUMB"), ["Encoder"])


def test_the_set_up_finds_an_lcd_at_its_other_address(tmp_path):
    Builder("lcd.address = 0x3f", {"red button": ["done"]}).set_up(path := tmp_path / "arcade.toml")

    assert load_config(path).lcd.address == 0x3F
    assert "address = 0x3f" in path.read_text()


def test_a_spinners_turns_do_not_lengthen_the_debounce_of_every_other_switch(tmp_path):
    (path := tmp_path / "arcade.toml").write_text("inputs.red.release_ms = 2")
    builder = Builder(says={"green button": ["done"]})
    builder.chatter = [8, 8, 8, 8]
    builder.set_up(path)

    config = load_config(path)
    assert (config.timing.release_ms, config.inputs["red"].timing) == (10, {"release_ms": 2})
    assert "raise its own release_ms from 2 to 12" in builder.transcript


def test_the_doctor_gives_the_lamps_that_can_stand_in_for_the_rgb_led_together(pi):
    fit(pi, "rgb = false\nlamps = { blue = false, yellow = false }\ngames.lightgame = true")
    pi.passes("Lightgame is not offered: it needs rgb (or lamps.blue, lamps.yellow)")


@pytest.mark.parametrize(("count", "warns"), [(12, False), (13, True)])
def test_the_sheet_warns_of_more_leds_than_the_header_can_feed(wiring, count, warns):
    lamps = "".join(f"lamps.insert{n} = {9 + n}\n" for n in range(count))

    assert ("the header gives 50" in wiring("defaults = false\n" + lamps)) == warns
