"""Serves the virtual cabinet's page on loopback, and joins each open tab to the board."""

import asyncio
import contextlib
import errno
import logging
import os
import socket
import threading
from concurrent.futures import Future

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from arcade.names import UserError
from arcade.virtual.board import Board
from arcade.virtual.server.feed import Feed
from arcade.virtual.server.http import answer
from arcade.virtual.server.switches import Switches

ADDRESS = "127.0.0.1"
MAX_MESSAGE_BYTES = 1024
GOODBYE_SECONDS = 0.5  # a browser keeps spare sockets open, and those never answer a close

log = logging.getLogger(__name__)
# The library reports every file served as a rejected connection, and every spare socket as an error.
_library_log = log.getChild("websockets")
_library_log.setLevel(logging.CRITICAL)


class Server:
    def __init__(self, board: Board, port: int) -> None:
        self._board = board
        self._port = port
        self._thread: threading.Thread | None = None
        self._stopping: Future[None] = Future()

    @property
    def url(self) -> str:
        return f"http://{ADDRESS}:{self._port}/"

    def start(self) -> None:
        """Returns once the port is listening. Port 0 takes any free one."""
        listener = _listen(self._port)
        self._port = listener.getsockname()[1]
        self._stopping = Future()
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._serve(listener)), name="page", daemon=True
        )
        self._thread.start()

    def stop(self) -> None:
        if self._thread:
            self._stopping.set_result(None)
            self._thread.join()
            self._thread = None

    async def _serve(self, listener: socket.socket) -> None:
        switches = Switches(self._board)
        with Feed(self._board) as feed:
            server = await serve(
                lambda tab: _attend(tab, feed, switches),
                sock=listener,
                process_request=answer,
                max_size=MAX_MESSAGE_BYTES,
                compression=None,
                close_timeout=GOODBYE_SECONDS,
                logger=_library_log,
            )
            await asyncio.wrap_future(self._stopping)
            server.close()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(server.wait_closed(), GOODBYE_SECONDS)


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise UserError(f"there is no port {port}: give --port a number from 0 to 65535")
    try:
        return socket.create_server((ADDRESS, port))
    except OSError as error:
        reason = "it is taken" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0).lower()
        raise UserError(
            f"cannot listen on port {port} ({reason}): choose another with --port, or --port 0 for any"
        ) from None


async def _attend(tab: ServerConnection, feed: Feed, switches: Switches) -> None:
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(feed.send_to(tab))
            while True:
                await switches.obey(tab, await tab.recv())
    except* ConnectionClosed:
        pass
    except* Exception:
        log.exception("dropped a tab of the virtual cabinet")
    finally:
        await switches.release_all(tab)
