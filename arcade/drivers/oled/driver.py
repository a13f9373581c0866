"""The OLED, of 128 by 64 or 32 pixels: an SSD1306, or its lookalike the SH1106."""

import errno
import re
from collections.abc import Iterator
from contextlib import suppress

from arcade.api.frame import Frame
from arcade.drivers.i2c import CHECK_AFTER_A_CHANGE, CHECK_AT_REST, Bus, OpenBus, write_all
from arcade.drivers.layout.pager import Pager
from arcade.drivers.oled.image import WIDTH, oled_glass, render
from arcade.names import Clock

FIRST_COLUMN = {"ssd1306": 0, "sh1106": 2}  # the SH1106's glass sits in the middle of 132 columns

COMMANDS, PIXELS = b"\x00", b"\x40"  # a write's first byte says what the rest are
DISPLAY_OFF, DISPLAY_ON = COMMANDS + b"\xae", COMMANDS + b"\xaf"
STATUS_OFF = 0x40
REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))

JUMP_COST = 7  # bytes on the bus to move the cursor and begin another write
CHANGED_RUN = re.compile(rb"[^\0](?:\0{0,%d}[^\0])*" % JUMP_COST)


class Oled:
    """Sends only what changed, and notices a panel that has lost power."""

    def __init__(
        self,
        open_bus: OpenBus,
        clock: Clock,
        *,
        bus: int,
        address: int,
        model: str,
        upside_down: bool,
        height: int = 64,
        two_colour: bool = False,
    ) -> None:
        if model not in FIRST_COLUMN:
            raise ValueError(f"the OLED's model is one of {', '.join(FIRST_COLUMN)}, not {model!r}")
        self._open_bus = open_bus
        self._clock = clock
        self._number = bus
        self._address = address
        self._model = model
        self._upside_down = upside_down
        self._height = height
        self._pager = Pager(oled_glass(height, two_colour, upside_down))
        self._bus: Bus | None = None
        self._shown: bytes | None = None  # empty when switched off, and None when unknown
        self._readable = False
        self._changed_at = self._checked_at = 0

    def update(self, state: Frame) -> int | None:
        if self._bus is None:
            self._bus = self._open_bus(self._number)
        now = self._clock()
        image = render(self._pager.view(state, now), self._height)
        if self._upside_down:
            image = image[::-1].translate(REVERSED_BITS)
        try:
            if not any(image):
                self._switch_off()
                return None
            self._show(image)
        except OSError as error:
            code = error.errno or errno.EIO
            raise OSError(code, f"no answer at {self._address:#04x} on I2C bus {self._number}") from error
        return max(0, now + self._pager.sooner(self._next_check() - now, now) - self._clock())

    def close(self) -> None:
        bus, self._bus, self._shown = self._bus, None, None
        if bus is not None:
            bus.close()

    def _switch_off(self) -> None:
        if self._shown != b"":
            self._send(DISPLAY_OFF)
            self._shown = b""

    def _show(self, image: bytes) -> None:
        now = self._clock()
        if image != self._shown:
            self._changed_at = now
        if not self._shown:
            # A panel that lost power while it was off gives no sign of it, so waking is a fresh start.
            self._start(image)
            self._checked_at = now
            return
        self._draw(image, self._shown)  # first, so that a score never waits for the check
        if now >= self._next_check():
            if not self._readable:
                self._repaint(image)
            elif self._says_off():
                self._start(image)
            self._checked_at = now

    def _next_check(self) -> int:
        is_at_rest = self._changed_at < self._checked_at
        return self._checked_at + (CHECK_AT_REST if is_at_rest else CHECK_AFTER_A_CHANGE)

    def _start(self, image: bytes) -> None:
        """Some clones refuse a read or answer a constant, so the status must first be seen to change."""
        self._send(DISPLAY_OFF)
        was_off = self._probe()
        self._repaint(image)
        self._readable = was_off is True and self._probe() is False

    def _probe(self) -> bool | None:
        for _ in range(2):  # one lost read does not make it a clone
            with suppress(OSError):
                return self._says_off()
        return None

    def _says_off(self) -> bool:
        assert self._bus is not None
        return bool(self._bus.read_i2c_block_data(self._address, COMMANDS[0], 1)[0] & STATUS_OFF)

    def _repaint(self, image: bytes) -> None:
        """Sends every setting and every pixel, with no flicker on a panel that has them already."""
        self._send(COMMANDS + _settings(self._model, self._height), *self._writes(image, None), DISPLAY_ON)
        self._shown = image

    def _draw(self, image: bytes, old: bytes) -> None:
        self._send(*self._writes(image, old))
        self._shown = image

    def _writes(self, image: bytes, old: bytes | None) -> Iterator[bytes]:
        for page in range(self._height // 8):
            span = slice(page * WIDTH, (page + 1) * WIDTH)
            for start, end in _changes(old[span], image[span]) if old else [(0, WIDTH)]:
                column = start + FIRST_COLUMN[self._model]
                yield COMMANDS + bytes([0xB0 | page, column & 0x0F, 0x10 | column >> 4])
                yield PIXELS + image[span][start:end]

    def _send(self, *writes: bytes) -> None:
        assert self._bus is not None
        write_all(self._bus, self._address, writes)


def _settings(model: str, height: int) -> bytes:
    """All that the picture depends on, by the datasheets. The analogue values are those of luma.oled."""
    # Turned as modules are, from line 0, and showing the memory as it is.
    upright = [0xA1, 0xC8, 0x40, 0xA4, 0xA6]
    rows = [0xA8, height - 1, 0xD3, 0x00, 0xDA, 0x12 if height == 64 else 0x02]
    if model == "sh1106":
        # The clock, precharge, deselect level, contrast and charge pump.
        return bytes([*upright, *rows, 0xD5, 0xF0, 0xD9, 0x22, 0xDB, 0x20, 0x81, 0x7F, 0xAD, 0x8B])
    analogue = [0xD5, 0x80, 0xD9, 0xF1, 0xDB, 0x40, 0x81, 0xCF, 0x8D, 0x14]
    # Another program may have left a window set, which can be undone only outside page addressing.
    by_pages = [0x20, 0x00, 0x21, 0, WIDTH - 1, 0x22, 0, 7, 0x20, 0x02]
    return bytes([*upright, *rows, *analogue, *by_pages])


def _changes(old: bytes, new: bytes) -> list[tuple[int, int]]:
    """The runs of columns to send, joined where writing through a gap is cheaper than jumping it."""
    difference = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(WIDTH)
    return [run.span() for run in CHANGED_RUN.finditer(difference)]
