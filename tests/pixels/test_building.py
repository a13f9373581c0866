"""A builder's way with pixels: the config's refusals, the sheet, the doctor and the output test."""

# ruff: noqa: F811

import re

import pytest

from arcade.config.file import dump_config, load_config, parse_config
from arcade.names import UserError
from arcade.screens.service.outputs import OutputWalk
from arcade.testing import Bench
from tests.builder.scripted import Builder
from tests.builder.test_doctor import pi  # noqa: F401
from tests.builder.test_wiring import wiring, words_by_id  # noqa: F401
from tests.pixels.cabinets import DARK, showing, strip

OVERLAY = "dtoverlay=spi0-0cs,no_miso"


def problems(config):
    with pytest.raises(UserError) as refusal:
        parse_config(config)
    return refusal.value.problems


def test_each_cure_for_the_clash_with_the_digits_works():
    table = "\n[pixels]\ncount = 60"
    cures = [problem.cure for problem in problems(table)]

    for line in re.findall(r"\w+ = false", cures[0]):
        assert parse_config(line + table).pixels
    moves = [re.search(r"move (\S+) to a free pin, such as (\d+)", cure).expand(r"\1 = \2") for cure in cures]
    assert parse_config("\n".join(moves) + table).digits


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ("lamps.red = { pixel = 0 }", "add a [pixels] table"),
        (strip(8, more="lamps.red = { pixel = 6, count = 3 }"), "numbered from 0 to 7"),
        (strip(8, more="lamps.red = { pixel = 1, count = 2 }\nrgb.pixel = 2"), "pixel 2 is used twice"),
        (strip(8, more="lamps.red = { pixel = 1, colour = 'ornage' }"), 'did you mean "orange"'),
        (strip(8, more="lamps.red = { pixel = 1, colour = 'black' }"), "never be seen"),
        (strip(8, more="lamps.red = { pixel = 1, pin = 14 }"), "has no pin"),
        (strip(8, more="lamps.red = { pin = 14, colour = 'red' }"), "no pixel"),
        (strip(8, more="inputs.red = { pixel = 1 }"), "is not a key"),
        (strip(8, "pin = 14"), "write pin = 10"),
        (strip(1001), "from 1 to 1000"),
        (strip(600, "max_ma = 500"), "600 mA even when dark"),
    ],
)
def test_what_cannot_work_is_refused(config, words):
    assert words in "\n".join(map(str, problems(config)))


def test_the_flippers_relay_is_no_pixel():
    with pytest.raises(UserError, match="off at power-on"):
        Bench(config=strip(8, more="lamps.flippers = { pixel = 0 }"))


def test_the_longest_strip_lights_with_no_other_key():
    with Bench(showing(pixels=["red"] * 1000), config=strip(1000, "")) as bench:
        assert DARK not in bench.pixels


def test_a_dump_reads_back_the_same_and_an_led_on_pixels_frees_its_pins():
    config = parse_config(strip(9, more="rgb.pixel = 0\nlamps.a = { pixel = 2, count = 3, colour = 'tan' }"))

    assert parse_config(dump_config(config, {})).pixel_runs() == config.pixel_runs() != {}
    assert not [key for key in config.pins() if key.startswith("rgb")]


def test_the_sheet_has_the_shifter_the_supply_and_the_boot_lines(wiring):
    config = strip(300, "max_ma = 3000", "lamps.red = { pixel = 3, count = 2 }")
    sheet = " ".join(wiring(config).split())

    for words in (
        "74AHCT125",
        "1A (2) GPIO10 (pin 19)",
        "4 A fuse",
        OVERLAY,
        "bufsiz",
        "pixels 3 to 4: red lamp",
    ):
        assert words in sheet
    assert words_by_id(wiring(config, "--svg"), "data-leg")["DIN"] == ["1Y (3)", "330 Ω", "DIN"]
    assert "bufsiz" not in wiring(strip(158)) and "bufsiz" in wiring(strip(159))


def test_the_doctor_leads_from_no_spi_to_a_strip_that_is_ready(pi):
    pi.config.write_text(strip(300))
    pi.fails("there is no /dev/spidev0.0", OVERLAY)

    pi.file("dev/spidev0.0").chmod(0o666)
    pi.file("sys/module/spidev/parameters/bufsiz", "32768\n")
    pi.fails("SPI has GPIO8 (inputs.yellow)", f"put {OVERLAY} in")  # SPI was turned on in the usual way

    pi.file("boot/firmware/config.txt", f"{OVERLAY}\n")
    pi.passes("lacks core_freq=250 and core_freq=500", "a line of its own", "ready for 300")
    pi.file("sys/module/spidev/parameters/bufsiz", "4096\n")
    pi.fails("spidev.bufsiz=32768", "cmdline.txt")

    pi.config.write_text("")
    pi.fails("SPI has GPIO10 (digits.data)", f"take {OVERLAY} out")


def test_the_output_test_lights_the_strip_in_the_colour_that_it_names_and_within_the_limit():
    with Bench(config="defaults = false\noled = true\ninputs.blue = 7\n[pixels]\nbrightness = 100") as bench:
        machine = bench.machine
        machine.go(OutputWalk(machine.scene.context, None, machine.config))
        seen = {}
        for _ in range(8):
            bench.tap("blue")
            seen[" ".join(bench.text.split()[:2])] = set(bench.pixels)

    # 440 mA are left for 60 pixels: 93 of 255 for one colour, and 31 for each of three.
    assert (seen["Strip red"], seen["Strip blue"], seen["Strip white"]) == (
        {"#5d0000"},
        {"#00005d"},
        {"#1f1f1f"},
    )


def test_the_set_up_leaves_the_pixels_and_their_bus_alone(tmp_path):
    config = strip(8, more="lamps.red = { pixel = 0 }\nrgb.pixel = 1")
    (path := tmp_path / "arcade.toml").write_text(config)
    builder = Builder(config)
    builder.set_up(path)

    assert load_config(path).pixel_runs() == builder.truth.pixel_runs() != {}
    assert builder.claimed.isdisjoint({10, 11})
