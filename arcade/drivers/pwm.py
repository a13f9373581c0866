"""Pulses on any pin of the header, timed by the kernel's pwm-gpio, and stopped however the daemon ends.

The Pi's own PWM has only four pins, shares its channels with the jack, and changes its number with the
kernel. A pwm-gpio device is named after its pin, on every Pi.
"""

import os
import time
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Protocol

from arcade.config.pins import Pin
from arcade.kit.header import BOOT_CONFIG
from arcade.kit.probe import Finding, fail, ok
from arcade.names import MS

FILES = ("period", "duty_cycle", "polarity", "enable")
HANDOVER_TRIES, HANDOVER_SECONDS = 60, 0.05  # udev gives a new channel's files to `gpio` a little later


class Pulses(Protocol):
    """What a driver needs of a `Pwm`, and so what a model offers in its place. Times are in nanoseconds."""

    def open(self) -> None: ...
    def pulse(self, period: int, width: int) -> None: ...
    def stop(self) -> None: ...
    def close(self) -> None: ...


def boot_line(pin: Pin) -> str:
    return f"dtoverlay=pwm-gpio,gpio={pin.gpio}"


def chip_of(pin: Pin, root: Path) -> Path | None:
    return next(root.glob(f"sys/devices/platform/pwm_gpio@{pin.gpio:x}/pwm/pwmchip*"), None)


def examine(part: str, pin: Pin, root: Path, failing: bool) -> Finding:
    """For the doctor."""
    if not chip_of(pin, root):
        cure = f"put {boot_line(pin)} in {BOOT_CONFIG}, and reboot; if it is there, update the system"
        return fail(part, f"the kernel has no PWM on {pin}", cure, part)
    if failing:
        return fail(part, f"the arcade cannot use the PWM on {pin}", "journalctl -u arcade says why", part)
    return ok(part, f"the kernel has PWM on {pin}; only service mode can show what is on it")


class Pwm:
    """One pin's channel. `open` may wait, so it is for a worker's thread."""

    def __init__(self, pin: Pin, root: Path = Path("/")) -> None:
        self._pin, self._root = pin, root
        self._channel: Path | None = None
        self._period = 0
        self._guard: Popen[bytes] | None = None

    def open(self) -> None:
        """Takes the channel, and leaves its pin at rest."""
        if self._channel:
            return
        if not (chip := chip_of(self._pin, self._root)):
            raise OSError(f"the kernel has no PWM on {self._pin}: it needs {boot_line(self._pin)}")
        channel = chip / "pwm0"
        if not channel.exists():
            (chip / "export").write_text("0")
        for _ in range(HANDOVER_TRIES):
            if all(os.access(file, os.W_OK) for file in map(channel.joinpath, FILES)):
                break
            time.sleep(HANDOVER_SECONDS)
        self._channel = channel
        self._stop_after_a_kill(channel / "enable")
        self._period = int((channel / "period").read_text()) or MS
        self._write(period=self._period)  # some kernels take nothing else while it is 0
        self._write(enable=0, polarity="normal" if self._pin.active_high else "inversed")

    def pulse(self, period: int, width: int) -> None:
        """The kernel refuses a width beyond the period, even between two writes."""
        if period > self._period:
            self._write(period=period, duty_cycle=width, enable=1)
        else:
            self._write(duty_cycle=width, period=period, enable=1)
        self._period = period

    def stop(self) -> None:
        self._write(enable=0)

    def close(self) -> None:
        """The channel stays exported, so that its pin stays at rest."""
        try:
            if self._channel:
                self.stop()
        finally:
            guard, self._guard, self._channel = self._guard, None, None
            if guard:
                guard.communicate()

    def _write(self, **values: int | str) -> None:
        assert self._channel
        for name, value in values.items():
            (self._channel / name).write_text(str(value))

    def _stop_after_a_kill(self, enable: Path) -> None:
        """The kernel would pulse on for ever. The unit writes 0 to each `pwm-*` that the daemon leaves it."""
        if folder := os.environ.get("RUNTIME_DIRECTORY"):
            (link := Path(folder, f"pwm-{self._pin.gpio}")).unlink(missing_ok=True)
            link.symlink_to(enable)
        else:  # it was started by hand, so a shell waits for this end of its pipe to close
            command = ["sh", "-c", 'read -r _; echo 0 >"$0"', str(enable)]
            self._guard = Popen(command, stdin=PIPE, stderr=DEVNULL, start_new_session=True)
