"""A stalled servo draws an ampere or more, which would bring the Pi's own 5 V down."""

from arcade.drivers.pwm import boot_line
from arcade.drivers.servos import ServoKeys
from arcade.kit.circuit import Circuit, Component, Leg, Passive

SUPPLY = "+5V in"


def circuits(keys: ServoKeys) -> list[Circuit]:
    power = [
        Leg("+ (red)", SUPPLY, Passive("fuse", "2 A"), across=Passive("capacitor", "470 µF")),
        Leg("- (brown)", "GND"),
    ]
    note = f"{SUPPLY} is a 5 V supply of the servos' own, with 1 A for each. Join only its GND to the Pi."
    return [
        Circuit(
            f"Servo: {name}",
            [Component("Servo", [Leg("signal", pin, Passive("resistor", "1 kΩ")), *power], name)],
            notes=[note],
            boot=[boot_line(pin)],
        )
        for name, pin in keys.pins().items()
    ]
