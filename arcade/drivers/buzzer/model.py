"""A piezo disc. It stands in for the kernel's PWM channel."""

from arcade.drivers.buzzer import BuzzerKeys
from arcade.drivers.harness import Harness
from arcade.sounds.notes import Tune


class Piezo:
    def __init__(self, keys: BuzzerKeys, harness: Harness) -> None:
        self.hz = 0  # what its pulses make it sound
        self._harness = harness
        self._sounded = False

    def open(self) -> None: ...

    def pulse(self, period: int, width: int) -> None:
        self.hz = round(1e9 / period) if 0 < width < period else 0
        self._harness.changed()

    def stop(self) -> None:
        self.pulse(1, 0)

    close = stop

    def announce(self, notes: Tune) -> None:
        """It is told of a whole tune too, since a browser can keep time only if it knows what is to come."""
        if notes or self._sounded:
            self._sounded = bool(notes)
            self._harness.sounded("buzzer", notes, 100)

    def shown(self) -> int:
        return self.hz


fit = Piezo
