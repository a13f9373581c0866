"""A row of MAX7219 modules of 8 by 8 LEDs, on SPI, as a screen of one line."""

from typing import Any, NamedTuple, Self

from arcade.api.settings import Setting
from arcade.config.kinds import Part
from arcade.config.pins import Pin, PinSetting
from arcade.names import UserError
from arcade.text.language import phrase


class SpiPins(NamedTuple):
    data: int
    clock: int
    select: int  # its usual one. The overlay can move it
    idle: tuple[int, ...]  # what the overlay takes besides


BUSES = {0: SpiPins(10, 11, 8, ()), 1: SpiPins(20, 21, 18, (19,))}


class MatrixKeys(Part):
    label = phrase("LED matrix")
    role = "screen"
    kernel_pins = ("select",)

    modules = Setting(4, low=1, high=16, label=phrase("Modules of 8 by 8"))
    bus = Setting(
        0,
        choices=BUSES,
        label=phrase("SPI bus"),
        help=phrase("DIN and CLK are GPIO 10 and 11 on bus 0, and GPIO 20 and 21 on bus 1."),
    )
    select = PinSetting(BUSES[0].select, active="low", required=True, label=phrase("CS pin"))
    rotate = Setting(
        -90,
        choices=(-90, 0, 90, 180),
        label=phrase("Turn each module by"),
        unit="{n}°",
        help=phrase("Change it if the letters lie on their sides, or stand on their heads."),
    )
    reverse = Setting(False, label=phrase("DIN is at the right"))
    brightness = Setting(2, low=1, high=8, label=phrase("Brightness"))

    @classmethod
    def read(cls, raw: Any, where: str) -> Self:
        keys = super().read(raw, where)
        spi = BUSES[keys.bus]
        select = keys._values.setdefault("select", Pin(spi.select, False))
        if select.active_high or select.gpio in keys.bus_pins():
            words = f"{where}.select must be active low, and on a pin that is not the bus's own"
            raise UserError(words, f"write select = {spi.select}", key=f"{where}.select")
        return keys

    def device(self) -> str:
        return f"/dev/spidev{self.bus}.0"

    def bus_pins(self) -> dict[int, str]:
        spi = BUSES[self.bus]
        return dict.fromkeys((spi.data, spi.clock, *spi.idle), "SPI")

    def is_small(self) -> bool:
        return True
