"""Pixels cannot answer, so it checks the way to them."""

from contextlib import suppress

from arcade.drivers.pixels import PixelKeys
from arcade.drivers.pixels.wire import DEVICE, ENLARGE, USUAL_BUFFER, frame_bytes
from arcade.kit.header import BOOT_CMDLINE, BOOT_CONFIG, SPI_WITHOUT_INPUTS
from arcade.kit.probe import Checkup, Findings, Probe, fail, ok

_DEVICE = DEVICE.lstrip("/")


def check(keys: PixelKeys, checkup: Checkup) -> Findings:
    name, buffer, needed = keys.name, USUAL_BUFFER, frame_bytes(keys)
    with suppress(OSError, ValueError):
        buffer = int((checkup.root / "sys/module/spidev/parameters/bufsiz").read_text())
    if not (checkup.root / _DEVICE).exists():
        yield fail(
            name, f"there is no {DEVICE}", f"put {SPI_WITHOUT_INPUTS} in {BOOT_CONFIG}, and reboot", name
        )
    elif buffer < needed:
        words = f"{keys.count} pixels take {needed} bytes, and SPI's buffer holds {buffer}"
        yield fail(name, words, f"add {ENLARGE} to the one line of {BOOT_CMDLINE}, and reboot", name)
    elif checkup.failing:
        yield fail(name, f"the arcade cannot write to {DEVICE}", "journalctl -u arcade says why", name)
    else:
        yield ok(name, f"{DEVICE} is ready for {keys.count}; only the output test can show that they light")


PROBE = Probe(check, devices={"spi": _DEVICE})
