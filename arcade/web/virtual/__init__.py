"""The virtual cabinet's page, which joins each open tab to the board.

It has a port of its own, on loopback, since no page that the room can reach may press a button.
"""

import asyncio
import errno
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from aiohttp import web

from arcade.names import UserError
from arcade.virtual.board import Board
from arcade.web.connections import reason_of
from arcade.web.pages import file_routes, text_route
from arcade.web.server import Server
from arcade.web.site import LOOPBACK, Site
from arcade.web.virtual.feed import Feed
from arcade.web.virtual.switches import Switches

PAGE = Path(__file__).with_name("page")
MAX_MESSAGE_BYTES = 1024

log = logging.getLogger(__name__)


class VirtualSite(Site):
    def __init__(self, board: Board, port: int) -> None:
        super().__init__((LOOPBACK, port), lambda name: name in (LOOPBACK, "localhost"))
        self.scoreboard_url: Callable[[], str] = lambda: ""  # where /scoreboard leads
        self.switches = Switches(board)
        self._board = board
        parts = board.config.parts
        views = {
            name: parts[name].home() for name in sorted(parts) if (parts[name].home() / "view.js").exists()
        }
        sounds = any(part.role == "sound" for part in parts.values())
        self._facts: dict[str, object] = {"views": [*views], "sounds": sounds}
        self._feed = Feed(board, [*views], self._facts, lambda job: self.call(job))
        self.for_anyone += [
            *file_routes(PAGE),
            *_view_routes(views),
            web.get("/socket", self._attend),
            web.get("/scoreboard", self._lead_to_scoreboard),
        ]

    def open_on(self, server: Server) -> None:
        if not 0 <= self.port <= 65535:
            raise UserError(f"there is no port {self.port}: give --port a number from 0 to 65535")
        try:
            server.open(self, patiently=False)
        except OSError as error:
            reason = "it is taken" if error.errno == errno.EADDRINUSE else reason_of(error)
            cure = "choose another with --port, or --port 0 for any"
            raise UserError(f"cannot listen on port {self.port} ({reason}): {cure}") from None

    def show_mistakes(self, mistakes: Sequence[Mapping[str, object]]) -> None:
        self.tell(mistakes=list(mistakes))

    def tell(self, **facts: object) -> None:
        """Every tab hears these, and so does one that opens later. It is safe from any thread."""
        if not facts.items() <= self._facts.items():
            self._facts.update(facts)
            self._board.on_change()

    async def _lead_to_scoreboard(self, request: web.Request) -> web.Response:
        if not (url := self.scoreboard_url()):
            raise web.HTTPNotFound(text="The scoreboard is off. Turn it on in the service menu.\n")
        raise web.HTTPFound(url)

    async def _attend(self, request: web.Request) -> web.WebSocketResponse:
        tab = web.WebSocketResponse(max_msg_size=MAX_MESSAGE_BYTES, compress=False)
        await tab.prepare(request)
        # A tab that hangs up cancels this handler, but its last presses count, and its buttons are let go.
        await asyncio.shield(_converse(tab, self._feed, self.switches))
        return tab


def _view_routes(homes: Mapping[str, Path]) -> Iterator[web.RouteDef]:
    """The view.js and view.css in the folder of each part. page/displays.js says what a view is."""
    for name, home in homes.items():
        yield text_route(f"/views/{name}.js", (home / "view.js").read_text("utf-8"))
    yield text_route("/views.js", "".join(f'export * as {name} from "/views/{name}.js";' for name in homes))
    styles = (style.read_text("utf-8") for home in homes.values() for style in home.glob("view.css"))
    yield text_route("/views.css", "".join(styles))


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
