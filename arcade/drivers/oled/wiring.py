"""The OLED runs on 3.3 V, so it goes straight on the bus."""

from collections.abc import Iterator

from arcade.drivers.oled import OledKeys
from arcade.kit.circuit import Circuit, Component, Leg


def circuits(keys: OledKeys) -> Iterator[Circuit]:
    legs = [Leg("SDA", "SDA"), Leg("SCL", "SCL"), Leg("VCC", "3V3"), Leg("GND", "GND")]
    yield Circuit("OLED", [Component("OLED", legs, keys.model.upper())])
