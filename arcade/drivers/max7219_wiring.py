"""MAX7219 modules, which at 5 V need 3.5 V to read a one. The legs' numbers are the 74AHCT125's."""

from math import ceil

from arcade.config.pins import Pin
from arcade.kit.circuit import Circuit, Component, From, Leg, Passive

CHIP_MA = 330  # by its datasheet, with every LED lit


def max7219_circuit(title: str, about: str, data: Pin, clock: Pin, load: Pin, chips: int) -> Circuit:
    """The Pi's own 5 V can feed one."""
    supply = "5V" if chips == 1 else "+5V in"
    shifter = [
        *(Leg("1A (2)", data), Leg("2A (5)", load), Leg("3A (9)", clock)),
        Leg("VCC (14)", supply, across=Passive("capacitor", "100 nF")),
        Leg("GND (7)", "GND"),
    ]
    module = [
        *(Leg("DIN", From("1Y (3)")), Leg("CS", From("2Y (6)")), Leg("CLK", From("3Y (8)"))),
        Leg("VCC", supply, across=Passive("capacitor", "10 µF")),
        Leg("GND", "GND"),
    ]
    notes = ["Tie the 74AHCT125's legs 1, 4, 10, 12 and 13 to GND. CS may be marked LOAD."]
    if chips > 1:
        amps = ceil(chips * CHIP_MA / 500) / 2
        notes.append(
            f"{supply} is a 5 V supply of its own, of {amps:g} A or more. Join only its GND to the Pi."
        )
    components = [Component("74AHCT125", shifter, "level shifter"), Component("MAX7219", module, about)]
    return Circuit(title, components, notes=notes)
