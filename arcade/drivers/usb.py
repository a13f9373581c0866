"""Inputs on USB encoders, gamepads and keyboards, which may come and go at any time."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from arcade.config.parts import Port
from arcade.drivers.buttons import OnEdge
from arcade.drivers.evdev import InputDevice, Node, nodes
from arcade.drivers.ports import PortQueue
from arcade.names import SECOND, Clock

# Set while somebody has left the arcade's screen for a login. What they type may be a password.
at_a_console = threading.Event()


class UsbButtons:
    """It opens only the devices that match the port and have one of the keys. With none, it has a fault."""

    def __init__(self, port: Port, on_edge: OnEdge, queue: PortQueue, clock: Clock) -> None:
        self._queue = queue
        self._clock = clock
        self._device, self._is_spare = port.device, port.is_spare
        self._names = {key.name: name for name, key in port.inputs.items()}
        self._on_edge = on_edge
        self._open: dict[str, InputDevice] = {}  # by path
        self._unplugged: set[InputDevice] = set()
        self._down: dict[str, set[InputDevice]] = defaultdict(set)  # the devices that hold each input down

    def update(self, state: tuple[str, ...]) -> int:
        for path in [path for path, device in self._open.items() if device in self._unplugged]:
            self._drop(path)
        fault = f"no device {f'called {self._device} ' if self._device else ''}has {next(iter(self._names))}"
        for node in nodes():
            wanted = node.buttons.intersection(self._names)
            if wanted and node.matches(self._device) and node.path not in self._open:
                try:
                    self._attach(node, wanted)
                except OSError as error:  # udev may not have given it to the input group yet
                    fault = f"{node.name}: {error}"
        if not (self._open or self._is_spare):
            raise OSError(fault)
        return SECOND

    def close(self) -> None:
        for path in list(self._open):
            self._drop(path)

    def _attach(self, node: Node, wanted: frozenset[str]) -> None:
        self._open[node.path] = device = InputDevice(node, wanted)
        try:
            found = [(self._clock(), *button) for button in device.state()]
        except OSError:
            self._drop(node.path)
            raise
        self._queue.post(partial(self._report, device, found, True))
        self._queue.watch(device.fileno(), partial(self._read, device))

    def _drop(self, path: str) -> None:
        device = self._open.pop(path)
        self._queue.forget(device.fileno())
        self._unplugged.discard(device)
        self._queue.post(partial(self._let_go, device))
        device.close()

    # The rest runs on the game's thread.

    def _read(self, device: InputDevice) -> None:
        try:
            self._report(device, device.changes(), False)
        except OSError:
            self._queue.forget(device.fileno())
            self._unplugged.add(device)
            self._let_go(device)

    def _let_go(self, device: InputDevice) -> None:
        self._report(device, [(self._clock(), key, False) for key in self._names], True)

    def _report(self, device: InputDevice, changes: Iterable[tuple[int, str, bool]], ignored: bool) -> None:
        for at, key, is_down in changes:
            is_typed = is_down and at_a_console.is_set() and key.startswith("KEY_")
            if key in self._names and not is_typed:
                holders = self._down[key]
                was_down = bool(holders)
                (holders.add if is_down else holders.discard)(device)
                if bool(holders) != was_down:
                    self._on_edge(at, self._names[key], is_down, ignored)
