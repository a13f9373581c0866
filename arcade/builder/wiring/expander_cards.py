"""The drawing's cards for what is not on the header itself: expanders, USB buttons and a TM1637."""

from arcade.builder.expanders import Expander
from arcade.builder.header import part_name
from arcade.builder.wiring.circuits import (
    BUS,
    DIGITS,
    MARGIN,
    MIDDLE,
    ROW,
    Panel,
    anchor,
    card,
    circuit,
    flag,
)
from arcade.builder.wiring.svg import FAINT, PAPER, RAILS, box, group, line, rail, text
from arcade.config.parts import Port

CHIP = "#39424e"


def expander_card(expander: Expander) -> Panel:
    """Laid out as the header is: each line with its circuit, the first half on the left."""
    port, top = expander.port, 72
    keys = [(f"inputs.{name}", pin) for name, pin in port.inputs.items()]
    keys += [(f"lamps.{name}", pin) for name, pin in port.lamps.items()]
    rows = (len(keys) + 1) // 2
    bottom = top + rows * ROW
    height = bottom + (66 if expander.is_known else 6)
    about = f"In config.txt: {expander.overlay}" if expander.is_known else "Load its overlay in config.txt."
    elements = card(
        height, str(expander.chip).replace(expander.chip.label, expander.chip.label.upper()), about
    )
    elements.append(box(MIDDLE - 106, top - 22, 212, rows * ROW + 16, CHIP))
    for n, (key, pin) in enumerate(sorted(keys, key=lambda item: item[1].gpio)):
        side, y = (-1 if n < rows else 1), top + n % rows * ROW
        leg = text(MIDDLE + 96 * side, y, expander.leg(pin.gpio), anchor(-side), PAPER, font_size=12)
        elements.append(group(*circuit(key, pin, side, y)[1], leg, id=key))
    if expander.is_known:
        elements += _supply(expander, bottom - 6)
    return height, elements


def _supply(expander: Expander, top: int) -> list[str]:
    legs = [("VDD", "3V3"), ("VSS", "GND"), ("SDA", "SDA"), ("SCL", "SCL")]
    legs += [("/RESET", "3V3")] if "mcp" in expander.chip.label else []
    legs += [(f"A{bit}", "3V3" if expander.address >> bit & 1 else "GND") for bit in range(3)]
    if expander.port.inputs:
        legs.append(
            (expander.interrupt_leg, f"GPIO{'?' if expander.interrupt is None else expander.interrupt}")
        )
    left = MIDDLE - 33 * len(legs)
    elements = [box(left, top - 6, 66 * len(legs), 28, CHIP)]
    for n, (leg, source) in enumerate(legs):
        x = left + 33 + 66 * n
        elements += [
            text(x, top + 9, leg, "middle", PAPER, font_size=11),
            line(f"M{x} {top + 22}v18", RAILS.get(source, BUS)),
            rail(x, top + 48, source) if source in RAILS else flag(x, top + 48, source, BUS),
        ]
    return elements


def usb_card(port: Port) -> Panel:
    height = 50 + 22 * -(-len(port.inputs) // 2)
    elements = card(height, f"USB {port.device}".strip(), "Any USB socket, at any time.")
    for n, (name, key) in enumerate(port.inputs.items()):
        x, y = MARGIN + 18 + n % 2 * 440, 56 + n // 2 * 22
        elements += [text(x, y, part_name(f"inputs.{name}")), text(x + 220, y, key.name, fill=FAINT)]
    return height, elements


def tm1637_card() -> Panel:
    elements = card(160, "Digits", "Never give it 5 V: it pulls the Pi's pins up to its supply.")
    elements += [box(360, 48, 240, 98, CHIP), text(500, 97, "TM1637", "middle", PAPER, font_weight="bold")]
    for row, (leg, source) in enumerate((("CLK", "CLK"), ("DIO", "DIO"), ("VCC", "3V3"), ("GND", "GND"))):
        y = 62 + 23 * row
        elements += [
            line(f"M290 {y}H360", RAILS.get(source, DIGITS)),
            rail(280, y, source) if source in RAILS else flag(280, y, source, DIGITS),
            text(370, y, leg, fill=PAPER, font_size=12),
        ]
    return 160, elements
