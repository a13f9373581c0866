"""The wiring sheet as SVG: the header with each pin's circuit, then the digits' chain and the I2C bus."""

from collections.abc import Iterator

from arcade.builder.expanders import expanders
from arcade.builder.header import part_name, pin_names
from arcade.builder.wiring.circuits import (
    BOARD,
    BUS,
    COLOURS,
    DIGITS,
    MARGIN,
    MIDDLE,
    ROW,
    WIDTH,
    Panel,
    anchor,
    card,
    circuit,
    flag,
    lead,
)
from arcade.builder.wiring.expander_cards import expander_card, tm1637_card, usb_card
from arcade.builder.wiring.sheet import (
    CHIP_INPUTS,
    CHIP_OUTPUTS,
    LED_OHMS,
    SEGMENT_OHMS,
    digit_signal,
    other_wires,
    screens,
    warnings,
)
from arcade.builder.wiring.svg import (
    FAINT,
    INK,
    PAPER,
    RAILS,
    box,
    dot,
    group,
    line,
    rail,
    resistor,
    tag,
    text,
)
from arcade.config.keys import Config, pins_of
from arcade.config.parts import DigitKeys, ports_of
from arcade.config.pins import I2C_PINS

BARS = "M5 0h24M34 5v24M34 39v24M5 68h24M0 39v24M0 5v24M5 34h24"  # segments a to g
BAR_NAMES = {"a": (17, -12), "b": (46, 17), "c": (46, 49), "d": (17, 81), "e": (-12, 51), "f": (-12, 17)}


def draw(config: Config) -> str:
    panels = [_header(config)]
    if config.digits:
        panels.append(tm1637_card() if config.digits.model == "tm1637" else _digits(config.digits))
    panels += map(expander_card, expanders(config))
    panels += [usb_card(port) for port in ports_of(config.inputs, config.lamps) if not port.chip]
    panels += [_bus(config, bus) for bus in sorted({bus for _, bus, _ in screens(config)})]
    notes = ["The pins take 3.3 V: 5 V destroys them. Wire with the power off.", *warnings(config)]
    panels.append((20 * len(notes), [text(MARGIN, 8 + 20 * n, note) for n, note in enumerate(notes)]))
    y, groups = 0, []
    for height, elements in panels:
        groups.append(group(*elements, transform=f"translate(0 {y})"))
        y += height + 16
    svg = tag(
        "svg",
        tag("title", "The cabinet's wiring"),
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
    return svg.encode("ascii", "xmlcharrefreplace").decode()  # so that no terminal's encoding can spoil it


def _header(config: Config) -> Panel:
    keys = {f"GPIO{pin.gpio}": (key, pin) for key, pin in config.pins().items()}
    wires = {f"GPIO{gpio}": wire for gpio, wire in other_wires(config).items()}
    top = 104
    elements = [
        text(MARGIN, 32, "The cabinet's wiring", font_size=22, font_weight="bold"),
        text(MARGIN, 58, "The Pi's header from above, with the SD card at the top.", fill=FAINT),
        box(MIDDLE - 106, top - 26, 212, 19 * ROW + 52, BOARD, 12),
        box(MIDDLE - 31, top - 17, 62, 19 * ROW + 34, "#39424e"),
    ]
    for number, name in pin_names().items():
        side, y = (-1 if number % 2 else 1), top + (number - 1) // 2 * ROW
        colour = RAILS.get(name)
        parts: list[str] = []
        if name in keys and (key := keys[name][0]).startswith("digits."):
            colour, parts = DIGITS, lead(part_name(key), digit_signal(config, key), DIGITS, side, y)
        elif name in keys:
            colour, parts = circuit(*keys[name], side, y)
        elif name in wires:
            colour, parts = BUS, lead(wires[name], wires[name].split()[-1], BUS, side, y)
        x = MIDDLE + 15 * side
        pad = box(x - 11, y - 11, 22, 22, colour or "#d5dae1", 3 if number == 1 else 11, stroke=PAPER)
        label = text(
            x + 25 * side, y, name, anchor(side), colour or FAINT, font_weight=700 if colour else 400
        )
        numeral = text(x, y, number, "middle", PAPER if colour else INK, font_size=11, font_weight="bold")
        elements.append(group(*parts, pad, numeral, label, id=f"pin{number}"))
    return top + 19 * ROW + 30, elements


def _digits(digits: DigitKeys) -> Panel:
    """One of the four stages, which are all alike."""
    anode = digits.active == "low"
    height, left, right = 300, 260, 420
    elements = card(
        height, "Digits", f"One of four stages. Or use 74HC595s, 3V3 throughout and {LED_OHMS} Ω."
    )
    elements += [
        box(left, 50, right - left, 232, "#39424e"),
        text(left + 12, 266, "74HCT595", fill=PAPER, font_weight="bold"),
        box(600, 50, 220, 202, PAPER, stroke=INK, stroke_width=1.5),
        line("M170 200h-30v9m-9 0h18m-18 6h18m-9 0v9h30", INK, 1.5),
        text(122, 212, "100 nF", "end", FAINT, font_size=12),
    ]
    feeds = [(*leg, leg[0] if role in pins_of(digits) else "GND") for role, leg in CHIP_INPUTS.items()]
    supply = [("/SRCLR", 10, "5V"), ("VCC", 16, "5V"), ("GND", 8, "GND")]
    for row, (signal, number, source) in enumerate(feeds + supply):
        y = 68 + 24 * row + 12 * (row >= len(feeds))
        elements += [
            line(f"M190 {y}H{left}", RAILS.get(source, DIGITS)),
            rail(189, y, source) if source in RAILS else flag(180, y, source, DIGITS),
            text(left - 6, y - 8, number, "end", FAINT, font_size=10),
            text(left + 12, y, signal, fill=PAPER, font_size=12),
        ]
        if row < len(feeds):
            elements.append(
                text(142, y, "every chip" if row else "first chip only", "end", FAINT, font_size=12)
            )
    elements += _segments(digits, right)
    elements += [
        line(f"M{right} 266h60m-7 -5l7 5l-7 5", DIGITS),
        text(right - 12, 266, "QH'", "end", PAPER, font_size=12),
        text(right + 6, 258, 9, fill=FAINT, font_size=10),
        text(
            right + 70, 266, "to SER of the next chip, whose digit is to the right", fill=FAINT, font_size=12
        ),
        text(724, 234, f"common {'anode' if anode else 'cathode'}", "middle", FAINT, font_size=12),
        line("M820 234h50", RAILS["5V" if anode else "GND"]),
        rail(880, 234, "5V" if anode else "GND"),
    ]
    return height, elements


def _segments(digits: DigitKeys, chip: int) -> Iterator[str]:
    for row, ((output, number), segment) in enumerate(
        zip(CHIP_OUTPUTS.items(), digits.segments.split(), strict=True)
    ):
        y = 68 + 24 * row
        yield group(
            line(f"M{chip} {y}H600", INK, 1.5),
            text(chip - 12, y, output, "end", PAPER, font_size=12),
            text(chip + 6, y - 8, number, fill=FAINT, font_size=10),
            resistor(515, y, SEGMENT_OHMS),
            text(610, y, segment, font_weight="bold"),
            id=output,
        )
    names = {**BAR_NAMES, "g": (17, 22), "dp": (52, 81)}
    yield group(
        line(BARS, COLOURS["red"], 6),
        dot(46, 68, COLOURS["red"]),
        *(text(x, y - 1, name, "middle", FAINT, font_size=9) for name, (x, y) in names.items()),
        transform="translate(696 86) scale(1.45)",
    )


def _bus(config: Config, bus: int) -> Panel:
    addresses = {name: address for name, number, address in screens(config) if number == bus}
    lcd = addresses.get("LCD")
    height = (206 if "OLED" in addresses else 170) + (26 if lcd else 0)
    about = "Every GND is joined." if bus in I2C_PINS else "SDA and SCL are the pins that its overlay names."
    elements = card(height, f"I2C bus {bus}", about)
    if lcd:
        words = f"The LCD at {lcd:#04x} has 5V, so its SDA and SCL go to the HV side of a level shifter."
        elements.append(text(MARGIN + 18, height - 20, words))
    end = 480 if "Arduino" in addresses else 0
    for y, signal, drop in ((68, "SDA", 270), (96, "SCL", 320)):
        elements += [line(f"M100 {y}H{end or drop}", BUS), flag(80, y, signal, BUS)]
        if "OLED" in addresses:
            elements += [line(f"M{drop} {y}V126", BUS), dot(drop, y, BUS)]
    if config.oled and "OLED" in addresses:
        elements += [
            line("M170 146h40", RAILS["3V3"]) + rail(160, 146, "3V3"),
            line("M170 172h40") + rail(160, 172, "GND"),
            box(210, 126, 170, 64, "#39424e"),
            *(
                text(x, 138, signal, "middle", PAPER, font_size=10)
                for x, signal in ((270, "SDA"), (320, "SCL"))
            ),
            text(295, 158, "OLED", "middle", PAPER, font_weight="bold"),
            text(
                295,
                176,
                f"{config.oled.model.upper()} at {addresses['OLED']:#04x}",
                "middle",
                PAPER,
                font_size=11,
            ),
        ]
    if "Arduino" in addresses:
        elements += [
            line("M600 68H740M600 96H740", BUS),
            line("M440 124h40", RAILS["3V3"]) + rail(430, 124, "3V3"),
            line("M600 124H740", RAILS["5V"]),
            line("M440 146H740") + rail(430, 146, "GND"),
            box(480, 50, 120, 108, PAPER, stroke=INK, stroke_width=1.5),
            text(540, 74, "Level", "middle", font_weight="bold"),
            text(540, 92, "shifter", "middle", font_weight="bold"),
            text(488, 124, "LV", font_size=11) + text(592, 124, "HV", "end", font_size=11),
            box(740, 50, 178, 108, "#0f6f86"),
            *(
                text(748, y, name, fill=PAPER, font_size=11)
                for y, name in ((68, "A4"), (96, "A5"), (124, "5V"), (146, "GND"))
            ),
            text(845, 84, "Arduino Uno", "middle", PAPER, font_weight="bold"),
            text(845, 104, f"at {addresses['Arduino']:#04x}", "middle", PAPER, font_size=11),
            text(845, 124, "TFT and buzzer", "middle", PAPER, font_size=11),
        ]
    return height, elements
