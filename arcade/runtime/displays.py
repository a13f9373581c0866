"""Builds the drivers of the screens that are fitted. None touches the bus until it is updated."""

from arcade.api.frame import Frame
from arcade.config.keys import Config
from arcade.config.tables import as_table
from arcade.drivers.arduino.driver import Arduino
from arcade.drivers.device import Device
from arcade.drivers.i2c import OpenBus
from arcade.drivers.oled.driver import Oled
from arcade.names import Clock


def panels_of(config: Config, open_bus: OpenBus, clock: Clock) -> dict[str, Device[Frame]]:
    """The screens that the Pi drives itself, by their tables' names."""
    panels: dict[str, Device[Frame]] = {}
    if config.oled:
        panels["oled"] = Oled(open_bus, clock, **as_table(config.oled))
    if config.lcd:
        from arcade.drivers.lcd.driver import Lcd

        panels["lcd"] = Lcd(open_bus, clock, **as_table(config.lcd))
    return panels


def arduino_of(config: Config, open_bus: OpenBus, clock: Clock) -> Arduino | None:
    return Arduino(open_bus, clock, **as_table(config.arduino)) if config.arduino else None
