"""How a part is wired. Its `wiring.py` has `circuits(keys)`, a list that is both spelt out and drawn."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from arcade.config.kinds import Part
from arcade.config.pins import Pin

LED_OHMS = 330


class Passive(NamedTuple):
    kind: Literal["resistor", "capacitor", "fuse", "diode"]
    value: str  # such as "330 Ω" or "1N4007"


class From(NamedTuple):
    """A leg of the component before this one."""

    name: str


class Leg(NamedTuple):
    name: str  # as it is marked, and then any number: "SER (14)"
    to: Pin | From | str  # a string is a label: "3V3", "5V", "GND", "SDA", "SCL", or a part's own
    through: Passive | None = None  # in its wire
    across: Passive | None = None  # between it and the next leg. A diode has its cathode on this one
    note: str = ""


class Component(NamedTuple):
    """Up to three are drawn in a row, for as long as each takes a leg `From` the one before."""

    name: str
    legs: Sequence[Leg]
    about: str = ""
    figure: str = ""  # SVG elements, drawn around the middle of its box


class Circuit(NamedTuple):
    title: str
    components: Sequence[Component] = ()
    leds: Sequence[Pin] = ()  # each hangs on its pin, through a resistor
    notes: Sequence[str] = ()
    cautions: Sequence[str] = ()  # for the foot of the sheet
    boot: Sequence[str] = ()  # its lines in config.txt, each of a form in `appliance.card.boot_lines.LINES`
    cmdline: Sequence[str] = ()  # and the words that it needs in cmdline.txt


def level_shifter(*more: Leg) -> Component:
    """For a 5 V chip on the I2C bus, which then takes SDA from HV1 and SCL from HV2."""
    legs = [Leg("LV1", "SDA"), Leg("LV2", "SCL"), Leg("LV", "3V3"), Leg("GND", "GND"), *more]
    return Component("Level shifter", legs)


def circuits_of(part: Part) -> list[Circuit]:
    module = part.module("wiring")
    return list(module.circuits(part)) if module else []
