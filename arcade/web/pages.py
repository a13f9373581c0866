"""An application that serves a folder of pages, and answers only those pages."""

from collections.abc import Callable
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from arcade.text.pages import words_script

STATIC = Path(__file__).with_name("static")  # what all pages share
# Not `mimetypes`, which on Windows asks the registry, and may be told that a script is plain text.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def application(is_our_name: Callable[[str], bool], max_body: int) -> web.Application:
    """Any site can reach us through a visitor's browser: by its own name (Host), or by ours (Origin)."""

    @web.middleware
    async def refuse_foreigners(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        name, colon, port = host.lower().rpartition(":")  # any port will do, since a tunnel may change it
        is_ours = is_our_name(name if colon and port.isdecimal() else host.lower())
        if not is_ours or request.headers.getall("Origin", []) not in ([], [f"http://{host}"]):
            raise web.HTTPForbidden(text="The cabinet answers only its own pages, at its own address.\n")
        return await handler(request)

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(HEADERS)

    app = web.Application(middlewares=[refuse_foreigners], client_max_size=max_body)
    app.router.add_get("/words.js", _send_words)
    app.add_routes(file_routes(STATIC))
    app.on_response_prepare.append(add_headers)
    return app


def file_routes(folder: Path) -> list[web.RouteDef]:
    """A route for each file. A page has no suffix in its address, and index.html is `/`."""
    files = [file for file in folder.iterdir() if file.suffix in TYPES]
    return [
        web.get("/" + file.name.removesuffix("index.html").removesuffix(".html"), _sender(file))
        for file in files
    ]


async def _send_words(request: web.Request) -> web.Response:
    return web.Response(text=words_script(), content_type=TYPES[".js"])


def _sender(file: Path) -> Handler:
    async def send_file(request: web.Request) -> web.Response:
        return web.Response(body=file.read_bytes(), content_type=TYPES[file.suffix], charset="utf-8")

    return send_file
