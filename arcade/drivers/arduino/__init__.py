"""An Arduino with a TFT screen and a buzzer."""

from arcade.config.kinds import OnI2c
from arcade.config.pins import I2cAddress
from arcade.text.language import phrase


class ArduinoKeys(OnI2c):
    label = phrase("Arduino with a TFT screen")
    role = "screen"
    shows_pictures = True

    address = I2cAddress(0x08)
