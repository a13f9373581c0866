"""What the chips hold, for the frames that a game gives."""

from random import Random

import pytest
from PIL import ImageColor

from arcade import SECOND, Frame, Game
from arcade.api.colours import channels, checked
from arcade.testing import Bench
from tests.pixels.cabinets import BRIGHT, DARK, showing, strip

OWNED = """
lamps.lane1 = { pixel = 1, colour = "Orange" }
lamps.lane2 = { pixel = 7 }
lamps.red = { pixel = 3, count = 2 }
rgb = { pixel = 6 }
"""


def test_every_css_name_is_the_colour_that_pillow_knows():
    for name in ImageColor.colormap:
        assert tuple(channels(checked(name.upper()))) == ImageColor.getrgb(name)


@pytest.mark.parametrize(
    ("outputs", "words"),
    [
        ({"rgb": "ornage"}, 'did you mean "orange"'),
        ({"rgb": ["red"]}, "one colour"),
        ({"pixels": "red"}, "list"),
        ({"pixels": [(255, 0, 0)]}, "#rrggbb"),
        ({"pixels": [[255, 0, 0]]}, "list of up to"),
        ({"pixels": ["#f00"]}, "#rrggbb"),
        ({"pixels": ["red"] * 1001}, "up to 1000"),
    ],
)
def test_a_frame_refuses_what_is_no_colour(outputs, words):
    with pytest.raises(ValueError, match=words):
        Frame(**outputs)


@pytest.mark.parametrize(
    ("colour", "seen"),
    [
        *[("orange", "yellow"), ("navy", "blue"), ("#FF2000", "red"), ("teal", "cyan"), ("green", "green")],
        *[("purple", "magenta"), ("grey", "white"), ("black", None)],
    ],
)
def test_three_legs_show_the_nearest_colour(colour, seen):
    with Bench(showing(rgb=colour)) as bench:
        assert bench.rgb == seen


def test_the_strip_is_what_the_lamps_and_the_led_leave():
    game = showing(
        lamps=["lane1", "lane2", "red"], rgb="teal", pixels=["#010203", None, "blue", *["lime"] * 9]
    )

    with Bench(game, config=strip(9, more=OWNED)) as bench:
        red = "#ff0000"
        assert bench.pixels == [
            "#010203",
            "#ffa500",
            DARK,
            red,
            red,
            "#0000ff",
            "#008080",
            "#ffffff",
            "#00ff00",
        ]
        assert (bench.lamps, bench.rgb) == (["red", "lane1", "lane2"], "cyan")
        assert bench.machine.scene.host.pixels == 4
    assert bench.pixels == [DARK] * 9


@pytest.mark.parametrize(
    ("order", "sent"),
    [("grb", "402060"), ("rgb", "204060"), ("bgr", "604020"), ("grbw", "20004020"), ("rgbw", "00204020")],
)
def test_the_chips_get_their_own_order_and_white_goes_to_a_white_led(order, sent):
    with Bench(showing(pixels=["#204060"]), config=strip(1, f"{BRIGHT}\norder = '{order}'")) as bench:
        assert bench.board.models["pixels"].levels.hex() == sent
        assert bench.pixels == ["#204060"]


def test_brightness_is_a_share_of_each_level():
    with Bench(showing(pixels=["#c86400"]), config=strip(2, "")) as bench:
        assert bench.pixels == ["#3c1e00", DARK]


@pytest.mark.parametrize(
    ("count", "order", "max_ma"), [(60, "grb", 500), (1000, "grbw", 3000), (9, "rgb", 20)]
)
def test_no_frame_draws_more_than_the_limit_and_none_is_dimmed_by_much_more(count, order, max_ma):
    class Noise(Game):
        name, title, needs = "noise", "Noise", ("pixels",)

        def view(self, now):
            random = Random(now.steps(SECOND))
            return Frame(lamps=["red"], pixels=[f"#{random.getrandbits(24):06x}" for _ in range(count)])

    keys = f"brightness = 100\norder = '{order}'\nmax_ma = {max_ma}"
    with Bench(Noise, config=strip(count, keys, "lamps.red = { pixel = 0 }")) as bench:
        for _ in range(10):
            drawn = count + sum(bench.board.models["pixels"].levels) * 20 / 255
            assert 0.9 * max_ma < drawn <= max_ma
            bench.wait(SECOND)


def test_a_strip_that_lost_its_power_is_lit_again_within_a_second():
    with Bench(showing(pixels=["red", "blue"]), config=strip(2)) as bench:
        bench.board.models["pixels"].levels = bytes(6)
        bench.wait(SECOND)
        assert bench.pixels == ["#ff0000", "#0000ff"]


@pytest.mark.parametrize(("config", "is_offered"), [("", False), (strip(2), True)])
def test_a_game_may_need_the_strip(config, is_offered):
    with Bench(config=config) as bench:
        assert ("pixels" in bench.machine.config.fitted()) == is_offered


def test_pixels_that_are_all_lamps_are_no_strip():
    with Bench(config=strip(2, more="lamps.red = { pixel = 0, count = 2 }")) as bench:
        assert "pixels" not in bench.machine.config.fitted()
