"""The I2C bus and the firmware. A running daemon notices none of these checks."""

from contextlib import closing

from arcade.builder.computer import BOOT_CONFIG, USUAL_ADDRESSES, Computer, answers
from arcade.builder.doctor.finding import Finding, Findings, fail, note, ok
from arcade.builder.header import place
from arcade.config.keys import Config
from arcade.config.pins import I2C_PINS
from arcade.drivers.arduino.driver import KNOWN_VERSIONS, PROTOCOL_VERSION, LinkError, firmware_version
from arcade.drivers.i2c import Bus

ADDRESSES = range(0x08, 0x78)
FLASH = "connect the Arduino by USB and run `make flash`"


def check_i2c(config: Config, computer: Computer) -> Findings:
    for number in sorted({part.bus for part in config.screens().values()}):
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
    screens = {key: screen.address for key, screen in config.screens().items() if screen.bus == number}
    wires = "SDA and SCL"
    if number in I2C_PINS:
        wires = "SDA on {} and SCL on {}".format(*map(place, I2C_PINS[number]))
    try:
        replies = {a: answers(bus, a, oled=a == screens.get("oled")) for a in ADDRESSES}
    except TimeoutError:
        replies = dict.fromkeys(ADDRESSES)
    # A sound bus has empty addresses. With SCL low every one fails, and with SDA low each seems to answer.
    if False not in replies.values():
        cure = (
            f"look for a short on {wires}, and check that both sides of the level shifter have power: "
            "an Arduino that is switched off holds the bus down too"
        )
        yield fail("i2c", f"bus {number} is held low", cure)
        return
    found = [address for address, reply in replies.items() if reply]
    listed = ", ".join(f"{address:#04x}" for address in found) or "nothing"
    yield ok("i2c", f"bus {number}: {listed} answered")

    for key, address in screens.items():
        strays = [a for a in USUAL_ADDRESSES.get(key, ()) if a in found and a not in screens.values()]
        if key == "arduino":
            yield _firmware(bus, address)
        elif address in found:
            yield ok(key, f"answers at {address:#04x}")
        elif strays:
            text = f"no answer at {address:#04x}, but one at {strays[0]:#04x}"
            yield fail(key, text, f"set {key}.address = {strays[0]:#04x}")
        else:
            supply = "its 3V3" if key == "oled" else "its 5V, its level shifter"
            cure = f"check {supply}, its ground, {wires}; or set {key} = false"
            yield fail(key, f"no answer at {address:#04x}", cure)


def _firmware(bus: Bus, address: int) -> Finding:
    try:
        version = firmware_version(bus, address)
    except OSError:
        cure = f"check its power, the shared ground and the level shifter; {FLASH}; or set arduino = false"
        return fail("arduino", f"no answer at {address:#04x}", cure)
    except LinkError:
        cure = (
            f"slow the bus with dtparam=i2c_arm_baudrate=50000 in {BOOT_CONFIG}, and reboot; "
            f"or {FLASH}; or see clock stretching in docs/arduino.md"
        )
        return fail("arduino", f"the answers from {address:#04x} make no sense", cure)
    if version not in KNOWN_VERSIONS:
        return fail("arduino", f"its firmware speaks protocol {version}, and not {PROTOCOL_VERSION}", FLASH)
    if version < PROTOCOL_VERSION:
        return note("arduino", f"its firmware is version {version}, which shows only ASCII text", FLASH)
    return ok("arduino", f"answers at {address:#04x}, and its firmware speaks protocol {version}")
