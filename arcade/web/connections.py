"""What each server runs on: a thread with a loop, and limits on its callers' number, pace and time."""

import asyncio
import logging
import os
import socket
import threading
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, NamedTuple

from aiohttp import web
from aiohttp.http import HttpProcessingError

MAX_HEADER_BYTES = 4096  # of each line
GOODBYE_SECONDS = 0.2
log = logging.getLogger(__name__)
STOP_SECONDS = 3


class Limits(NamedTuple):
    connections: int
    rest_s: float  # after each caller: a flood then waits in the kernel, and not for the interpreter's lock
    lifetime_s: float | None = None  # of a connection


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A caller who talks nonsense or hangs up must not be able to fill the log."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | ConnectionError))


log = logging.getLogger(__name__)
log.addFilter(_is_our_fault)


def reason_of(error: OSError) -> str:
    """Why a port cannot be had, without the address that Python adds."""
    return os.strerror(error.errno or 0).lower()


async def serve(app: web.Application, listener: socket.socket, limits: Limits) -> None:
    """Runs until it is cancelled. A handler is cancelled when its caller hangs up."""
    runner = web.AppRunner(
        app,
        logger=log,
        access_log=None,
        handler_cancellation=True,
        auto_decompress=False,
        max_line_size=MAX_HEADER_BYTES,
        max_field_size=MAX_HEADER_BYTES,
        shutdown_timeout=GOODBYE_SECONDS,
    )
    await runner.setup()
    assert runner.server
    loop = asyncio.get_running_loop()
    callers: dict[asyncio.Transport, str] = {}  # oldest first
    listener.setblocking(False)
    try:
        while True:
            with suppress(OSError):
                connection, address = await loop.sock_accept(listener)
                transport, _ = await loop.connect_accepted_socket(runner.server, connection)
                callers = {other: caller for other, caller in callers.items() if not other.is_closing()}
                if len(callers) >= limits.connections:
                    _oldest_of_the_greediest(callers).abort()
                callers[transport] = address[0]
                if limits.lifetime_s:
                    loop.call_later(limits.lifetime_s, transport.abort)
            await asyncio.sleep(limits.rest_s)
    finally:
        for transport in callers:
            transport.abort()
        await runner.cleanup()


def _oldest_of_the_greediest(callers: dict[asyncio.Transport, str]) -> asyncio.Transport:
    """It gives way to a newcomer, so that silent callers can shut nobody out."""
    [(greediest, _)] = Counter(callers.values()).most_common(1)
    return next(transport for transport, caller in callers.items() if caller == greediest)


class LoopThread:
    """Runs `main` from `start` until `stop` cancels it."""

    def __init__(self, name: str, main: Callable[[], Coroutine[Any, Any, object]]) -> None:
        self._main = main
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def call(self, job: Callable[[], object]) -> None:
        """Has `job` run on the loop, unless that has stopped. It is safe from any thread, and never waits."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(job)

    def finish(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Has `work` run on the loop, and waits a while for its end."""
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(work(), self._loop).result(STOP_SECONDS)

    def stop(self) -> None:
        self.call(self._stopping.set)
        self._thread.join(STOP_SECONDS)

    def _run(self) -> None:
        with self._runner:
            try:
                self._runner.run(self._until_stopped())
            except Exception:
                log.exception("the %s server failed", self._thread.name)

    async def _until_stopped(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            main = tasks.create_task(self._main())
            await self._stopping.wait()
            main.cancel()
