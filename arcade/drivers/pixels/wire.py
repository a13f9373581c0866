"""Colours as the pixels' data line carries them: one byte of SPI for each of their bits."""

import errno
from functools import lru_cache

from arcade.api.colours import channels
from arcade.drivers.pixels import CHANNEL_MA, DARK_MA, PixelKeys
from arcade.drivers.spi import Spidev

DEVICE = "/dev/spidev0.0"
HZ = 6_250_000  # the clocks of the Pi 3, 4 and 5, at 250, 500 and 200 MHz, all divide down to just this
ZERO, ONE = 0b1100_0000, 0b1111_1000  # high for 320 ns, and for 800 ns
LEAD = bytes(63)  # low for 80 µs, whatever the pin did before
RESET = bytes(219)  # low for 280 µs, after which even the newest chips have latched
USUAL_BUFFER, LARGE_BUFFER = 4096, 32768  # spidev's, which must hold a whole frame
ENLARGE = f"spidev.bufsiz={LARGE_BUFFER}"
_BITS = [bytes(ONE if value & 0x80 >> bit else ZERO for value in range(256)) for bit in range(8)]


def waveform(levels: bytes) -> bytes:
    bits = bytearray(8 * len(levels))
    for n, table in enumerate(_BITS):
        bits[n::8] = levels.translate(table)
    return LEAD + bits + RESET


def frame_bytes(keys: PixelKeys) -> int:
    return len(LEAD) + 8 * keys.count * len(keys.order) + len(RESET)


def scaled(levels: bytes, share: float) -> bytes:
    """Rounded down, so that it never draws more than that share."""
    return levels.translate(_scale(int(share * 1024)))


@lru_cache(maxsize=256)
def _scale(steps: int) -> bytes:
    return bytes(level * steps >> 10 for level in range(256))


class Palette:
    """Turns colours into the levels that these chips are sent."""

    def __init__(self, keys: PixelKeys) -> None:
        self.budget = (keys.max_ma - keys.count * DARK_MA) * 255 // CHANNEL_MA  # for the sum of all levels
        self.levels = lru_cache(maxsize=2048)(self._levels)
        self._dimmer = bytes(round(level * keys.brightness / 100) for level in range(256))
        self._order = ["rgbw".index(letter) for letter in keys.order]

    def limited(self, levels: bytes) -> bytes:
        load = sum(levels)
        return levels if load <= self.budget else scaled(levels, self.budget / load)

    def _levels(self, colour: str | None) -> bytes:
        rgb = channels(colour).translate(self._dimmer)
        white = min(rgb) if len(self._order) == 4 else 0
        rgbw = rgb[0] - white, rgb[1] - white, rgb[2] - white, white
        return bytes([rgbw[n] for n in self._order])


class DataLine(Spidev):
    def __init__(self) -> None:
        super().__init__(DEVICE, HZ)

    def write(self, data: bytes) -> None:
        """One transfer, since a pause between two would latch half a frame."""
        try:
            super().write(data)
        except OSError as error:
            if error.errno == errno.EMSGSIZE:
                raise OSError(f"so many pixels need {ENLARGE} in cmdline.txt") from None
            raise
