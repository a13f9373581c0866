"""The OLED runs on 3.3 V, so it goes straight on the bus."""

from arcade.drivers.oled import OledKeys
from arcade.kit.circuit import Circuit, Component, Leg


def circuits(keys: OledKeys) -> list[Circuit]:
    legs = [Leg("SDA", "SDA"), Leg("SCL", "SCL"), Leg("VCC", "3V3"), Leg("GND", "GND")]
    return [Circuit("OLED", [Component("OLED", legs, keys.model.upper())])]
