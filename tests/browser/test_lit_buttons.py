"""The page's buttons: they light with their lamps, and the instruction calls them by their names."""

import pytest

from tests.browser.driving import daemon, until_equal

pytestmark = pytest.mark.slow


def light(board, *lamps):
    board.lamps = lamps
    board.on_change()


def test_a_button_lights_with_the_lamp_of_its_name(board, server, visit):
    page = visit(server.url).page
    for lamps in (["red", "blue"], ["target2"], []):
        light(board, *lamps)
        until_equal(
            lambda: page.eval_on_selector_all(".glowing", "all => all.map((b) => b.dataset.input)"), lamps
        )


def test_two_flashes_show_as_two_though_the_server_never_saw_the_dark(board, server, visit):
    visitor = visit(server.url)
    light(board, "red")
    until_equal(visitor.lamps, ["red"])
    visitor.flashes()

    server.call(lambda: (light(board), light(board, "red")))  # on its own thread, so it cannot look between

    until_equal(visitor.flashes, ["red"])


def test_the_instruction_names_the_buttons_that_there_are(visit, tmp_path):
    with daemon(tmp_path, "inputs = { green = false, start = 6, pad2 = 14 }\nmenu.next = 'pad2'") as url:
        assert visit(url).instruction().startswith("Red and Pad 2 browse, and Start starts.")
