"""The steps of "Test outputs": none holds a pin on, and one that is silent, or all white, says why."""

from datetime import datetime

import pytest

from arcade import MS, SECOND
from tests.play import go_to


def output_walk(bench):
    go_to(bench, "Service").tap("green")
    go_to(bench, "Test outputs").tap("green")
    return bench


@pytest.mark.parametrize(
    ("config", "reason"),
    [("audio.volume = 0", "The volume is 0"), ('menu.quiet_hours = "22:00-07:00"', "It is quiet hours")],
)
def test_a_sound_that_cannot_be_heard_gives_the_reason(bench, monkeypatch, config, reason):
    monkeypatch.setattr("arcade.storage.system_clock.time", datetime(2030, 1, 1, 23).timestamp)
    walk = output_walk(bench(config=config))
    for part in ("Speaker", "Buzzer"):
        walk.tap("red")
        assert walk.text.startswith(f"{part} {reason}")


def test_the_white_screen_takes_turns_with_its_label(bench):
    walk = output_walk(bench())
    walk.tap(*["blue"] * 21)
    assert set("".join(walk.board.oled.pixels())) == {"#"}

    walk.until(lambda: "Every pixel" in walk.machine.frame.text, limit=3 * SECOND)


@pytest.mark.parametrize(("steps", "lit"), [(4, (["gate"], None)), (5, ([], "red"))])
def test_a_pin_that_may_drive_a_solenoid_gets_one_short_pulse_for_a_press(bench, steps, lit):
    walk = output_walk(bench(config="lamps.gate = 14"))
    walk.tap(*["blue"] * (steps - 1))
    for button in ("blue", "green"):
        walk.tap(button)
        assert (walk.lamps, walk.rgb) == lit
        walk.wait(220 * MS)
        for _ in range(50):
            assert (walk.lamps, walk.rgb) == ([], None)
            walk.wait(100 * MS)


@pytest.mark.parametrize(("columns", "rows"), [(16, 2), (20, 4)])
def test_every_character_of_an_lcd_is_filled(bench, columns, rows):
    walk = output_walk(bench(config=f"audio = false\nlcd = {{ columns = {columns}, rows = {rows} }}"))
    walk.tap("red")
    assert walk.board.lcd.lines() == ["#" * columns] * rows

    walk.until(lambda: "Every character" in walk.board.lcd.lines()[0], limit=3 * SECOND)
