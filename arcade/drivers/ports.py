"""Where the edges of other GPIO chips and of USB devices wait for the game's thread.

A worker opens and writes each such port, since that can be slow. Its edges wait in the kernel, as the
header's do, and the game's thread takes them from there without touching any bus.
"""

import os
import select
import threading
from collections import deque
from collections.abc import Callable


class PortQueue:
    """Runs the ports' reading on the game's thread. Workers tell it what to watch."""

    def __init__(self) -> None:
        self._epoll = select.epoll()
        self._readers: dict[int, Callable[[], object]] = {}
        self._lock = threading.RLock()  # a file is not closed in the middle of a read
        self._jobs: deque[Callable[[], None]] = deque()
        self._bell = os.eventfd(0, os.EFD_NONBLOCK | os.EFD_CLOEXEC)
        self.watch(self._bell, lambda: os.eventfd_read(self._bell))

    def fileno(self) -> int:
        return self._epoll.fileno()

    def deliver(self) -> None:
        with self._lock:
            ready = self._epoll.poll(0)
            while self._jobs:  # first, so that a port's state at its opening comes before its edges
                self._jobs.popleft()()
            for descriptor, _ in ready:
                if read := self._readers.get(descriptor):
                    read()

    def post(self, job: Callable[[], None]) -> None:
        self._jobs.append(job)
        os.eventfd_write(self._bell, 1)

    def watch(self, descriptor: int, read: Callable[[], object]) -> None:
        with self._lock:
            self._readers[descriptor] = read
            self._epoll.register(descriptor, select.EPOLLIN)

    def forget(self, descriptor: int) -> None:
        with self._lock:
            if self._readers.pop(descriptor, None):
                self._epoll.unregister(descriptor)
