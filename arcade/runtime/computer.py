"""The computer that the doctor, the set-up and the settings page look at, and who has its pins."""

import errno
import os
import re
import subprocess
import time
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from arcade.config.pins import I2C_PINS
from arcade.drivers.chips import KernelChip, kernel_chips
from arcade.drivers.evdev import InputDevice, Node
from arcade.drivers.factory import Pins, header_chip, is_pi, open_pins
from arcade.drivers.i2c import Bus, OpenBus, open_bus
from arcade.kit.header import BOOT_CONFIG, is_slim_spi
from arcade.kit.probe import Probe
from arcade.names import Clock

GPIOS = range(28)


def line_holders() -> dict[int, str]:
    """The name that the kernel has for whoever holds each of the header's lines. It claims none."""
    try:
        import gpiod

        with gpiod.Chip(f"/dev/gpiochip{header_chip()}") as chip:
            return {line.offset: line.consumer for line in map(chip.get_line_info, GPIOS) if line.used}
    except (ImportError, OSError):  # no chip to ask: the check of the pin factory says why
        return {}


def unit_properties() -> dict[str, str]:
    """What systemd knows of the service, or nothing where there is no systemd."""
    try:
        shown = subprocess.run(
            ["systemctl", "show", "arcade.service"], capture_output=True, errors="replace", timeout=10
        )
    except (OSError, subprocess.TimeoutExpired):
        return {}
    return dict(line.split("=", 1) for line in shown.stdout.splitlines() if "=" in line)


class Computer(NamedTuple):
    """This computer, unless a test gives other parts."""

    root: Path = Path("/")
    is_pi: Callable[[], bool] = is_pi
    open_pins: Callable[[str], Pins] = open_pins
    holders: Callable[[], dict[int, str]] = line_holders
    chips: Callable[[], Iterable[KernelChip]] = kernel_chips
    open_usb: Callable[[Node, Collection[str]], InputDevice] = InputDevice
    open_bus: OpenBus = open_bus
    unit: Callable[[], dict[str, str]] = unit_properties
    access: Callable[[Path, int], bool] = os.access
    clock: Clock = time.monotonic_ns
    sleep: Callable[[float], None] = time.sleep

    def find(self, pattern: str) -> list[Path]:
        return sorted(self.root.glob(pattern))

    def boot_lines(self) -> list[str]:
        return [line.strip() for line in self.read(BOOT_CONFIG.lstrip("/")).splitlines()]

    def read(self, path: str | Path) -> str:
        """One of the kernel's little files, or nothing if this kernel has none."""
        try:
            return (self.root / path).read_text(errors="replace").strip("\0\n ")
        except OSError:
            return ""


class Claim(NamedTuple):
    holder: str
    cure: str
    program: bool = False  # and not a driver in the kernel


SPI = Claim("SPI", "sudo raspi-config nonint do_spi 1, and reboot")
ONE_WIRE = Claim("1-Wire", "sudo raspi-config nonint do_onewire 1, and reboot")
I2S = Claim("I2S", f"take dtparam=i2s=on and any sound HAT's overlay out of {BOOT_CONFIG}, and reboot")
I2C = Claim("I2C", "sudo raspi-config nonint do_i2c 1, and reboot")
SERIAL = Claim("the serial console", "turn Serial Port off in sudo raspi-config, and reboot")
KERNEL = Claim("a kernel driver", f"take its overlay out of {BOOT_CONFIG}, and reboot")


def claims(computer: Computer) -> dict[int, Claim]:
    """The pins that are spoken for. Even reading one of a bus's pins would take it from that bus."""
    found = {gpio: _claim_of(consumer) for gpio, consumer in computer.holders().items()}
    # A pin that is switched over to a bus need not show as held.
    slim = next(filter(is_slim_spi, computer.boot_lines()), None)
    spi = Claim(SPI.holder, f"take {slim} out of {BOOT_CONFIG}, and reboot") if slim else SPI
    for is_on, gpios, claim in (
        (computer.find("dev/spidev0.*"), (10, 11) if slim else (9, 10, 11), spi),
        (computer.find("dev/spidev0.0") and not slim, (8,), SPI),
        (computer.find("dev/spidev0.1"), (7,), SPI),
        (computer.find("dev/i2c-1"), I2C_PINS[1], I2C),
        (computer.find("sys/bus/platform/devices/*.i2s"), (18, 19, 20, 21), I2S),
        (re.search(r"console=(serial|ttyS|ttyAMA)0\b", computer.read("proc/cmdline")), (14, 15), SERIAL),
    ):
        if is_on:
            found |= dict.fromkeys(gpios, claim)
    return found


def _claim_of(consumer: str) -> Claim:
    if consumer.startswith("spi0"):
        return SPI
    if consumer.startswith(("onewire", "w1")):
        return ONE_WIRE
    if consumer in ("", "kernel"):
        return KERNEL
    cure = f"stop that program (or take that overlay out of {BOOT_CONFIG})"
    return Claim(repr(consumer), cure, program=True)


def answers(bus: Bus, address: int, probe: Probe | None = None) -> bool | None:
    """Whether a chip is at `address`, or None if the bus itself failed. It changes nothing on the chip.

    With SCL held low, a Pi 5 gives EAGAIN and an older one EIO. A bus that times out raises TimeoutError.
    """
    try:
        bus.read_byte(address)
    except TimeoutError:
        raise
    except OSError as error:
        if error.errno in (errno.EIO, errno.EAGAIN):
            return None
        if not (probe and probe.knock):
            return error.errno == errno.EBUSY  # one of the kernel's drivers has it
        try:
            probe.knock(bus, address)
        except OSError:
            return False
    return True
