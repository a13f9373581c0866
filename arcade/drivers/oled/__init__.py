"""An OLED screen."""

from typing import Any, Self

from arcade.api.settings import Setting
from arcade.config.kinds import OnI2c
from arcade.config.pins import I2cAddress
from arcade.names import UserError
from arcade.text.language import phrase

ONLY_HEIGHT = {"sh1107": 64, "ch1115": 64, "ssd1316": 32}  # the other chips come on glass of both heights


class OledKeys(OnI2c):
    label = phrase("OLED screen")
    role = "screen"
    shows_pictures = True

    address = I2cAddress(0x3C, help=phrase("Most are at 0x3C, and some at 0x3D."))
    model = Setting(
        "ssd1306",
        choices=("ssd1306", "sh1106", "ssd1305", "ssd1309", "ssd1315", "ssd1316", "sh1107", "ch1115"),
        label=phrase("Chip"),
        help=phrase("If the picture is noise, try sh1106, or the chip that the seller names."),
    )
    height = Setting(64, choices=(64, 32), label=phrase("Height in pixels"))
    two_colour = Setting(False, label=phrase("The top rows are yellow"))
    upside_down = Setting(False, label=phrase("Upside down"))

    @classmethod
    def read(cls, raw: Any, where: str) -> Self:
        oled = super().read(raw, where)
        if (height := ONLY_HEIGHT.get(oled.model, oled.height)) != oled.height:
            key = f"{where}.height"
            raise UserError(f"the {oled.model} has {height} rows of pixels", f"set {key} = {height}", key=key)
        return oled

    def is_small(self) -> bool:
        return self.height < 64
