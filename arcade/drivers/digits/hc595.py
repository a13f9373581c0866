"""Seven-segment digits behind a chain of 74HC595 shift registers, clocked in software."""

from collections.abc import Mapping, Sequence
from typing import Any

from arcade.config.pins import Pin
from arcade.drivers.lamps import output


class Digits:
    def __init__(
        self, pins: Mapping[str, Pin], segments: str, active_high: bool, factory: Any, count: int
    ) -> None:
        self._order = segments.replace("dp", ".").split()[::-1]  # least significant bit first
        self._active_high = active_high
        self._outputs = [output(pins[name], factory) for name in ("data", "clock", "latch")]
        # Straight to the pins: a frame is some 80 writes, and an LED's own checks cost as much again.
        self._lines = [(led.pin, led.active_high) for led in self._outputs]
        self._level = False
        self._shown: Sequence[str] = ()
        self.show(("",) * count)
        if "enable" in pins:  # only now: the registers power up holding rubbish
            self._outputs.append(output(pins["enable"], factory))
            self._outputs[-1].on()

    def show(self, digits: Sequence[str]) -> None:
        if digits == self._shown:
            return
        self._shown = digits
        (data, one), (clock, tick), (latch, latched) = self._lines
        latch.state = not latched
        for lit in reversed(digits):  # the far chip's bits travel through the near ones
            for segment in self._order:
                level = (segment in lit) == self._active_high
                if level != self._level:
                    self._level = level
                    data.state = level == one
                clock.state = tick
                clock.state = not tick
        latch.state = latched

    def close(self) -> None:
        for pin in reversed(self._outputs):
            pin.close()
