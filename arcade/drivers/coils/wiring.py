"""A low-side MOSFET for each load. Its pull-down keeps it off while the Uno starts or is being flashed."""

from arcade.drivers.arduino.wiring import uno
from arcade.drivers.coils import CoilKeys
from arcade.kit.circuit import Circuit, Component, From, Leg, Passive

SUPPLY = "+V in"
NOTES = (
    f"{SUPPLY} is a closed, approved supply of the loads' own, of 24 V DC at most, with a switch.",
    "Take each source straight to that supply's minus, and join that to the Uno's GND at one point.",
    "Rate each slow-blow fuse as the load's maker says: it must blow if a failed MOSFET leaves the load on.",
    "Fit each diode at its load. It must be rated for the load's current: a 1N5404 is for up to 3 A.",
)
CAUTION = (
    "A coil that stays on can start a fire: never leave out its fuse, diode or pull-down. Switch no mains."
)


def circuits(keys: CoilKeys) -> list[Circuit]:
    found = [Circuit("Arduino for the coils", uno("times the coils"), notes=NOTES, cautions=[CAUTION])]
    for name, coil in keys.entries.items():
        pin = f"Uno {'D' * isinstance(coil.pin, int)}{coil.pin}"
        gate = Leg("gate", pin, Passive("resistor", "220 Ω"), across=Passive("resistor", "10 kΩ"))
        plus = Leg("+", SUPPLY, Passive("fuse", "slow"), across=Passive("diode", "1N5404"))
        components = [
            Component("IRLZ44N", [gate, Leg("source", "GND")], "MOSFET"),
            Component("Load", [plus, Leg("-", From("drain"))], f"on for {coil.pulse_ms} ms"),
        ]
        found.append(Circuit(f"Coil: {name}", components))
    return found
