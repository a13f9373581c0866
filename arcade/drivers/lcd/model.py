"""An HD44780 behind a PCF8574, as their datasheets describe them and as the common backpack wires them."""

import threading

from arcade.drivers.harness import Harness
from arcade.drivers.lcd import LcdKeys
from arcade.text.font import GLYPHS
from arcade.text.ocr import read_text

RS, READ, ENABLE, BACKLIGHT = 0x01, 0x02, 0x04, 0x08  # the upper four lines are D4 to D7
LINE_LENGTH, SECOND_LINE = 40, 0x40


class CharacterDisplay:
    """A chip on a FakeBus. It draws ASCII in the cabinet's font, and does not model shifts or the cursor."""

    def __init__(self, columns: int = 16, rows: int = 2) -> None:
        self._columns, self._rows = columns, rows
        self._lock = threading.Lock()
        self.power_cycle()

    def power_cycle(self) -> None:
        with self._lock:
            self._port = 0xFF
            self._text, self._dots = bytearray(b" " * 128), bytearray(b"\x15" * 64)
            self._in_dots = self._on = self._two_lines = self._four_bits = False
            self._address, self._step = 0, 1
            self._high_half: int | None = None

    @property
    def is_lit(self) -> bool:
        return bool(self._port & BACKLIGHT)

    def write(self, data: bytes) -> None:
        with self._lock:
            for byte in data:
                was, self._port = self._port, byte
                if was & ENABLE and not byte & ENABLE and not was & READ:
                    self._latch(was & 0xF0, bool(was & RS))

    def read(self, length: int) -> bytes:
        """The backlight's line drives a transistor, which holds it low."""
        return bytes([self._port & ~BACKLIGHT]) * length

    def lines(self) -> list[str]:
        """What each row says, with a character for each cell."""
        with self._lock:
            return ["".join(map(self._character, codes)) for codes in self._codes()]

    def cells(self) -> list[list[list[int]]]:
        """For each cell of each row, its eight rows of five dots."""
        with self._lock:
            return [[self._shape(code) for code in codes] for codes in self._codes()]

    def words(self) -> list[str]:
        return self.lines()

    def shown(self) -> dict[str, object]:
        return {"cells": self.cells(), "lit": self.is_lit, "lines": self.lines()}

    def _codes(self) -> list[bytes]:
        # The third and fourth rows are the ends of the first and second lines.
        starts = (0, SECOND_LINE, self._columns, SECOND_LINE + self._columns)[: self._rows]
        return [
            bytes(self._text[start : start + self._columns])
            if self._on and (self._two_lines or start < SECOND_LINE)
            else b" " * self._columns
            for start in starts
        ]

    def _shape(self, code: int) -> list[int]:
        if code < 16:
            return [row & 0x1F for row in self._dots[code % 8 * 8 :][:8]]
        columns = GLYPHS.get(chr(code), b"\xff" * 5)
        return [sum((column >> y & 1) << 4 - x for x, column in enumerate(columns)) for y in range(8)]

    def _character(self, code: int) -> str:
        if code >= 16:
            return chr(code) if chr(code) in GLYPHS else "\ufffd"
        rows = [f"{row:05b}".replace("0", ".").replace("1", "#") for row in self._shape(code)]
        reading = "".join(read_text(rows))
        return reading if len(reading) == 1 else "\ufffd"

    def _latch(self, nibble: int, is_data: bool) -> None:
        if self._four_bits and self._high_half is None:
            self._high_half = nibble
            return
        # With eight bits, the four lines that are not wired are pulled up.
        byte = nibble | 0x0F if self._high_half is None else self._high_half | nibble >> 4
        self._high_half = None
        (self._store if is_data else self._obey)(byte)

    def _store(self, byte: int) -> None:
        memory = self._dots if self._in_dots else self._text
        memory[self._address] = byte
        self._address = (self._address + self._step) % len(memory)
        if self._two_lines and not self._in_dots and self._address % SECOND_LINE == LINE_LENGTH:
            self._address = SECOND_LINE if self._address == LINE_LENGTH else 0

    def _obey(self, byte: int) -> None:
        match byte.bit_length():  # the highest bit that is set names the instruction
            case 1:
                self._text[:] = b" " * 128
                self._address, self._in_dots, self._step = 0, False, 1
            case 2:
                self._address, self._in_dots = 0, False
            case 3:
                self._step = 1 if byte & 0x02 else -1
            case 4:
                self._on = bool(byte & 0x04)
            case 6:
                self._four_bits, self._two_lines = not byte & 0x10, bool(byte & 0x08)
            case 7:
                self._address, self._in_dots = byte & 0x3F, True
            case 8:
                self._address, self._in_dots = byte & 0x7F, False


def fit(keys: LcdKeys, harness: Harness) -> CharacterDisplay:
    return CharacterDisplay(keys.columns, keys.rows)
