"""The doctor and the set-up on a real kernel's GPIO lines, through gpiod."""

import pytest

from arcade.config.file import parse_config
from arcade.config.pins import Pin
from tests import needs
from tests.rig.test_kernel import PROGRAMS


@pytest.mark.slow
def test_the_doctor_sees_who_holds_a_line_and_the_set_up_learns_a_lamp():
    for program, package in PROGRAMS.items():
        needs.program(program, package)
    pytest.importorskip("gpiod", reason="needs gpiod, from the dev extra")
    from rig import qemu
    from tests.builder.in_guest import everything

    saw = qemu.run(everything, seconds=1800)

    for case, status, words in (
        ("free", 0, "gpiod, with edges stamped by the kernel ok inputs 11 are open and quiet"),
        ("held", 1, "FAIL pins 'doorbell' has GPIO6 (inputs.green)"),
        ("running", 0, "the arcade is running, and holds them"),
    ):
        assert saw[case][0] == status and words in saw[case][1], saw[case]
    status, said, lit, config = saw["setup"]
    assert (status, lit) == (0, True), said
    assert "cannot" not in said and "Let go" not in said
    assert "GPIO14 (pin 8) will not be driven: the serial console has it" in said
    assert parse_config(config).lamps["red"] == Pin(19, True)
