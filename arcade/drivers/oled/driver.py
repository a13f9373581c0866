"""The OLED, of 128 by 64 or 32 pixels: an SSD1306 or one of its relatives, through luma.oled."""

import errno
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from arcade.api.frame import Frame
from arcade.config.keys import Config
from arcade.config.tables import as_table
from arcade.drivers.fitting import Hardware, Slow
from arcade.drivers.i2c import CHECK_AFTER_A_CHANGE, CHECK_AT_REST, Bus, OpenBus, write_all
from arcade.drivers.layout.pager import Pager
from arcade.drivers.oled import OledKeys
from arcade.drivers.oled.image import oled_glass, render
from arcade.names import Clock

if TYPE_CHECKING:
    from arcade.drivers.oled.chip import LumaChip

STATUS_OFF = 0x40
REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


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

    @cached_property
    def _chip(self) -> "LumaChip":
        """Loaded on the screen's own thread, so that the buttons do not wait for luma."""
        from arcade.drivers.oled.chip import LumaChip

        return LumaChip(self._model, self._height)

    def _switch_off(self) -> None:
        if self._shown != b"":
            self._send(self._chip.off())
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
        self._send(self._chip.changes(image, self._shown))  # first, so that a score never waits for the check
        self._shown = image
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
        self._send(self._chip.off())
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
        self._send(self._chip.everything(image))
        self._shown = image

    def _send(self, writes: list[bytes]) -> None:
        assert self._bus is not None
        write_all(self._bus, self._address, writes)


def fit(keys: OledKeys, hardware: Hardware, config: Config) -> Slow:
    return Slow(Oled(hardware.open_bus, hardware.clock, **as_table(keys)), lambda showing: showing.words)
