"""A TM1637 with four digits, from the datasheet. It sees only its two wires."""

from collections.abc import Callable

from arcade.virtual.pins import WiredPin


class Tm1637:
    def __init__(self, clock: WiredPin, data: WiredPin, on_change: Callable[[], None]) -> None:
        self.plugged = True
        self.brightness: int | None = None  # 1 to 8, or None while the display is off
        self._clock, self._data, self._on_change = clock, data, on_change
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
