"""The wiring sheet as SVG: the header with what hangs on each pin, then a card for all that is beyond it."""

from arcade.builder.expanders import ExpanderWiring, expanders
from arcade.builder.wiring import svg
from arcade.builder.wiring.cards import MARGIN, WIDTH, Section, card, circuit_card
from arcade.builder.wiring.sheet import cautions, circuits, contact, leads
from arcade.builder.wiring.svg import BUS, CHIP, FAINT, INK, PAPER, RAILS, box, group, label, line, text
from arcade.config.keys import Config
from arcade.config.parts import RELAY
from arcade.config.pins import Pin
from arcade.kit.circuit import LED_OHMS, Passive
from arcade.kit.header import part_name, pin_names

MIDDLE, ROW = WIDTH // 2, 28
COLOURS = {"red": "#d63b3b", "green": "#1f9d55", "blue": "#2f6fde", "yellow": "#c99700", "black": "#4a5563"}
SWITCHES, BOARD = "#8a5a2b", "#e4f1e8"


def draw(config: Config) -> str:
    sections = [_header(config), *map(_expander_card, expanders(config))]
    sections += [
        circuit_card(each) for each in circuits(config) if each.components or each.notes or each.boot
    ]
    sections.append(svg.paragraphs(MARGIN, 8, cautions(config)))
    y, groups = 0, []
    for height, elements in sections:
        groups.append(group(*elements, transform=f"translate(0 {y})"))
        y += height + 16
    picture = svg.tag(
        "svg",
        svg.tag("title", "The cabinet's wiring"),
        box(0, 0, WIDTH, y, PAPER, 0),
        *groups,
        xmlns="http://www.w3.org/2000/svg",
        width=WIDTH,
        height=y,
        viewBox=f"0 0 {WIDTH} {y}",
        font_family="DejaVu Sans, Verdana, sans-serif",
        font_size=13,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    return picture.encode("ascii", "xmlcharrefreplace").decode()  # which no terminal's encoding can spoil


def _header(config: Config) -> Section:
    keys = {str(pin): (key, pin) for key, pin in config.pins().items()}
    onward, top = leads(config), 104
    elements = [
        text(MARGIN, 32, "The cabinet's wiring", font_size=22, font_weight="bold"),
        text(MARGIN, 58, "The Pi's header from above, with the SD card at the top.", fill=FAINT),
        box(MIDDLE - 106, top - 26, 212, 19 * ROW + 52, BOARD, 12),
        box(MIDDLE - 31, top - 17, 62, 19 * ROW + 34, CHIP),
    ]
    for number, name in pin_names().items():
        side, y = (-1 if number % 2 else 1), top + (number - 1) // 2 * ROW
        colour = RAILS.get(name)
        parts: list[str] = []
        if name in onward:
            colour = svg.SIGNAL if name in keys else BUS
            parts = _wire(*onward[name], colour, side, y)
        elif name in keys:
            colour, parts = _on_pin(*keys[name], side, y)
        x = MIDDLE + 15 * side
        pad = box(x - 11, y - 11, 22, 22, colour or "#d5dae1", 3 if number == 1 else 11, stroke=PAPER)
        gpio = text(x + 25 * side, y, name, _away(side), colour or FAINT, font_weight=700 if colour else 400)
        numeral = text(x, y, number, "middle", PAPER if colour else INK, font_size=11, font_weight="bold")
        elements.append(group(*parts, pad, numeral, gpio, id=f"pin{number}"))
    return top + 19 * ROW + 30, elements


def _on_pin(key: str, pin: Pin, side: int, y: int) -> tuple[str, list[str]]:
    """The colour of a switch's or a lamp's pin, and what hangs on it."""
    section, name = key.split(".", 1)
    colour = COLOURS.get(name, SWITCHES)
    if section == "inputs" and pin.pull == "none":
        end, parts = "sensor", []
    elif section == "inputs":
        end, rests_closed = contact(pin)
        parts = [svg.switch(MIDDLE + 195 * side, y, colour, rests_closed)]
    elif name == RELAY:
        return colour, _wire("flippers' relay", "driver", colour, side, y)
    else:
        resistor = svg.passive(MIDDLE + 165 * side, y, Passive("resistor", f"{LED_OHMS} Ω"))
        led = svg.diode(MIDDLE + 232 * side, y, side if pin.active_high else -side, colour)
        end, parts = "GND" if pin.active_high else "3V3", [resistor, led]
    return colour, _wire(part_name(key), end, colour, side, y, *parts)


def _wire(name: str, end: str, colour: str, side: int, y: int, *parts: str) -> list[str]:
    return [
        line(f"M{MIDDLE + 106 * side} {y}h{180 * side}", colour),
        *parts,
        label(MIDDLE + (290 if end in RAILS else 281) * side, y, end, colour),
        text(MIDDLE + 316 * side, y, name, _away(side), INK, **svg.within(136, name)),
    ]


def _away(side: int) -> str:
    return "start" if side > 0 else "end"


def _expander_card(expander: ExpanderWiring) -> Section:
    """Laid out as the header is: each line with its circuit, the first half on the left."""
    pins, top = sorted(expander.pins.items(), key=lambda item: item[1].gpio), 72
    rows, pitch = (len(pins) + 1) // 2, ROW
    if any(map(expander.resistor, expander.pins)):
        pitch, top = 2 * ROW, top + ROW
    elements = [box(MIDDLE - 106, 50, 212, top + (rows - 1) * pitch - 28, CHIP)]
    for n, (key, pin) in enumerate(pins):
        side, y = (-1 if n < rows else 1), top + n % rows * pitch
        leg = text(MIDDLE + 96 * side, y, expander.leg(pin.gpio), _away(-side), PAPER, font_size=12)
        pull = _pull_resistor(rail, side, y) if (rail := expander.resistor(key)) else []
        elements.append(group(*_on_pin(key, pin, side, y)[1], *pull, leg, id=key))
    return card(top + (rows - 1) * pitch + ROW + 6, f"Expander: {expander.chip}", elements)


def _pull_resistor(rail: str, side: int, y: int) -> list[str]:
    """It branches off between the chip and the switch."""
    x, above = MIDDLE + 130 * side, y - 26
    return [
        line(f"M{x} {y}V{above}h{160 * side}", RAILS[rail]),
        svg.dot(x, y, RAILS[rail]),
        svg.passive(MIDDLE + 238 * side, above, Passive("resistor", "10 kΩ")),
        label(MIDDLE + 290 * side, above, rail, RAILS[rail]),
    ]
