"""The one server of the scoreboard, the settings and the virtual cabinet: one thread, many ports."""

import asyncio
import logging
import socket
from contextlib import suppress
from functools import partial

from arcade.web.connections import Limits, LoopThread, reason_of, serve
from arcade.web.middleware import application
from arcade.web.site import Site

log = logging.getLogger(__name__)

LIMITS = Limits(connections=256, rest_s=0.002)
RETRY_S = 3


class Server:
    """Its thread runs only while a site is open. It is for one caller at a time."""

    def __init__(self) -> None:
        self._thread: LoopThread | None = None
        self._open: dict[Site, asyncio.Task[None]] = {}

    def open(self, site: Site, *, patiently: bool = True) -> None:
        """If the port cannot be had it keeps trying, since at boot the address may not be there yet.

        Without patience it raises the OSError.
        """
        if site in self._open:
            return
        listener = None
        try:
            listener = _listen(site)
        except OSError as error:
            if not patiently:
                raise
            where, cure = f"{site.bind}:{site.port}", "if that lasts, change web.bind or web.port"
            log.warning("the scoreboard cannot listen on %s yet (%s): %s", where, reason_of(error), cure)
        if not self._thread:
            self._thread = LoopThread("web", asyncio.Event().wait)
            self._thread.start()
        site.call = self._thread.call
        self._thread.finish(partial(self._begin, site, listener))

    def shut(self, site: Site) -> None:
        if self._thread and site in self._open:
            self._thread.finish(partial(_end, self._open.pop(site)))
            site.is_listening = False
            if not self._open:
                self._thread.stop()
                self._thread = None

    async def _begin(self, site: Site, listener: socket.socket | None) -> None:
        self._open[site] = asyncio.create_task(_serve(site, listener))
        await asyncio.sleep(0)  # in which it takes charge of the listener


def _listen(site: Site) -> socket.socket:
    listener = socket.create_server((site.bind, site.port))
    site.port = listener.getsockname()[1]
    return listener


async def _serve(site: Site, listener: socket.socket | None) -> None:
    while not listener:
        await asyncio.sleep(RETRY_S)
        with suppress(OSError):
            listener = _listen(site)
    with listener:
        try:
            app, site.is_listening = application(site), True
            site.on_listening()
            await serve(app, listener, LIMITS)
        except Exception:
            site.is_listening = False
            log.exception("the pages on port %d failed", site.port)


async def _end(serving: asyncio.Task[None]) -> None:
    serving.cancel()
    await asyncio.wait([serving])
