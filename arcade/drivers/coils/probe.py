"""Asks the firmware for a ticket, which fires nothing."""

from arcade.drivers.coils.driver import read_ticket
from arcade.drivers.i2c import Bus
from arcade.kit.probe import Finding, Probe, fail, ok


def _firmware(bus: Bus, address: int) -> Finding:
    try:
        read_ticket(bus, address)
    except OSError as error:
        words, _, cure = str(error).partition(": ")
        return fail("coils", words, cure)
    return ok("coils", f"the Arduino answers at {address:#04x}, and its firmware can time them")


PROBE = Probe(identify=_firmware)
