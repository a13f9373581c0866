"""Jobs for the game's thread, from any other. It has a descriptor, to be waited on beside the pins'."""

import socket
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue


class Inbox:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._bell, self._rope = socket.socketpair()
        self._bell.setblocking(False)
        self._rope.setblocking(False)

    def put(self, job: Callable[[], object]) -> None:
        """Safe from any thread, and from a signal handler."""
        self._jobs.put(job)
        with suppress(OSError):  # it is ringing already, or closed
            self._rope.send(b"!")

    def fileno(self) -> int:
        """Readable from a `put` until the next `hush`."""
        return self._bell.fileno()

    def hush(self) -> None:
        self._bell.recv(4096)

    def run(self) -> None:
        while not self._jobs.empty():
            self._jobs.get()()

    def close(self) -> None:
        self._rope.close()
        self._bell.close()
