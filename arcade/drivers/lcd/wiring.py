"""The LCD's backpack pulls the bus up to its own 5 V, so it goes behind a level shifter."""

from arcade.drivers.lcd import LcdKeys
from arcade.kit.circuit import Circuit, Component, From, Leg, level_shifter


def circuits(keys: LcdKeys) -> list[Circuit]:
    legs = [Leg("SDA", From("HV1")), Leg("SCL", From("HV2")), Leg("VCC", "5V"), Leg("GND", "GND")]
    lcd = Component("LCD", legs, f"{keys.columns} by {keys.rows}")
    return [Circuit("LCD", [level_shifter(Leg("HV", "5V")), lcd])]
