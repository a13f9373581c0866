"""The switches, the lamps and the parts that the config says are fitted, behind one `show`."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, cast

from arcade.api.frame import Frame
from arcade.config.keyboard import spare_keys
from arcade.config.keys import Config, pins_of
from arcade.config.parts import Key, Port, ports_of
from arcade.config.pins import Pin
from arcade.drivers.buttons import OnEdge, StampedButton
from arcade.drivers.fitting import (
    Device,
    Direct,
    Hardware,
    Latching,
    Occasion,
    Showing,
    Slow,
    Surround,
    claim,
)
from arcade.drivers.lamps import Lamps
from arcade.drivers.ports import PortQueue
from arcade.names import Clock, UserError
from arcade.runtime.audio import Audio
from arcade.runtime.worker import Worker
from arcade.services.after_lamps import AfterLamps


class Cabinet:
    """The header is written at once. All that can be slow or missing is behind one of `workers`."""

    def __init__(self, config: Config, hardware: Hardware, on_edge: OnEdge) -> None:
        factory, clock = hardware.pins.factory, hardware.clock
        self._clock = clock
        self._on_edge = on_edge
        self.after_lamps = AfterLamps()
        self.audio = Audio(clock)
        self.surround: Callable[[], Surround] = Surround
        self._keys = spare_keys(config)
        self._keys_down: set[str] = set()
        self.workers: list[Worker[Any]] = []
        self.movers: dict[str, Callable[[], None]] = {}  # each works its servo or coil once
        self._on_wire = on_wire = self._unless_a_key_holds if self._keys else on_edge
        self.switches = {
            name: claim(f"inputs.{name}", StampedButton, name, pin, factory, clock, on_wire)
            for name, pin in pins_of(config.inputs).items()
        }
        self._factory = factory
        self._spares: list[StampedButton] = []
        self._lamps = claim("lamps", Lamps, pins_of(config.lamps), factory)

        self._direct: list[Direct] = []
        self._slow: list[tuple[Worker[Any], Callable[[Showing], Any]]] = []
        self._screens: list[tuple[Worker[Any], Callable[[], int]]] = []
        self._latching: tuple[Worker[Any], Latching] | None = None
        self.occasion: Callable[[Frame], Occasion | None] = lambda frame: None
        for name, part in config.parts.items():
            if not part.pixel_run():
                self._take(name, part.module("driver").fit(part, hardware, config), part.entries)
        self._signal = next((part.signal for part in self._direct if part.signal), None)

        self.queues: list[PortQueue] = []  # where the edges from beyond the header wait for the game's thread
        self._closed: set[str] = set()  # of those inputs
        self._ports: list[tuple[Collection[str], Worker[tuple[str, ...]]]] = []
        for port in ports_of(config.inputs, config.lamps):
            device = port_driver(port, factory, clock, self._report, self.queues)
            self._ports.append((port.lamps, Worker(str(port), device, (), clock)))
        if self._keys:
            keyboard = Port(None, "", {key: Key(key) for key in self._keys}, {}, is_spare=True)
            device = port_driver(keyboard, factory, clock, self._report_key, self.queues)
            self._ports.append(((), Worker(str(keyboard), device, (), clock)))
        self.workers += [worker for _, worker in self._ports]

    def is_closed(self, name: str) -> bool:
        is_closed = self.switches[name].is_closed() if name in self.switches else name in self._closed
        return is_closed or self._has_key_down(name)

    def listen(self, gpios: Iterable[int], on_edge: OnEdge) -> dict[str, StampedButton]:
        """Reads these spare pins as switches to ground, in place of the last. A taken one is left out."""
        while self._spares:
            self._spares.pop().close()
        switches = {}
        for pin in (Pin(gpio, False) for gpio in gpios):
            with suppress(Exception):  # each pin factory has errors of its own
                switches[str(pin)] = StampedButton(str(pin), pin, self._factory, self._clock, on_edge)
        self._spares += switches.values()
        return switches

    def show(self, frame: Frame, timed: int | None = None) -> int | None:
        """Returns when the RGB LED was written, or the lamps that stand in for it. It waits for no device.

        If the frame is `timed` and that light is a slow part's, it returns None, and `latched` will tell.
        """
        if frame.rgb and not self._signal:
            lit = self._lamps.show_timed(frame.lamps, self._clock)
        else:
            lit = self._signal(frame.rgb) if frame.rgb and self._signal else self._clock()
            self._lamps.show(frame.lamps)
        for part in self._direct:
            part.show(frame)
        for lamps, port in self._ports:
            port.put(tuple(name for name in frame.lamps if name in lamps))
        self.after_lamps.run()
        words = Frame(frame.text, hint=frame.hint, short=frame.short, picture=frame.picture)
        sounds = self.audio.for_speaker(), self.audio.for_buzzer()
        showing = Showing(frame, words, *sounds, self.occasion(frame), timed, self.surround)
        for worker, state_of in self._slow:
            worker.put(state_of(showing))
        if timed is None or not self._latching or (frame.rgb and self._signal):
            return lit
        worker, latching = self._latching
        return None if latching.carries(showing) and not worker.fault else lit

    def latched(self, timed: int) -> int | None:
        return self._latching[1].latched(timed) if self._latching else None

    def read_by(self) -> int:
        """When the slowest screen that works will have been read."""
        return max((read_by() for worker, read_by in self._screens if not worker.fault), default=0)

    def close(self) -> None:
        """Leaves every output dark and silent."""
        self.after_lamps.run()
        self.audio.silence()
        self.occasion = lambda frame: None
        self.show(Frame())
        for worker in self.workers:
            worker.stop()
        for switch in (*self.switches.values(), *self._spares):
            switch.close()
        self._lamps.close()
        for part in self._direct:
            part.close()

    def _take(self, name: str, part: Direct | Slow, movers: Collection[str]) -> None:
        if isinstance(part, Direct):
            self._direct.append(part)
            return
        self.workers.append(worker := Worker(name, part.device, part.state_of(Showing()), self._clock))
        worker.gives_way = part.gives_way
        # The ear notices a delay sooner than the eye does.
        self._slow.insert(0 if part.plays == "speaker" else len(self._slow), (worker, part.state_of))
        if part.read_by:
            self._screens.append((worker, part.read_by))
        if part.latching:
            self._latching = worker, part.latching
        if part.takes_bell:
            part.takes_bell(worker.wake)
        if part.plays:
            self.audio.outputs[part.plays] = worker
        if part.fire:
            self.movers |= {mover: partial(_fire, part.fire, worker, mover) for mover in movers}

    def _report(self, at: int, name: str, closed: bool, ignored: bool = False) -> None:
        if closed != (name in self._closed):
            self._closed ^= {name}
            self._on_wire(at, name, closed, ignored)

    # With `keyboard = true`, an input is closed for as long as its own switch or any of its keys is.

    def _report_key(self, at: int, key: str, down: bool, ignored: bool = False) -> None:
        name = self._keys[key]
        was_closed = self.is_closed(name)
        self._keys_down = self._keys_down | {key} if down else self._keys_down - {key}
        if self.is_closed(name) != was_closed:
            self._on_edge(at, name, down, ignored)

    def _unless_a_key_holds(self, at: int, name: str, closed: bool, ignored: bool = False) -> None:
        if not self._has_key_down(name):
            self._on_edge(at, name, closed, ignored)

    def _has_key_down(self, name: str) -> bool:
        return name in map(self._keys.get, self._keys_down)


def _fire(request: Callable[[str], None], worker: Worker[Any], name: str) -> None:
    request(name)
    worker.wake()


def port_driver(
    port: Port, factory: Any, clock: Clock, on_edge: OnEdge, queues: list[PortQueue]
) -> Device[tuple[str, ...]]:
    """For a chip or a USB device. The first real one adds to `queues` the one that they all share."""
    if simulated := getattr(factory, "ports", None):
        return cast(Device[tuple[str, ...]], simulated.open(str(port), port.inputs, on_edge))
    if not queues:
        queues.append(PortQueue())
    if not port.chip:
        from arcade.drivers.usb import UsbButtons

        return UsbButtons(port, on_edge, queues[0], clock)
    try:
        from arcade.drivers.expander import Expander
    except ModuleNotFoundError:
        raise UserError(f"the lines of {port.chip} need gpiod", 'pip install ".[pi]"') from None
    return Expander(port.chip, port, on_edge, queues[0], clock)
