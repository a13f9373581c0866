"""The SSD1306 and its relatives, each on its usual module of 128 by 64 or 32 pixels."""

import random
import threading

from arcade.drivers.harness import Harness
from arcade.drivers.oled import OledKeys
from arcade.text.ocr import read_text

WIDTH = 128
HEIGHT = 64

# How many bytes follow each command that takes any. A command that a chip lacks is passed over.
_SHARED = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDB), 1)
_SOLOMON = _SHARED | {0x20: 1, 0x21: 2, 0x22: 2, 0xDA: 1}
ARGUMENTS = {
    **dict.fromkeys(("ssd1306", "ssd1315", "ssd1316"), _SOLOMON | {0x8D: 1}),  # with a charge pump
    **dict.fromkeys(("ssd1305", "ssd1309"), _SOLOMON),
    **dict.fromkeys(("sh1106", "ch1115"), _SHARED | {0xAD: 1, 0xDA: 1}),
    "sh1107": _SHARED | {0xAD: 1},
}
COLUMNS = {"sh1106": 132, "ssd1305": 132}
HORIZONTAL, VERTICAL, PAGED = range(3)


class Panel:
    """A chip on a FakeBus. Contrast and the analogue settings have no effect, and it cannot scroll."""

    def __init__(self, model: str = "ssd1306", height: int = HEIGHT, two_colour: bool = False) -> None:
        self.model = model
        self.height = height
        self.yellow = 16 if two_colour else 0  # how many of the top rows are
        self.bytes_received = 0  # as on the wire: each transfer's address byte and control bytes count
        self._columns = COLUMNS.get(model, WIDTH)
        self._commons = 128 if model == "sh1107" else HEIGHT
        self._is_solomon = model.startswith("ssd")
        self._lock = threading.Lock()
        self.power_cycle()

    def power_cycle(self) -> None:
        """Returns to the reset state: switched off, with noise in the memory."""
        with self._lock:
            noise = random.Random(0)
            self._ram = [bytearray(noise.randbytes(self._columns)) for _ in range(self._commons // 8)]
            self._pending: list[int] = []
            self._on = self._inverse = self._all_lit = self._remap = self._scan_down = False
            self._pump = 0x8D not in ARGUMENTS[self.model]
            self._mode = PAGED
            self._page = self._column = self._start_line = self._offset = 0
            self._pages, self._window = (0, 7), (0, WIDTH - 1)
            self._rows, self._alternate = self._commons, True
            self._seen: list[str] | None = None

    def write(self, data: bytes) -> None:
        with self._lock:
            self.bytes_received += 1 + len(data)
            while data:
                # With bit 7 set, another control byte comes after one byte. Bit 6 chooses the memory.
                control, end = data[0], 2 if data[0] & 0x80 else len(data)
                for byte in data[1:end]:
                    self._seen = None
                    (self._store if control & 0x40 else self._take)(byte)
                data = data[end:]

    def read(self, length: int) -> bytes:
        """The status byte, in which bit 6 is set while the display is off."""
        with self._lock:
            self.bytes_received += 1
            return bytes([0x00 if self._on else 0x40]) * length

    def pixels(self) -> list[str]:
        """What a viewer of the upright module sees: rows of 128, `#` where lit and `.` where dark."""
        with self._lock:
            if self._seen is None:
                self._seen = [self._row(y) for y in range(self.height)]
            return list(self._seen)

    def words(self) -> list[str]:
        return read_text(self.pixels())

    def shown(self) -> dict[str, object]:
        return {"rows": self.pixels(), "yellow": self.yellow}

    def _row(self, y: int) -> str:
        if not (self._on and self._pump):
            return "." * WIDTH
        if self._all_lit:
            return "#" * WIDTH
        shades = "#." if self._inverse else ".#"
        return "".join([shades[bit] for bit in (self._sideways if self.model == "sh1107" else self._bits)(y)])

    def _bits(self, y: int) -> list[int]:
        # On the module, SEG0 is the right-hand column and COM0 the bottom row, or the SSD1316's top one.
        common = y if self.model == "ssd1316" else self.height - 1 - y
        if self._alternate != (self.height == HEIGHT or self.model in ("ssd1305", "ssd1316")):
            # The glass takes its rows from the chip's two sides in turn, or else all from one side.
            common = 2 * common if self._alternate else common // 2 + common % 2 * HEIGHT // 2
        if common >= self._rows:
            return [0] * WIDTH
        page, bit = divmod(self._line(common), 8)
        segment = {("sh1106", 64): 2, ("sh1106", 32): 2, ("ssd1305", 64): 4}.get((self.model, self.height), 0)
        row = [byte >> bit & 1 for byte in self._ram[page][segment : segment + WIDTH]]
        return row if self._remap and not self._is_solomon else row[::-1]

    def _sideways(self, y: int) -> list[int]:
        """The SH1107's commons show its memory's columns. The glass has the middle 64, from the bottom up."""
        row = [page[self._line(95 - y)] >> bit & 1 for page in self._ram for bit in range(8)]
        return row[::-1] if self._remap else row

    def _line(self, common: int) -> int:
        line = self._rows - 1 - common if self._scan_down else common
        return (line + self._start_line + self._offset) % self._commons

    def _store(self, byte: int) -> None:
        if not self._is_solomon:
            if self._column < self._columns:
                self._ram[self._page][self._column] = byte
                self._column += 1
            return
        # Solomon's chips remap as they store, so what is already in the memory stays put.
        column = self._column % self._columns
        self._ram[self._page][self._columns - 1 - column if self._remap else column] = byte
        if self._mode == PAGED:
            self._column = (column + 1) % self._columns
        elif self._mode == HORIZONTAL:
            self._column, wrapped = _advance(column, self._window)
            if wrapped:
                self._page, _ = _advance(self._page, self._pages)
        else:
            self._page, wrapped = _advance(self._page, self._pages)
            if wrapped:
                self._column, _ = _advance(column, self._window)

    def _take(self, byte: int) -> None:
        self._pending.append(byte)
        if len(self._pending) > ARGUMENTS[self.model].get(self._pending[0], 0):
            command, self._pending = self._pending, []
            self._obey(command)

    def _obey(self, command: list[int]) -> None:
        match command:
            case [code] if code <= 0x0F and self._mode == PAGED:
                self._column = self._column & 0xF0 | code
            case [code] if 0x10 <= code <= 0x1F and self._mode == PAGED:
                self._column = self._column & 0x0F | (code & 0x0F) << 4
            case [code] if 0 <= code - 0xB0 < len(self._ram) and self._mode == PAGED:
                self._page = code & 0x0F
            case [code] if 0x40 <= code <= 0x7F:
                self._start_line = code & 0x3F
            case [code] if 0xC0 <= code <= 0xCF:
                self._scan_down = bool(code & 8)
            case [0xA0 | 0xA1 as code]:
                self._remap = code == 0xA1
            case [0xA4 | 0xA5 as code]:
                self._all_lit = code == 0xA5
            case [0xA6 | 0xA7 as code]:
                self._inverse = code == 0xA7
            case [0xAE | 0xAF as code]:
                self._on = code == 0xAF
            case [0x20, mode] if mode & 3 != 3:
                self._mode = mode & 3
            case [0x21, first, last] if self._mode != PAGED:
                self._column, self._window = first & 0x7F, (first & 0x7F, last & 0x7F)
            case [0x22, first, last] if self._mode != PAGED:
                self._page, self._pages = first & 7, (first & 7, last & 7)
            case [0x8D, setting]:
                self._pump = bool(setting & 0x04)
            case [0xAD, setting]:
                self._pump = bool(setting & 0x01)
            case [0xA8, ratio]:
                self._rows = ratio % self._commons + 1
            case [0xDA, pins]:
                self._alternate = bool(pins & 0x10)
            case [0xD3, offset]:
                self._offset = offset


def _advance(at: int, span: tuple[int, int]) -> tuple[int, bool]:
    return (span[0], True) if at >= span[1] else (at + 1, False)


def fit(keys: OledKeys, harness: Harness) -> Panel:
    return Panel(keys.model, keys.height, keys.two_colour)
