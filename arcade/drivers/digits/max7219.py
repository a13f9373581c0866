"""Up to eight digits on a MAX7219, clocked in software: on any pins, and with SPI left free for a strip."""

from collections.abc import Mapping
from typing import Any

from arcade.config.pins import Pin
from arcade.drivers.lamps import output
from arcade.names import SECOND, Clock

DECODE_MODE, INTENSITY, SCAN_LIMIT, AWAKE, DISPLAY_TEST = 0x9, 0xA, 0xB, 0xC, 0xF
BITS = "gfedcba."  # from the lowest
REFRESH = 2 * SECOND  # while anything is lit, since a chip that lost its power or a bit cannot say so


class Max7219:
    """No write to a pin is as short as the 50 ns that the chip asks for, so it never waits."""

    def __init__(self, pins: Mapping[str, Pin], brightness: int, factory: Any, clock: Clock) -> None:
        self._data, self._tick, self._load = (
            output(pins[key], factory) for key in ("data", "clock", "latch")
        )
        self._load.on()  # it rests high
        self._intensity = 2 * brightness - 1
        self._clock = clock
        self._held: dict[int, int] = {}  # by the chip's registers
        self._refresh_at = 0

    def update(self, state: tuple[str, ...]) -> int | None:
        if (now := self._clock()) >= self._refresh_at:
            self._held, self._refresh_at = {}, now + REFRESH
        wanted = {DISPLAY_TEST: 0, DECODE_MODE: 0, INTENSITY: self._intensity, SCAN_LIMIT: len(state) - 1}
        for register, lit in enumerate(reversed(state), 1):
            wanted[register] = sum(1 << BITS.index(segment) for segment in lit)
        wanted[AWAKE] = 1  # only now: it powers up holding rubbish
        for register, value in wanted.items():
            if self._held.get(register) != value:
                self._send(register << 8 | value)
        self._held = wanted
        return self._refresh_at - now if any(state) else None

    def close(self) -> None:
        """The pins stay ours until the factory closes."""
        self._refresh_at = 0

    def _send(self, word: int) -> None:
        self._load.off()
        for bit in reversed(range(16)):
            self._data.value = word >> bit & 1
            self._tick.on()
            self._tick.off()
        self._load.on()
