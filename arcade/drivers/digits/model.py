"""The chips behind the digits, from their datasheets. Each sees only its wires."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from arcade.drivers.digits import DigitKeys
from arcade.drivers.harness import Harness
from arcade.drivers.max7219_model import Max7219Chain


class Module(ABC):
    """A chip with its digits."""

    _keys: DigitKeys

    @property
    @abstractmethod
    def digits(self) -> tuple[str, ...]: ...

    def shown(self) -> tuple[str, ...]:
        return self.digits

    def _seen(self, outputs: Sequence[int], segments: Sequence[str]) -> tuple[str, ...]:
        """From the left. `segments` are those on the bits of an output, from bit 7."""
        lit = (outputs[place] for place in self._keys.places())
        return tuple("".join(s for s in "abcdefg." if byte & 0x80 >> segments.index(s)) for byte in lit)


class ShiftRegisters(Module):
    """A chain of 74HC595s."""

    def __init__(self, keys: DigitKeys, harness: Harness) -> None:
        self._keys, self._pins, self._harness = keys, keys.pins(), harness
        self._shifted = self._latched = int.from_bytes(b"\x5a" * keys.count)  # they power up holding anything
        moved = {"clock": self._clock_moved, "latch": self._latch_moved, "enable": harness.changed}
        for key in moved.keys() & self._pins.keys():
            harness.lead(self._pins[key]).watchers.append(moved[key])

    @property
    def outputs(self) -> bytes:
        """Each chip's byte, with QA as bit 7. The first is the chip that the Pi feeds."""
        return self._latched.to_bytes(self._keys.count, "big")

    @property
    def digits(self) -> tuple[str, ...]:
        if self._keys.enable and not self._is_active("enable"):
            return ("",) * self._keys.count
        dark = 0xFF if self._keys.active == "low" else 0
        return self._seen(
            [byte ^ dark for byte in self.outputs], self._keys.segments.replace("dp", ".").split()
        )

    def _is_active(self, key: str) -> bool:
        return self._harness.is_active(self._pins[key])

    def _clock_moved(self) -> None:
        if self._is_active("clock"):
            self._shifted = self._shifted >> 1 | self._is_active("data") << 8 * self._keys.count - 1

    def _latch_moved(self) -> None:
        if self._is_active("latch"):
            self._latched = self._shifted
        self._harness.changed()


class Tm1637Chip(Module):
    def __init__(self, keys: DigitKeys, harness: Harness) -> None:
        clock, data = (harness.lead(keys.pins()[key]) for key in ("clock", "data"))
        self._keys = keys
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
        return self._seen(self._memory if self.brightness else bytes(6), ".gfedcba")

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


class Max7219Module(Module):
    """The usual module has DIG0 at the right."""

    def __init__(self, keys: DigitKeys, harness: Harness) -> None:
        self._keys, self._harness = keys, harness
        self.chain = Max7219Chain(1)
        self._data, self._clock, self._load = (keys.pins()[key] for key in ("data", "clock", "latch"))
        harness.lead(self._clock).watchers.append(self._clock_moved)
        harness.lead(self._load).watchers.append(self._load_moved)

    @property
    def digits(self) -> tuple[str, ...]:
        return self._seen(self.chain.chips[0].lit[: self._keys.count][::-1], ".abcdefg")

    def _clock_moved(self) -> None:
        if self._harness.is_active(self._clock):
            self.chain.shift(self._harness.is_active(self._data), 1)

    def _load_moved(self) -> None:
        if self._harness.is_active(self._load):
            self.chain.load()
            self._harness.changed()


class Ht16k33Chip(Module):
    """Each of its eight commons has two bytes of memory, and a digit's segments are on the first."""

    def __init__(self, keys: DigitKeys, harness: Harness) -> None:
        self._keys = keys
        self.power_on()

    def power_on(self) -> None:
        self._memory = bytearray(b"\x5a" * 16)
        self._runs = self._is_on = False
        self.dimming = 15

    @property
    def digits(self) -> tuple[str, ...]:
        return self._seen(self._memory[::2] if self._runs and self._is_on else bytes(8), ".gfedcba")

    def write(self, data: bytes) -> None:
        match divmod(data[0], 16):
            case 0x0, address:
                for n, byte in enumerate(data[1:], address):
                    self._memory[n % 16] = byte
            case 0x2, oscillator:
                self._runs = bool(oscillator & 1)
            case 0x8, display:
                self._is_on = bool(display & 1)
            case 0xE, dimming:
                self.dimming = dimming

    def read(self, length: int) -> bytes:
        return bytes(self._memory[:length])


def fit(keys: DigitKeys, harness: Harness) -> Module:
    chips: dict[str, Callable[[DigitKeys, Harness], Module]]
    chips = {
        "74hc595": ShiftRegisters,
        "tm1637": Tm1637Chip,
        "max7219": Max7219Module,
        "ht16k33": Ht16k33Chip,
    }
    return chips[keys.model](keys, harness)
