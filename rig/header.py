"""The far side of the simulated header, inside the rig: fingers, jumpers and a logic analyser."""

import os
import time
from functools import cache
from pathlib import Path

import gpiod
from gpiod.line import Direction, Edge

LINES = 64
PROBES = 32  # line n + PROBES is free to follow GPIO n
CHIP = "/dev/gpiochip1"
MS = 1_000_000

_LINES = Path("/sys/devices/platform/gpio-sim.1/gpiochip1")
_WIRES = Path("/sys/module/gpio_sim/parameters/wire")


def close(gpio: int) -> int:
    """Closes a switch to ground, and returns when."""
    return _pull(gpio, b"pull-down")


def release(gpio: int) -> int:
    return _pull(gpio, b"pull-up")


def tap(gpio: int, span: int = 20 * MS) -> int:
    at = close(gpio)
    # Not from `at`: gpio-sim has one lock for all its lines, and the closure may have had to wait for it.
    time.sleep(span / 1e9)
    release(gpio)
    return at


def level(gpio: int) -> bool:
    return (_LINES / f"sim_gpio{gpio}/value").read_text() == "1\n"


def jumper(output: int, to: int) -> None:
    """Wires an output to another line, or with 0 takes the wire away."""
    wires = _WIRES.read_text().strip().split(",")
    wires = [wire or "0" for wire in wires] + ["0"] * (LINES - len(wires))
    wires[output] = str(to)
    _WIRES.write_text(",".join(wires))


def sleep_until(at: int) -> None:
    time.sleep(max(0, at - time.monotonic_ns()) / 1e9)


class Analyser:
    """Has the kernel stamp every change of some outputs, whoever writes them."""

    def __init__(self, *gpios: int) -> None:
        for gpio in gpios:
            release(gpio + PROBES) if level(gpio) else close(gpio + PROBES)
            jumper(gpio, gpio + PROBES)
        settings = gpiod.LineSettings(direction=Direction.INPUT, edge_detection=Edge.BOTH)
        lines = tuple(gpio + PROBES for gpio in gpios)
        self._request = gpiod.request_lines(CHIP, {lines: settings}, "analyser", 1024)
        time.sleep(0.001)  # an interrupt's thread takes its priority only once it has run

    def read(self) -> list[tuple[int, int, bool]]:
        """The stamp, the GPIO and the new level of each change since the last call."""
        events = self._request.read_edge_events(1024) if self._request.wait_edge_events(0) else []
        return [(e.timestamp_ns, e.line_offset - PROBES, e.event_type is e.Type.RISING_EDGE) for e in events]

    def rise(self, every: int = 2 * MS, limit: int = 60_000 * MS) -> tuple[int, int]:
        """The stamp and the GPIO of the next rise. It polls, as waking on the edge would delay the writer."""
        for _ in range(limit // every):
            for at, gpio, high in self.read():
                if high:
                    return at, gpio
            time.sleep(every / 1e9)
        raise TimeoutError("nothing lit")

    def close(self) -> None:
        for line in self._request.offsets:
            jumper(line - PROBES, 0)
        self._request.release()


def _pull(gpio: int, pull: bytes) -> int:
    file = _pull_file(gpio)
    before = time.monotonic_ns()
    os.pwrite(file, pull, 0)
    return before


@cache
def _pull_file(gpio: int) -> int:
    return os.open(_LINES / f"sim_gpio{gpio}/pull", os.O_WRONLY)
