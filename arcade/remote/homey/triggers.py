"""Sends triggers to the master, one at a time so that they arrive in order."""

import asyncio
import logging
import time
from collections import deque
from contextlib import closing

from arcade.remote.control import Refused
from arcade.remote.homey.http import MAX_HEAD, read_message, write_message

log = logging.getLogger(__name__)

MAX_WAITING = 64  # the oldest gives way, so that the hub ends up with each button as it really is
ANSWER_S = 3
STALE_S = 15


class Triggers:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.master: tuple[str, int] | None = None
        self._loop = loop
        self._waiting: deque[tuple[float, str, bool | int]] = deque(maxlen=MAX_WAITING)
        self._fresh = asyncio.Event()
        self._failing = False

    def fire(self, name: str, value: bool | int) -> None:
        """Safe from any thread, and never waits."""
        if self.master and not self._loop.is_closed():
            self._waiting.append((time.monotonic(), name, value))
            self._loop.call_soon_threadsafe(self._fresh.set)

    async def run(self) -> None:
        while await self._fresh.wait():
            self._fresh.clear()
            while self._waiting and self.master:
                fired, name, value = self._waiting.popleft()
                if time.monotonic() - fired < STALE_S:
                    await self._send(*self.master, name, value)

    async def _send(self, host: str, port: int, name: str, value: bool | int) -> None:
        """It is tried once: the hub may have acted without answering, and a press must not count twice."""
        content = {"type": "Boolean" if isinstance(value, bool) else "Number", "argument": value}
        try:
            async with asyncio.timeout(ANSWER_S):
                reader, writer = await asyncio.open_connection(host, port, limit=MAX_HEAD)
                with closing(writer):
                    request = f"POST /emit/trg/{name} HTTP/1.1"
                    writer.write(write_message(request, content, f"Host: {host}:{port}"))
                    await read_message(reader)
        except (OSError, Refused) as error:
            if not self._failing:
                log.warning(
                    "Homey at %s:%d is not taking triggers: %s", host, port, str(error) or "no answer"
                )
            self._failing = True
        else:
            if self._failing:
                log.info("Homey is taking triggers again")
            self._failing = False
