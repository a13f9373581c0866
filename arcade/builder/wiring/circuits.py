"""The drawing's cards, and the little circuit that hangs on a pin."""

from typing import Any

from arcade.builder.header import part_name
from arcade.builder.wiring.sheet import LED_OHMS, contact
from arcade.builder.wiring.svg import CARD, FAINT, PAPER, box, led, line, rail, resistor, switch, text
from arcade.config.parts import RELAY
from arcade.config.pins import Pin

WIDTH, MARGIN, ROW = 960, 24, 28
MIDDLE = WIDTH // 2
COLOURS = {"red": "#d63b3b", "green": "#1f9d55", "blue": "#2f6fde", "yellow": "#c99700", "black": "#4a5563"}
SWITCHES, DIGITS, BUS, BOARD = "#8a5a2b", "#8146c9", "#0e8f9b", "#e4f1e8"

Panel = tuple[int, list[str]]  # its height, and its elements


def circuit(key: str, pin: Pin, side: int, y: int) -> tuple[str, list[str]]:
    """A pin's colour, and what hangs on it."""
    section, name = key.split(".")
    colour = COLOURS.get(name, SWITCHES)
    if section == "inputs":
        end, rests_closed = contact(pin)
        parts = [switch(MIDDLE + 195 * side, y, colour, rests_closed)]
        parts += [text(MIDDLE + 195 * side, y - 14, "NC", "middle", colour, font_size=9)] * rests_closed
        if pin.pull == "none":
            return colour, lead(part_name(key), "sensor", colour, side, y)
    elif name == RELAY:
        return colour, lead("flippers' relay", "driver", colour, side, y)
    else:
        diode = led(MIDDLE + 232 * side, y, side if pin.active_high else -side, colour)
        parts, end = [resistor(MIDDLE + 165 * side, y, LED_OHMS), diode], "GND" if pin.active_high else "3V3"
    wire, label = _wire(part_name(key), colour, side, y)
    return colour, [wire, *parts, rail(MIDDLE + 290 * side, y, end), label]


def _wire(name: str, colour: str, side: int, y: int) -> tuple[str, str]:
    return line(f"M{MIDDLE + 106 * side} {y}h{180 * side}", colour), text(
        MIDDLE + 316 * side, y, name, anchor(side), **_squeezed(name)
    )


def _squeezed(name: str) -> dict[str, Any]:
    """A long name is made to fit the margin."""
    return {"textLength": 136, "lengthAdjust": "spacingAndGlyphs"} if len(name) > 19 else {}


def lead(name: str, signal: str, colour: str, side: int, y: int) -> list[str]:
    """A wire that goes on in one of the panels below."""
    return [*_wire(name, colour, side, y), flag(MIDDLE + 281 * side, y, signal, colour)]


def flag(x: int, y: int, signal: str, colour: str) -> str:
    frame = box(x - 28, y - 9, 56, 18, PAPER, 3, stroke=colour, stroke_width=1.5)
    return frame + text(x, y, signal, "middle", colour, font_size=11, font_weight="bold")


def anchor(side: int) -> str:
    return "start" if side > 0 else "end"


def card(height: int, title: str, about: str) -> list[str]:
    return [
        box(MARGIN, 0, WIDTH - 2 * MARGIN, height, CARD, 12),
        text(MARGIN + 18, 24, title, font_size=16, font_weight="bold"),
        text(WIDTH - MARGIN - 18, 24, about, "end", FAINT, font_size=12),
    ]
