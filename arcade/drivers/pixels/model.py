"""A chain of WS2812s, from their datasheet. It stands in for spidev, and judges the pulses of its data."""

import re

from arcade.drivers.harness import Harness
from arcade.drivers.pixels import PixelKeys

TICK_NS = 160  # one bit of SPI at 6.25 MHz
HIGH_NS = {"0": range(250, 551), "1": range(650, 951)}
RESET_NS = 280_000


def _meaning(byte: int) -> str:
    """A byte is one bit to the chips if it is one pulse of the right length, and a space if it is low."""
    pulse = re.fullmatch("(1*)0+", f"{byte:08b}")
    high = len(pulse[1]) * TICK_NS if pulse else -1
    return next((bit for bit, span in HIGH_NS.items() if high in span), "?" if byte else " ")


_MEANINGS = "".join(map(_meaning, range(256))).encode()


class PixelChain:
    byte_ns = 0  # the board's wires take no time

    def __init__(self, keys: PixelKeys, harness: Harness) -> None:
        self._keys, self._harness = keys, harness
        self._runs = harness.config.pixel_runs()
        self.levels = bytes(keys.count * len(keys.order))  # as the chips hold them, in their own order

    def open(self) -> None: ...
    def close(self) -> None: ...

    def write(self, data: bytes) -> None:
        """Each chip keeps the first bits that reach it, and shows them once the line has rested."""
        heard = data.translate(_MEANINGS).lstrip()
        bits, width = heard.rstrip(), len(self._keys.order)
        if bits.strip(b"01") or len(bits) % (8 * width) or (len(heard) - len(bits)) * 8 * TICK_NS < RESET_NS:
            raise OSError("the pixels cannot make sense of their data line")
        taken = int(bits, 2).to_bytes(len(bits) // 8)[: len(self.levels)]
        self.levels = taken + self.levels[len(taken) :]
        self._harness.changed()

    @property
    def colours(self) -> list[str]:
        """Each pixel as "#rrggbb". The light of a white LED counts towards all three."""
        order, levels = self._keys.order, self.levels
        legs = {letter: levels[n :: len(order)] for n, letter in enumerate(order)}
        lights = zip(legs["r"], legs["g"], legs["b"], legs.get("w", bytes(self._keys.count)), strict=True)
        return [f"#{r + w:02x}{g + w:02x}{b + w:02x}" for r, g, b, w in lights]

    @property
    def lamps(self) -> list[str]:
        width, levels = len(self._keys.order), self.levels
        lit = (
            key for key, run in self._runs.items() if any(levels[run.first * width :][: run.length * width])
        )
        return [key.removeprefix("lamps.") for key in lit if key != "rgb"]

    def shown(self) -> dict[str, object]:
        lamps = {name: self._runs[f"lamps.{name}"].first for name in self.lamps}
        return {"colours": self.colours, "lamps": lamps, "brightness": self._keys.brightness}


fit = PixelChain
