"""A gpiozero pin factory on gpiod, the kernel project's own binding.

Unlike lgpio it does not poll, and the kernel keeps 1,024 stamped edges for each of its pins, not 16.
"""

import ctypes
import os
import select
import struct
import threading
import time
from functools import partial
from typing import Any

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero import PinInvalidFunction, PinSetInput
from gpiozero.pins.local import LocalPiFactory, LocalPiPin

from arcade.names import SECOND

EDGES_KEPT = 1024  # the kernel's limit

BIAS = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED, "none": Bias.DISABLED}
_EDGES = {"both": Edge.BOTH, "rising": Edge.RISING, "falling": Edge.FALLING}

# gpiod's own write lets go of the GIL first. Another thread can then run for a millisecond before the pin
# changes, which would be added to a reaction. So the same system calls are made with the GIL held.
_ioctl = ctypes.PyDLL(None, use_errno=True).ioctl
_bare_ioctl = ctypes.PyDLL(None).ioctl  # it is quicker, and does not say why it failed
# These are from linux/gpio.h. The values are a level, and the mask of a request's only line.
_GET_VALUES, _SET_VALUES = map(ctypes.c_ulong.from_param, (0xC010B40E, 0xC010B40F))
_LOW, _HIGH = struct.pack("QQ", 0, 1), struct.pack("QQ", 1, 1)
# Edges are read without gpiod too, whose objects cost a tenth of the way to the lamp. Each begins with its
# stamp and its kind.
_EVENT, _RISING = struct.Struct("QI36x"), 1


class HeaderQueue:
    """The edges that wait in the kernel. A thread of its own delivers them, unless someone takes over."""

    def __init__(self) -> None:
        self._epoll = select.epoll()
        self._pins: dict[int, GpiodPin] = {}  # the last to move is last
        self._lock = threading.RLock()  # a pin is not released in the middle of a read
        self._thread: threading.Thread | None = None
        self._taken = False

    def take_over(self) -> "HeaderQueue":
        """The caller will call `deliver` whenever `fileno` is readable. Ask before any input is made."""
        self._taken = True
        return self

    def fileno(self) -> int:
        return self._epoll.fileno()

    def deliver(self) -> None:
        """Calls back, on this thread, for every edge that the kernel holds. It never waits."""
        with self._lock:
            for descriptor, _ in self._epoll.poll(0, len(self._pins) or 1):
                if pin := self._pins.pop(descriptor, None):
                    self._pins[descriptor] = pin
                    pin.deliver()

    def agrees(self, since: int, at: int) -> bool:
        """Whether each pin is as the delivered edges left it. If not, an edge is on its way.

        It waits, awake, until `at` before it reads those that have moved `since`.
        """
        with self._lock:
            for pin in self._pins.values():
                while pin.moved >= since and time.monotonic_ns() < at:
                    pass
                if pin.read() or pin.values != pin.told:
                    return False
        return time.monotonic_ns() >= at

    def alive(self) -> bool:
        return self._thread is None or self._thread.is_alive()

    def add(self, descriptor: int, pin: "GpiodPin") -> None:
        with self._lock:
            self._pins[descriptor] = pin
            self._epoll.register(descriptor, select.EPOLLIN)
            if not (self._taken or self._thread):
                self._thread = threading.Thread(target=self._run, name="edges", daemon=True)
                self._thread.start()

    def remove(self, descriptor: int) -> None:
        with self._lock:
            if self._pins.pop(descriptor, None):
                self._epoll.unregister(descriptor)

    def _run(self) -> None:
        while True:
            self._epoll.poll()
            self.deliver()


class GpiodFactory(LocalPiFactory):  # type: ignore[misc]
    """Digital inputs and outputs. It has no PWM, and no bounce time: debounce on the stamps."""

    def __init__(self, chip: int) -> None:
        super().__init__()
        self.chip = gpiod.Chip(f"/dev/gpiochip{chip}")
        self.queue = HeaderQueue()
        self.pin_class = GpiodPin

    def close(self) -> None:
        super().close()
        if self.chip:
            self.chip.close()


class GpiodPin(LocalPiPin):  # type: ignore[misc]
    """It holds its line from first use until `close`."""

    def __init__(self, factory: GpiodFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._request: gpiod.LineRequest | None = None
        self._function = "input"
        self._pull = "floating"
        self._edges = "both"
        self._descriptor = -1
        self.values = bytearray(_LOW)  # as the last `read` found them
        self.moved, self.told = 0, _LOW  # the stamp and the level of the last edge to be delivered

    def deliver(self) -> None:
        for stamp, kind in _EVENT.iter_unpack(os.read(self._descriptor, EDGES_KEPT * _EVENT.size)):
            self.moved, self.told = stamp, _HIGH if kind == _RISING else _LOW
            if self._when_changed:
                self._call_when_changed(stamp / SECOND, kind == _RISING)

    def close(self) -> None:
        if self._request:
            self.when_changed = None
            if self._function == "output":  # a released line may go on driving
                self._configure(direction=Direction.INPUT)
            self._request.release()
        self._request, self._function, self._pull = None, "input", "floating"

    def output_with_state(self, state: bool) -> None:
        """In one step, so that an active-low lamp never flashes."""
        self.when_changed = None
        self._configure(direction=Direction.OUTPUT, output_value=Value(bool(state)))
        self._function = "output"

    def _configure(self, **settings: Any) -> gpiod.LineRequest:
        config = {self._number: gpiod.LineSettings(**settings)}
        if self._request:
            self._request.reconfigure_lines(config)  # type: ignore[arg-type]
        else:
            self._request = self.factory.chip.request_lines(config, "arcade", EDGES_KEPT)
            self._descriptor = self._request.fd
            values = ctypes.byref(ctypes.c_char.from_buffer(self.values))
            self.read = partial(_bare_ioctl, self._descriptor, _GET_VALUES, values)
        assert self._request is not None
        return self._request

    def _listen(self, edges: Edge = Edge.NONE) -> gpiod.LineRequest:
        return self._configure(direction=Direction.INPUT, bias=BIAS[self._pull], edge_detection=edges)

    def _line(self) -> gpiod.LineRequest:
        return self._request or self._listen()

    def _get_function(self) -> str:
        return self._function

    def _set_function(self, value: str) -> None:
        if value == "output":
            self.output_with_state(False)
        elif value == "input":
            self._listen()
            self._function = value
        else:
            raise PinInvalidFunction(f"{self!r} is an input or an output, not {value!r}")

    def _get_state(self) -> bool:
        if not self._request:
            self._listen()
        if self.read():
            raise OSError(f"{self!r} cannot be read")
        return self.values == _HIGH

    def _set_state(self, value: bool) -> None:
        if self._function != "output":
            raise PinSetInput(f"{self!r} is an input, and cannot be set")
        if _ioctl(self._descriptor, _SET_VALUES, _HIGH if value else _LOW):
            raise OSError(number := ctypes.get_errno(), os.strerror(number))

    def _get_pull(self) -> str:
        return self._pull

    def _set_pull(self, value: str) -> None:
        self._pull = value
        self._listen(_EDGES[self._edges] if self._when_changed else Edge.NONE)

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, value: str) -> None:
        self._edges = value
        if self._when_changed:
            self._listen(_EDGES[value])

    def _enable_event_detect(self) -> None:
        self._listen(_EDGES[self._edges])
        self.told = _HIGH if self._get_state() else _LOW
        self.factory.queue.add(self._descriptor, self)

    def _disable_event_detect(self) -> None:
        self.factory.queue.remove(self._line().fd)
        self._listen()
