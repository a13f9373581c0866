"""Requests to work a servo or a coil, on their way from the game's thread to a worker's."""

import logging
from collections import deque
from typing import NamedTuple

from arcade.names import MS, Clock

log = logging.getLogger(__name__)

IN_TIME = 500 * MS  # after this, a hand may be where the player expected nothing to move
MOST = 64


class Request(NamedTuple):
    name: str
    deadline: int


class Requests:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._waiting: deque[Request] = deque(maxlen=MOST)

    def add(self, name: str) -> None:
        self._waiting.append(Request(name, self._clock() + IN_TIME))

    def take(self) -> Request | None:
        """The oldest that is still in time."""
        while self._waiting:
            if self.is_in_time(request := self._waiting.popleft()):
                return request
        return None

    def is_in_time(self, request: Request) -> bool:
        if self._clock() >= request.deadline:
            log.warning("%s could not be reached in time, and is not fired later", request.name)
            return False
        return True
