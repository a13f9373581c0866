"""SIGTERM and Ctrl-C, as a request that the daemon acts on when it safely can."""

import signal
from collections.abc import Callable


class Stop:
    def __init__(self) -> None:
        self.asked = False
        self._act: Callable[[], None] = lambda: None
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._ask)

    def then(self, act: Callable[[], None]) -> None:
        """Calls `act` from the signal's handler, or now if the signal has already come."""
        self._act = act
        if self.asked:
            act()

    def _ask(self, *_: object) -> None:
        self.asked = True
        self._act()
