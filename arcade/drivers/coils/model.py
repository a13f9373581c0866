"""The Uno's coils, written from firmware/README.md. It passes every other message on to the terminal."""

import struct
from collections import Counter
from typing import Any

from arcade.drivers.arduino.model import Uno, crc
from arcade.drivers.coils import PINS, CoilKeys
from arcade.drivers.harness import Harness


class Mosfets:
    def __init__(self, keys: CoilKeys, harness: Harness) -> None:
        self.same_chip: Any = Uno()  # the board gives it the TFT's own, if that is fitted
        self._names = {PINS[coil.pin]: name for name, coil in keys.entries.items()}
        self._harness = harness
        self._ticket = 0
        self._is_asked = False
        self._rested: dict[int, int] = {}
        self._pulses: Counter[int] = Counter()
        self._lengths: dict[int, int] = {}

    def write(self, data: bytes) -> None:
        self._is_asked = data == b"\x50"
        if len(data) == 17 and data[0] == 0x51 and crc(data[:-2]) == data[-2:]:
            self._fire(*struct.unpack(">IIBBHH", data[1:-2]))
        elif not self._is_asked:
            self.same_chip.write(data)

    def read(self, length: int) -> bytes:
        is_asked, self._is_asked = self._is_asked, False
        body = struct.pack(">II", self._ticket, self._ms() % 2**32)
        return (body + crc(body)).ljust(length, b"\xff")[:length] if is_asked else self.same_chip.read(length)

    def shown(self) -> dict[str, tuple[int, int]]:
        """How often each has fired, and for how many milliseconds."""
        return {name: (self._pulses[pin], self._lengths.get(pin, 0)) for pin, name in self._names.items()}

    def _ms(self) -> int:
        return self._harness.clock() // 1_000_000

    def _fire(self, ticket: int, until: int, pin: int, continuous: int, pulse: int, rest: int) -> None:
        now = self._ms()
        if ticket != self._ticket or (until - now) % 2**32 > 500:
            return
        self._ticket += 1
        is_allowed = 0 < pulse <= (10_000 if continuous == 1 else 250) and rest >= 50
        if pin in self._names and is_allowed and now >= self._rested.get(pin, 0):
            self._rested[pin], self._lengths[pin] = now + pulse + rest, pulse
            self._pulses[pin] += 1
            self._harness.fired(self._names[pin])


fit = Mosfets
