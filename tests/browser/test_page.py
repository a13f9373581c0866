"""The page in Chromium, on a board that notes its edges."""

import pytest

from arcade.names import BUTTONS, COLOURS, INPUTS
from tests.browser.driving import PHONE, until, until_equal
from tests.browser.stand_in import StandInBoard, serving

pytestmark = pytest.mark.slow

NAMES = [name.replace("target", "target ") for name in INPUTS]
EVERY_TAP = " ".join(f"+{name} -{name}" for name in INPUTS)


def test_every_button_works_by_its_labelled_key_and_by_mouse(board, server, visit):
    visitor = visit(server.url)

    for name in NAMES:
        visitor.page.mouse.click(**visitor.centre(name))
    for name in NAMES:
        visitor.tap(name)

    until_equal(board.edges, f"{EVERY_TAP} {EVERY_TAP}")


def test_every_button_works_by_touch(board, server, visit):
    visitor = visit(server.url, PHONE)

    for name in NAMES:
        visitor.page.touchscreen.tap(**visitor.centre(name))

    until_equal(board.edges, EVERY_TAP)


def test_four_people_share_the_keyboard(board, server, visit):
    visitor = visit(server.url)

    for colour in COLOURS * 2:  # the second time is the keyboard's auto-repeat
        visitor.page.keyboard.down(visitor.key(colour))
    visitor.page.keyboard.up(visitor.key("green"))

    until_equal(board.edges, "+red +green +blue +yellow -green")


def test_fingers_are_counted(board, server, visit):
    visitor = visit(server.url, PHONE)
    screen = visitor.page.context.new_cdp_session(visitor.page)
    red, blue = visitor.centre("red"), visitor.centre("blue")
    fingers = [{**red, "id": 0}, {**red, "x": red["x"] + 9, "id": 1}, {**blue, "id": 2}]

    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    for lifted in 0, 2, 1:
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [fingers[lifted]]})

    until_equal(board.edges, "+red +blue -blue -red")


def test_a_mouse_that_slides_off_still_releases(board, server, visit):
    visitor = visit(server.url)
    mouse = visitor.page.mouse

    mouse.move(**visitor.centre("red"))
    mouse.down()
    mouse.move(**visitor.centre("green"))
    mouse.up()

    until_equal(board.edges, "+red -red")


def test_shortcuts_are_left_to_the_browser(board, server, visit):
    visitor = visit(server.url)

    for modifier in "Control", "Alt", "Meta":
        visitor.page.keyboard.press(f"{modifier}+{visitor.key('green')}")
    visitor.tap("blue")

    until_equal(board.edges, "+blue -blue")


def test_enter_or_a_screen_reader_presses_the_focused_button_and_space_stays_black(board, server, visit):
    visitor = visit(server.url)

    for key in "NumpadEnter", "Tab", "Space", "Enter":
        visitor.page.keyboard.press(key)
    visitor.button("blue").evaluate("button => button.click()")

    until_equal(board.edges, "+green -green +black -black +red -red +blue -blue")


def test_a_blurred_or_closed_tab_releases_its_buttons(board, server, visit):
    visitor = visit(server.url)

    visitor.page.keyboard.down(visitor.key("red"))
    visitor.page.evaluate("dispatchEvent(new Event('blur'))")
    visitor.page.keyboard.down(visitor.key("black"))
    until_equal(board.edges, "+red -red +black")
    visitor.page.close()

    until_equal(board.edges, "+red -red +black -black")


def test_parts_that_are_not_fitted_are_hidden(visit):
    with serving(StandInBoard(BUTTONS, "defaults = false\naudio = false")) as server:
        page = visit(server.url).page
        fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")

    assert page.get_by_role("button").count() == len(BUTTONS)
    assert page.locator("[data-part]:visible").evaluate_all("all => all.map((part) => part.id)") == ["lamps"]
    assert not page.locator(".table").is_visible()
    assert fetched and not any("/views/" in url for url in fetched)


def test_a_builders_own_switches_and_lamps_get_labelled_buttons_and_lights(board, visit):
    board.inputs, board.lamp_names = ("red", "left_ramp2", "constructor", "7"), ("blue", "door", "_")
    with serving(board) as server:
        visitor = visit(server.url)
        for name in "Left ramp 2", "Constructor", "7":
            visitor.button(name).click()
        board.lamps = ("blue", "door")
        board.on_change()

        until_equal(board.edges, "+left_ramp2 -left_ramp2 +constructor -constructor +7 -7")
        until_equal(visitor.lamps, ["blue", "door"])
        assert visitor.page.locator(".lamp[data-lamp]:visible").count() == 3


def test_mistakes_are_shown_as_text_until_they_are_mended(server, visit):
    server.show_mistakes([{"kind": "error", "file": "a.py", "line": 3, "problem": "<b>bold</b>"}])
    panel = visit(server.url).page.locator("#mistakes")

    assert panel.text_content() == "Error in a.py, line 3<b>bold</b>"
    server.show_mistakes([])
    until(panel.is_hidden)
