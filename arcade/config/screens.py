"""The keys of the screens, which are all on an I2C bus."""

from arcade.api.settings import Configurable, Setting
from arcade.config.tables import Part


class OnI2c(Configurable):
    bus = Setting(1, high=255)
    address: Setting[int]


class OledKeys(OnI2c):
    address = Setting(0x3C, low=0x08, high=0x77)
    model = Setting("ssd1306", choices=("ssd1306", "sh1106"))
    height = Setting(64, choices=(64, 32))
    two_colour = Setting(False)  # whether the module's top 16 rows are yellow
    upside_down = Setting(False)


class LcdKeys(OnI2c):
    address = Setting(0x27, low=0x08, high=0x77)
    columns = Setting(16, choices=(16, 20))
    rows = Setting(2, choices=(2, 4))


class ArduinoKeys(OnI2c):
    address = Setting(0x08, low=0x08, high=0x77)


class LcdPart(Part[LcdKeys]):
    """It is not fitted unless the config has its table."""

    def __init__(self) -> None:
        super().__init__(LcdKeys)
        self.default = None
