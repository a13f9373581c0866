"""Parts that the page has never heard of each get a place on it, from a view.js in their own folder."""

from itertools import combinations
from types import SimpleNamespace

import pytest
from PIL import Image

from arcade.names import INPUTS
from tests.browser.driving import until_equal
from tests.browser.stand_in import StandInBoard, serving

pytestmark = pytest.mark.slow

PICTURE = """import { el } from "/dom.js";
export const element = el("img");
export const show = (url) => (url ? (element.src = url) : element.removeAttribute("src"));
"""
TEXT = """import { el } from "/dom.js";
export const element = el("div");
export const show = (degrees) => (element.textContent = degrees ?? "");
"""
# Each one's script, its styles and what its model shows.
MADE_UP = {
    "tv": (PICTURE + 'export const place = "screen", share = 12;', "", Image.new("RGB", (1280, 720), "teal")),
    "matrix": (PICTURE + 'export const place = "banner";', "", Image.new("RGB", (32, 8), "red")),
    "strip": (PICTURE + 'export const place = "strip";', "height: 1rem", Image.new("RGB", (300, 1), "gold")),
    "servo": (TEXT + 'export const place = "gadget";', "background: grey", 90),
}


def fit_made_up_parts(board, folder):
    for name, (script, style, shown) in MADE_UP.items():
        (home := folder / name).mkdir()
        (home / "view.js").write_text(script)
        if style:
            (home / "view.css").write_text(f"[data-part={name}] {{ {style} }}")
        board.config.parts[name] = SimpleNamespace(role="output", home=lambda home=home: home)
        board.models[name] = SimpleNamespace(shown=lambda shown=shown: shown)


def overlap(one, other):
    spans = (("x", "width"), ("y", "height"))
    return all(
        min(one[at] + one[by], other[at] + other[by]) - max(one[at], other[at]) > 1 for at, by in spans
    )


def test_each_has_room_of_its_own_and_follows_its_model(tmp_path, visit):
    board = StandInBoard(INPUTS)
    fit_made_up_parts(board, tmp_path)
    with serving(board) as server:
        page = visit(server.url).page
        for width, height in ((1366, 768), (390, 844), (844, 390)):
            page.set_viewport_size({"width": width, "height": height})
            names = [*MADE_UP, "oled", "arduino", "digits", "rgb", "lamps"]
            boxes = {name: page.locator(f"[data-part={name}]").bounding_box() for name in names}
            boxes["deck"] = page.locator(".deck").bounding_box()

            assert [pair for pair in combinations(boxes, 2) if overlap(*map(boxes.get, pair))] == []
            for box in boxes.values():
                assert 0 <= box["x"] <= width - box["width"] and 0 <= box["y"] <= height - box["height"]
                assert min(box["width"], box["height"]) >= 12
            assert boxes["strip"]["width"] >= 300

        assert page.locator("[data-part=tv]").evaluate("image => image.naturalWidth") == 1280
        board.models["servo"].shown = lambda: 45
        board.on_change()
        until_equal(page.locator("[data-part=servo]").text_content, "45")

    until_equal(page.locator("[data-part=servo]").text_content, "")
