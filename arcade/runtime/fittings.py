"""The cabinet's switches, lamps, RGB LED and digits, wherever each is wired."""

import time
from collections.abc import Callable, Collection
from typing import Any, TypeVar, cast

from arcade.api.frame import Frame
from arcade.config.keys import Config, pins_of
from arcade.config.parts import DigitKeys, Port, ports_of
from arcade.drivers.buttons import OnEdge, Switch
from arcade.drivers.device import Device
from arcade.drivers.digits.hc595 import Digits
from arcade.drivers.lamps import Lamps, mix
from arcade.drivers.ports import PortQueue
from arcade.names import Clock, UserError
from arcade.runtime.worker import Worker

T = TypeVar("T")


class PortDrivers:
    """Makes the driver of each chip or USB device. The virtual board has ports of its own."""

    def __init__(self, factory: Any, clock: Clock) -> None:
        self.simulated = getattr(factory, "ports", None)
        self.queues: list[PortQueue] = []  # where their edges wait for the game's thread
        self._clock = clock

    def open(self, port: Port, on_edge: OnEdge) -> Device[tuple[str, ...]]:
        if self.simulated:
            return cast(Device[tuple[str, ...]], self.simulated.open(str(port), port.inputs, on_edge))
        if not self.queues:
            self.queues.append(PortQueue())
        if not port.chip:
            from arcade.drivers.usb import UsbButtons

            return UsbButtons(port, on_edge, self.queues[0], self._clock)
        try:
            from arcade.drivers.expander import Expander
        except ModuleNotFoundError:
            raise UserError(f"the lines of {port.chip} need gpiod", 'pip install ".[pi]"') from None
        return Expander(port.chip, port, on_edge, self.queues[0], self._clock)


class Fittings:
    """The header is written at once. All that can be slow or missing is behind one of `workers`."""

    def __init__(self, config: Config, factory: Any, clock: Clock, on_edge: OnEdge) -> None:
        self._clock = clock
        self._on_edge = on_edge
        self._drivers = PortDrivers(factory, clock)
        self.switches = {
            name: claim(f"inputs.{name}", Switch, name, pin, factory, clock, on_edge)
            for name, pin in pins_of(config.inputs).items()
        }
        self._lamps = claim("lamps", Lamps, pins_of(config.lamps), factory)
        self._rgb = claim("rgb", Lamps, pins_of(config.rgb), factory)
        self._has_rgb = bool(config.rgb)
        self._digits: Digits | None = None
        self._module: Worker[tuple[str, ...]] | None = None
        if config.digits:
            self._fit_digits(config.digits, factory)

        self.queues = self._drivers.queues
        self._closed: set[str] = set()  # of the inputs beyond the header
        self._ports: list[tuple[Collection[str], Worker[tuple[str, ...]]]] = [
            (port.lamps, Worker(str(port), self._drivers.open(port, self._report), (), clock))
            for port in ports_of(config.inputs, config.lamps)
        ]
        self.workers = [worker for _, worker in self._ports] + ([self._module] if self._module else [])

    def is_closed(self, name: str) -> bool:
        return self.switches[name].is_closed() if name in self.switches else name in self._closed

    def show(self, frame: Frame) -> int:
        """Returns when the RGB LED was written, or the lamps where they stand in for it."""
        if frame.rgb and not self._has_rgb:
            lit = self._lamps.show_timed(frame.lamps, self._clock)
        elif frame.rgb:
            lit = self._rgb.show_timed(mix(frame.rgb), self._clock)
            self._lamps.show(frame.lamps)
        else:
            lit = self._clock()
            self._lamps.show(frame.lamps)
            self._rgb.show(())
        if self._digits:
            self._digits.show(frame.digits)
        for lamps, worker in self._ports:
            worker.put(tuple(name for name in frame.lamps if name in lamps))
        if self._module:
            self._module.put(frame.digits)
        return lit

    def close(self) -> None:
        for part in (*self.switches.values(), self._lamps, self._rgb, self._digits):
            if part:
                part.close()

    def _fit_digits(self, keys: DigitKeys, factory: Any) -> None:
        if keys.model == "tm1637":
            from arcade.drivers.digits.tm1637 import Tm1637

            sleep = (lambda seconds: None) if self._drivers.simulated else time.sleep
            module = claim("digits", Tm1637, pins_of(keys), keys.brightness, factory, sleep)
            self._module = Worker("digits", module, Frame().digits, self._clock)
        else:
            high = keys.active == "high"
            self._digits = claim("digits", Digits, pins_of(keys), keys.segments, high, factory)

    def _report(self, at: int, name: str, closed: bool, ignored: bool = False) -> None:
        if closed != (name in self._closed):
            self._closed ^= {name}
            self._on_edge(at, name, closed, ignored)


def claim(key: str, driver: Callable[..., T], *args: Any) -> T:
    try:
        return driver(*args)
    except Exception as error:  # each pin factory has errors of its own
        raise UserError(
            f"{key}: cannot claim the pin ({error})",
            "if the arcade is already running, stop it; "
            "otherwise turn off SPI, 1-Wire and I2S, or choose another pin",
            key=key,
        ) from None
