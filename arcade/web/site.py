"""The scoreboard's server: its files, its limits and the owner's sign-in. It needs no running cabinet."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from arcade.config.web import Web
from arcade.names import UserError
from arcade.runtime.door import Refused
from arcade.storage.trouble import Unavailable
from arcade.text.language import say
from arcade.web.address import address_for_phones, is_our_name
from arcade.web.connections import Limits, reason_of, serve
from arcade.web.loop import LoopThread
from arcade.web.messages import done, field, refusal, set_secret
from arcade.web.pages import application, file_routes
from arcade.web.sign_in import SESSION_SECONDS, SignIn, new_secret
from arcade.web.throttle import Throttle

log = logging.getLogger(__name__)

PAGE = Path(__file__).with_name("scoreboard") / "page"
LIMITS = Limits(connections=256, rest_s=0.002)
MAX_BODY = 64 * 1024
RETRY_S = 3
OWNER_COOKIE = "arcade_owner"


class Site:
    """Add routes before `start`. A handler may raise `UserError`, whose message the page then shows."""

    def __init__(
        self, keys: Web, state_dir: Path, address: tuple[str, int] | None = None, home: str = ""
    ) -> None:
        """`address` stands in for the config's, and port 0 takes any. `/` leads to `home`, if given."""
        self.sign_in = SignIn(state_dir, keys.owner_code.text)
        self.for_anyone = [
            *(route for route in file_routes(PAGE) if not (home and route.path == "/")),
            *([web.get("/", partial(_lead_to, home))] if home else []),
            web.get("/api/session", self._session),
            web.post("/api/session", self._sign_in),
        ]
        self.for_owner = [web.delete("/api/session", self._sign_out)]
        self.owner_pages: dict[str, str] = {}  # for the owner's menu: each path, with a `phrase`
        self.signs_in_by_buttons: Callable[[], bool] = lambda: False
        self.on_listening: Callable[[], None] = lambda: None
        self._keys = keys
        self._bind, self._port = address or (keys.bind, keys.port)
        self._thread: LoopThread | None = None
        self._tried = threading.Event()
        self._is_listening = False
        self._reads = Throttle(burst=1000, per_second=50)
        self._changes = Throttle(burst=60, per_second=1)

    @property
    def url(self) -> str:
        """Empty unless it is listening."""
        return f"http://{address_for_phones(self._bind)}:{self._port}/" if self._is_listening else ""

    def start(self) -> None:
        if not self._thread:
            self._tried.clear()
            self._thread = LoopThread("scoreboard", self._run)
            self._thread.start()
            self._tried.wait(timeout=1)

    def stop(self) -> None:
        thread, self._thread, self._is_listening = self._thread, None, False
        if thread:
            thread.stop()

    def call(self, job: Callable[[], object]) -> None:
        """Has `job` run on the server's thread, if that is running."""
        if thread := self._thread:
            thread.call(job)

    def is_owner(self, request: web.Request) -> bool:
        return self.sign_in.is_owner(request.cookies.get(OWNER_COOKIE, ""))

    async def _run(self) -> None:
        """Keeps trying: at boot, the address may not be there yet."""
        while True:
            try:
                with socket.create_server((self._bind, self._port)) as listener:
                    self._port, self._is_listening = listener.getsockname()[1], True
                    log.info("the scoreboard is at %s, and its page for a TV at %stv", self.url, self.url)
                    self.on_listening()
                    self._tried.set()
                    await serve(self._application(), listener, LIMITS)
            except OSError as error:
                if not self._tried.is_set():
                    where, cure = f"{self._bind}:{self._port}", "if that lasts, change web.bind or web.port"
                    log.warning(
                        "the scoreboard cannot listen on %s yet (%s): %s", where, reason_of(error), cure
                    )
                self._tried.set()
            await asyncio.sleep(RETRY_S)

    def _application(self) -> web.Application:
        app = application(lambda name: is_our_name(name, self._keys.host), MAX_BODY)
        app.add_routes(self.for_anyone)
        open_routes = set(app.router.routes())
        app.add_routes(self.for_owner)

        @web.middleware
        async def admit(request: web.Request, handler: Handler) -> web.StreamResponse:
            if not self.is_owner(request):
                throttle = self._reads if request.method == "GET" else self._changes
                if not throttle.allows(request.remote or ""):
                    raise refusal(web.HTTPTooManyRequests, say("That was too quick. Wait a moment."))
                if not (request.match_info.route in open_routes or request.match_info.http_exception):
                    raise refusal(web.HTTPUnauthorized, say("Only the owner may do that."))
            return await handler(request)

        app.middlewares.extend([admit, _explain])
        return app

    async def _session(self, request: web.Request) -> web.Response:
        is_owner = self.is_owner(request)
        pages = {path: say(title) for path, title in self.owner_pages.items() if is_owner}
        return web.json_response({"owner": is_owner, "pages": pages, "buttons": self.signs_in_by_buttons()})

    async def _sign_in(self, request: web.Request) -> web.Response:
        if not self.sign_in.accepts(await field(request, "code", str), request.remote or ""):
            raise refusal(
                web.HTTPForbidden, say("That code is wrong, used up or too old. Ask for a new one.")
            )
        response, secret = done(), new_secret()
        self.sign_in.admit(secret)
        set_secret(response, OWNER_COOKIE, secret, SESSION_SECONDS)
        return response

    async def _sign_out(self, request: web.Request) -> web.Response:
        self.sign_in.dismiss(request.cookies[OWNER_COOKIE])
        return done()


async def _lead_to(path: str, request: web.Request) -> web.Response:
    raise web.HTTPFound(path)


@web.middleware
async def _explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except UserError as mistake:
        raise refusal(web.HTTPBadRequest, str(mistake)) from None
    except web.HTTPRequestEntityTooLarge:
        why = say("That is over the limit of {n} KiB. Is it the right file?", n=MAX_BODY // 1024)
        return web.json_response({"error": why}, status=web.HTTPRequestEntityTooLarge.status_code)
    except Unavailable:
        why = say("The cabinet cannot use its card just now, so nothing was changed.")
        raise refusal(web.HTTPServiceUnavailable, why) from None
    except Refused as obstacle:
        raise refusal(web.HTTPServiceUnavailable, str(obstacle)) from None
