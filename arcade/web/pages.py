"""The routes that serve a folder of pages."""

from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from arcade.text.pages import words_script

STATIC = Path(__file__).with_name("static")  # what all pages share
# Not `mimetypes`, which on Windows asks the registry, and may be told that a script is plain text.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def shared_routes() -> list[web.RouteDef]:
    return [web.get("/words.js", _send_words), *file_routes(STATIC)]


def file_routes(folder: Path) -> list[web.RouteDef]:
    """A route for each file. A page has no suffix in its address, and index.html is `/`."""
    files = [file for file in folder.iterdir() if file.suffix in TYPES]
    return [
        web.get("/" + file.name.removesuffix("index.html").removesuffix(".html"), _sender(file))
        for file in files
    ]


def text_route(path: str, text: str) -> web.RouteDef:
    async def send_text(request: web.Request) -> web.Response:
        return web.Response(text=text, content_type=TYPES[Path(path).suffix])

    return web.get(path, send_text)


async def _send_words(request: web.Request) -> web.Response:
    return web.Response(text=words_script(), content_type=TYPES[".js"])


def _sender(file: Path) -> Handler:
    async def send_file(request: web.Request) -> web.Response:
        return web.Response(body=file.read_bytes(), content_type=TYPES[file.suffix], charset="utf-8")

    return send_file
