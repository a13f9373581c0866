import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from arcade.config.file import parse_config
from tests.builder.scripted import shuffled

# The header's GPIO numbers, from Raspberry Pi's documentation, by pin.
HEADER = """
    3V3 5V  2 5V  3 GND  4 14  GND 15  17 18  27 GND  22 23  3V3 24  10 GND
    9 25  11 8  GND 7  0 1  5 GND  6 12  13 GND  19 16  26 20  GND 21
"""
PINS = {n: f"GPIO{name}" if name.isdigit() else name for n, name in enumerate(HEADER.split(), start=1)}
NUMBERS = {name: number for number, name in PINS.items()}
BARE = "lamps = false\nrgb = false\ndigits = false\noled = false\narduino = false\naudio = false"


@pytest.fixture
def wiring(cli, tmp_path):
    def run(config, *flags):
        (tmp_path / "arcade.toml").write_text(config)
        status, output, errors = cli("wiring", "--config", tmp_path / "arcade.toml", *flags)
        assert (status, errors) == (0, "")
        return output

    return run


def words_by_id(svg, attribute="id"):
    groups = ElementTree.fromstring(svg).iterfind(f".//*[@{attribute}]")
    return {group.get(attribute): [word for word in group.itertext() if word.strip()] for group in groups}


def test_the_manuals_diagram_is_current(wiring):
    picture = Path(__file__).parents[2] / "docs/pictures/wiring.svg"

    assert picture.read_text() == wiring("", "--svg"), "run: arcade wiring --svg > docs/pictures/wiring.svg"


def test_the_sheet_has_the_whole_header_and_fits_a_terminal(wiring):
    sheet = wiring("")
    rows = re.findall(r"(\w+) +(\d+) [*.] [*.] (\d+) +(\w+)", sheet)

    assert {int(n): name for a, m, k, b in rows for n, name in ((m, a), (k, b))} == PINS
    assert "red button   GPIO5 29 * . 30 GND" in sheet
    assert "I2C SDA   GPIO2  3 * . 4  5V" in sheet
    assert max(map(len, sheet.splitlines())) <= 80


@pytest.mark.parametrize("seed", range(3))
def test_the_sheet_and_the_drawing_follow_the_config(wiring, seed):
    config = parse_config(shuffled(seed))
    sheet, drawn = wiring(shuffled(seed)), words_by_id(wiring(shuffled(seed), "--svg"))

    for key, pin in config.pins().items():
        section, name = key.split(".")
        number = NUMBERS[f"GPIO{pin.gpio}"]
        words = drawn[f"pin{number}"]
        (row,) = re.findall(rf".*GPIO{pin.gpio} \(pin {number}\).*", sheet)
        assert words[-2:] == [str(number), f"GPIO{pin.gpio}"]
        assert all(name in text for text in (sheet if section == "digits" else row, " ".join(words)))
        if section != "digits":
            rail = "3V3" if pin.active_high == (section == "inputs") else "GND"
            assert row.endswith(rail) and rail in words
            assert ("330 ohms" in row) == ("330 Ω" in words) == (section != "inputs")
    segments = config.digits.segments.split()
    assert re.findall(r"(\w+) +74HCT595: Q[A-H] .*560 ohm", sheet) == segments
    assert re.findall(r"74HCT595: Q(\w) \((\d+)", sheet) == list(
        zip("ABCDEFGH", ["15", *"1234567"], strict=True)
    )
    legs = words_by_id(wiring(shuffled(seed), "--svg"), "data-leg")
    assert [legs[segment][0][:2] for segment in segments] == [f"Q{letter}" for letter in "ABCDEFGH"]
    for key, leg in {
        "data": "SER (14)",
        "clock": "SRCLK (11)",
        "latch": "RCLK (12)",
        "enable": "/OE (13)",
    }.items():
        gpio = f"GPIO{getattr(config.digits, key).gpio}"
        assert legs[leg][0] == gpio and f"{leg} {gpio} " in " ".join(sheet.split())
    common = "common anode 5V" if config.digits.active == "low" else "common cathode GND"
    assert common in " ".join(sheet.split())


@pytest.mark.parametrize("flags", [(), ("--svg",)])
def test_parts_that_are_not_fitted_are_left_out(wiring, flags):
    assert not re.search("lamp|RGB|595|I2C|OLED|Arduino|speaker", wiring(BARE, *flags))
    assert "OLED" not in wiring("oled = false", *flags)
    assert "shifter" not in wiring("arduino = false", *flags)
    assert "overlay" in wiring("oled.bus = 3", *flags)


@pytest.mark.parametrize(
    ("config", "warning"),
    [
        ("inputs.red = 14\nlamps.red = 5", "GPIO5 is pulled up at power-on, so lamps.red may glow"),
        ('lamps.red = { active = "low" }', "GPIO18 is pulled down at power-on, so lamps.red may glow"),
        ("digits.enable = 14", "GPIO14 is pulled down at power-on, so the digits may show rubbish"),
        ("digits.enable = false", "With /OE tied to GND"),
    ],
)
def test_a_pin_that_lights_something_at_power_on_is_pointed_out(wiring, config, warning):
    assert warning in wiring(config)
    assert warning in wiring(config, "--svg")
    assert "until the arcade starts" not in wiring("")
