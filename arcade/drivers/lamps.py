"""The four lamps, and the RGB LED."""

import time
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from gpiozero import LED

from arcade.config.pins import Pin
from arcade.names import Clock

# A thread that has just woken is not preempted for a while, by the scheduler or for the GIL. So a very short
# sleep keeps the reading of the clock and the write that follows it together.
YIELD_SECONDS = 0.00002


def output(pin: Pin, factory: Any) -> Any:
    return LED(pin.gpio, active_high=pin.active_high, pin_factory=factory)


class Lamps:
    """Named LEDs, of which only those that change are written."""

    def __init__(self, pins: Mapping[str, Pin], factory: Any) -> None:
        self._leds = {name: output(pin, factory) for name, pin in pins.items()}
        self._wiring = {name: (led.pin, led.active_high) for name, led in self._leds.items()}
        self._lit: Collection[str] = ()

    def show(self, lit: Collection[str]) -> None:
        for pin, level in self._writes(lit):
            pin.state = level

    def show_timed(self, lit: Collection[str], clock: Clock) -> int:
        """Returns when the first pin was written."""
        writes = [*self._writes(lit)]
        if writes:
            time.sleep(YIELD_SECONDS)
        # The clock is read first: the write releases the GIL, and getting that back can take milliseconds.
        at = clock()
        for pin, level in writes:
            pin.state = level
        return at

    def close(self) -> None:
        for led in self._leds.values():
            led.close()

    def _writes(self, lit: Collection[str]) -> Iterator[tuple[Any, bool]]:
        """What comes on goes first, since that is what a player waits for."""
        was, self._lit = self._lit, lit
        for names, but, is_on in ((lit, was, True), (was, lit, False)):
            for name in names:
                if name not in but and name in self._wiring:
                    pin, active_high = self._wiring[name]
                    yield pin, is_on == active_high
