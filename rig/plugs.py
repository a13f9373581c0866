"""What can be plugged into a guest: a simulated GPIO chip, and a USB encoder made with uinput.

It needs only the standard library, so the system test's guest runs a copy of it.
"""

import fcntl
import os
import struct
import time
from collections.abc import Collection
from pathlib import Path

BTN_TRIGGER, KEY_A, ABS_X = 0x120, 30, 0
_EV_KEY, _EV_ABS = 1, 3
_SET_EVENT, _SET_KEY, _SET_AXIS = 0x40045564, 0x40045565, 0x40045567  # from <linux/uinput.h>
_SETUP, _AXIS_SETUP, _CREATE = 0x405C5503, 0x401C5504, 0x5501


class SimChip:
    def __init__(self, name: str, label: str, lines: int) -> None:
        self._bank = bank = Path("/sys/kernel/config/gpio-sim", name, "bank")
        bank.mkdir(parents=True)
        (bank / "num_lines").write_text(str(lines))
        (bank / "label").write_text(label)
        (bank.parent / "live").write_text("1")
        device, chip = (path.read_text().strip() for path in (bank.parent / "dev_name", bank / "chip_name"))
        self._lines = Path("/sys/devices/platform", device, chip)

    def set(self, line: int, closed: bool) -> None:
        """Works a switch to ground."""
        (self._lines / f"sim_gpio{line}/pull").write_text("pull-down" if closed else "pull-up")

    def tap(self, line: int) -> None:
        for closed in (True, False):
            self.set(line, closed)
            time.sleep(0.05)

    def level(self, line: int) -> bool:
        return (self._lines / f"sim_gpio{line}/value").read_text() == "1\n"

    def unplug(self) -> None:
        (self._bank.parent / "live").write_text("0")
        self._bank.rmdir()
        self._bank.parent.rmdir()


class Encoder:
    """By default it has twelve buttons from BTN_TRIGGER on, and a stick that goes from 0 to 255."""

    def __init__(
        self, name: str = "Encoder", keys: Collection[int] = range(BTN_TRIGGER, BTN_TRIGGER + 12)
    ) -> None:
        self._file = file = os.open("/dev/uinput", os.O_WRONLY)
        fcntl.ioctl(file, _SET_EVENT, _EV_KEY)
        for key in keys:
            fcntl.ioctl(file, _SET_KEY, key)
        if BTN_TRIGGER in keys:
            fcntl.ioctl(file, _SET_EVENT, _EV_ABS)
            fcntl.ioctl(file, _SET_AXIS, ABS_X)
            fcntl.ioctl(file, _AXIS_SETUP, struct.pack("H6i", ABS_X, 127, 0, 255, 0, 0, 0))
        fcntl.ioctl(file, _SETUP, struct.pack("4H80sI", 3, 1, 1, 1, name.encode(), 0))
        fcntl.ioctl(file, _CREATE)

    def set(self, key: int, down: bool) -> int:
        """Returns when."""
        return self._send(_EV_KEY, key, down)

    def tap(self, key: int) -> int:
        at = self.set(key, True)
        time.sleep(0.05)
        self.set(key, False)
        time.sleep(0.05)
        return at

    def lean(self, value: int) -> None:
        self._send(_EV_ABS, ABS_X, value)
        time.sleep(0.05)

    def unplug(self) -> None:
        os.close(self._file)

    def _send(self, kind: int, code: int, value: int) -> int:
        events = struct.pack("llHHi", 0, 0, kind, code, value) + struct.pack("llHHi", 0, 0, 0, 0, 0)
        at = time.monotonic_ns()
        os.write(self._file, events)
        return at
