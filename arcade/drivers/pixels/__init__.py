"""A strip or a ring of WS2812s and their kin, on the data pin of SPI0."""

from typing import Any, Self

from arcade.api.settings import Setting
from arcade.config.kinds import Part
from arcade.config.pins import PinSetting
from arcade.config.pixel_runs import PixelCount
from arcade.names import UserError
from arcade.text.language import phrase

MOSI, SCLK = 10, 11
CHANNEL_MA, DARK_MA = 20, 1  # what one colour of a pixel draws at its brightest, and a pixel that is dark
LEAST_LIGHT_MA = 250  # what the default limit leaves for light, however many pixels there are
ORDERS = ("grb", "rgb", "brg", "rbg", "gbr", "bgr", "grbw", "rgbw")


class PixelKeys(Part):
    label = phrase("LED strip")

    count = PixelCount(60)
    pin = PinSetting(MOSI, active="high", required=True, label=phrase("Data pin"))
    order = Setting(
        "grb",
        choices=ORDERS,
        label=phrase("Order of the colours"),
        help=phrase("Change it if the test shows the wrong colours. A strip with a white LED is grbw."),
    )
    brightness = Setting(30, low=1, high=100, label=phrase("Brightness"), unit="{n} %")
    max_ma = Setting(
        500,
        low=10,
        high=100_000,
        label=phrase("Current limit"),
        unit="{n} mA",
        help=phrase("What the strip's supply can give. A frame that would draw more is dimmed."),
    )

    @classmethod
    def read(cls, raw: Any, where: str) -> Self:
        keys = super().read(raw, where)
        if keys.pin != cls.pin.default:
            words = f"{where}.pin: only SPI can time the pixels, and its data pin is GPIO{MOSI}, active high"
            raise UserError(words, f"wire them there, and write pin = {MOSI}", key=f"{where}.pin")
        dark = keys.count * DARK_MA
        keys._values.setdefault("max_ma", max(cls.max_ma.default, dark + LEAST_LIGHT_MA))
        if keys.max_ma <= dark:
            words = f"{where}.max_ma is {keys.max_ma}, but {keys.count} pixels draw {dark} mA even when dark"
            raise UserError(words, "raise it to what their supply can give", key=f"{where}.max_ma")
        return keys

    def bus_pins(self) -> dict[int, str]:
        return dict.fromkeys((MOSI, SCLK), "SPI")

    def pixel_count(self) -> int:
        return self.count
