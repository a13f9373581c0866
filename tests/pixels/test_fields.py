"""An owner with only a phone fits an LED strip, and moves lights onto it."""

# ruff: noqa: F811

import pytest

from arcade.config.file import load_config
from tests.settings.conftest import cabinet  # noqa: F401
from tests.settings.owner import CODE, sign_in, until
from tests.settings.test_settings_page import NO_SCREENS, phone  # noqa: F401

pytestmark = pytest.mark.slow


def test_a_strip_is_fitted_and_takes_a_lamp_and_the_rgb_led(cabinet, phone):
    arcade = cabinet(f"digits = false\n{NO_SCREENS}")
    sign_in(phone, arcade.url, CODE)

    def field(key):
        return phone.locator(f'[data-key="{key}"]')

    phone.get_by_role("link", name="Lamps and digits").click()
    phone.get_by_role("switch", name="LED strip").check()
    field("pixels.count").locator("input").fill("24")
    field("lamps.red").locator("select").select_option(label="On the LED strip")
    field("lamps.red").get_by_label("First pixel").fill("4")
    field("lamps.red").get_by_label("Colour").fill("orange")
    field("rgb.pixel").locator("input").fill("0")
    phone.get_by_role("button", name="Save").click()
    until(lambda: "pixels" in arcade.path.read_text())

    config = load_config(arcade.path)
    assert config.pixel_runs() == {"lamps.red": (4, 1, "orange"), "rgb": (0, 1, "")}
    assert config.pixel_count() == 24
