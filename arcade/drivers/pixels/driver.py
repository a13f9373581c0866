"""Paints the lamps, the RGB LED and the strip into one frame, and knows when the chips latch it."""

import time
from itertools import groupby
from typing import NamedTuple

from arcade.config.keys import Config
from arcade.drivers.fitting import Hardware, Latching, Occasion, Showing, Slow
from arcade.drivers.lamps import YIELD_SECONDS
from arcade.drivers.pixels import PixelKeys
from arcade.drivers.pixels.shows import Shows
from arcade.drivers.pixels.wire import DataLine, Palette, waveform
from arcade.names import COLOURS, SECOND, Clock

PERIOD = SECOND // 60  # of a show's frames
REFRESH = SECOND  # while anything is lit, since a strip that lost its power or a bit cannot say so


class Lights(NamedTuple):
    lamps: tuple[str, ...]
    rgb: str | None
    strip: tuple[str | None, ...]
    occasion: Occasion | None
    timed: int | None


class Painter:
    """Knows which pixels are whose."""

    def __init__(self, keys: PixelKeys, config: Config) -> None:
        self._palette = palette = Palette(keys)
        self._width = width = len(keys.order)
        self._size = keys.count * width
        runs = config.pixel_runs()
        self._rgb = runs.pop("rgb", None)
        self._lamps: dict[str, tuple[int, bytes]] = {}  # where each one begins, and its levels
        for key, run in runs.items():
            name = key.removeprefix("lamps.")
            colour = run.colour or (name if name in COLOURS else "white")
            self._lamps[name] = run.first * width, palette.levels(colour) * run.length
        strip = config.strip()
        self._length = len(strip)
        stretches = ([*pixels] for _, pixels in groupby(enumerate(strip), lambda pair: pair[1] - pair[0]))
        # For each unbroken stretch of the strip: where it begins in the frame, and which levels are its own.
        self._stretches = [
            (s[0][1] * width, slice(s[0][0] * width, (s[-1][0] + 1) * width)) for s in stretches
        ]
        spare = palette.budget - sum(sum(levels) for _, levels in self._lamps.values())
        self._shows = Shows(palette, len(strip), max(spare, palette.budget // 4))

    def lights(self, showing: Showing) -> Lights:
        """What concerns the pixels, so that nothing else wakes their worker."""
        frame, has_strip = showing.frame, self._length > 0
        return Lights(
            tuple(filter(self._lamps.__contains__, frame.lamps)),
            frame.rgb if self._rgb else None,
            frame.pixels[: self._length],
            showing.occasion if has_strip and not frame.pixels else None,
            showing.timed,
        )

    def carries(self, showing: Showing) -> bool:
        lights = self.lights(showing)
        return bool(lights.lamps or lights.rgb or any(lights.strip))

    def paint(self, lights: Lights, now: int) -> tuple[bytes, bool]:
        """Every level, within the current limit, and whether a show is running."""
        show = lights.occasion and self._shows.levels(lights.occasion, now)
        strip = show or b"".join(map(self._palette.levels, lights.strip))
        pieces = [(start, strip[own]) for start, own in self._stretches]
        pieces += map(self._lamps.__getitem__, lights.lamps)
        if self._rgb:
            pieces.append(
                (self._rgb.first * self._width, self._palette.levels(lights.rgb) * self._rgb.length)
            )
        frame = bytearray(self._size)
        for start, levels in pieces:
            frame[start : start + len(levels)] = levels
        return self._palette.limited(bytes(frame)), bool(show)


class Pixels:
    def __init__(self, painter: Painter, width: int, spi: DataLine, clock: Clock) -> None:
        self._painter, self._width, self._spi, self._clock = painter, width, spi, clock
        self._held = b""  # by the chips, if that is known
        self._refresh_at = 0
        self._latch: tuple[int | None, int] = None, 0  # which timed light, and when

    def latched(self, timed: int) -> int | None:
        which, at = self._latch
        return at if which == timed else None

    def update(self, state: Lights) -> int | None:
        self._spi.open()
        began = self._clock()
        frame, is_moving = self._painter.paint(state, began)
        is_awaited = state.timed not in (None, self._latch[0])
        levels = self._changed(frame)
        if not self._held or (began >= self._refresh_at and not (levels or is_awaited)):
            levels = frame
        if len(levels) == len(frame):
            self._refresh_at = began + REFRESH
        data = waveform(levels) if levels else b""
        if is_awaited:
            # It is worked out beforehand, as the way back from the write can be long on a busy Pi.
            time.sleep(YIELD_SECONDS)
            self._latch = state.timed, self._clock() + len(data) * self._spi.byte_ns
        if data:
            self._spi.write(data)
        self._held = frame
        if not (is_moving or any(frame)):
            return None
        again = began - began % PERIOD + PERIOD if is_moving else self._refresh_at
        return max(0, again - self._clock())

    def close(self) -> None:
        self._held = b""
        self._spi.close()

    def _changed(self, frame: bytes) -> bytes:
        """As far as the last pixel that differs. Those beyond keep their colours, and it latches sooner."""
        bits = (int.from_bytes(frame, "little") ^ int.from_bytes(self._held, "little")).bit_length()
        return frame[: -(-bits // (8 * self._width)) * self._width]


def fit(keys: PixelKeys, hardware: Hardware, config: Config) -> Slow:
    painter = Painter(keys, config)
    pixels = Pixels(painter, len(keys.order), hardware.models.get(keys.name) or DataLine(), hardware.clock)
    return Slow(pixels, painter.lights, latching=Latching(painter.carries, pixels.latched))
