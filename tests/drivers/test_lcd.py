"""The real driver and RPLCD, against the model of the chips."""

import pytest

from arcade import MS, SECOND, Frame, Row
from arcade.drivers.lcd.model import CharacterDisplay
from tests.play import play_ball
from tests.text.panels import LcdScreen

ONLY_AN_LCD = "oled = false\narduino = false\n[lcd]"


def test_the_model_follows_the_datasheets_own_start_in_four_bits():
    chip = CharacterDisplay()

    def nibbles(*values, rs=0):
        chip.write(bytes(level for value in values for level in (value << 4 | 4 | rs, value << 4 | rs)))

    nibbles(3, 3, 3, 2, 2, 8, 0, 8, 0, 1, 0, 6)
    nibbles(4, 8, 6, 9, rs=1)
    assert chip.lines() == [" " * 16] * 2
    nibbles(0, 12, 12, 1)
    nibbles(2, 1, rs=1)
    assert chip.lines() == ["Hi".ljust(16), " !".ljust(16)]


def test_each_of_four_rows_lands_in_its_place():
    rows = [
        Row(f"{name}  {score}", role="table") for name, score in (("Red", 5), ("Green", 1200), ("Blue", 70))
    ]

    assert LcdScreen(20, 4).show(Frame(rows, hint="#" * 20)).chip.lines() == [
        "    Red       5     ",
        "    Green  1200     ",
        "    Blue     70     ",
        "#" * 20,
    ]


@pytest.mark.parametrize(
    ("text", "seen"),
    [("Grün, groß, ~\\", None), ("7 × 8 ÷ 2", None), ("Über café", "Ueber cafe"), ("빨강", "ppalgang")],  # noqa: RUF001
)
def test_letters_that_the_chip_lacks_are_drawn_or_spelt_out(text, seen):
    assert LcdScreen().show(Frame([text])).lines() == [seen or text]


def test_the_eight_drawn_letters_are_used_again_and_again():
    screen = LcdScreen()
    for text in ("äöüß€£¥±", "ä←→↑↓°²³", "öü"):
        assert screen.show(Frame([text])).lines() == [text]
    assert screen.show(Frame(["äöüß€£¥±ë"])).lines() == ["äöüß€£¥±e"]


def test_only_the_cells_that_changed_are_sent():
    screen, writes = LcdScreen().show(Frame(["1200"], hint="Ball 1")), []
    screen.bus.tamper = lambda address, data: writes.append(data) or data

    screen.show(Frame(["1300"], hint="Ball 1"))

    assert len(writes) == 1 + 8 + 8  # the check, the cursor and the figure


def test_a_picture_alone_is_explained():
    assert " ".join(LcdScreen().show(Frame(picture=["#"])).lines()) == "No pictures on this screen"


def test_an_empty_frame_puts_the_backlight_out():
    screen = LcdScreen().show(Frame(["Hello"]))
    assert screen.chip.is_lit

    assert screen.driver.update(Frame()) is None
    assert (screen.chip.is_lit, screen.lines()) == (False, [])


@pytest.mark.parametrize("busy", [False, True])
def test_a_loss_of_power_heals_within_three_seconds(bench, busy):
    cabinet = bench(config=ONLY_AN_LCD)
    cabinet.board.lcd.power_cycle()
    if busy:
        cabinet.tap("blue")

    cabinet.until(lambda: cabinet.text.startswith("Lightgame" if busy else "Simon"), 3 * SECOND)


def test_a_display_that_failed_between_two_halves_of_a_byte_is_started_again(bench):
    cabinet = bench(config=ONLY_AN_LCD)
    bus, writes = cabinet.board.bus, iter(range(99))

    def fail_once(address, data):
        if next(writes, 0) == 6:
            raise OSError(121, "Remote I/O error")
        return data

    bus.tamper = fail_once
    cabinet.tap("blue")
    assert "no answer at 0x27" in cabinet.machine.services.health.faults["lcd"]
    cabinet.wait(1100 * MS)

    assert cabinet.text.startswith("Lightgame")
    assert bus.handles == 1


def test_pinball_is_played_on_it(bench):
    table = bench("pinball", config=ONLY_AN_LCD)
    while not table.scores:
        play_ball(table, "target1")
        table.wait(SECOND)

    table.until(lambda: str(table.scores[0]) in table.text, 8 * SECOND)
