"""Pins as the config spells them."""

from functools import cache
from typing import Any, NamedTuple

from gpiozero.pins.pi import PiBoardInfo

from arcade.api.settings import Configurable, Setting, read_table
from arcade.names import UserError
from arcade.text.language import phrase

HEADERS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # the labels of the header's own chip
I2C_PINS = {0: (0, 1), 1: (2, 3)}  # SDA and SCL, by bus
FIXED_PULL_UPS = I2C_PINS[1]  # the board has 1.8k on each, for I2C
_LEVEL = Setting("low", choices=("low", "high"))


class I2cAddress(Setting[int]):
    def __init__(self, default: int, *, help: str = "") -> None:
        super().__init__(default, low=0x08, high=0x77, label=phrase("I2C address"), help=help)

    def show(self, value: Any) -> str:
        return f"0x{value:02X}"


class Gpio(Configurable):
    factory = Setting(
        "gpiod",
        choices=("gpiod", "lgpio", "rpigpio"),
        label=phrase("Pin driver"),
        help=phrase("Leave it at gpiod, unless the system is an old one."),
    )


class Chip(NamedTuple):
    """One of the kernel's GPIO chips, other than the header."""

    label: str
    address: int | None = None  # on its I2C bus, to tell it from others of its kind

    def __str__(self) -> str:
        return self.label if self.address is None else f"{self.label} at {self.address:#04x}"


class Pin(NamedTuple):
    gpio: int  # the BCM number, or the number of the chip's line
    active_high: bool
    own_pull: str | None = None
    chip: Chip | None = None

    @property
    def pull(self) -> str:
        """An input's resistor: "up", "down" or "none"."""
        return self.own_pull or ("down" if self.active_high else "up")

    def __str__(self) -> str:
        return f"line {self.gpio} of {self.chip}" if self.chip else f"GPIO{self.gpio}"


@cache
def header() -> Any:
    """gpiozero's description of the 40-pin header, which every Pi since 2014 shares."""
    return PiBoardInfo.from_revision(0xC03114).headers["J8"]


class PinSetting(Setting[Pin | None]):
    """A pin in any of gpiozero's spellings, `{ pin = 13, active = "high" }`, or false."""

    def __init__(
        self, gpio: int | None, *, active: str, required: bool = False, label: str = "", help: str = ""
    ) -> None:
        self.active_high = active == "high"
        self.required = required
        super().__init__(None if gpio is None else Pin(gpio, self.active_high), label=label, help=help)

    def read(self, raw: Any, where: str) -> Pin | None:
        if raw is False and not self.required:
            return None
        table = read_table(raw, ("pin", "active"), where) if isinstance(raw, dict) else {"pin": raw}
        if "pin" not in table and self.default is None:
            raise UserError(f"{where} has no default pin", "add one, as in { pin = 14 }")
        gpio = read_gpio(table.get("pin", self.default and self.default.gpio), where)
        if "active" in table:
            return Pin(gpio, _LEVEL.read(table["active"], f"{where}.active") == "high")
        return Pin(gpio, self.active_high)

    def write(self, value: Pin | None) -> Any:
        if value is None:
            return False
        if value.active_high == self.active_high:
            return value.gpio
        return {"pin": value.gpio, "active": "high" if value.active_high else "low"}


def read_gpio(raw: Any, where: str) -> int:
    spelt = str(raw).strip().upper()
    cure = 'give a BCM number from 0 to 27, or a name such as "GPIO5" or "BOARD29"'
    for pin in header().pins.values():
        if spelt in pin.names:
            if "gpio" not in pin.interfaces:
                raise UserError(f"{where}: {raw} is a {pin.name} pin, not a GPIO", cure)
            return int(pin.name.removeprefix("GPIO"))
    raise UserError(f"{where}: {raw!r:.60} is not a GPIO", cure)
