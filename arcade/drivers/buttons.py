"""Buttons and switches, as raw stamped edges. Debouncing is done later, on the stamps."""

from collections.abc import Callable
from typing import Any, Protocol

from gpiozero import Button, DigitalInputDevice

from arcade.config.pins import FIXED_PULL_UPS, Pin
from arcade.names import SECOND, Clock


class OnEdge(Protocol):
    def __call__(self, at: int, name: str, closed: bool, ignored: bool = False, /) -> None:
        """An edge is `ignored` if no finger made it: the input's chip or USB device has come or gone."""


class StampedButton(Button):  # type: ignore[misc]
    """A Button that reports every edge with the pin factory's own stamp."""

    def __init__(
        self, name: str, pin: Pin, factory: Any, clock: Clock, on_edge: Callable[[int, str, bool], None]
    ) -> None:
        self._name = name
        self._clock = clock
        self._on_edge = on_edge
        # Button's own __init__ adds only a thread for holds, which wakes ten times a second.
        self._hold_thread = None
        self._active_high = pin.active_high
        pull = "up" if pin.gpio in FIXED_PULL_UPS else pin.pull
        bias = {"pull_up": None, "active_state": True} if pull == "none" else {"pull_up": pull == "up"}
        DigitalInputDevice.__init__(self, pin.gpio, **bias, pin_factory=factory)

    def is_closed(self) -> bool:
        return bool(self.pin.state) == self._active_high

    def _pin_changed(self, ticks: float, state: int) -> None:
        # This runs on the factory's one thread, where an exception would silence every button.
        if isinstance(ticks, float):  # seconds of the monotonic clock
            at = round(ticks * SECOND)
        else:  # pigpio counts microseconds that wrap
            at = self._clock() - round(self.pin_factory.ticks_diff(self.pin_factory.ticks(), ticks) * SECOND)
        self._on_edge(at, self._name, bool(state) == self._active_high)
