"""A character display."""

from arcade.api.settings import Setting
from arcade.config.kinds import OnI2c
from arcade.config.pins import I2cAddress
from arcade.text.language import phrase


class LcdKeys(OnI2c):
    label = phrase("Character LCD")
    role = "screen"

    address = I2cAddress(0x27, help=phrase("Most are at 0x27, and some at 0x3F."))
    columns = Setting(16, choices=(16, 20), label=phrase("Letters in a line"))
    rows = Setting(2, choices=(2, 4), label=phrase("Lines"))

    def is_small(self) -> bool:
        return True
