"""The backpack has a PCF8574 or a PCF8574A, and the display has only the letters of its ROM."""

from arcade.drivers.lcd.driver import can_show
from arcade.kit.probe import Probe

PROBE = Probe(addresses=(0x27, 0x3F), can_show=can_show)
