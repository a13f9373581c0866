"""Hands a socket's callers to aiohttp, within limits on their number, their pace and their time."""

import asyncio
import logging
import os
import socket
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from aiohttp import web
from aiohttp.http import HttpProcessingError

MAX_HEADER_BYTES = 4096  # of each line
GOODBYE_SECONDS = 0.2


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
