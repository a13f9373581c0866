"""An Arduino with a TFT screen and a buzzer."""

from arcade.config.screens import ArduinoKeys as ArduinoKeys

PART = ArduinoKeys
