"""The picture that the firmware's SPI bytes make, against the virtual cabinet's."""

import pytest

from arcade.api.frame import INKS, Frame, Row
from arcade.drivers.arduino import PROTOCOL_VERSION, firmware_version
from arcade.names import MS, SECOND
from arcade.text.font import GLYPHS
from arcade.virtual.arduino import Uno
from tests.firmware.simulator import PLACE, Pi, SimulatedUno, virtual_picture

pytestmark = pytest.mark.slow

SCORE = Frame([Row("Red wins!", "red"), Row("Blue 1234", "blue")], hint="Black: play again")
BOOTLOADER = 1400 * MS  # after the reset button, Optiboot blinks for 0.4 s and listens for 1 s


def test_it_waits_for_the_pi_and_never_shows_the_noise_in_the_panel(uno):
    assert uno.picture() == uno.tft.first_picture == Uno().picture()


def test_it_speaks_the_daemons_protocol(pi):
    assert firmware_version(pi.bus.open(1), 0x08) == PROTOCOL_VERSION


def test_every_glyph_ink_and_size_is_the_virtual_cabinets(pi):
    letters = "".join(GLYPHS)
    frames = [Frame([Row(letters[16 * n : 16 * n + 16], ink) for n, ink in enumerate(INKS)], hint="a\nb")]
    frames += [Frame(["jQ8&yW%gp@Mq#"[:length]]) for length in (1, 6, 8, 13)]
    frames += [Frame(["#" * 26, "", "x"], hint="_" * 26), Frame()]

    for frame in frames:
        pi.show(frame)
        pi.wait(200 * MS)
        assert pi.uno.picture() == virtual_picture(frame)


def test_a_busy_line_does_not_starve_the_others(pi):
    for count in range(60):
        pi.show(Frame([str(count), "", "Still"], hint="here"))
        pi.wait(5 * MS)

    lower = (0, 72, 160, 128)
    assert pi.uno.picture().crop(lower) == virtual_picture(pi.state.frame).crop(lower)


def test_a_screen_sent_while_the_panel_starts_is_kept(rig, elf):
    pi = Pi(SimulatedUno(rig, elf))
    pi.uno.run(10 * MS)

    pi.show(SCORE)
    pi.wait(400 * MS)

    assert pi.uno.tft.first_picture == virtual_picture(SCORE)


@pytest.mark.parametrize("away", [0, BOOTLOADER], ids=["brown-out", "button"])
@pytest.mark.parametrize("phase", range(50 * MS, 1600 * MS, 370 * MS))
def test_the_screen_is_right_within_two_seconds_of_a_reset(pi, away, phase):
    pi.show(SCORE)
    pi.wait(phase)

    del pi.bus.chips[PLACE]
    pi.wait(away)
    pi.uno.reset()
    pi.uno.tft.reset_pin(pi.uno.now, 0)
    pi.bus.chips[PLACE] = pi.uno
    pi.wait(2 * SECOND - away)

    assert pi.uno.picture() == virtual_picture(SCORE)


@pytest.mark.parametrize("away", [4000 * MS, 4300 * MS, 4600 * MS])
def test_the_screen_is_right_within_two_seconds_of_a_replug(pi, away):
    pi.show(Frame(["Before"]))
    del pi.bus.chips[PLACE]
    pi.show(SCORE)
    pi.wait(away)
    assert pi.worker.fault

    pi.uno.reset()
    pi.bus.chips[PLACE] = pi.uno
    pi.wait(2 * SECOND)

    assert (pi.worker.fault, pi.uno.picture()) == (None, virtual_picture(SCORE))
