"""gpiozero's mock pins, with a clock of our choosing and something at the other end of the wire."""

from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from arcade.names import SECOND
from arcade.virtual.ports import Ports


class WiredPin(MockPin):  # type: ignore[misc]
    def __init__(self, factory: Any, info: Any) -> None:
        super().__init__(factory, info)
        self.watchers: list[Callable[[], None]] = []
        self._forced: bool | None = None

    def force(self, level: bool | None) -> None:
        """Ties the pin to a level, as a closed switch does. None leaves it to its pull resistor."""
        self._forced = level
        if self._function == "output":
            return
        if self._pull == "up" if level is None else level:
            self.drive_high()
        else:
            self.drive_low()

    def _set_pull(self, value: str) -> None:
        if self._forced is None:
            super()._set_pull(value)
        else:
            self._pull = value
            self.force(self._forced)

    def _change_state(self, value: bool) -> bool:
        # MockPin's own keeps every state for ever, and stamps it with the real clock.
        if self._state == value:
            return False
        self._state: bool = value
        self._last_change = self.factory.ticks()
        for watcher in self.watchers:
            watcher()
        return True


class WiredFactory(MockFactory):  # type: ignore[misc]
    def __init__(self, clock: Callable[[], int]) -> None:
        super().__init__(revision="c03114", pin_class=WiredPin)
        self._clock = clock
        self.ports = Ports(clock)  # a simulated header brings its own other chips and USB devices

    def ticks(self) -> float:
        return self._clock() / SECOND
