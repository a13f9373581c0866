"""A step of "Test outputs" that is silent, or all white, says why."""

from datetime import datetime

import pytest

from arcade import SECOND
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
    class Clock(datetime):
        now = classmethod(lambda cls: datetime(2030, 1, 1, 23))

    monkeypatch.setattr("arcade.services.sound.datetime", Clock)
    walk = output_walk(bench(config=config))
    for part in ("Speaker", "Buzzer"):
        walk.tap("red")
        assert walk.text.startswith(f"{part} {reason}")


def test_the_white_screen_takes_turns_with_its_label(bench):
    walk = output_walk(bench())
    walk.tap(*["blue"] * 20)
    assert set("".join(walk.board.oled.pixels())) == {"#"}

    walk.until(lambda: "Every pixel" in walk.machine.frame.text, limit=3 * SECOND)
