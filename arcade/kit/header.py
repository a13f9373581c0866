"""The 40-pin header, and what a builder calls the things on it."""

from arcade.config.kinds import kind_of
from arcade.config.pins import Pin, header
from arcade.names import BUTTONS

BOOT_CONFIG = "/boot/firmware/config.txt"
BOOT_CMDLINE = "/boot/firmware/cmdline.txt"
SPI_WITHOUT_INPUTS = "dtoverlay=spi0-0cs,no_miso"  # it takes GPIO 10 and 11, and leaves 7, 8 and 9 free
LAST_PULLED_UP = 8  # until a program claims them, GPIO 0 to 8 are pulled up and the rest down


def is_slim_spi(line: str) -> bool:
    """Whether a line of config.txt turns SPI0 on with no more pins than a part of ours needs."""
    return line.startswith("dtoverlay=spi0-") and line.endswith(",no_miso")


def pin_names() -> dict[int, str]:
    """GPIO17, GND, 3V3 or 5V, by the number on the header."""
    return {number: pin.name for number, pin in sorted(header().pins.items())}


def place(gpio: int) -> str:
    number = next(number for number, name in pin_names().items() if name == f"GPIO{gpio}")
    return f"GPIO{gpio} (pin {number})"


def is_normally_closed(pin: Pin) -> bool:
    """Whether an input is pressed when its contact opens, and leaves the pin to its pull resistor."""
    return pin.pull == ("up" if pin.active_high else "down")


def active_at_power_on(pin: Pin) -> str:
    """Why an output is on until the arcade starts, or nothing if it is not."""
    is_on = pin.active_high == (pin.gpio <= LAST_PULLED_UP)
    return f"{pin} is pulled {'up' if pin.active_high else 'down'} at power-on" if is_on else ""


def part_name(key: str) -> str:
    """The name of what a pin's key, such as `lamps.red`, is wired to."""
    section, _, name = key.partition(".")
    if name in ("", "pin") and section not in ("inputs", "lamps"):
        return kind_of(section).label
    if section == "inputs":
        return f"{name} button" if name in BUTTONS else f"{name} switch"
    return f"{name} lamp" if section == "lamps" else f"{kind_of(section).label}: {name}"
