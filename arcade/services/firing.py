"""The one way to the servos and the coils. Only a game in play, its prize and the service menu have it."""

import logging
from collections.abc import Callable, Mapping

log = logging.getLogger(__name__)


class Firing:
    def __init__(self, movers: Mapping[str, Callable[[], None]]) -> None:
        self.movers = movers
        self._unknown: set[str] = set()
        self._held: list[str] | None = None  # while nobody is known to be at the cabinet

    def fire(self, name: str) -> None:
        if name not in self.movers:
            if name not in self._unknown:
                self._unknown.add(name)
                log.warning("%r was not fired, since the config has no such servo or coil", name)
        elif self._held is None:
            self.movers[name]()
        elif name not in self._held:
            self._held.append(name)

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
