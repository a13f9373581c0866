from datetime import datetime

import pytest

from arcade import MS, SECOND, spell
from tests.play import play_ball


def is_dark(bench):
    return (bench.text, bench.lamps, bench.digits, bench.board.arduino.rows()) == ("", [], spell("    "), [])


def test_after_a_minute_the_attract_show_has_the_high_scores(bench):
    menu = bench()
    play_ball(menu, "target1")
    menu.hold("black", 2100 * MS)

    assert menu.until(lambda: "Press any button" in menu.text) == pytest.approx(60 * SECOND, abs=200 * MS)
    menu.until(lambda: "Pinball 1. --- 120" in menu.text)
    assert len(menu.lamps) == 1


@pytest.mark.parametrize("button", ["green", "black", "blue"])
def test_after_ten_minutes_it_is_dark_and_the_first_press_only_wakes_it(bench, button):
    menu = bench()
    menu.wait(599 * SECOND)
    assert not is_dark(menu)
    menu.wait(2 * SECOND)
    assert is_dark(menu)
    assert menu.machine.step() is None

    menu.tap(button)
    assert menu.text.startswith("Simon Says Blue next")


def test_a_press_in_the_menu_puts_the_show_off(bench):
    menu = bench()
    menu.wait(59 * SECOND)
    menu.tap("blue")
    menu.wait(59 * SECOND)

    assert menu.text.startswith("Lightgame Blue next")


def test_a_launch_in_the_dark_starts_its_ball(bench):
    menu = bench(config="menu.dark_s = 5")
    menu.wait(6 * SECOND)
    assert is_dark(menu)
    play_ball(menu, "target1")

    assert menu.scores == [120]


@pytest.mark.parametrize(
    ("hours", "time", "heard"),
    [
        ("22:00-07:00", "21:59", True),
        ("22:00-07:00", "22:00", False),
        ("22:00-07:00", "06:59", False),
        ("22:00-07:00", "07:00", True),
        ("9:00 - 15:30", "12:00", False),
        ("20:00-24:00", "00:00", True),
    ],
)
def test_quiet_hours_mute_the_speaker_and_the_buzzer(bench, monkeypatch, hours, time, heard):
    monkeypatch.setattr(
        "arcade.storage.system_clock.time", datetime.fromisoformat(f"2030-01-01T{time}").timestamp
    )
    menu = bench(config=f'menu.quiet_hours = "{hours}"')
    menu.tap("blue", "green")

    assert [source for source, notes in menu.sounds if notes] == (["speaker", "buzzer"] if heard else [])
