"""The I2C buses. A running daemon notices none of these checks."""

from contextlib import closing

from arcade.builder.computer import Computer, answers
from arcade.config.keys import Config
from arcade.config.kinds import Part
from arcade.config.pins import I2C_PINS
from arcade.drivers.i2c import Bus
from arcade.kit.circuit import circuits_of
from arcade.kit.header import BOOT_CONFIG, place
from arcade.kit.probe import Findings, fail, ok, probe_of

ADDRESSES = range(0x08, 0x78)


def check_i2c(config: Config, computer: Computer) -> Findings:
    for number in sorted({bus for bus, _ in config.i2c().values()}):
        try:
            bus = computer.open_bus(number)
        except PermissionError:
            yield fail(
                "i2c", f"/dev/i2c-{number} is closed to you", "sudo adduser $USER i2c, and log in again"
            )
        except OSError as error:
            turn_on = (
                "sudo raspi-config nonint do_i2c 0" if number == 1 else f"add its overlay to {BOOT_CONFIG}"
            )
            yield fail("i2c", f"/dev/i2c-{number}: {error.strerror}", f"{turn_on}, and reboot")
        else:
            with closing(bus):
                yield from _check_bus(config, bus, number)


def _check_bus(config: Config, bus: Bus, number: int) -> Findings:
    names = {address: name for name, (on, address) in config.i2c().items() if on == number}
    probes = {address: probe_of(config.parts[name]) for address, name in names.items()}
    wires = "SDA and SCL"
    if number in I2C_PINS:
        wires = "SDA on {} and SCL on {}".format(*map(place, I2C_PINS[number]))
    try:
        replies = {a: answers(bus, a, probes.get(a)) for a in ADDRESSES}
    except TimeoutError:
        replies = dict.fromkeys(ADDRESSES)
    # A sound bus has empty addresses. With SCL low every one fails, and with SDA low each seems to answer.
    if False not in replies.values():
        cure = (
            f"look for a short on {wires}, and check that both sides of the level shifter have power: "
            "a board that is switched off holds the bus down too"
        )
        yield fail("i2c", f"bus {number} is held low", cure)
        return
    found = [address for address, reply in replies.items() if reply]
    listed = ", ".join(f"{address:#04x}" for address in found) or "nothing"
    yield ok("i2c", f"bus {number}: {listed} answered")

    for address, name in names.items():
        strays = [a for a in probes[address].addresses if a in found and a not in names]
        if identify := probes[address].identify:
            yield identify(bus, address)
        elif address in found:
            yield ok(name, f"answers at {address:#04x}")
        elif strays:
            text = f"no answer at {address:#04x}, but one at {strays[0]:#04x}"
            yield fail(name, text, f"set {name}.address = {strays[0]:#04x}", f"{name}.address")
        else:
            cure = f"check {_supply(config.parts[name])}its ground, {wires}; or set {name} = false"
            yield fail(name, f"no answer at {address:#04x}", cure, name)


def _supply(part: Part) -> str:
    """Such as "its 5V, its level shifter, "."""
    needs = []
    for *between, chip in filter(None, (circuit.components for circuit in circuits_of(part))):
        needs += [leg.to for leg in chip.legs if leg.to in ("3V3", "5V")]
        needs += [component.name.lower() for component in between]
    return "".join(f"its {need}, " for need in needs)
