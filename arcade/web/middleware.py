"""What every request goes through, on every port: who may ask, how often, and how a refusal is worded."""

import re
import time

from aiohttp import web
from aiohttp.typedefs import Handler

from arcade.config.hotspot import ADDRESS
from arcade.names import UserError
from arcade.runtime.door import Refused
from arcade.storage.trouble import Unavailable
from arcade.text.language import say
from arcade.web.messages import Declined, refusal
from arcade.web.pages import shared_routes
from arcade.web.site import Site

MAX_BODY = 64 * 1024
POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
MAX_CALLERS = 1024
PACKET = 1400  # bytes


class Throttle:
    """A caller may spend `burst` at once, and earns `per_second` back."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._clear_at: dict[str, float] = {}  # when each will have earned it all back, oldest caller first

    def allows(self, caller: str) -> bool:
        now = time.monotonic()
        clear_at = max(now, self._clear_at.pop(caller, now))
        is_allowed = (clear_at - now) * self._per_second <= self._burst - 1
        self._clear_at[caller] = clear_at + is_allowed / self._per_second
        if len(self._clear_at) > MAX_CALLERS:
            del self._clear_at[next(iter(self._clear_at))]
        return is_allowed

    def admit(self, request: web.Request) -> None:
        if not self.allows(request.remote or ""):
            raise refusal(web.HTTPTooManyRequests, say("That was too quick. Wait a moment."))


def application(site: Site) -> web.Application:
    reads, changes = Throttle(burst=1000, per_second=50), Throttle(burst=60, per_second=1)

    @web.middleware
    async def refuse_foreigners(request: web.Request, handler: Handler) -> web.StreamResponse:
        """Any site can reach us through a visitor's browser: by its own name (Host), or by ours (Origin)."""
        host = request.headers.get("Host", "")
        name, colon, port = host.lower().rpartition(":")  # any port will do, since a tunnel may change it
        is_ours = site.is_our_name(name if colon and port.isdecimal() else host.lower())
        if not is_ours and request.get_extra_info("sockname", ("",))[0] == ADDRESS:
            raise web.HTTPFound(f"http://{ADDRESS}/")  # so a phone that joins the hotspot offers the page
        if not is_ours or request.headers.getall("Origin", []) not in ([], [f"http://{host}"]):
            raise web.HTTPForbidden(text="The cabinet answers only its own pages, at its own address.\n")
        return await handler(request)

    @web.middleware
    async def admit(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not site.is_owner(request):
            (reads if request.method == "GET" else changes).admit(request)
            if not (request.match_info.route in open_routes or request.match_info.http_exception):
                raise site.refusal_of(request)
        return await handler(request)

    app = web.Application(
        middlewares=[refuse_foreigners, admit, _compress, _explain], client_max_size=MAX_BODY
    )
    app.on_response_prepare.append(_add_headers)
    app.add_routes([*shared_routes(), *site.for_anyone])
    open_routes = set(app.router.routes())
    app.add_routes(site.for_owner)
    return app


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    """An older browser does not count a WebSocket to the page's own address as 'self'."""
    host = request.headers.get("Host", "")
    sockets = f"; connect-src 'self' ws://{host}" if re.fullmatch(r"[a-zA-Z0-9.:-]+", host) else ""
    response.headers.update(HEADERS | {"Content-Security-Policy": POLICY + sockets})


@web.middleware
async def _compress(request: web.Request, handler: Handler) -> web.StreamResponse:
    response = await handler(request)
    if isinstance(response, web.Response) and (response.content_length or 0) > PACKET:
        response.enable_compression()  # if the caller takes that
    return response


@web.middleware
async def _explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Declined as declined:
        raise refusal(declined.kind, str(declined)) from None
    except UserError as mistake:
        problems = [problem._asdict() for problem in mistake.problems]
        raise refusal(web.HTTPBadRequest, str(mistake), problems=problems) from None
    except web.HTTPRequestEntityTooLarge:
        why = say("That is over the limit of {n} KiB. Is it the right file?", n=MAX_BODY // 1024)
        return web.json_response({"error": why}, status=web.HTTPRequestEntityTooLarge.status_code)
    except Unavailable:
        why = say("The cabinet cannot use its card just now, so nothing was changed.")
        raise refusal(web.HTTPServiceUnavailable, why) from None
    except Refused as obstacle:
        raise refusal(web.HTTPServiceUnavailable, str(obstacle)) from None
