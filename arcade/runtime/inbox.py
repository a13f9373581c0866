"""Jobs for the game's thread, from any other. It has a descriptor, to be waited on beside the pins'."""

import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

log = logging.getLogger(__name__)


class Inbox:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._receiver, self._sender = socket.socketpair()
        self._receiver.setblocking(False)
        self._sender.setblocking(False)

    def put(self, job: Callable[[], object]) -> None:
        """Safe from any thread, and from a signal handler."""
        self._jobs.put(job)
        with suppress(OSError):  # it is readable already, or closed
            self._sender.send(b"!")

    def fileno(self) -> int:
        """Readable from a `put` until the next `clear_wakeups`."""
        return self._receiver.fileno()

    def clear_wakeups(self) -> None:
        self._receiver.recv(4096)

    def run(self) -> None:
        while not self._jobs.empty():
            try:
                self._jobs.get()()
            except Exception:  # the game in play is not to blame
                log.exception("a job for the game's thread failed")

    def close(self) -> None:
        self._sender.close()
        self._receiver.close()
