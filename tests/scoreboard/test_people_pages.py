"""Claims, names and a failing card, by finger on a phone."""

import pytest
from playwright.sync_api import expect

from tests.scoreboard.pages import FITS, press, rows, sign_in
from tests.storage.troubles import locked

pytestmark = pytest.mark.slow


def tap_twice(page, button, ms):
    """The second lands on whatever is then under the finger."""
    expect(button).to_be_enabled()
    box = button.bounding_box()
    for pause in (ms, 0):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(pause)


def test_zoe_is_offered_her_name_and_the_owner_confirms_her_phone_and_hides_her(room, visit):
    room.owner().ok("POST", "/api/night", kind="best", games=["pinball"], names="Zoë")
    room.play_pinball(50)
    phone, owner = visit(room.url), sign_in(visit(f"{room.url}owner"), room.code())
    phone.get_by_label("What is your name?").fill("Zoe")
    press(phone, "Join")
    press(phone, "I am Zoë")
    phone.get_by_role("link", name="Zoë").click()
    expect(phone.locator("main")).to_contain_text("once the owner confirms")
    press(owner, "Confirm phone")
    press(owner.get_by_role("dialog"), "Confirm phone")
    expect(phone.locator("main")).to_contain_text("Best 50")
    press(owner, "Hide")
    phone.goto(room.url)

    expect(phone.locator("#notes")).to_contain_text("has hidden your name")
    expect(phone.locator("#tables")).not_to_contain_text("Zoë")
    assert phone.evaluate(FITS) and owner.evaluate(FITS)


def test_the_pages_say_that_nothing_was_changed_and_show_no_change(room, visit):
    phone, owner = visit(room.url), sign_in(visit(f"{room.url}owner"), room.code())
    phone.get_by_label("What is your name?").fill("Ann")
    expect(owner.locator("#scores")).to_contain_text("No scores yet")
    room.player("Bo")  # the file is made by the first change
    with locked(room.state_dir / "arcade.db"):
        press(phone, "Join")
        owner.locator("#approval").click()
        for page in (phone, owner):
            expect(page.get_by_role("alert")).to_contain_text("nothing was changed")

    expect(phone.get_by_label("What is your name?")).to_have_value("Ann")
    expect(owner.locator("#approval")).not_to_be_checked()


def test_a_pupil_who_missed_every_light_does_not_look_absent(room, visit):
    teacher = sign_in(visit(f"{room.url}lesson"), room.code())
    room.owner().ok("POST", "/api/night", kind="lesson", names="Ann\nBo", turns=1, seats=1)
    room.tap("green")
    room.until(lambda: room.scores)
    expect(teacher.locator("#pupils")).to_contain_text("Played")

    assert rows(teacher, "#pupils") == [
        ["Ann", *["\N{EN DASH}"] * 3],
        ["Played, but answered no light"],
        ["Bo", "Mark away"],
    ]
