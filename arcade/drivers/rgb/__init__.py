"""An RGB LED with a pin for each colour."""

from arcade.config.kinds import Part
from arcade.config.pins import Wire
from arcade.text.language import phrase


class RgbKeys(Part):
    label = phrase("RGB LED")

    red = Wire(17, active="high", required=True, label=phrase("Red"))
    green = Wire(27, active="high", required=True, label=phrase("Green"))
    blue = Wire(22, active="high", required=True, label=phrase("Blue"))
