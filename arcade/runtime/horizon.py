"""The engine runs a little behind the clock, so that every edge that bears on an event has arrived."""

from collections.abc import Callable, Sequence
from select import select

from arcade.drivers.factory import Queue
from arcade.engine.inputs import Inputs
from arcade.names import MS, Clock

LONGEST_SPIN = MS // 5  # so short a sleep would cost as much processor time, and light the lamp later


class Horizon:
    """It waits for the length of a spike, and then for the `window` in which an edge may be on its way.

    A press skips the window if the pins themselves show that nothing is on its way.
    """

    def __init__(
        self,
        inputs: Inputs,
        clock: Clock,
        window: int,
        queues: Sequence[Queue],
        pins_agree: Callable[[int, int], bool] | None,
    ) -> None:
        self._inputs = inputs
        self._clock = clock
        self._window = window
        self._queues = queues
        self._descriptors = [queue.fileno() for queue in queues]
        self._pins_agree = pins_agree
        self._doubted: int | None = None  # a press that the pins did not bear out
        self.retime()

    def retime(self) -> None:
        self._noise = self._inputs.debounce.longest_noise
        self.lag = self._noise + self._window
        self._ahead = LONGEST_SPIN - self._noise

    def advance(self) -> int:
        """Takes in the edges that have come, and returns the time up to which the engine may go."""
        now = self._clock()
        for queue in self._queues:
            queue.deliver()
        press = self._next_press()
        if self._pins_agree and press is not None and now - self.lag < press <= now + self._ahead:
            # An earlier edge would show on its pin, and the end of a spike on its pin or in a queue.
            agree = self._pins_agree(press - self._window, press + self._noise)
            if agree and not select(self._descriptors, [], [], 0)[0]:
                return press
            self._doubted = press
        return now - self.lag

    def reaches(self, due: int) -> int:
        """When to call `advance` for something that is due."""
        return due + (self._noise if due == self._next_press() else self.lag)

    def _next_press(self) -> int | None:
        press = self._inputs.next_press() if self._pins_agree else None
        return None if press == self._doubted else press
