"""An RGB LED, as the eye mixes its three legs."""

from arcade.drivers.harness import Harness
from arcade.drivers.rgb import RgbKeys

_MIXES = {(): None, ("red",): "red", ("green",): "green", ("blue",): "blue", ("red", "green"): "yellow"}


class RgbLed:
    def __init__(self, keys: RgbKeys, harness: Harness) -> None:
        self._legs, self._harness = keys.pins(), harness
        for pin in self._legs.values():
            harness.lead(pin).watchers.append(harness.changed)

    @property
    def colour(self) -> str | None:
        lit = tuple(leg for leg, pin in self._legs.items() if self._harness.is_active(pin))
        return _MIXES.get(lit, "white")

    def shown(self) -> str | None:
        return self.colour


fit = RgbLed
