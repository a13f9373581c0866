"""The daemon on a real kernel's GPIO lines, from a read-only directory, with the header as chip 1.

The guest's clock counts instructions, so the host's load changes none of these times.
"""

import json
import os
import re
from importlib.util import find_spec

import pytest

from arcade import MS
from tests import needs
from tests.rig.max7219_analyser import LEAST, clocked, decoded, margins

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def saw(tmp_path_factory):
    """One boot serves every test here, on whichever of xdist's workers they run."""
    for program, package in PROGRAMS.items():
        needs.program(program, package)
    if not (find_spec("gpiod") and find_spec("lgpio")):
        pytest.skip("needs gpiod and lgpio, from the dev extra")
    from rig import qemu
    from rig.kernel import locked
    from tests.rig.in_guest import everything

    base = tmp_path_factory.getbasetemp()
    kept = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "rig.json"
    with locked("tests"):
        if not kept.exists():
            kept.write_text(json.dumps(qemu.run(everything, seconds=1800, modules={"spi-sim": ""})))
    return json.loads(kept.read_text())


PROGRAMS = {
    "qemu-system-x86_64": "qemu-system-x86",
    "busybox": "busybox-static",
    "cpio": "cpio",
    "depmod": "kmod",
}
factories = pytest.mark.parametrize("factory", ["gpiod", "lgpio"])


@factories
def test_a_press_lights_a_lamp_and_sigterm_exits_with_0(saw, factory):
    assert f"pin factory {factory} on a Raspberry Pi 4B" in saw[factory]["log"]
    assert saw[factory]["lit"]
    assert saw[factory]["status"] == 0
    assert "Traceback" not in saw[factory]["log"]


@factories
def test_presses_carry_the_kernels_stamps(saw, factory):
    (red, first, _), (green, second, _) = saw[factory]["told"][:2]

    assert (red, green) == ("red", "green")
    assert int(second) - int(first) == pytest.approx(saw[factory]["apart"], abs=MS / 10)


@factories
def test_a_busy_pin_is_named_with_its_cure(saw, factory):
    status, log = saw[factory]["busy"]

    assert status == 1
    assert re.search(
        r"inputs.green: cannot claim the pin \(.*busy.*\): if the arcade is already running", log
    )
    assert "Traceback" not in log and "Exception" not in log


def test_an_active_low_lamp_does_not_flash_at_start(saw):
    assert saw["gpiod"]["flashes"] == []


def test_a_frozen_daemon_loses_no_strike_misjudges_no_race_and_takes_no_spike(saw):
    assert [name for name, *_ in saw["gpiod"]["told"][2:-3]] == ["blue", "red", *["target1"] * 100]


def test_a_game_that_thinks_for_long_loses_real_time_priority_for_a_while(saw):
    first, *_, thinking, _, later = (int(policy) for *_, policy in saw["gpiod"]["told"])

    assert (first, thinking, later) == (os.SCHED_FIFO, os.SCHED_OTHER, os.SCHED_FIFO)


def test_one_long_run_is_not_held_against_the_next(saw):
    assert saw["policies"] == [os.SCHED_OTHER, os.SCHED_FIFO]


def test_the_doctor_measures_through_a_jumper(saw):
    status, words = saw["doctor"]

    assert "join GPIO0 (pin 27) to GPIO1 (pin 28)" in words
    assert 0 < float(re.search(r"bias +(\S+) ms", words)[1]) < 0.2
    assert status == 0, words


def test_a_game_is_played_on_a_second_chip_that_comes_late_and_goes_for_a_while(saw):
    chip = saw["chip"]

    assert chip["header_lamp"], "it lit while the chip was missing"
    # Red is active high, and goes out with its target. Green is active low, and stays lit.
    assert chip["lamps"] == [[True, False], [False, False], [False, False]]
    assert chip["recording"][-1]["scores"] == [1600 + 100 + 200 + 205]
    assert re.search(r"ok +expander +playfield is /dev/gpiochip", chip["doctor"]), chip["doctor"]
    assert "Traceback" not in chip["log"]


def test_a_game_is_played_on_usb_and_unplugging_releases_what_was_held(saw):
    usb = saw["usb"]
    target2 = [kind for line in usb["recording"] for kind in ("down", "up") if line.get(kind) == "target2"]

    assert target2 == ["down", "up", "down", "up"]
    assert usb["recording"][-1]["scores"] == [100 + (100 + 200) + 100 + 100 + 205]
    assert re.search(r"ok +usb +Encoder: all 6 buttons", usb["doctor"]), usb["doctor"]
    assert "Traceback" not in usb["log"]


def test_a_usb_press_has_the_kernels_stamp_though_the_daemon_was_frozen(saw):
    (strike,) = (line for line in saw["usb"]["recording"] if line.get("down") == "target1")

    assert strike["ms"] * MS == pytest.approx(saw["usb"]["strike"], abs=MS / 5)


def test_a_tm1637_is_spoken_to_on_real_lines_and_its_absence_is_named(saw):
    assert re.search("digits is not working.*: the TM1637 does not answer", saw["usb"]["log"])


def test_a_keyboard_that_the_config_does_not_ask_for_is_not_opened(saw):
    assert saw["usb"]["opened"] == ["Encoder\n"]


def test_of_twelve_teams_that_buzz_within_100_microseconds_the_first_is_named(saw):
    races = saw["races"]

    assert races["lit"] == [[first] for first in races["firsts"]]
    assert [len(stamps) for stamps in races["stamps"]] == [12] * len(races["firsts"])
    assert all(max(stamps) - min(stamps) < 0.1 for stamps in races["stamps"])


def test_sigrok_reads_six_digits_off_a_max7219s_wires_within_its_timing(saw, tmp_path):
    edges = sorted(saw["max7219"]["edges"])
    settings = ["Display test: off", "Decode: 0b00000000", "Intensity: 7", "Scan limit: 6"]
    code_b = {1: "30", 2: "6D", 3: "79", 4: "33", 5: "5B", 6: "5F"}  # the datasheet's figures
    digits = [f"Digit {n}: {code_b[7 - n]}" for n in range(1, 7)]

    assert decoded(edges, tmp_path) == [*settings, *digits, "Shutdown: off"]
    assert margins(edges).keys() == LEAST.keys() and min(margins(edges).values()) >= 0


def test_sigrok_reads_a_figure_off_what_spidev_sends_a_matrix(saw, tmp_path):
    sent = saw["max7219"]["spi"]
    columns = ["00", "00", "00", "01", "01", "71", "09", "07"]  # the font's 7, with its top in bit 0

    assert all(hz <= 10_000_000 and mode == 0 for hz, mode, _ in sent)
    assert decoded(clocked((hz, bytes.fromhex(data)) for hz, _, data in sent), tmp_path) == [
        *("Scan limit: 8", "Decode: 0b00000000", "Display test: off", "Intensity: 3"),
        *(f"Digit {n}: {column}" for n, column in enumerate(columns, 1)),
        "Shutdown: off",
    ]
