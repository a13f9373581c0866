"""The chip models, against their datasheets and luma.oled."""

from functools import partial
from types import SimpleNamespace

import pytest
from luma.core.render import canvas
from luma.oled.device import sh1107

from arcade.drivers.oled.model import Panel

UPRIGHT_AND_ON = [0xA1, 0xC8, 0x8D, 0x14, 0xAF]


def command(panel, *codes):
    panel.write(bytes([0x00, *codes]))


def cleared(model):
    panel = Panel(model)
    command(panel, *UPRIGHT_AND_ON)
    for page in range(8):
        command(panel, 0xB0 | page, 0x00, 0x10)
        panel.write(b"\x40" + bytes(132))
    return panel


def lit(panel):
    return {(x, y) for y, row in enumerate(panel.pixels()) for x, pixel in enumerate(row) if pixel == "#"}


@pytest.mark.parametrize(
    ("model", "codes", "expected"),
    [
        ("ssd1306", [0xB1, 0x0F, 0x17], {(127, 8), (0, 9), (1, 10)}),
        ("ssd1306", [0x20, 0, 0x21, 4, 5, 0x22, 1, 2], {(4, 8), (5, 9), (4, 18)}),
        ("ssd1306", [0x20, 1, 0x21, 4, 5, 0x22, 1, 2], {(4, 8), (4, 17), (5, 10)}),
        ("sh1106", [0xB1, 0x01, 0x10], {(0, 9), (1, 10)}),
    ],
)
def test_addressing(model, codes, expected):
    panel = cleared(model)
    command(panel, *codes)
    panel.write(bytes([0x40, 1, 2, 4]))
    assert lit(panel) == expected


def test_an_ssd1306_is_dark_without_its_charge_pump():
    panel = Panel("ssd1306")
    command(panel, 0xAF)
    assert not lit(panel)
    command(panel, 0x8D, 0x14)
    assert lit(panel)


def test_control_bytes_can_alternate_in_one_write():
    panel = cleared("ssd1306")
    before = panel.bytes_received
    panel.write(bytes([0x80, 0xB0, 0x80, 0x00, 0x80, 0x10, 0x40, 1, 1]))
    assert (lit(panel), panel.bytes_received - before) == ({(0, 0), (1, 0)}, 10)


def test_an_sh1107_on_its_side_shows_what_luma_draws_a_quarter_turned(monkeypatch):
    monkeypatch.setattr("atexit.register", lambda hook: None)
    panel, points = Panel("sh1107"), {(0, 0), (127, 1), (9, 63), (70, 20)}
    link = SimpleNamespace(
        command=partial(command, panel), data=lambda data: panel.write(bytes([0x40, *data]))
    )

    with canvas(sh1107(link, rotate=1)) as draw:
        draw.point(list(points), fill=1)

    assert lit(panel) == points
