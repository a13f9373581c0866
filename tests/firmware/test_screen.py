"""The picture that the firmware's SPI bytes make, against the virtual cabinet's."""

import random

import pytest

from arcade.api.frame import INKS, Frame, Row
from arcade.drivers.arduino import bands
from arcade.drivers.arduino.driver import firmware_version
from arcade.drivers.arduino.model import Uno
from arcade.names import MS, SECOND
from arcade.text.font import GLYPHS, is_hangul
from arcade.text.ocr import read_text
from tests.firmware.simulator import DRAWN_IN, PLACE, Pi, virtual_picture

pytestmark = pytest.mark.slow

SCORE = Frame([Row("Red wins!", "red"), Row("Blue 1234", "blue")], hint="Black: play again")
BOOTLOADER = 1400 * MS  # after the reset button, Optiboot blinks for 0.4 s and listens for 1 s


def test_it_waits_for_the_pi_and_never_shows_the_noise_in_the_panel(uno):
    assert uno.picture() == uno.tft.first_picture == Uno().picture()


def test_it_tells_its_version(pi):
    assert firmware_version(pi.bus.open(1), 0x08) == Uno.version


def test_every_glyph_ink_and_size_is_the_virtual_cabinets(pi):
    letters = "".join(GLYPHS)
    frames = [Frame([Row(letters[16 * n : 16 * n + 16], ink) for n, ink in enumerate(INKS)], hint="a\nb")]
    frames += [Frame(["jQ8&yW%gp@Mq#"[:length]]) for length in (1, 6, 8, 13)]
    frames += [Frame(["#" * 26, "", "x"], hint="_" * 26), Frame()]

    for frame in frames:
        pi.show(frame)
        pi.wait(DRAWN_IN)
        assert pi.uno.picture() == virtual_picture(frame)


def test_hangul_and_the_yut_board_arrive_pixel_for_pixel(bench, pi):
    game = bench("yut", config='language = "ko"\ngames.yut.mode = "referee"')
    game.until(lambda: game.machine.frame.picture)
    frame = game.machine.frame
    assert frame.picture and any(map(is_hangul, frame.hint))

    pi.show(frame)
    pi.wait(500 * MS)

    picture = pi.uno.picture()
    assert picture == game.board.arduino.picture()
    levels = picture.convert("L").tobytes()
    rows = ["".join(".#"[level > 60] for level in levels[y : y + 160]) for y in range(0, len(levels), 160)]
    assert "\n".join(frame.picture) in "\n".join(row[: len(frame.picture[0])] for row in rows)
    assert frame.hint.split()[0] in " ".join(read_text(rows[96:]))


def test_a_change_of_every_row_takes_under_half_a_second(pi, monkeypatch):
    """No two rows are alike, so each needs a message of its own. No frame costs more."""
    dice = random.Random(1)
    rows = [bytes([y % 6, 0]) + dice.randbytes(20) for y in range(128)]
    monkeypatch.setattr(bands, "render", lambda view: rows)
    start = pi.uno.now

    pi.show(SCORE)
    pi.wait(600 * MS)

    assert pi.uno.picture() == virtual_picture(SCORE)
    assert pi.uno.tft.drawn_at - start < 500 * MS
    assert pi.uno.free_ram >= 2048 // 4


def test_a_busy_line_does_not_starve_the_others(pi):
    for count in range(60):
        pi.show(Frame([str(count), "", "Still"], hint="here"))
        pi.wait(5 * MS)

    lower = (0, 72, 160, 128)
    assert pi.uno.picture().crop(lower) == virtual_picture(pi.state.frame).crop(lower)


def test_a_screen_sent_while_the_panel_starts_is_kept(new_uno):
    pi = Pi(new_uno())
    pi.uno.run(10 * MS)

    pi.show(SCORE)
    pi.wait(600 * MS)

    assert pi.uno.picture() == virtual_picture(SCORE)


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
