"""A part that nobody sells: a needle on I2C that points at the number of lit lamps."""

from arcade.api.settings import Setting
from arcade.config.kinds import OnI2c
from arcade.config.pins import I2cAddress, PinSetting


class GaugeKeys(OnI2c):
    label = "Lamp gauge"

    address = I2cAddress(0x51)
    light = PinSetting(14, active="high", label="Light pin")
    degrees = Setting(10, low=1, high=45, label="Degrees for each lamp")
