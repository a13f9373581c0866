"""The Uno runs on 5 V, and feeds the high side of its level shifter."""

from arcade.drivers.arduino import ArduinoKeys
from arcade.kit.circuit import Circuit, Component, From, Leg, level_shifter


def circuits(keys: ArduinoKeys) -> list[Circuit]:
    return [Circuit("Arduino", uno("TFT and buzzer"))]


def uno(about: str) -> list[Component]:
    outputs = {"A4": "HV1", "A5": "HV2", "5V": "HV", "GND": "GND"}
    legs = [Leg(name, From(output)) for name, output in outputs.items()]
    return [level_shifter(), Component("Arduino Uno", legs, about)]
