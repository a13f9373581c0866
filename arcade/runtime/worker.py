"""Keeps a slow or failing device away from the game's thread."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from arcade.drivers.fitting import Device
from arcade.names import SECOND, Clock

log = logging.getLogger(__name__)

RETRY = SECOND
State = TypeVar("State")


class Worker(Generic[State]):
    """Hands a device the newest state, and after a fault starts it again until it answers.

    `start` gives it a thread. On virtual time, call `step` instead.
    """

    def __init__(
        self, name: str, device: Device[State], state: State, clock: Clock, *, last_try: bool = False
    ) -> None:
        self.name = name
        self.fault: str | None = None
        self.on_change: Callable[[], None] = lambda: None  # the fault came or went; on the worker's thread
        self.gives_way = 0  # how long its thread leaves the processor and the bus to others after news
        self.due: int | None = clock()
        self._kind: type[Exception] | None = None
        self._device = device
        self._clock = clock
        self._last_try = last_try  # whether a device that has a fault is tried once more at stopping
        self._state = state
        self._fresh = threading.Event()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def put(self, state: State) -> None:
        if state != self._state:
            self._state = state
            self.wake()

    def wake(self) -> None:
        """Has the device updated, although its state is the same."""
        self._fresh.set()

    def step(self) -> None:
        """Updates the device if that is due, or if there is news and it is not waiting out a fault."""
        news = self._fresh.is_set() and not self.fault
        self._fresh.clear()
        if news or (self.due is not None and self.due <= self._clock()):
            self._update()

    def start(self) -> None:
        self._thread.start()

    def stop(self, seconds: float = 1) -> None:
        """Shows the last state and closes the device, without waiting long for one that hangs."""
        self._stopping = True
        self._fresh.set()
        if self._thread.ident is None:
            self._run()
        else:
            self._thread.join(timeout=seconds)

    def _run(self) -> None:
        while not self._stopping:
            self.step()
            if not self._stopping:
                has_news = self._fresh.wait(None if self.due is None else (self.due - self._clock()) / SECOND)
                if has_news and self.gives_way:
                    time.sleep(self.gives_way / SECOND)
        if self._last_try or not self.fault:
            self._update()
        self._close()

    def _update(self) -> None:
        fault, kind = None, None
        try:
            again = self._device.update(self._state)
        except Exception as error:  # the libraries' errors share no base class
            fault, kind, again = str(error) or type(error).__name__, type(error), RETRY
            self._close()
        self.due = None if again is None else self._clock() + again
        self.fault = fault
        if kind is not self._kind:  # another kind of fault has another cure
            self._kind = kind
            if fault:
                log.warning("%s is not working, and play goes on without it: %s", self.name, fault)
            else:
                log.info("%s is working again", self.name)
            self.on_change()

    def _close(self) -> None:
        with suppress(Exception):
            self._device.close()
