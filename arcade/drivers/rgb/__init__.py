"""An RGB LED with a pin for each colour, or some pixels that stand in for one."""

from arcade.config.kinds import Part
from arcade.config.pins import Pin, PinSetting
from arcade.config.pixel_runs import FirstPixel, PixelCount, PixelRun
from arcade.text.language import phrase


class RgbKeys(Part):
    label = phrase("RGB LED")

    red = PinSetting(17, active="high", required=True, label=phrase("Red"))
    green = PinSetting(27, active="high", required=True, label=phrase("Green"))
    blue = PinSetting(22, active="high", required=True, label=phrase("Blue"))
    pixel = FirstPixel(help=phrase("Give one to use the LED strip in place of the three pins."))
    count = PixelCount(1)

    def pixel_run(self) -> PixelRun | None:
        return None if self.pixel is None else PixelRun(self.pixel, self.count)

    def pins(self) -> dict[str, Pin]:
        return {} if self.pixel_run() else super().pins()
