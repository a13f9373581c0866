"""The keys of the screens, which are all on an I2C bus."""

from arcade.api.settings import Configurable, Setting
from arcade.config.pins import I2cAddress
from arcade.config.tables import Part
from arcade.text.language import phrase


class OnI2c(Configurable):
    bus = Setting(
        1, high=255, label=phrase("I2C bus"), help=phrase("Bus 1 is on pins 3 and 5 of the header.")
    )
    address: Setting[int]


class OledKeys(OnI2c):
    address = I2cAddress(0x3C, help=phrase("Most are at 0x3C, and some at 0x3D."))
    model = Setting(
        "ssd1306",
        choices=("ssd1306", "sh1106"),
        label=phrase("Chip"),
        help=phrase("If the picture is noise, try the other one."),
    )
    height = Setting(64, choices=(64, 32), label=phrase("Height in pixels"))
    two_colour = Setting(False, label=phrase("The top rows are yellow"))
    upside_down = Setting(False, label=phrase("Upside down"))


class LcdKeys(OnI2c):
    address = I2cAddress(0x27, help=phrase("Most are at 0x27, and some at 0x3F."))
    columns = Setting(16, choices=(16, 20), label=phrase("Letters in a line"))
    rows = Setting(2, choices=(2, 4), label=phrase("Lines"))


class ArduinoKeys(OnI2c):
    address = I2cAddress(0x08)


class LcdPart(Part[LcdKeys]):
    """It is not fitted unless the config has its table."""

    def __init__(self, *, label: str) -> None:
        super().__init__(LcdKeys, label=label)
        self.default = None
