"""A MAX7219 cannot answer, so it checks the way to it."""

from arcade.drivers.matrix import MatrixKeys
from arcade.drivers.matrix.ticker import can_show
from arcade.drivers.matrix.wiring import boot_line
from arcade.kit.header import BOOT_CONFIG
from arcade.kit.probe import Checkup, Findings, Probe, fail, ok


def check(keys: MatrixKeys, checkup: Checkup) -> Findings:
    name, device = keys.name, keys.device()
    if not (checkup.root / device.lstrip("/")).exists():
        yield fail(name, f"there is no {device}", f"put {boot_line(keys)} in {BOOT_CONFIG}, and reboot", name)
    elif checkup.failing:
        yield fail(name, f"the arcade cannot write to {device}", "journalctl -u arcade says why", name)
    else:
        yield ok(name, f"{device} is ready; only the output test can show that the matrix lights")


PROBE = Probe(check, devices={"spi": "dev/spidev[01].0"}, can_show=can_show)
