"""The cabinet's switches, lamps, RGB LED and digits, wherever each is wired."""

from collections.abc import Callable
from typing import Any, TypeVar

from arcade.api.frame import Frame
from arcade.config.keys import Config, pins_of
from arcade.drivers.buttons import OnEdge, Switch
from arcade.drivers.digits import Digits
from arcade.drivers.factory import Queue
from arcade.drivers.lamps import Lamps, mix
from arcade.names import Clock, UserError
from arcade.runtime.worker import Worker

T = TypeVar("T")


class Fittings:
    def __init__(self, config: Config, factory: Any, clock: Clock, on_edge: OnEdge) -> None:
        self._clock = clock
        self.workers: list[Worker[Any]] = []
        self.queues: list[Queue] = []  # where edges from beyond the header wait for the game's thread
        self.switches = {
            name: claim(f"inputs.{name}", Switch, name, pin, factory, clock, on_edge)
            for name, pin in pins_of(config.inputs).items()
        }
        self._lamps = claim("lamps", Lamps, pins_of(config.lamps), factory)
        self._rgb = claim("rgb", Lamps, pins_of(config.rgb), factory)
        self._digits = None
        if digits := config.digits:
            high = digits.active == "high"
            self._digits = claim("digits", Digits, pins_of(digits), digits.segments, high, factory)

    def is_closed(self, name: str) -> bool:
        return self.switches[name].is_closed()

    def show(self, frame: Frame) -> int:
        """Returns when the RGB LED was written."""
        lit = self._rgb.show_timed(mix(frame.rgb), self._clock)
        self._lamps.show(frame.lamps)
        if self._digits:
            self._digits.show(frame.digits)
        return lit

    def close(self) -> None:
        for part in (*self.switches.values(), self._lamps, self._rgb, self._digits):
            if part:
                part.close()


def claim(key: str, driver: Callable[..., T], *args: Any) -> T:
    try:
        return driver(*args)
    except Exception as error:  # each pin factory has errors of its own
        raise UserError(
            f"{key}: cannot claim the pin ({error}). If the arcade is already running, stop it; "
            "otherwise turn off SPI, 1-Wire and I2S, or choose another pin"
        ) from None
