"""The 128x64 OLED: an SSD1306, or its lookalike the SH1106."""

import errno
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from arcade.api.frame import Frame
from arcade.drivers.i2c import Bus, OpenBus
from arcade.drivers.oled.layout import PAGES, WIDTH, render
from arcade.names import SECOND, Clock

FIRST_COLUMN = {"ssd1306": 0, "sh1106": 2}  # the SH1106's glass sits in the middle of 132 columns

DISPLAY_OFF = 0xAE
DISPLAY_ON = 0xAF
WHOLE_WINDOW = (0x21, 0, WIDTH - 1, 0x22, 0, PAGES - 1)
PAGE_ADDRESSING = (0x20, 0x02)  # the only mode that the SH1106 has
STATUS_OFF = 0x40
REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))

JUMP_COST = 7  # bytes on the bus to move the cursor and begin another write
CHECK_EVERY = SECOND
REPAINT_EVERY = 2 * SECOND


class Oled:
    """Sends only what changed, and notices a panel that has lost power."""

    def __init__(
        self, open_bus: OpenBus, clock: Clock, *, bus: int, address: int, model: str, upside_down: bool
    ) -> None:
        if model not in FIRST_COLUMN:
            raise ValueError(f"the OLED's model is one of {', '.join(FIRST_COLUMN)}, not {model!r}")
        self._open_bus = open_bus
        self._clock = clock
        self._number = bus
        self._address = address
        self._model = model
        self._upside_down = upside_down
        self._bus: Bus | None = None
        self._link: Any = None
        self._shown: bytes | None = None  # empty when switched off, and None when unknown
        self._readable = False
        self._due = 0

    def update(self, state: Frame) -> int | None:
        # Imported late, as luma brings in Pillow and would hold up the first screen of every command.
        from luma.core.error import DeviceNotFoundError
        from luma.core.interface.serial import i2c

        if self._bus is None:
            self._bus = self._open_bus(self._number)
            self._link = i2c(bus=self._bus, address=self._address)
        image = render(state)
        if self._upside_down:
            # The chip could turn it, but luma's settings would turn it back for a moment at each repaint.
            image = image[::-1].translate(REVERSED_BITS)
        try:
            if not any(image):
                self._switch_off()
                return None
            self._show(image)
        except (DeviceNotFoundError, OSError) as error:
            # luma turns some errnos into a class of its own, and lets others through.
            cause = error if isinstance(error, OSError) else error.__context__
            code = getattr(cause, "errno", None) or errno.EIO
            raise OSError(code, f"no answer at {self._address:#04x} on I2C bus {self._number}") from error
        return max(0, self._due - self._clock())

    def close(self) -> None:
        bus, self._bus, self._link, self._shown = self._bus, None, None, None
        if bus is not None:
            bus.close()

    def _switch_off(self) -> None:
        if self._shown != b"":
            self._link.command(DISPLAY_OFF)
            self._shown = b""

    def _show(self, image: bytes) -> None:
        if not self._shown:
            # A panel that lost power while it was off gives no sign of it, so waking is a fresh start.
            self._start(image)
        elif self._clock() < self._due:
            self._draw(image, self._shown)
            return
        elif not self._readable:
            self._repaint(image)
        elif self._says_off():
            self._start(image)
        else:
            self._draw(image, self._shown)
        self._due = self._clock() + (CHECK_EVERY if self._readable else REPAINT_EVERY)

    def _start(self, image: bytes) -> None:
        """Some clones refuse a read or answer a constant, so the status must first be seen to change."""
        self._link.command(DISPLAY_OFF)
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
        return bool(self._bus.read_i2c_block_data(self._address, 0x00, 1)[0] & STATUS_OFF)

    def _repaint(self, image: bytes) -> None:
        """Sends every setting and every pixel, with no flicker on a panel that has them already."""
        _initialiser(self._model)(self._link)
        if self._model == "ssd1306":
            self._link.command(*WHOLE_WINDOW, *PAGE_ADDRESSING)
        self._draw(image, None)
        self._link.command(DISPLAY_ON)

    def _draw(self, image: bytes, old: bytes | None) -> None:
        if image == old:
            return
        self._shown = None
        for page in range(PAGES):
            span = slice(page * WIDTH, (page + 1) * WIDTH)
            for start, end in _changes(old[span], image[span]) if old else [(0, WIDTH)]:
                column = start + FIRST_COLUMN[self._model]
                self._link.command(0xB0 | page, column & 0x0F, 0x10 | column >> 4)
                self._link.data(image[span][start:end])
        self._shown = image


def _changes(old: bytes, new: bytes) -> Iterator[tuple[int, int]]:
    """The runs of columns to send, joined where writing through a gap is cheaper than jumping it."""
    start = end = 0
    for x in range(WIDTH):
        if old[x] != new[x]:
            if not end:
                start = x
            elif x - end > JUMP_COST:
                yield start, end
                start = x
            end = x + 1
    if end:
        yield start, end


@cache
def _initialiser(model: str) -> Any:
    """luma's class for the chip, cut down so that making one sends the chip's settings and nothing else."""
    from luma.core.device import device
    from luma.oled import device as chips

    class Bare(device):  # type: ignore[misc]
        def __init__(self, const: Any, serial_interface: Any) -> None:
            # luma's own registers an exit hook, which keeps 324 KB alive for each attempt.
            self._const = const
            self._link = serial_interface

        def command(self, *codes: int) -> None:
            self._link.command(*(codes[1:] if codes[0] == DISPLAY_OFF else codes))

        def clear(self) -> None:
            """luma's sends a whole blank screen by way of Image.getdata, which Pillow 14 removes."""

        def show(self) -> None:
            """The memory holds noise until it is drawn on."""

    # In this order, the chip's call to super() reaches Bare.
    return type(model, (getattr(chips, model), Bare), {})
