"""A chain of four 74HC595s, from the datasheet."""

from collections.abc import Callable


class ShiftRegisters:
    def __init__(self, data: Callable[[], bool]) -> None:
        self._data = data
        self._shifted = self._latched = 0x5A5A5A5A  # they power up holding anything

    def clock_rose(self) -> None:
        self._shifted = self._shifted >> 1 | self._data() << 31

    def latch_rose(self) -> None:
        self._latched = self._shifted

    @property
    def outputs(self) -> bytes:
        """Each chip's byte, with QA as bit 7. The first is the chip that the Pi feeds, digit 1."""
        return self._latched.to_bytes(4, "big")
