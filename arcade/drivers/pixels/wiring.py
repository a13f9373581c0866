"""A level shifter and a supply of its own. The legs' numbers are from the 74AHCT125's datasheet."""

from math import ceil

from arcade.drivers.pixels import PixelKeys
from arcade.drivers.pixels.wire import ENLARGE, USUAL_BUFFER, frame_bytes
from arcade.kit.circuit import Circuit, Component, From, Leg, Passive
from arcade.kit.header import SPI_WITHOUT_INPUTS

BOOT = (
    SPI_WITHOUT_INPUTS,
    # Up to the Pi 4, SPI's clock follows the core's, which must therefore stand still.
    *("[pi3]", "core_freq=250", "[pi02]", "core_freq=250"),
    *("[pi4]", "core_freq=500", "core_freq_min=500", "[all]"),
)
FED_EVERY = 150  # pixels, beyond which a strip's own tracks lose too much
SUPPLY = "+5V in"


def circuits(keys: PixelKeys) -> list[Circuit]:
    assert keys.pin
    amps = f"{ceil(keys.max_ma * 1.25 / 500) / 2:g} A"  # with a quarter to spare
    shifter = [
        Leg("1A (2)", keys.pin),
        Leg("/1OE (1)", "GND"),
        Leg("VCC (14)", SUPPLY, across=Passive("capacitor", "100 nF")),
        Leg("GND (7)", "GND"),
    ]
    strip = [Leg("DIN", From("1Y (3)"), Passive("resistor", "330 Ω"))]
    power = [
        Leg("+5V", SUPPLY, Passive("fuse", amps), across=Passive("capacitor", "1000 µF")),
        Leg("GND", "GND"),
    ]
    components = [
        Component("74AHCT125", shifter, "level shifter"),
        Component("Pixels", strip, f"{keys.count}, {keys.order.upper()}"),
        Component("The pixels' power", power),
    ]
    notes = [
        f"{SUPPLY} is a 5 V supply of their own, of {amps} or more. Join only its GND to the Pi.",
        "The arrows point away from DIN, where pixel 0 is. Tie the 74AHCT125's other inputs to GND.",
        "SPI takes GPIO11 too: leave it unconnected.",
    ]
    if keys.count > FED_EVERY:
        notes.append(f"Feed +5V and GND in again after every {FED_EVERY} pixels.")
    cmdline = [ENLARGE] if frame_bytes(keys) > USUAL_BUFFER else []
    return [Circuit("LED strip", components, notes=notes, boot=BOOT, cmdline=cmdline)]
