"""What is on each pin of the header, and how each part is wired."""

import textwrap
from collections.abc import Iterator

from arcade.builder.computer import BOOT_CONFIG
from arcade.builder.expanders import INEXACT, Expander, expanders
from arcade.builder.header import is_normally_closed, number_of, part_name, pin_names, place
from arcade.config.clashes import OUTPUT_ONLY
from arcade.config.keys import Config, pins_of
from arcade.config.parts import RELAY, ports_of
from arcade.config.pins import I2C_PINS, Pin

LED_OHMS = 330
LED_MA, HEADER_MA = 4, 50  # what an LED draws through that resistor, and what all the pins may give together
SEGMENT_OHMS = 560  # for a 74HCT595 at 5 V
# The 74HC595's pins, from its datasheet. Bit 7 is sent last, so it stops at QA.
CHIP_INPUTS = {"data": ("SER", 14), "clock": ("SRCLK", 11), "latch": ("RCLK", 12), "enable": ("/OE", 13)}
TM1637_INPUTS = {"data": "DIO", "clock": "CLK"}
CHIP_OUTPUTS = {"QA": 15, "QB": 1, "QC": 2, "QD": 3, "QE": 4, "QF": 5, "QG": 6, "QH": 7}
LAST_PULLED_UP = 8  # until a program claims them, GPIO 0 to 8 are pulled up and the rest down


def screens(config: Config) -> Iterator[tuple[str, int, int]]:
    """The name, bus and address of each one that is fitted."""
    for name, part in sorted(config.screens().items(), reverse=True):
        yield "Arduino" if name == "arduino" else name.upper(), part.bus, part.address


def other_wires(config: Config) -> dict[int, str]:
    """What is on the pins that no key names, by GPIO: the I2C buses, and the expanders' interrupts."""
    known = [expander for expander in expanders(config) if expander.is_known]
    numbers = {bus for _, bus, _ in screens(config)} | ({1} if known else set())
    buses = [I2C_PINS[bus] for bus in numbers if bus in I2C_PINS]
    wires = {gpio: f"I2C {wire}" for gpios in buses for gpio, wire in zip(gpios, ("SDA", "SCL"), strict=True)}
    return wires | {
        e.interrupt: f"expander {e.address:#04x} {e.interrupt_leg}" for e in known if e.interrupt is not None
    }


def contact(pin: Pin) -> tuple[str, bool]:
    """The rail that an input's switch goes to, and whether it is normally closed."""
    return "3V3" if pin.pull == "down" else "GND", is_normally_closed(pin)


def digit_signal(config: Config, key: str) -> str:
    role = key.removeprefix("digits.")
    return TM1637_INPUTS[role] if _is_tm1637(config) else CHIP_INPUTS[role][0]


def _is_tm1637(config: Config) -> bool:
    return config.digits is not None and config.digits.model == "tm1637"


def warnings(config: Config) -> Iterator[str]:
    for key, pin in config.pins().items():
        lights = key.startswith(("lamps.", "rgb.")) or key == "digits.enable"
        if lights and pin.active_high == (pin.gpio <= LAST_PULLED_UP):
            what = "the digits may show rubbish" if key == "digits.enable" else f"{key} may glow"
            pull = "up" if pin.active_high else "down"
            yield f"GPIO{pin.gpio} is pulled {pull} at power-on, so {what} until the arcade starts."
    if (leds := len(pins_of(config.lamps)) + len(pins_of(config.rgb))) * LED_MA > HEADER_MA:
        yield (
            f"{leds} LEDs draw about {leds * LED_MA} mA, and the header gives {HEADER_MA}: "
            "use a driver chip, or move some to an expander."
        )
    for expander in expanders(config):
        yield from _expander_warnings(expander)
    if config.digits and not (config.digits.enable or _is_tm1637(config)):
        yield "With /OE tied to GND, the digits may show rubbish until the arcade starts."


def _expander_warnings(expander: Expander) -> Iterator[str]:
    chip, port = expander.chip, expander.port
    if port.inputs:
        yield f"{chip}: {INEXACT}"
    if expander.is_known and port.inputs and expander.interrupt is None:
        yield f"No pin is spare for the interrupt of {chip}: move something off the header."
    for name, pin in port.inputs.items():
        if expander.is_known and pin.pull == "down":
            yield f"The {chip.label} cannot pull down, so inputs.{name} needs 10k to GND."
        if "mcp" in chip.label and pin.gpio % 8 == 7:
            yield f"Microchip allows {expander.leg(pin.gpio)} as an output only: move inputs.{name}."
    if chip.label in OUTPUT_ONLY and any(pin.active_high for pin in port.lamps.values()):
        yield f'The {chip.label} can only sink current, so give its lamps active = "low".'


def write_sheet(config: Config) -> str:
    sections = [["The header from above, with the SD card at the top", "", *_header(config)]]
    sections += [[title, *(f"  {line}" for line in lines)] for title, lines in _parts(config) if lines]
    return "\n\n".join("\n".join(line.rstrip() for line in section) for section in sections)


def _header(config: Config) -> Iterator[str]:
    uses = {f"GPIO{gpio}": wire for gpio, wire in other_wires(config).items()}
    uses |= {f"GPIO{pin.gpio}": part_name(key) for key, pin in config.pins().items()}
    names, width = pin_names(), max([18, *map(len, uses.values())])
    for odd in range(1, len(names), 2):
        left, right = names[odd], names[odd + 1]
        marks = " ".join("*" if name in uses else "." for name in (left, right))
        middle = f"{left:>6} {odd:2} {marks} {odd + 1:<2} {right:6}"
        yield f"{uses.get(left, ''):>{width}}  {middle}  {uses.get(right, '')}"


def _parts(config: Config) -> Iterator[tuple[str, list[str]]]:
    def rows(section: str) -> list[str]:
        return [
            f"{part_name(key):15} {place(pin.gpio):17}{_circuit(config, key, pin)}"
            for key, pin in config.pins().items()
            if key.startswith(section)
        ]

    yield "Inputs: a long lead wants a 10k pull resistor, and a button 100 nF across it", rows("inputs.")
    yield "Lamps: an arcade lamp needs a driver in place of the LED", rows("lamps.")
    yield "RGB LED", rows("rgb.")
    if _is_tm1637(config):
        yield "Digits: a TM1637 module, with VCC on 3V3 (not 5V), and GND", rows("digits.")
    else:
        yield "Digits: four 74HCT595s", rows("digits.") + _digits(config)
    for expander in expanders(config):
        yield f"Expander: {expander.chip}", _expander(config, expander)
    for port in ports_of(config.inputs, config.lamps):
        if not port.chip:
            keys = [f"{part_name(f'inputs.{name}'):15} {key.name}" for name, key in port.inputs.items()]
            yield f"USB {port.device}".strip() + ": any socket, at any time", keys
    yield "I2C", [line for screen in screens(config) for line in _screen(*screen)]
    yield "Sound", ["A powered speaker on the jack, HDMI or a USB sound card"] if config.audio else []
    cautions = ["The pins take 3.3 V: 5 V destroys them. Wire with the power off.", *warnings(config)]
    yield (
        "Take care",
        [line for words in cautions for line in textwrap.wrap(words, 88, subsequent_indent="  ")],
    )


def _circuit(config: Config, key: str, pin: Pin) -> str:
    section, name = key.split(".")
    if section == "inputs":
        if pin.pull == "none":
            return f"a sensor that goes {'to 3.3 V' if pin.active_high else 'low'}, with no pull"
        end, rests_closed = contact(pin)
        return f"{'normally closed ' * rests_closed}switch to {end}"
    if section == "digits" and _is_tm1637(config):
        return digit_signal(config, key)
    if name == RELAY:
        return "the relay's driver, with 10k to GND; never a coil"
    if section == "digits":
        signal, number = CHIP_INPUTS[name]
        return f"{signal} (chip pin {number}) of {'the first chip' if name == 'data' else 'every chip'}"
    return f"{LED_OHMS} ohms, then " + (
        "anode; cathode to GND" if pin.active_high else "cathode; anode to 3V3"
    )


def _expander(config: Config, expander: Expander) -> list[str]:
    wired = {f"inputs.{name}": pin for name, pin in expander.port.inputs.items()}
    wired |= {f"lamps.{name}": pin for name, pin in expander.port.lamps.items()}
    rows = [
        f"{part_name(key):15} {expander.leg(pin.gpio):17}{_circuit(config, key, pin)}"
        for key, pin in wired.items()
    ]
    if not expander.is_known:
        return [*rows, f"Load its overlay in {BOOT_CONFIG}. Switches need its interrupt wire."]
    straps = ", ".join(f"A{bit} to {'3V3' if expander.address >> bit & 1 else 'GND'}" for bit in range(3))
    reset = " and /RESET" if "mcp" in expander.chip.label else ""
    rows += [f"VDD{reset} to 3V3, VSS to GND, SDA to pin 3 and SCL to pin 5", straps]
    if expander.interrupt is not None:
        rows.append(f"{expander.interrupt_leg} to {place(expander.interrupt)}")
    return [*rows, f"In {BOOT_CONFIG}: {expander.overlay}"]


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
    more = {
        "OLED": "VCC to 3V3, and GND",
        "LCD": "through a level shifter; VCC to 5V, and GND",
        "Arduino": "through a level shifter to A4 and A5; GND shared",
    }[name]
    return [f"{f'{name} at {address:#04x}':17}{wires},", f"{'':17}{more}"]
