"""What the cabinet itself plays on the strip. A show knows only its occasion, and nothing of the game."""

from colorsys import hsv_to_rgb
from functools import cached_property

from arcade.drivers.fitting import Occasion
from arcade.drivers.pixels.wire import Palette, scaled
from arcade.names import MS, SECOND

FLASH = "#ffc878"  # a warm white, which is no player's colour
FADE = 300 * MS
TURN = 8 * SECOND  # of the rainbow
RECORD_FLASHES, RECORD_PERIOD = 6, 500 * MS
HUES = 720  # so many that the rainbow moves in every frame


class Shows:
    """They keep within `budget`, the sum of their levels, so that they do not dim the lamps."""

    def __init__(self, palette: Palette, length: int, budget: int) -> None:
        self._palette, self._length, self._budget = palette, length, budget

    def levels(self, occasion: Occasion, now: int) -> bytes | None:
        """Of the whole strip, or None once the show is over."""
        if (passed := now - occasion.began) < 0:
            return scaled(self._flash, 0)
        if occasion.kind == "attract":
            return self._rainbow(passed)
        if occasion.kind == "score":
            return scaled(self._flash, 1 - passed / FADE) if passed < FADE else None
        flashes, into = divmod(passed, RECORD_PERIOD)
        if flashes >= RECORD_FLASHES:
            return None
        return scaled(self._rainbow(flashes * TURN // RECORD_FLASHES), 1 - into / RECORD_PERIOD)

    def _rainbow(self, passed: int) -> bytes:
        turned = passed * HUES // TURN % HUES
        wheel = self._wheel[-turned:] + self._wheel[:-turned]
        return b"".join(map(wheel.__getitem__, self._hues))

    @cached_property
    def _hues(self) -> list[int]:
        """Once round the wheel, so that the ends meet on a ring."""
        return [n * HUES // self._length for n in range(self._length)]

    @cached_property
    def _wheel(self) -> list[bytes]:
        colours = (bytes(round(255 * level) for level in hsv_to_rgb(n / HUES, 1, 1)) for n in range(HUES))
        return self._within_budget([f"#{colour.hex()}" for colour in colours])

    @cached_property
    def _flash(self) -> bytes:
        return self._within_budget([FLASH])[0] * self._length

    def _within_budget(self, colours: list[str]) -> list[bytes]:
        levels = [self._palette.levels(colour) for colour in colours]
        share = self._budget / max(1, self._length * max(map(sum, levels)))
        return [scaled(each, min(1, share)) for each in levels]
