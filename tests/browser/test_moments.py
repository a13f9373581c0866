"""What the daemon tells the page that the cabinet is doing."""

from arcade.appliance.virtual_page import moment_of
from arcade.names import SECOND
from arcade.runtime.door import Controls
from tests.browser.plays import EXAMPLES


def test_from_the_menu_through_a_game_and_to_sleep(bench):
    cabinet = bench()
    for step, moment in [
        (lambda: None, "menu"),
        (lambda: cabinet.tap("yellow"), "screen"),
        (lambda: cabinet.tap("yellow", "green"), "game"),
        (lambda: cabinet.hold("black", 3 * SECOND), "menu"),
        (lambda: cabinet.tap("launch"), "pinball"),
        (lambda: cabinet.tap("target1", "drain"), "ranked"),
        (lambda: cabinet.wait(6 * SECOND), "signing"),
        (lambda: cabinet.wait(25 * SECOND), "over"),
        (lambda: cabinet.wait(200 * SECOND), "attract"),
        (lambda: cabinet.wait(600 * SECOND), "asleep"),
    ]:
        step()
        assert moment_of(Controls(cabinet.machine)) == moment


def test_a_cabinet_with_one_game_has_no_menu(bench):
    for example, moment in ("pinball", "greeting"), ("yut", "blank"):
        cabinet = bench(config=(EXAMPLES / f"configs/{example}.toml").read_text())
        assert moment_of(Controls(cabinet.machine)) == moment


def test_pinball_sleeps_between_balls(bench):
    table = bench("pinball")
    table.wait(601 * SECOND)

    assert moment_of(Controls(table.machine)) == "asleep"
