"""The one way to the servos and the coils. Only a game in play, its prize and the service menu have it."""

import logging
from collections.abc import Callable, Mapping

from arcade.drivers.firing import IN_TIME
from arcade.names import MS, Clock

log = logging.getLogger(__name__)


class Firing:
    def __init__(
        self, movers: Mapping[str, Callable[[], None]], busy_ms: Mapping[str, int], clock: Clock
    ) -> None:
        """`busy_ms` is for how long after it has been fired each one drops any other request."""
        self.movers = movers
        self.owed: list[str] = []
        self._busy_ms = busy_ms
        self._clock = clock
        self._free_at: dict[str, int] = {}
        self._unknown: set[str] = set()
        self._held: list[str] | None = None  # while nobody is known to be at the cabinet

    def fire(self, name: str) -> None:
        if name not in self.movers:
            if name not in self._unknown:
                self._unknown.add(name)
                log.warning("%r was not fired, since the config has no such servo or coil", name)
        elif self._held is None:
            self._work(name)
        elif name not in self._held:
            self._held.append(name)

    def owe(self, name: str) -> None:
        """For a prize, which must not be dropped: it waits until the servo is back or the coil has rested."""
        self.owed.append(name)

    def pay(self) -> int | None:
        """Fires what is owed and free, and returns when the next will be."""
        for name in dict.fromkeys(self.owed):
            if self._clock() >= self._free_at.get(name, 0):
                self.owed.remove(name)
                self._work(name)
        return min((self._free_at[name] for name in self.owed), default=None)

    @property
    def waits_for_somebody(self) -> bool:
        return self._held is not None

    def wait_for_somebody(self) -> None:
        """For a game that is started from afar: a page or a bridge must move nothing."""
        self._held = []

    def somebody_pressed(self) -> None:
        held, self._held = self._held, None
        for name in held or ():
            self.fire(name)

    def forget(self) -> None:
        """What a game asked for in vain does not outlive it."""
        if self._held:
            self._held = []

    def _work(self, name: str) -> None:
        self.movers[name]()
        busy = self._busy_ms[name] * MS * 101 // 100  # the Uno's clock may be slow
        self._free_at[name] = self._clock() + IN_TIME + busy
