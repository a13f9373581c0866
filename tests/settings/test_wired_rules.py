"""A game's table of switches on the settings page, in Chromium."""

import tomllib

import pytest

from tests.settings.owner import CODE, PHONE, sign_in, until

pytestmark = pytest.mark.slow


def test_an_owner_turns_a_machine_on_and_changes_what_its_switches_are_worth(cabinet, browser):
    arcade = cabinet("oled = false\narduino = false\naudio = false\n")
    with browser.new_context(**PHONE) as context:
        sign_in(page := context.new_page(), arcade.url, CODE)
        page.get_by_role("link", name="Games and rules").click()
        page.get_by_role("link", name="Throws").click()
        page.locator('[data-key="games.throws"] input').check()
        table = page.locator(".worths")
        table.locator("select").first.select_option(label="None")
        table.locator("select").last.select_option(label="Drain")
        table.locator("input").nth(4).fill("-5")
        page.get_by_role("button", name="Save").click()
        saved = until(lambda: tomllib.loads(arcade.path.read_text()).get("games"))

    assert saved["throws"] == {"points": {"target2": 20, "target3": 30, "target4": 50, "drain": -5}}
