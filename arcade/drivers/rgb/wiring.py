"""Each colour hangs on its pin as a lamp does."""

from collections.abc import Iterator

from arcade.drivers.rgb import RgbKeys
from arcade.kit.circuit import Circuit


def circuits(keys: RgbKeys) -> Iterator[Circuit]:
    yield Circuit("RGB LED", leds=list(keys.pins().values()))
