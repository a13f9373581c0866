"""Chromium plays machines of a builder's own, with one mouse or the keys that the page shows."""

import pytest

from tests.browser.driving import daemon, until, until_equal
from tests.games.test_recipes import recipe
from tests.pixels.cabinets import table_of_44

pytestmark = pytest.mark.slow


def test_skee_ball_by_the_keys_on_its_switches(tmp_path, visit):
    with daemon(tmp_path, recipe("skee-ball").replace("balls = 9", "balls = 3")) as url:
        visitor = visit(url)
        visitor.read("Skee-ball")
        visitor.tap("Green")
        until_equal(visitor.instruction, "Press the labelled switches, as a ball or a player would.")
        for hole in ("Ring 50", "Gutter", "Corner"):
            visitor.tap(hole)

        visitor.read("Game over 150")


def test_one_mouse_lifts_the_loop_touches_the_wire_and_finishes(tmp_path, visit):
    with daemon(tmp_path, recipe("buzz-wire")) as url:
        visitor = visit(url)
        visitor.read("Buzz wire")
        visitor.button("Green").click()
        until(lambda: visitor.instruction().startswith("Press Left post to leave it"))
        post = visitor.button("Left post")
        for words in ("0 touches", "Go when ready", "0 touches"):
            post.click()
            visitor.read(words)
        visitor.button("Wire").click()
        visitor.read("1 touch")
        assert post.get_attribute("aria-pressed") == "true"
        visitor.button("Right post").click()

        visitor.read("Game over")
        until_equal(lambda: post.get_attribute("class"), "switch")


def test_simon_on_one_ring(tmp_path, visit):
    with daemon(tmp_path, recipe("ring")) as url:
        visitor = visit(url)
        until_equal(visitor.lamps, ["green"])
        visitor.flashes()
        visitor.tap("Green")
        (first,) = until(visitor.flashes)
        until_equal(visitor.lamps, [])
        with visitor.holding(first):
            until_equal(
                lambda: visitor.page.locator("#pixels").get_attribute("aria-label"), "LED strip: 6 lit"
            )
        lit = []

        assert (
            until(lambda: lit.extend(visitor.flashes()) or lit, lambda lit: len(lit) >= 3)[:2] == [first] * 2
        )


def test_a_table_with_44_pixel_lamps_and_six_digits(tmp_path, visit):
    with daemon(tmp_path, table_of_44(tmp_path)) as url:
        visitor = visit(url)
        visitor.read("Inserts")
        visitor.tap("Launch")
        until(lambda: len(visitor.lamps()) == 4)
        for n in "1234":
            visitor.tap(f"Target {n}")

        until_equal(visitor.digits, list("123400"))
        until(lambda: len(visitor.lamps()) > 30)
