"""Each colour hangs on its pin as a lamp does."""

from arcade.drivers.rgb import RgbKeys
from arcade.kit.circuit import Circuit


def circuits(keys: RgbKeys) -> list[Circuit]:
    return [] if keys.pixel_run() else [Circuit("RGB LED", leds=list(keys.pins().values()))]
