"""An RGB LED, as the eye mixes its three legs."""

from arcade.drivers.harness import Harness
from arcade.drivers.rgb import RgbKeys

_MIXES = (None, "red", "green", "yellow", "blue", "magenta", "cyan", "white")  # red is 1, green 2 and blue 4


class RgbLed:
    def __init__(self, keys: RgbKeys, harness: Harness) -> None:
        self._legs, self._pixel, self._harness = keys.pins(), keys.pixel, harness
        for pin in self._legs.values():
            harness.lead(pin).watchers.append(harness.changed)

    @property
    def colour(self) -> str | None:
        if self._pixel is None:
            levels = bytes(map(self._harness.is_active, self._legs.values()))
        else:
            levels = bytes.fromhex(self._harness.pixels[self._pixel][1:])
        return _MIXES[sum(1 << n for n, level in enumerate(levels) if 2 * level > max(levels))]

    def shown(self) -> str | None:
        return self.colour


fit = RgbLed
