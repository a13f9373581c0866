"""An RGB LED with a pin for each colour."""

from arcade.config.parts import RgbKeys as RgbKeys

PART = RgbKeys
