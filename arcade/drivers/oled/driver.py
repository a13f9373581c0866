"""The OLED, of 128 by 64 or 32 pixels: an SSD1306 or one of its relatives, through luma.oled."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from arcade.api.frame import Frame
from arcade.config.keys import Config
from arcade.drivers.fitting import Hardware, Slow
from arcade.drivers.i2c import CHECK_AFTER_A_CHANGE, CHECK_AT_REST, I2cLink, OpenBus, write_all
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

    def __init__(self, keys: OledKeys, open_bus: OpenBus, clock: Clock) -> None:
        self._keys = keys
        self._link = I2cLink(open_bus, *keys.i2c())
        self._clock = clock
        self.pager = Pager(oled_glass(keys.height, keys.two_colour, keys.upside_down))
        self._shown: bytes | None = None  # empty when switched off, and None when unknown
        self._readable = False
        self._changed_at = self._checked_at = 0

    def update(self, state: Frame) -> int | None:
        now = self._clock()
        image = render(self.pager.view(state, now), self._keys.height)
        if self._keys.upside_down:
            image = image[::-1].translate(REVERSED_BITS)
        with self._link.talking():
            if not any(image):
                self._switch_off()
                return None
            self._show(image)
        return max(0, now + self.pager.sooner(self._next_check() - now, now) - self._clock())

    def close(self) -> None:
        self._shown = None
        self._link.close()

    @cached_property
    def _chip(self) -> "LumaChip":
        """Loaded on the screen's own thread, so that the buttons do not wait for luma."""
        from arcade.drivers.oled.chip import LumaChip

        return LumaChip(self._keys.model, self._keys.height)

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
        return bool(self._link.bus().read_i2c_block_data(self._link.address, 0x00, 1)[0] & STATUS_OFF)

    def _repaint(self, image: bytes) -> None:
        self._send(self._chip.everything(image))
        self._shown = image

    def _send(self, writes: list[bytes]) -> None:
        write_all(self._link.bus(), self._link.address, writes)


def fit(keys: OledKeys, hardware: Hardware, config: Config) -> Slow:
    oled = Oled(keys, hardware.open_bus, hardware.clock)
    return Slow(oled, lambda showing: showing.words, read_by=lambda: oled.pager.read_by)
