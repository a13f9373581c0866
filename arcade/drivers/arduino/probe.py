"""Asks the firmware for its version. A running daemon does not notice."""

from arcade.drivers.arduino.driver import LinkError, firmware_version
from arcade.drivers.arduino.protocol import VERSION
from arcade.drivers.i2c import Bus
from arcade.kit.header import BOOT_CONFIG
from arcade.kit.probe import Finding, Probe, fail, ok

FLASH = "connect the Arduino by USB and run `make flash`"


def _firmware(bus: Bus, address: int) -> Finding:
    try:
        version = firmware_version(bus, address)
    except OSError:
        cure = f"check its power, the shared ground and the level shifter; {FLASH}; or set arduino = false"
        return fail("arduino", f"no answer at {address:#04x}", cure)
    except LinkError:
        cure = (
            f"slow the bus with dtparam=i2c_arm_baudrate=50000 in {BOOT_CONFIG}, and reboot; "
            f"or {FLASH}; or see clock stretching in docs/parts.md"
        )
        return fail("arduino", f"the answers from {address:#04x} make no sense", cure)
    if version != VERSION:
        return fail("arduino", f"its firmware speaks protocol {version}, and not {VERSION}", FLASH)
    return ok("arduino", f"answers at {address:#04x}, and its firmware speaks protocol {version}")


PROBE = Probe(identify=_firmware)
