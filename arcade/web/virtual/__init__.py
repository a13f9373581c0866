"""Serves the virtual cabinet's page on loopback, and joins each open tab to the board."""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from aiohttp import web

from arcade.names import UserError
from arcade.virtual.board import Board
from arcade.web.connections import Limits, reason_of, serve
from arcade.web.loop import LoopThread
from arcade.web.pages import application, file_routes
from arcade.web.virtual.feed import Feed
from arcade.web.virtual.switches import Switches

ADDRESS = "127.0.0.1"
PAGE = Path(__file__).with_name("page")
MAX_MESSAGE_BYTES = 1024
LIMITS = Limits(connections=128, rest_s=0.001)

log = logging.getLogger(__name__)


class Server:
    def __init__(self, board: Board, port: int) -> None:
        self.routes = file_routes(PAGE)  # more may be added until `start`
        self.scoreboard_url: Callable[[], str] = lambda: ""  # where /scoreboard leads
        self._board = board
        self._port = port
        self.switches = Switches(board)
        self._facts: dict[str, object] = {}
        self._thread: LoopThread | None = None

    @property
    def url(self) -> str:
        return f"http://{ADDRESS}:{self._port}/"

    def start(self) -> None:
        """Returns once the port is listening. Port 0 takes any free one."""
        listener = _listen(self._port)
        self._port = listener.getsockname()[1]
        self._thread = LoopThread("page", partial(self._serve, listener))
        self._thread.start()

    def stop(self) -> None:
        if self._thread:
            self._thread.stop()
            self._thread = None

    def show_mistakes(self, mistakes: Sequence[Mapping[str, object]]) -> None:
        self.tell(mistakes=list(mistakes))

    def tell(self, **facts: object) -> None:
        """Every tab hears these, and so does one that opens later. It is safe from any thread."""
        if not facts.items() <= self._facts.items():
            self._facts.update(facts)
            self._board.on_change()

    async def _serve(self, listener: socket.socket) -> None:
        with listener, Feed(self._board, self._facts) as feed:
            app = application(lambda name: name in (ADDRESS, "localhost"), MAX_MESSAGE_BYTES)
            app.add_routes(self.routes)
            app.router.add_get("/socket", partial(_attend, feed, self.switches))
            app.router.add_get("/scoreboard", self._lead_to_scoreboard)
            await serve(app, listener, LIMITS)

    async def _lead_to_scoreboard(self, request: web.Request) -> web.Response:
        if not (url := self.scoreboard_url()):
            raise web.HTTPNotFound(text="The scoreboard is off. Turn it on in the service menu.\n")
        raise web.HTTPFound(url)


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise UserError(f"there is no port {port}: give --port a number from 0 to 65535")
    try:
        return socket.create_server((ADDRESS, port))
    except OSError as error:
        reason = "it is taken" if error.errno == errno.EADDRINUSE else reason_of(error)
        raise UserError(
            f"cannot listen on port {port} ({reason}): choose another with --port, or --port 0 for any"
        ) from None


async def _attend(feed: Feed, switches: Switches, request: web.Request) -> web.WebSocketResponse:
    tab = web.WebSocketResponse(max_msg_size=MAX_MESSAGE_BYTES, compress=False)
    await tab.prepare(request)
    # A tab that hangs up cancels this handler, but its last presses count, and its buttons must be let go.
    await asyncio.shield(_converse(tab, feed, switches))
    return tab


async def _converse(tab: web.WebSocketResponse, feed: Feed, switches: Switches) -> None:
    holder = object()
    sending = asyncio.create_task(_send(tab, feed))
    try:
        async for message in tab:
            if message.type == web.WSMsgType.TEXT:
                await switches.obey(holder, message.data)
    finally:
        sending.cancel()
        await switches.release_all(holder)


async def _send(tab: web.WebSocketResponse, feed: Feed) -> None:
    try:
        await feed.send_to(tab.send_str)
    except ConnectionError:
        pass
    except Exception:
        log.exception("dropped a tab of the virtual cabinet")
        await tab.close()
