"""Four seven-segment digits behind a chain of 74HC595 shift registers, clocked in software."""

from collections.abc import Mapping, Sequence
from typing import Any

from arcade.config.pins import Pin
from arcade.drivers.lamps import output


class Digits:
    def __init__(self, pins: Mapping[str, Pin], segments: str, active_high: bool, factory: Any) -> None:
        self._order = segments.replace("dp", ".").split()[::-1]  # least significant bit first
        self._active_high = active_high
        self._data, self._clock, self._latch = (output(pins[n], factory) for n in ("data", "clock", "latch"))
        self._outputs = [self._data, self._clock, self._latch]
        self._level = False
        self._shown: Sequence[str] = ()
        self.show(("",) * 4)
        if "enable" in pins:  # only now: the registers power up holding rubbish
            self._outputs.append(output(pins["enable"], factory))
            self._outputs[-1].on()

    def show(self, digits: Sequence[str]) -> None:
        if digits == self._shown:
            return
        self._shown = digits
        self._latch.off()
        for lit in reversed(digits):  # the far chip's bits travel through the near ones
            for segment in self._order:
                level = (segment in lit) == self._active_high
                if level != self._level:
                    self._data.value = self._level = level
                self._clock.on()
                self._clock.off()
        self._latch.on()

    def close(self) -> None:
        for pin in reversed(self._outputs):
            pin.close()
