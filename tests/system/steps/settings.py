"""The settings page, in Chromium, through the unit's sandbox."""

from tests import needs
from tests.browser.driving import chromium
from tests.settings.owner import CODE, PHONE, change_a_pin_a_rule_and_the_language, sign_in
from tests.system.qemu import CONFIG

START = f"""# Class 7B
[web]
enabled = true
owner_code = "{CODE}"
"""


def level(pi, gpio):
    return pi.run(f"cat /run/header/sim_gpio{gpio}/value")


def open_settings(pi, browser):
    pi.await_log("the scoreboard is at")
    page = browser.new_context(**PHONE).new_page()
    sign_in(page, pi.connect(), CODE)
    return page


def test_a_pin_a_rule_and_the_language_are_changed_and_outlast_a_reboot(borrowed):
    pi = borrowed
    pi.start_with(START)
    with chromium(needs.program("chromium", "chromium")) as browser:
        change_a_pin_a_rule_and_the_language(open_settings(pi, browser))

        pi.cut_power()
        pi.boot()

        page = open_settings(pi, browser)
        page.locator("html[lang=de] a[href='#doctor']").click()
        page.locator("li.note", has_text="pin factory").wait_for()
        page.evaluate("location.hash = 'games/pinball'")
        assert page.locator('[data-key="games.pinball.balls"] select').input_value() == "3"
        page.evaluate("location.hash = 'test'")
        page.locator(".tiles button").nth(1).click()  # the green lamp
        pi.expect(lambda: (level(pi, 14), level(pi, 19)), ("1", "0"))
        pi.tap("red")
        page.locator("[data-input=red].tried").wait_for()
        page.evaluate("location.hash = ''")
        pi.expect(lambda: level(pi, 14), "0")

    assert "# Class 7B" in pi.run(f"cat {CONFIG}")
    pi.tap("launch")
    pi.await_status("Playing Pinball")
    for _ in range(2):
        pi.tap("drain", "launch")
    assert pi.scores() == []
    pi.tap("drain")
    pi.expect(lambda: len(pi.scores()), 1)
