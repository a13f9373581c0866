"""What is on each pin of the header, and how each part is wired."""

import textwrap
from collections.abc import Iterator

from arcade.builder.header import number_of, part_name, pin_names, place
from arcade.config.keys import Config, pins_of
from arcade.config.pins import I2C_PINS, Pin

LED_OHMS = 330
SEGMENT_OHMS = 560  # for a 74HCT595 at 5 V
# The 74HC595's pins, from its datasheet. Bit 7 is sent last, so it stops at QA.
CHIP_INPUTS = {"data": ("SER", 14), "clock": ("SRCLK", 11), "latch": ("RCLK", 12), "enable": ("/OE", 13)}
CHIP_OUTPUTS = {"QA": 15, "QB": 1, "QC": 2, "QD": 3, "QE": 4, "QF": 5, "QG": 6, "QH": 7}
LAST_PULLED_UP = 8  # until a program claims them, GPIO 0 to 8 are pulled up and the rest down


def screens(config: Config) -> Iterator[tuple[str, int, int]]:
    """The name, bus and address of each one that is fitted."""
    for name, part in (("OLED", config.oled), ("Arduino", config.arduino)):
        if part:
            yield name, part.bus, part.address


def bus_wires(config: Config) -> dict[int, str]:
    """SDA or SCL, by GPIO."""
    buses = [I2C_PINS[bus] for _, bus, _ in screens(config) if bus in I2C_PINS]
    return {gpio: wire for gpios in buses for gpio, wire in zip(gpios, ("SDA", "SCL"), strict=True)}


def warnings(config: Config) -> Iterator[str]:
    for key, pin in config.pins().items():
        lights = key.startswith(("lamps.", "rgb.")) or key == "digits.enable"
        if lights and pin.active_high == (pin.gpio <= LAST_PULLED_UP):
            what = "the digits may show rubbish" if key == "digits.enable" else f"{key} may glow"
            pull = "up" if pin.active_high else "down"
            yield f"GPIO{pin.gpio} is pulled {pull} at power-on, so {what} until the arcade starts."
    if config.digits and not config.digits.enable:
        yield "With /OE tied to GND, the digits may show rubbish until the arcade starts."


def write_sheet(config: Config) -> str:
    sections = [["The header from above, with the SD card at the top", "", *_header(config)]]
    sections += [[title, *(f"  {line}" for line in lines)] for title, lines in _parts(config) if lines]
    return "\n\n".join("\n".join(line.rstrip() for line in section) for section in sections)


def _header(config: Config) -> Iterator[str]:
    uses = {f"GPIO{gpio}": f"I2C {wire}" for gpio, wire in bus_wires(config).items()}
    uses |= {f"GPIO{pin.gpio}": part_name(key) for key, pin in config.pins().items()}
    names = pin_names()
    for odd in range(1, len(names), 2):
        left, right = names[odd], names[odd + 1]
        marks = " ".join("*" if name in uses else "." for name in (left, right))
        middle = f"{left:>6} {odd:2} {marks} {odd + 1:<2} {right:6}"
        yield f"{uses.get(left, ''):>18}  {middle}  {uses.get(right, '')}"


def _parts(config: Config) -> Iterator[tuple[str, list[str]]]:
    def rows(section: str) -> list[str]:
        return [
            f"{part_name(key):16}{place(pin.gpio):17}{_circuit(key, pin)}"
            for key, pin in config.pins().items()
            if key.startswith(section)
        ]

    yield "Inputs: a long lead wants a 10k pull resistor, and a button 100 nF across it", rows("inputs.")
    yield "Lamps: an arcade lamp needs a driver in place of the LED", rows("lamps.")
    yield "RGB LED", rows("rgb.")
    yield "Digits: four 74HCT595s", rows("digits.") + _digits(config)
    yield "I2C", [line for screen in screens(config) for line in _screen(*screen)]
    yield "Sound", ["A powered speaker on the jack, HDMI or a USB sound card"] if config.audio else []
    yield "Take care", ["The pins take 3.3 V: 5 V destroys them. Wire with the power off.", *warnings(config)]


def _circuit(key: str, pin: Pin) -> str:
    section, name = key.split(".")
    if section == "inputs":
        return f"switch to {'3V3' if pin.active_high else 'GND'}"
    if section == "digits":
        signal, number = CHIP_INPUTS[name]
        return f"{signal} (chip pin {number}) of {'the first chip' if name == 'data' else 'every chip'}"
    return f"{LED_OHMS} ohms, then " + (
        "anode; cathode to GND" if pin.active_high else "cathode; anode to 3V3"
    )


def _digits(config: Config) -> list[str]:
    if not config.digits:
        return []
    common = "anode to 5V" if config.digits.active == "low" else "cathode to GND"
    grounded = "GND (8)" if "enable" in pins_of(config.digits) else "GND (8) and /OE (13)"
    words = (
        f"The first chip has the leftmost digit, and each QH' (9) feeds the next chip's SER (14). VCC (16) "
        f"and /SRCLR (10) go to 5V, and {grounded} to ground, with 100 nF at each chip. Each digit's common "
        f"{common}. Each segment has {SEGMENT_OHMS} ohms (or use 74HC595s, "
        f"3V3 throughout and {LED_OHMS} ohms):"
    )
    return [
        *textwrap.wrap(words, 76),
        "output   " + "".join(f"{name:4}" for name in CHIP_OUTPUTS),
        "chip pin " + "".join(f"{number:<4}" for number in CHIP_OUTPUTS.values()),
        "segment  " + "".join(f"{segment:4}" for segment in config.digits.segments.split()),
    ]


def _screen(name: str, bus: int, address: int) -> list[str]:
    wires = f"SDA and SCL to the pins of bus {bus}'s overlay"
    if bus in I2C_PINS:
        wires = "SDA to pin {} and SCL to pin {}".format(*map(number_of, I2C_PINS[bus]))
    more = "VCC to 3V3, and GND" if name == "OLED" else "through a level shifter to A4 and A5; GND shared"
    return [f"{f'{name} at {address:#04x}':17}{wires},", f"{'':17}{more}"]
