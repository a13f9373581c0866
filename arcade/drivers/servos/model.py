"""Servos that turn as their pulses say. Each stands in for the kernel's PWM channel."""

from arcade.drivers.harness import Harness
from arcade.drivers.servos import ServoKeys


class Horn:
    def __init__(self, name: str, rest: int, harness: Harness) -> None:
        self.degrees = self._rest = rest
        self.is_driven = False
        self._name, self._harness = name, harness

    def open(self) -> None: ...

    def pulse(self, period: int, width: int) -> None:
        self.is_driven = period == 20_000_000 and width > 0
        if self.is_driven:
            was, self.degrees = self.degrees, round((width / 1000 - 544) * 180 / (2400 - 544))
            if was == self._rest != self.degrees:
                self._harness.fired(self._name)
            self._harness.changed()

    def stop(self) -> None:
        self.is_driven = False

    close = stop


class Horns:
    def __init__(self, keys: ServoKeys, harness: Harness) -> None:
        self.servos = {name: Horn(name, each.rest_deg, harness) for name, each in keys.entries.items()}

    def shown(self) -> dict[str, int]:
        return {name: horn.degrees for name, horn in self.servos.items()}


fit = Horns
