"""The LCD's backpack pulls the bus up to its own 5 V, so it goes behind a level shifter."""

from collections.abc import Iterator

from arcade.drivers.lcd import LcdKeys
from arcade.kit.circuit import Circuit, Component, Leg, Output, level_shifter


def circuits(keys: LcdKeys) -> Iterator[Circuit]:
    legs = [Leg("SDA", Output("HV1")), Leg("SCL", Output("HV2")), Leg("VCC", "5V"), Leg("GND", "GND")]
    lcd = Component("LCD", legs, f"{keys.columns} by {keys.rows}")
    yield Circuit("LCD", [level_shifter(Leg("HV", "5V")), lcd])
