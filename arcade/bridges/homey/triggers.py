"""Sends triggers to the master, one at a time so that they arrive in order."""

import asyncio
import logging
import time
from collections import deque

import aiohttp

from arcade.web.loop import LoopThread

log = logging.getLogger(__name__)

MAX_WAITING = 64  # the oldest gives way, so that the hub ends up with each button as it really is
ANSWER_S = 3
STALE_S = 15


class Triggers:
    def __init__(self, loop: LoopThread) -> None:
        self.master: tuple[str, int] | None = None
        self._loop = loop
        self._waiting: deque[tuple[float, str, bool | int]] = deque(maxlen=MAX_WAITING)
        self._fresh = asyncio.Event()
        self._failing = False

    def fire(self, name: str, value: bool | int) -> None:
        """Safe from any thread, and never waits."""
        if self.master:
            self._waiting.append((time.monotonic(), name, value))
            self._loop.call(self._fresh.set)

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
        url = f"http://{host}:{port}/emit/trg/{name}"
        try:
            async with (
                asyncio.timeout(ANSWER_S),
                aiohttp.request("POST", url, json=content, allow_redirects=False),
            ):
                pass
        except (OSError, aiohttp.ClientError) as error:
            if not self._failing:
                log.warning(
                    "Homey at %s:%d is not taking triggers: %s", host, port, str(error) or "no answer"
                )
            self._failing = True
        else:
            if self._failing:
                log.info("Homey is taking triggers again")
            self._failing = False
