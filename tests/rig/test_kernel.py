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
            kept.write_text(json.dumps(qemu.run(everything, seconds=1800)))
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
        r"inputs.green: cannot claim the pin \(.*busy.*\)\. If the arcade is already running", log
    )
    assert "Traceback" not in log and "Exception" not in log


def test_an_active_low_lamp_does_not_flash_at_start(saw):
    assert saw["gpiod"]["flashes"] == []


def test_a_frozen_daemon_loses_no_strike_misjudges_no_race_and_takes_no_spike(saw):
    assert [name for name, *_ in saw["gpiod"]["told"][2:-3]] == ["blue", "red", *["target1"] * 100]


def test_a_game_that_thinks_for_long_loses_real_time_priority_for_a_while(saw):
    first, *_, thinking, _, later = (int(policy) for *_, policy in saw["gpiod"]["told"])

    assert (first, thinking, later) == (os.SCHED_FIFO, os.SCHED_OTHER, os.SCHED_FIFO)


def test_the_doctor_measures_through_a_jumper(saw):
    status, words = saw["doctor"]

    assert "join GPIO0 (pin 27) to GPIO1 (pin 28)" in words
    assert 0 < float(re.search(r"bias +(\S+) ms", words)[1]) < 0.2
    assert status == 0, words
