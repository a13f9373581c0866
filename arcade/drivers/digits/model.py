"""The chips behind four digits, from their datasheets. Each sees only its wires."""

from arcade.drivers.digits import DigitKeys
from arcade.drivers.harness import Harness


class ShiftRegisters:
    """A chain of four 74HC595s."""

    def __init__(self, keys: DigitKeys, harness: Harness) -> None:
        self._keys, self._pins, self._harness = keys, keys.pins(), harness
        self._shifted = self._latched = 0x5A5A5A5A  # they power up holding anything
        moved = {"clock": self._clock_moved, "latch": self._latch_moved, "enable": harness.changed}
        for key in moved.keys() & self._pins.keys():
            harness.lead(self._pins[key]).watchers.append(moved[key])

    @property
    def outputs(self) -> bytes:
        """Each chip's byte, with QA as bit 7. The first is the chip that the Pi feeds, digit 1."""
        return self._latched.to_bytes(4, "big")

    @property
    def digits(self) -> tuple[str, ...]:
        if self._keys.enable and not self._is_active("enable"):
            return ("",) * 4
        bit = {segment: 0x80 >> place for place, segment in enumerate(self._keys.segments.split())}
        bit["."] = bit["dp"]
        return tuple(
            "".join(s for s in "abcdefg." if bool(byte & bit[s]) == (self._keys.active == "high"))
            for byte in self.outputs
        )

    def shown(self) -> tuple[str, ...]:
        return self.digits

    def _is_active(self, key: str) -> bool:
        return self._harness.is_active(self._pins[key])

    def _clock_moved(self) -> None:
        if self._is_active("clock"):
            self._shifted = self._shifted >> 1 | self._is_active("data") << 31

    def _latch_moved(self) -> None:
        if self._is_active("latch"):
            self._latched = self._shifted
        self._harness.changed()


class Tm1637Chip:
    def __init__(self, keys: DigitKeys, harness: Harness) -> None:
        clock, data = (harness.lead(keys.pins()[key]) for key in ("clock", "data"))
        self.plugged = True
        self.brightness: int | None = None  # 1 to 8, or None while the display is off
        self._clock, self._data, self._on_change = clock, data, harness.changed
        self._memory = [0x5A] * 6  # it powers up holding anything
        self._moves_on = False  # whether the address goes up with each byte
        self._message: list[int] | None = None
        self._bits: list[bool] = []
        clock.watchers.append(self._clock_moved)
        data.watchers.append(self._data_moved)

    @property
    def digits(self) -> tuple[str, ...]:
        shown = self._memory[:4] if self.brightness else [0] * 4
        return tuple("".join(s for bit, s in enumerate("abcdefg.") if byte >> bit & 1) for byte in shown)

    def shown(self) -> tuple[str, ...]:
        return self.digits

    def _data_moved(self) -> None:
        if not (self.plugged and self._clock.state):
            return
        if self._data.state and self._message:
            self._obey(*self._message)
        self._message, self._bits = None if self._data.state else [], []

    def _clock_moved(self) -> None:
        if self._message is None:
            return
        if self._clock.state:
            self._bits.append(bool(self._data.state))
        elif len(self._bits) == 8:  # it answers from the eighth clock's fall to the ninth's
            self._message.append(sum(bit << place for place, bit in enumerate(self._bits)))
            self._data.force(False)
        elif len(self._bits) == 9:
            self._bits = []
            self._data.force(None)

    def _obey(self, command: int, *data: int) -> None:
        match command >> 6:
            case 0b01:
                self._moves_on = not command & 0x04
            case 0b10:
                self.brightness = (command & 0x07) + 1 if command & 0x08 else None
            case 0b11:
                for n, byte in enumerate(data):
                    self._memory[(command & 0x07) + n * self._moves_on] = byte
        self._on_change()


def fit(keys: DigitKeys, harness: Harness) -> ShiftRegisters | Tm1637Chip:
    return Tm1637Chip(keys, harness) if keys.model == "tm1637" else ShiftRegisters(keys, harness)
