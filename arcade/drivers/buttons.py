"""Buttons and switches, as raw stamped edges. Debouncing is done later, on the stamps."""

from collections.abc import Callable
from typing import Any

from gpiozero import Button, DigitalInputDevice

from arcade.config.pins import Pin
from arcade.names import SECOND, Clock

OnEdge = Callable[[int, str, bool], None]  # the stamp, the input's name, and whether it closed


class Switch(Button):  # type: ignore[misc]
    """A Button that reports every edge with the pin factory's own stamp."""

    def __init__(self, name: str, pin: Pin, factory: Any, clock: Clock, on_edge: OnEdge) -> None:
        self._name = name
        self._clock = clock
        self._on_edge = on_edge
        # Button's own __init__ adds only a thread for holds, which wakes ten times a second.
        self._hold_thread = None
        DigitalInputDevice.__init__(self, pin.gpio, pull_up=not pin.active_high, pin_factory=factory)

    def _pin_changed(self, ticks: float, state: int) -> None:
        # This runs on the factory's one thread, where an exception would silence every button.
        if isinstance(ticks, float):  # seconds of the monotonic clock
            at = round(ticks * SECOND)
        else:  # pigpio counts microseconds that wrap
            at = self._clock() - round(self.pin_factory.ticks_diff(self.pin_factory.ticks(), ticks) * SECOND)
        self._on_edge(at, self._name, state == self._active_state)
