"""Finds the kernel's GPIO chips. Their numbers change from boot to boot, and their labels do not."""

import re
import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arcade.config.pins import Chip

_CHIP_INFO = struct.Struct("32s32sI")  # name, label and lines, from <linux/gpio.h>
_GET_CHIP_INFO = 0x8044B401


class KernelChip(NamedTuple):
    number: int
    label: str
    lines: int
    address: int | None = None  # if it is on an I2C bus

    @property
    def path(self) -> str:
        return f"/dev/gpiochip{self.number}"


def kernel_chips() -> Iterator[KernelChip]:
    """Those that can be opened."""
    import fcntl

    for number in sorted(int(path.name.removeprefix("gpiochip")) for path in Path("/dev").glob("gpiochip*")):
        with suppress(OSError):
            with open(f"/dev/gpiochip{number}", "r+b", buffering=0) as chip:
                _, label, lines = _CHIP_INFO.unpack(fcntl.ioctl(chip, _GET_CHIP_INFO, bytes(_CHIP_INFO.size)))
            address = address_of(Path(f"/sys/bus/gpio/devices/gpiochip{number}").resolve())
            yield KernelChip(number, label.rstrip(b"\0").decode(errors="replace"), lines, address)


def address_of(device: Path) -> int | None:
    """Linux names an I2C chip's folder by its bus and its address: .../i2c-1/1-0021/gpiochip2."""
    found = re.fullmatch(r"\d+-([0-9a-f]{4})", device.parent.name)
    return int(found[1], 16) if found else None


def find_chip(wanted: Chip, chips: Sequence[KernelChip]) -> KernelChip:
    found = [c for c in chips if c.label.lower() == wanted.label and wanted.address in (None, c.address)]
    if not found:
        raise OSError(f"the kernel has no GPIO chip {wanted}")
    if len(found) > 1:
        raise OSError(f"the kernel has {len(found)} GPIO chips called {wanted}: tell them apart by address")
    return found[0]
