"""Servos and coils on the settings page."""

import tomllib

import pytest

from arcade.config.file import load_config
from tests.settings.owner import CODE, sign_in, until
from tests.settings.test_editor import form, refused
from tests.settings.test_settings_page import phone  # noqa: F401


def test_one_is_added_kept_while_its_part_is_off_and_removed(editor):
    page = editor("")
    page.change({"coils": True, "coils.kicker": {"pin": "A1", "pulse_ms": 40}, "coils.bell": {"pin": 2}})
    assert load_config(page.path).coils.entries["kicker"].pulse_ms == 40

    page.change({"coils": False})
    assert load_config(page.path).coils is None
    assert [entry["name"] for entry in form(page)["coils"]["entries"]] == ["kicker", "bell"]

    page.change({"coils": True, "coils.kicker": False})
    assert tomllib.loads(page.path.read_text())["coils"] == {"bell": {"pin": 2}}
    assert "would burn" in refused(page, page.change, {"coils.bell": {"pin": 2, "pulse_ms": 900}})


@pytest.mark.slow
def test_a_phone_fits_a_servo(cabinet, phone):  # noqa: F811
    arcade = cabinet("coils.kicker = 3\n")
    sign_in(phone, arcade.url, CODE)
    phone.get_by_role("link", name="Things that move").click()
    phone.get_by_role("switch", name="Servos").check()
    phone.get_by_role("button", name="Add another").last.click()
    phone.get_by_role("dialog").get_by_role("textbox").fill("gate")
    phone.get_by_role("button", name="Add", exact=True).click()
    phone.get_by_label("Signal pin").select_option(label="GPIO14 (pin 8)")
    phone.get_by_label("Angle when fired").fill("120")
    phone.locator("#save").click()

    until(lambda: "gate" in arcade.path.read_text())
    assert tomllib.loads(arcade.path.read_text())["servos"] == {"gate": {"pin": 14, "active_deg": 120}}
